"""Items, defenses and real dice at a campaign's Table, on phones."""

import pytest
from playwright.sync_api import expect

from characters.models import Foe
from rules.mastery.equipment.kit import Details, Item, Kit
from tests.browser.test_fight import PHONE
from tests.characters.games.mastery.test_item_pages import FIERY
from tests.characters.games.mastery.test_play import left, made
from tests.factories import MasteryCharacterFactory
from tests.fighting import AtTheTable
from tests.rules.mastery.test_picks import trained
from tests.rules.mastery.test_play import TIERS, hero
from tests.scenario import listed_weapon


@pytest.fixture
def orc(gm, campaign):
    """It has 22 health and resistance 3, and defends with a d6."""
    gm.makes_foe(campaign, "Orc")
    gm.submits("campaigns:change_foe", campaign, orc := Foe.objects.get(), change="show_as_foe")
    return orc


def test_a_magic_sword_is_named_and_a_bow_runs_out(phone_of, gm, campaign, player, orc, dice_show):
    weapons = (
        listed_weapon("Longsword", details=Details("Emberfang", bonuses=FIERY)),
        listed_weapon("Selfbow"),
    )
    player.joins(
        campaign, "Oda", aldith := made(player, kit=Kit(weapons, gear=(Item("Leaf Head", 1, True),)))
    )
    table = AtTheTable(gm, campaign)
    table.begins_round()
    oda, keeper = phone_of(player.user, **PHONE), phone_of(gm.user, **PHONE)
    oda.opens("mastery:sheet", aldith)
    panel = oda.page.locator("#fight-panel")
    expect(panel).to_contain_text("1 AP · Cutting · +2 attack, +d4 Fire")
    expect(panel).to_contain_text("1 AP · Cutting (Leaf Head ×1)")
    dice_show(5, 4, 3, 2)
    oda.taps("Emberfang at the target: d6 + d6 + 2")
    keeper.opens("campaigns:table", campaign)
    keeper.sees("came to 11 (5, 4). Emberfang: +2 attack, +d4 Fire.")
    keeper.taps("Apply: Aldith → Orc")
    assert table.health(orc) == 22 - (11 - 2 - 3) - 3

    table.attacks(aldith, orc, move=f"attack:{weapons[1].id}", aim=2, total=5)
    assert "That was the last Leaf Head." in table.applies()
    oda.opens("mastery:sheet", aldith)
    expect(panel).to_contain_text("1 AP · No ammunition")


def test_magical_shield_says_its_cost_and_takes_real_dice(phone_of, gm, campaign, player, orc):
    picks, pools = {"Spellcraft ability": "Magical Shield"}, hero().choices.pool_dice
    paladin = trained("Paladin", 6, "Spellcraft", picks, attributes=TIERS, pool_dice=pools)
    aldith = MasteryCharacterFactory(owner=player.user, choices=paladin.choices)
    player.joins(campaign, "Oda", aldith)
    AtTheTable(gm, campaign).attacks(orc, aldith, total=9)
    oda = phone_of(player.user, **PHONE)
    oda.opens("mastery:sheet", aldith)
    oda.sees("Magical Shield costs 1 magan.")
    oda.page.get_by_label("The total of real dice").fill("4")
    oda.page.locator(".call").get_by_role("button", name="Magical Shield").click()
    oda.sees("9 less 4: 5 damage. Real dice.")
    assert (left(aldith), left(aldith, "magan")) == (11, 13)


def test_a_total_that_a_gm_typed_stays_until_it_is_used(phone_of, gm, campaign, brannoc):
    keeper = phone_of(gm.user, **PHONE)
    keeper.opens("campaigns:table", campaign)
    keeper.page.get_by_text("They rolled real dice").click()
    box = keeper.page.get_by_label("Brannoc’s total with real dice")
    box.fill("900")
    keeper.taps("Roll openly")
    expect(box).to_have_value("900")
    box.fill("3")
    keeper.taps("Roll openly")
    keeper.sees("Real dice:")
    expect(box).to_have_value("")
