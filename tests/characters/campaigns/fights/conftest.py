"""Who takes part in the tests of a campaign's fight.

Aldith has 16 health and no armor, attacks with d6 + d6 in Moderate, and defends with a d6. Her Agility gives
her no resistance without armor. An Orc has 22 health and resistance 3, attacks with d6 + d6 in Slow, and
defends with a d6.
"""

import pytest

from characters.models import Character, Foe
from tests.characters.games.mastery.test_play import made
from tests.fighting import AtTheTable


@pytest.fixture
def keeper(gm, campaign):
    return AtTheTable(gm, campaign)


@pytest.fixture
def oda(player, campaign):
    return AtTheTable(player, campaign)


@pytest.fixture
def brings(player, campaign):
    def bring(name="Aldith", visitor=player, **more):
        character = made(visitor, **{"armor": ""} | more)
        Character.objects.filter(pk=character.pk).update(name=name)
        visitor.joins(campaign, name, character := Character.objects.get(pk=character.pk))
        return character

    return bring


@pytest.fixture
def aldith(brings):
    return brings()


@pytest.fixture
def new_foe(gm, campaign):
    def make(name="Orc", *, shown=True, creature="", **figures):
        if creature:
            gm.submits("mastery:add_foe", campaign, creature=creature)
        else:
            gm.makes_foe(campaign, name, **figures)
        foe = Foe.objects.latest("pk")
        if shown:
            gm.submits("campaigns:change_foe", campaign, foe, change="show_as_foe")
        return foe

    return make


@pytest.fixture
def orc(new_foe):
    return new_foe()


@pytest.fixture
def fight(keeper, aldith, orc):
    keeper.begins_round()
