"""The chapter's own tables and claims. Every expected value here is read from the chapter."""

import pytest

from rules.mastery.bundled import bundled_rulebook
from rules.mastery.masteries.options import options_at, why_not
from rules.mastery.masteries.ranks import rank_for
from rules.mastery.rulebook import Kind, Pool
from tests.scenario import faults, play, rank, through

TOTALS = {"GM": 78, "M": 62, "E": 51, "S": 40, "-": 0}
PROGRESSIONS = {
    "Avenger": "M E E", "Bahador": "M E E", "Cleric": "E GM E", "Cursed": "S GM E", "Druid": "E GM E",
    "Dwarf": "GM - M", "Fighter": "GM - M", "Fili": "E M GM", "Gnome": "E M E", "Gray Elf": "M GM S",
    "Halfling": "M - GM", "Knight": "GM - M", "Magus": "S GM E", "Orc": "M - M", "Paladin": "M E E",
    "Ranger": "GM - GM", "Sylvan Elf": "GM M S", "Thief": "M - GM",
}  # fmt: skip
CAPS = {
    ("Grand Master", 21): "Fighter, Knight, Ranger, Dwarf, Sylvan Elf",
    ("Master", 15): "Avenger, Bahador, Paladin, Thief, Orc, Gray Elf, Halfling",
    ("Expert", 10): "Cleric, Druid, Fili, Gnome",
    ("Skilled", 6): "Magus, Cursed",
}
CAP_OF = {name: cap for cap, names in CAPS.items() for name in names.split(", ")}
each_class = pytest.mark.parametrize("name", PROGRESSIONS)


def test_the_rulebook_is_complete():
    rulebook = bundled_rulebook()
    assert list(rulebook.classes) == list(PROGRESSIONS)
    assert len(rulebook.progressions) == 4
    assert [sum(each.kind == kind for each in rulebook.masteries.values()) for kind in Kind] == [
        6,
        5,
        4,
        4,
        13,
    ]
    for each in rulebook.classes.values():
        assert {*each.granted_skills, *each.barred_skills, *each.entropic_forms} <= set(rulebook.masteries)


@each_class
def test_totals_by_level_30(name):
    character = play(name, 30)
    assert [character.totals(pool, 30).earned for pool in Pool] == [
        TOTALS[each] for each in PROGRESSIONS[name].split()
    ]


@pytest.mark.parametrize(
    ("name", "grants"),
    [
        ("Fighter", {1: 4, 2: 1, 5: 1, 6: 2, 15: 2, 16: 3, 25: 3, 26: 4}),
        ("Orc", {1: 3, 2: 1, 10: 1, 11: 2, 20: 2, 21: 3}),
        ("Cleric", {1: 2, 15: 1, 16: 2, 25: 2, 26: 3}),
        ("Magus", {1: 1, 20: 1, 21: 2, 30: 2}),
    ],
)
def test_when_each_progression_accelerates(name, grants):
    accounts = play(name, 30).accounts[Pool.WEAPON]
    assert {level: accounts[level].grant for level in grants} == grants


def test_ranks_and_their_dice():
    table = [("Unskilled", "1d2", 1), ("Untrained", "1d3", 2), ("Basic", "1d4", 3), ("Skilled", "1d6", 4)]
    table += [("Expert", "1d8", 5), ("Master", "1d10", 6), ("Grand Master", "1d12", 1)]
    expected = [(name, die) for name, die, span in table for _ in range(span)]
    assert [(rank_for(points).name, rank_for(points).die) for points in range(22)] == expected


@each_class
def test_nothing_is_above_untrained_at_level_1(name):
    everything = ", ".join(bundled_rulebook().masteries)
    character = play(name, 1, {through(1, 3): everything})
    assert {each.rank.name for each in character.standings(1)} == {"Untrained"}


def test_grand_master_comes_no_sooner_than_level_21():
    fighter = play("Fighter", 21, {through(1, 21): "Swords"})
    assert fighter.legal
    for name in ("Swords", "Tactics"):
        assert (rank(fighter, name, 20), rank(fighter, name, 21)) == ("Master", "Grand Master")


@each_class
@pytest.mark.parametrize("weapon", ["Swords", "Ranged"])
def test_each_class_stops_at_its_weapon_cap(name, weapon):
    cap, points = CAP_OF[name]
    at_cap = play(name, 30, {through(1, points): weapon})
    assert at_cap.legal
    assert rank(at_cap, weapon) == cap
    assert f"{cap} ({points} points)" in why_not(at_cap, points + 1, weapon)

    over = play(name, 30, {through(1, 30): weapon})
    assert faults(over.problems) == [("over_cap", points + 1, weapon)]
    assert rank(over, weapon) == cap


def test_forms_and_skills_have_no_class_cap():
    magus = play("Magus", 21, {through(1, 21): "Fire, Lore"})
    assert magus.legal
    assert rank(magus, "Fire") == rank(magus, "Lore") == "Grand Master"


@each_class
def test_only_classes_capped_at_master_or_above_get_free_styles(name):
    character = play(name, 2, {2: "Swords, Ranged"})
    assert character.legal == (CAP_OF[name][1] >= 15)


@pytest.mark.parametrize("name", ["Knight", "Paladin"])
def test_knights_and_paladins_cannot_sneak(name):
    character = play(name, 1, {1: "Stealth, Thievery"})
    assert faults(character.problems) == [("no_access", 1, "Stealth"), ("no_access", 1, "Thievery")]


@each_class
def test_casters_have_the_elemental_forms_and_spellcraft_and_others_do_not(name):
    offered = {option.standing.mastery.name for option in options_at(play(name), 1) if not option.off}
    magic = {"Fire", "Sea", "Sky", "Stone", "Spellcraft"}
    assert offered & magic == (set() if "-" in PROGRESSIONS[name] else magic)
