"""Each option of Build says what it does, what it costs, what it would change and why it is closed."""

import re

import pytest

from rules.mastery.bundled import bundled_rulebook
from rules.mastery.equipment.catalog import WEAPONS
from rules.mastery.equipment.kit import Kit, Weapon
from rules.mastery.lines.lines import attribute_line, class_line, mastery_line
from tests.factories import MasteryCharacterFactory
from tests.scenario import complete, through
from tests.visitor import markup_of, stored, text_of

LONGSWORD = Weapon("Swords", "Versatile in one hand", name="Longsword")
ATHLETICS = "Athletics ability:0"


def names_on(page):
    return re.findall(r'<span class="name"><bdi>(.*?)</bdi>', markup_of(page))


def without_odds(page):
    """What is dealt and taken has its own tests, in test_odds_pages.py."""
    return re.sub(r" [▲▼=] (deals|takes) \S+ a round", "", text_of(page))


def letters(text):
    """Without spaces, since each linked word of a line gets some around it in `text_of`."""
    return "".join(text.split())


@pytest.fixture
def fighter(player):
    """Skilled in Swords, whose versatile grip then rolls a d6, with a Strength d6 and Agility tier 3."""
    levels = {through(1, 6): "Swords", 1: "Swords, Athletics"}
    return player.makes("Fighter", 6, levels, kit=Kit((LONGSWORD,)), attributes={"Strength": 4, "Agility": 3})


def test_a_card_shows_what_it_would_change_on_this_sheet_and_what_it_costs(player, fighter):
    page = text_of(player.opens("mastery:abilities", fighter, part=ATHLETICS, show="all"))
    for expected in (
        "▲ Longsword d6 + d6 → d6 + d8",
        "▲ speed 6 → 8",
        "▲ defense d6 → d6 + 3",
        "1 use between rests",
        "For reaching Untrained in Athletics",
    ):
        assert expected in page


def test_choosing_a_card_leaves_the_cards_and_their_changes_as_they_were(player, fighter):
    before = player.opens("mastery:abilities", fighter, part=ATHLETICS)
    assert (names_on(before)[0], len(names_on(before))) == ("Devastate", 6)
    player.taps("mastery:set_pick", fighter, level=6, list_name="Athletics ability", position=0, name="Swift")
    after = player.opens("mastery:abilities", fighter, part=ATHLETICS)
    assert names_on(after) == names_on(before)
    assert ("Swift ✓ chosen" in text_of(after), "▲ speed 6 → 8" in text_of(after)) == (True, True)


def test_before_a_weapon_is_chosen_a_card_shows_its_change_for_a_likely_one(player):
    # At Untrained, a versatile sword rolls a d3 in one hand.
    knight = player.makes("Knight", 1, {1: "Swords, Weapon and Shield, Athletics"})
    page = text_of(player.opens("mastery:abilities", knight, part=ATHLETICS))
    assert "▲ with a Longsword d3 + d3 → d3 + d4" in page


def test_a_closed_card_says_why_and_comes_last(player):
    knight = player.makes("Knight")
    page = player.opens("mastery:abilities", knight, part="Presence discipline:0")
    assert (names_on(page)[-1], "A Knight cannot pick Deceit." in text_of(page)) == ("Deceit", True)


def test_a_pick_that_is_on_no_list_can_be_removed(player):
    knight = player.makes("Knight", picks={"Presence discipline": ("Juggling",)})
    assert "Remove Juggling" in text_of(player.opens("mastery:abilities", knight))


def test_cards_are_found_by_what_they_do(player, fighter):
    cleric = player.makes("Cleric", 1, {1: "Sea"})
    assert {"Make Whole", "Staunch"} <= set(names_on(player.opens("mastery:spells", cleric, find="heal")))
    found = names_on(player.opens("mastery:abilities", fighter, part=ATHLETICS, find="speed"))
    assert ("Swift" in found, "Devastate" in found) == (True, False)


