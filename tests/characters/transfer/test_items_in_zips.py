"""Magic items in a campaign's zip."""

from characters.games.mastery.pack.owned import stash_from
from characters.models import Campaign, Character, Stash
from rules.mastery.items.bonuses import ItemBonus
from tests.characters.games.mastery.test_item_pages import EMBERFANG, FIERY, carrying, kit_of


def test_labels_and_bonuses_survive_a_campaigns_zip(player, gm, campaign, stranger):
    player.joins(campaign, "Oda", hero := carrying(player))
    ring = {"kind": "", "name": "Ring of the Mere", "on_0": "defense", "by_0": "+1"}
    for item in (EMBERFANG, ring):
        fields = {f"item-{key}": value for key, value in item.items()}
        gm.submits("campaigns:give", campaign, who=hero.slug, **fields)
        gm.submits("campaigns:give", campaign, into="stash", **fields)
    stranger.sends(a_zip=gm.opens("download_campaign", campaign).content)
    copy = Campaign.objects.exclude(pk=campaign.pk).get()
    stashed = stash_from(Stash.objects.get(campaign=copy).play)[0]
    for kit in (kit_of(Character.objects.get(seat__campaign=copy)), stashed):
        assert {(each.details.label, each.details.bonuses) for each in kit.weapons} == {("Emberfang", FIERY)}
        [found] = kit.gear
        assert (found.called, found.details.bonuses) == ("Ring of the Mere", (ItemBonus("defense", 1),))
