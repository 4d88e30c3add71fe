import pytest

from characters.models import Campaign
from tests.scenario import example


@pytest.fixture
def maren(player):
    """Agility 13, Dexterity 12, Aura 11; Climbing 52, Melee at its opening, and her own Dowsing at 20."""
    return player.uploads(example("climber"))


@pytest.fixture
def table(gm, player, maren):
    gm.submits("campaigns:list", name="The Fells", game="percentile")
    campaign = Campaign.objects.get()
    player.joins(campaign, "Oda", maren)
    return campaign