def test_suggestions_come_from_what_is_trained_and_stay_when_one_is_taken(player, fighter):
    cleric = player.makes("Cleric", 1, {1: "Sacred"}, entropic_forms=("Sacred",))
    spells = names_on(player.opens("mastery:spells", cleric))
    assert spells[0] == "Sacred Bolt"
    assert names_on(player.taps("mastery:learn_sample", cleric, name=spells[-1])) == spells
    weapons = player.opens("mastery:equipment", fighter)
    assert {WEAPONS[name].type for name in names_on(weapons)} == {"Swords"}
    assert "You have no points in" not in text_of(weapons)
    assert "You have no points in Axes." in text_of(player.opens("mastery:equipment", fighter, show="Axes"))


def test_a_spell_of_an_untrained_form_says_that_it_cannot_be_cast_yet(player):
    page = text_of(player.opens("mastery:spells", player.makes("Magus"), show="Fire"))
    assert "You cannot cast it yet. Needs Fire at Untrained." in page


def test_armor_and_shields_compare_in_a_table(player):
    thief = player.makes("Thief", attributes={"Agility": 3}, attribute_scores={"Strength": 1})
    page = without_odds(player.opens("mastery:equipment", thief, part="armor"))
    # Light armor adds the Agility tier, and medium armor half of it. A shilling is 12 pence, and a noble 80.
    assert "Gambeson Padded Armor light 6 9 6 9 5 46 0 108 sp" in page.replace(" ★ suggested", "")
    assert "★ suggested" in page.partition("Jazerant")[0]  # The later ones would slow it down.
    assert "Byrnie medium Your class cannot wear it. 14 5 7 7 9 58 3 800 sp" in page
    assert "▼ speed 6 → 5" in page.partition("Jack of Plate")[2].partition("Byrnie")[0]
    fighter = without_odds(player.opens("mastery:equipment", player.makes(), part="shield"))
    assert "Heater ▲ defense d3 → d3 + 4 +4 18 1 48 sp" in fighter
    trained = player.makes("Fighter", 1, {1: "Weapon and Shield"})
    pages = (fighter, text_of(player.opens("mastery:equipment", trained, part="shield")))
    assert ["★ suggested" in each for each in pages] == [False, True]


def test_a_rank_says_what_it_unlocks_now_and_next(player):
    fighter = player.makes("Fighter", 6, {through(1, 5): "Weapon and Shield"})
    page = text_of(player.opens("mastery:build", fighter, 6, about="Weapon and Shield"))
    assert "Basic gives you: Intercept." in page
    assert "One more: Skilled, d4 → d6; gives Shield Punch" in page
    assert "Next rank , Skilled: d4 → d6. Shield Punch." in page
    answer = player.taps("mastery:point", fighter, 6, add="Weapon and Shield", about="Weapon and Shield")
    assert "Skilled gives you: Shield Punch." in text_of(answer)


def test_masteries_attributes_and_classes_say_what_they_are_for(player):
    rulebook, magus = bundled_rulebook(), player.makes("Magus")
    page = letters(text_of(player.opens("mastery:build", magus, 1)))
    for key in ("Ranged", "Fire", "Void", "Stealth", "Lore"):
        assert letters(mastery_line(rulebook.masteries[key])) in page
    for part in ("dice", "scores"):
        page = letters(text_of(player.opens("mastery:attributes", magus, part=part)))
        assert letters(attribute_line("Physique")) in page
    assert letters(class_line(rulebook.classes["Fili"])) in letters(text_of(player.opens("mastery:compare")))


@pytest.mark.parametrize("class_name", ["Cleric", "Fighter", "Magus", "Thief"])
def test_every_place_of_a_whole_character_shows_its_pick_as_chosen(player, class_name):
    character = MasteryCharacterFactory(owner=player.user, choices=complete(class_name))
    for name, earned in stored(character).evaluation.picks(30).earned.items():
        position = earned.open_positions[-1]
        page = text_of(player.opens("mastery:abilities", character, part=f"{name}:{position}"))
        assert f"{earned.places[position].name} ✓ chosen" in page, name


@pytest.mark.parametrize("part", ["Athletics ability:9", "Nothing:0", ":", "Athletics ability:x"])
def test_an_address_of_a_place_that_is_gone_opens_the_first_that_is_left(player, fighter, part):
    assert "Choose: Athletics discipline" in text_of(player.opens("mastery:abilities", fighter, part=part))
