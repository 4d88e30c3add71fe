import pytest

from rules.mastery.bundled import bundled_rulebook
from rules.mastery.masteries.ranks import RANK_NAMED
from rules.mastery.masteries.typed import masteries_meant, total_meant
from rules.matching import Names, is_found
from rules.numbers import level_number, whole_number
from rules.problem import Refused


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("sword", ["Swords"]),
        ("Ax", ["Axes"]),
        ("Weapon & Shield", ["Weapon and Shield"]),
        ("two handed weapons", ["Two-Handed Weapon"]),
        ("2H", ["Two-Handed Weapon"]),
        ("Blacksmith", ["Trade (Blacksmith)"]),
        ("Trade: Alch.", ["Trade (Alchemist)"]),
        ("Ath", ["Athletics"]),
        ("Bows", ["Projectiles"]),
        ("Pro", ["Projectiles", "Profane"]),
        ("At", []),
        ("Swrods", []),
        ("()", []),
    ],
)
def test_a_mastery_by_the_names_that_people_use(typed, meant):
    assert [each.name for each in masteries_meant(bundled_rulebook(), typed)] == meant


def test_a_whole_name_goes_before_a_part_or_an_abbreviation():
    names = Names(["Gray Elf", "Sylvan Elf", "Thief", "Strength", "Strength score", "Str", "Armor"])
    typed = ["Grey elves", "Elf", "thieves", "STR", "Stre", "Stre. score", "armour"]
    assert list(map(names.meant, typed)) == [
        ["Gray Elf"],
        ["Gray Elf", "Sylvan Elf"],
        ["Thief"],
        ["Str"],
        ["Strength"],
        ["Strength score"],
        ["Armor"],
    ]


@pytest.mark.parametrize(
    ("search", "text", "found"),
    [
        ("bows", "Longbow", True),
        ("bows", "Bowl", False),
        ("axes", "Battleaxe, Heavy", True),
        ("rope", "Caltrops", False),
        ("ropes", "Snowdrop", False),
        ("torches", "Torch", True),
        ("knives", "Throwing Knife", True),
        ("sabre", "Saber", True),
        ("weapon & shield", "Weapon and Shield", True),
        ("grey ZOE", "Zoë, Gray Elf 3", True),
        ("grey orc", "Zoë, Gray Elf 3", False),
        ("?", "Zoë", False),
    ],
)
def test_a_search_finds_other_spellings(search, text, found):
    assert is_found(search, text) == found


@pytest.mark.parametrize(
    "text", ["6", "06", "+6", "6.", "6,00", "6.0000", "6.00E+00", "６", "5.9999999999999"]
)
def test_a_number_as_programs_write_it(text):
    assert whole_number(text) == 6


@pytest.mark.parametrize(
    "text", ["6.5", "6.000", "6,000", "6%", "6 7", "1e400", "nan", "6/1", "2026-01-06", ""]
)
def test_what_is_no_whole_number(text):
    assert whole_number(text) is None


@pytest.mark.parametrize("text", ["6", "6.0", "6th", "6TH level", "Level 6", "lvl. 6", "L6"])
def test_a_level(text):
    assert level_number(text) == 6


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("Skilled (6)", 6),
        ("Skilled (9)", 9),
        ("7 pts (skilled, d6)", 7),
        ("Skilled - 6,0", 6),
        ("Expert/1d8", "Expert"),
        ("d12", "Grand Master"),
        ("GM", "Grand Master"),
        ("Exp.", "Expert"),
    ],
)
def test_a_total(text, total):
    assert total_meant(text) == RANK_NAMED.get(total, total)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Skilled (5)", "5 points is Basic"),
        ("Skilled d8", "Skilled rolls a d6"),
        ("3 (d6)", "Basic rolls a d4"),
        ("d20", "the die of no rank"),
        ("2d6", "neither"),
        ("3/6", "neither"),
        ("Basic Skilled", "neither"),
    ],
)
def test_a_total_that_could_only_be_guessed(text, cause):
    with pytest.raises(Refused, match=cause):
        total_meant(text)
