"""Making the rest of a Mastery character on a phone, well and badly."""

import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from characters.models import LoggedRoll
from tests.browser.network import Network, double_tap
from tests.factories import MasteryCharacterFactory
from tests.scenario import complete, example
from tests.visitor import stored


def test_a_player_rolls_attributes_and_health_spends_points_and_picks(phone, player):
    page = phone.page
    paladin = player.makes("Paladin")
    phone.opens("mastery:build", paladin, 1)
    phone.follows("Set your attributes")
    phone.taps("Take the suggested dice")
    page.get_by_label("Total rolled for Endurance").fill("14")
    page.keyboard.press("Enter")
    phone.sees("Score 9, d3")
    phone.taps("Roll them")
    phone.taps("Reroll it")
    phone.agrees("Reroll")
    phone.sees("Your one reroll is used.")
    phone.taps("Roll the empty dice")
    phone.is_accessible()

    phone.follows("Spend 3 points")
    phone.taps("Raise Endurance")
    phone.sees("Endurance is 10, tier 3: d3 → d4.")
    phone.is_accessible()
    phone.taps("Roll the new dice")
    page.get_by_label("This level’s points in Strength").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("#attributes .count")).to_have_text("All spent")
    phone.shows(page.get_by_label("Theurgic Lore Untrained")).select_option("Daeva Slayer")
    phone.sees("Picked Daeva Slayer")
    phone.taps("Add a point to Athletics")
    phone.shows(page.get_by_label("Athletics ability Untrained")).select_option("Swift")
    phone.sees("Picked Swift")
    phone.is_accessible()
    choices = stored(paladin).choices
    assert sorted(choices.attribute_points) == [(1, "Endurance", 1), (1, "Strength", 2)]
    assert (len(choices.pool_dice["health"]), len(choices.picks), LoggedRoll.objects.count()) == (3, 2, 4)


def test_a_player_finds_a_bow_packs_gear_and_makes_a_spell(phone, player):
    page = phone.page
    aldith = player.uploads(example("aldith"))
    phone.opens("mastery:equipment", aldith)
    page.get_by_label("Find a weapon").press_sequentially("bow", delay=100)
    phone.sees("Selfbow")
    phone.is_accessible()
    phone.taps("Take Warbow")
    page.get_by_label("Item", exact=True).fill("tent, pavilion")
    phone.taps("Add the item")
    phone.sees("Light load: −1 to speed and defense.")
    expect(page.get_by_label("Item", exact=True)).to_have_value("")
    phone.taps("Pack Tent, Pavilion")
    phone.sees("Load 8 of 11")

    phone.follows("Spells")
    phone.taps("Learn Mend")
    phone.is_accessible()
    phone.follows("Make your own")
    page.get_by_label("Reach").select_option("Close")
    page.get_by_label("Duration").select_option("Short")
    page.get_by_label("Condition tier").select_option("2")
    phone.sees("18 magan Slow · 2 AP · DC 5")
    page.get_by_label("Name").fill("Long Night")
    phone.is_accessible()
    phone.taps("Save the spell")
    phone.follows("Go to the sheet")
    phone.follows("Gear")
    for expected in ("Warbow", "Long Night", "Mend", "Tent, Pavilion (packed)"):
        phone.sees(expected)
    phone.follows("Abilities")
    page.get_by_text("1 maneuver").click()
    phone.taps("Roll Charge (Longsword): d6 + d4")
    expect(page.locator(".drawer-heading")).to_contain_text("Charge (Longsword) Dominance")
    phone.is_accessible()


def test_a_double_tap_or_a_lost_answer_raises_or_rolls_once(phone, player):
    orc = player.makes("Orc", 9, attribute_dice={"Strength": 10}, attribute_rolls={"Strength": 15})
    network = Network(phone.context)
    phone.opens("mastery:build", orc, 9)
    double_tap(phone.shows(phone.page.locator("#raise-Strength button")))
    phone.settles()
    network.loses_the_answer()
    phone.taps("Raise Strength")
    phone.taps("Try again")
    assert stored(orc).evaluation.attribute("Strength", 9).score == 12
    phone.opens("mastery:attributes", orc)
    network.loses_the_answer()
    phone.taps("Roll the empty dice")
    phone.taps("Try again")
    phone.sees("already saved")
    assert LoggedRoll.objects.count() == 1


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_level_30_caster_prints_on_two_pages(phone, player, paper):
    phone.opens("mastery:sheet", MasteryCharacterFactory(owner=player.user, choices=complete("Magus")))
    pages = [page.extract_text() for page in PdfReader(io.BytesIO(phone.page.pdf(format=paper))).pages]
    assert len(pages) == 2
    for expected in (
        "Health",
        "Longsword",
        "Cutting",
        "Flame Dart",
        "Riposte",
        "Elemental Resilience",
        "Talisman",
    ):
        assert expected in " ".join(" ".join(pages).split())
