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
    paladin = player.makes("Paladin", 1, {1: "Athletics"})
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
    phone.is_accessible()

    phone.follows("Next: attribute points")
    phone.taps("Raise Endurance")
    phone.sees("Endurance is 10, tier 3: d3 → d4.")
    page.get_by_label("This level’s points in Strength").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("#attributes .count")).to_have_text("All spent")
    phone.is_accessible()
    phone.follows("Next: health and magan")
    phone.taps("Roll the empty dice")
    phone.is_accessible()

    phone.follows("Next: Athletics discipline")
    phone.taps("Climbing")
    phone.follows("Next: Athletics ability")
    page.get_by_label("Search by name or by what it does").fill("speed")
    expect(phone.button("Deft")).to_have_count(0)
    card = page.locator("#option-Swift")
    phone.comes_to_rest()
    place = card.bounding_box()
    card.click(position={"x": 6, "y": place["height"] - 6})  # All of a card takes the tap.
    phone.sees("Picked Swift")
    expect(phone.button("Swift")).to_have_attribute("aria-pressed", "true")
    assert card.bounding_box() == place
    phone.is_accessible()
    phone.follows("Next: Theurgic Lore")
    phone.taps("Daeva Slayer")
    expect(phone.link("Next: spells")).to_be_visible()
    choices = stored(paladin).choices
    assert sorted(choices.attribute_points) == [(1, "Endurance", 1), (1, "Strength", 2)]
    assert (len(choices.pool_dice["health"]), len(choices.picks), LoggedRoll.objects.count()) == (3, 3, 3)


def test_a_player_finds_a_bow_packs_gear_and_makes_a_spell(phone, player):
    page = phone.page
    aldith = player.uploads(example("aldith"))
    phone.opens("mastery:equipment", aldith)
    page.get_by_label("Find a weapon").press_sequentially("bow", delay=100)
    phone.sees("Selfbow")
    phone.is_accessible()
    phone.taps("Warbow")
    phone.agrees("Take it without paying")
    phone.follows("Gear")
    page.get_by_label("Search the shop").fill("tent, pavilion")
    expect(page.locator("#wares > li")).to_have_count(1)
    page.get_by_label("More for Tent, Pavilion").click()
    phone.taps("Take without paying")
    phone.follows("Your pack")
    phone.sees("Light load: −1 to speed and defense.")
    page.get_by_label("More for Tent, Pavilion").click()
    phone.button("Pack away").click()
    phone.sees("Load 8 of 11")

    phone.opens("mastery:equipment", aldith)
    page.locator("#step-spells").click()
    phone.settles()
    phone.taps("Mend")
    phone.is_accessible()
    phone.follows("Make your own")
    page.get_by_label("Reach").select_option("Close")
    page.get_by_label("Duration").select_option("Short")
    page.get_by_label("Tier of its condition").select_option("2")
    phone.sees("18 magan Slow · 2 AP · DC 5")
    page.get_by_label("Name").fill("Long Night")
    phone.is_accessible()
    phone.taps("Save the spell")
    phone.follows("Play")
    for expected in ("Warbow", "Long Night", "Mend"):
        phone.sees(expected)
    expect(page.locator("#sheet-gear")).to_contain_text("Tent, Pavilion (packed)")
    phone.follows("Abilities")
    phone.taps("Roll Charge (Longsword): d6 + d4")
    expect(page.locator(".drawer-heading")).to_contain_text("Charge (Longsword) Dominance")
    phone.is_accessible()


def test_cards_are_chosen_without_javascript(phone_of, player):
    phone, cleric = phone_of(player.user, java_script_enabled=False), player.makes("Cleric", 1, {1: "Sea"})
    phone.opens("mastery:abilities", cleric)
    phone.taps("Lawful")
    phone.opens("mastery:spells", cleric)
    phone.page.get_by_label("Search by name or by what it does").fill("heal")
    phone.taps("Find")
    phone.taps("Staunch")
    phone.follows("Next: a weapon")
    phone.follows("Bludgeons")
    phone.taps("Club")
    phone.taps("Maul")
    phone.taps("Club")
    phone.follows("Next: armor")
    phone.taps("Wear Aketon")
    made = stored(cleric).choices
    names = [each.name for each in (*made.spells, *made.kit.weapons)]
    assert (made.alignment, names, made.kit.armor_name) == ("Lawful", ["Staunch", "Maul"], "Aketon")


def test_a_stepper_counts_each_tap_and_a_lost_answer_raises_or_rolls_once(phone, player):
    orc = player.makes("Orc", 9, attribute_dice={"Strength": 10}, attribute_rolls={"Strength": 15})
    network = Network(phone.context)
    phone.opens("mastery:attributes", orc, 9)
    phone.comes_to_rest()
    double_tap(phone.page.locator("#raise-Strength"))
    phone.settles()
    network.loses_the_answer()
    phone.taps("Raise Strength")
    phone.taps("Try again")
    assert stored(orc).evaluation.attribute("Strength", 9).score == 13
    phone.follows("Next: health")
    network.loses_the_answer()
    phone.taps("Roll the empty dice")
    phone.taps("Try again")
    phone.sees("already saved")
    assert LoggedRoll.objects.count() == 1


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_level_30_caster_prints_on_two_sheets_of_paper_with_its_lines(phone, player, paper):
    phone.opens("mastery:sheet", MasteryCharacterFactory(owner=player.user, choices=complete("Magus")))
    phone.comes_to_rest()
    pages = [page.extract_text() for page in PdfReader(io.BytesIO(phone.page.pdf(format=paper))).pages]
    assert len(pages) <= 4
    assert all(each in " ".join(pages[:2]) for each in ("Attacks and defense", "Skills", "Attributes"))
    for expected in (
        "Health",
        "Longsword",
        "Cutting",
        "Flame Dart",
        "Riposte",
        "Elemental Resilience",
        "Talisman",
        "share thoughts",
    ):
        assert expected in " ".join(" ".join(pages).split())


@pytest.mark.parametrize(
    ("first", "second"), [("Climbing", "Running"), ("Running", "Balance")], ids=["new", "the chosen one"]
)
def test_of_two_quick_taps_on_ability_cards_the_second_is_the_pick(phone, player, first, second):
    paladin = player.makes("Paladin", 1, {1: "Athletics"})
    place = {"list_name": "Athletics discipline", "position": 0}
    player.taps("mastery:set_pick", paladin, level=1, name="Balance", **place)
    phone.opens("mastery:abilities", paladin)
    phone.page.goto(f"{phone.page.url.partition('?')[0]}?part=Athletics+discipline:0")
    network = Network(phone.page.context)
    network.holds()
    phone.button(first).click()
    phone.button(second).click()
    network.recovers()
    phone.sees(f"Picked {second} for Athletics discipline, in place of {first}.")
    assert stored(paladin).choices.picks["Athletics discipline"] == (second,)
