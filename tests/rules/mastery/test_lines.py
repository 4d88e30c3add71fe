"""The line that says what each thing does."""

import re
from dataclasses import replace

import pytest

from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.data_files import data_file
from rules.mastery.equipment.catalog import WEAPONS
from rules.mastery.equipment.defense import form_resistances
from rules.mastery.equipment.grips import GRIPS
from rules.mastery.equipment.kit import Kit
from rules.mastery.lines import lines
from rules.mastery.picks.catalog import ABILITIES
from rules.mastery.play.catalog import CONDITIONS
from rules.mastery.spells.spell import COMMANDS, DURATIONS, REACHES, SAMPLES, SCALES, Spell
from rules.matching import is_found
from tests.scenario import listed_weapon, play, through

RULEBOOK = bundled_rulebook()
SHORTHAND = re.compile(
    r"[{}_*/]|\.\.|[;:][^ ]|[A-Za-z][+-]\d|"
    r"\b(STR|AGI|PHY|END|INT|WIS|CHA|PER|ft|ap|dc|enc|max|vs|None)\b|DC DC"
)


def ability(name, source=None):
    [found] = (each for each in ABILITIES if each.name == name and source in (None, each.source))
    return found


def character(class_name, level, masteries="", **rest):
    return play(class_name, level, masteries and {through(1, level): masteries}, **rest)


def every_line(evaluation):
    yield from (lines.ability_line(each, evaluation) for each in ABILITIES)
    yield from (lines.spell_line(each.spell, evaluation) for each in SAMPLES.values())
    for name, condition in CONDITIONS.items():
        assert len(data_file("mastery-lines")["conditions"][name]) == len(condition.tiers)
        yield from (lines.condition_line(name, tier + 1, evaluation) for tier in range(len(condition.tiers)))


def assert_plain(line):
    assert re.fullmatch(r"[A-Z].{15,420}\.", line), line
    assert not SHORTHAND.search(line), line
    assert line.count(". ") < 3, line


@pytest.mark.parametrize("class_name", [None, *RULEBOOK.classes])
def test_every_entry_has_a_plain_line_with_nothing_left_to_fill(class_name):
    kit = Kit(weapons=(listed_weapon("Longsword"), listed_weapon("Seax"), listed_weapon("Selfbow")))
    for line in every_line(class_name and character(class_name, 9, "Swords", kit=kit)):
        assert_plain(line)


def test_classes_masteries_attributes_and_weapons_have_lines_of_their_own():
    classes = [lines.class_line(each) for each in RULEBOOK.classes.values()]
    masteries = [lines.mastery_line(each) for each in RULEBOOK.masteries.values()]
    properties = [each.line for weapon in WEAPONS.values() for each in lines.weapon_properties(weapon)]
    for line in (*classes, *masteries, *properties, *map(lines.attribute_line, ATTRIBUTES)):
        assert_plain(line)
        assert "homebrew" not in line
    for grip in GRIPS:
        assert_plain(lines.grip_line(grip))
    assert [each.name for each in lines.weapon_properties(WEAPONS["Halberd"])] == ["Reach", "Lends Set Spear"]


def test_a_line_has_the_characters_own_dice_and_dc():
    # Basic is rank 3 with a d4, and tier 4 has a d6.
    magus = character("Magus", 3, "Fire", attributes={"Intelligence": 4})
    dart = SAMPLES["Flame Dart"].spell
    assert "against DC 7 or take d6 + d4 in Fire damage" in lines.spell_line(dart, magus)
    assert "against DC 6 or take d6 + d3 in Fire damage" in lines.spell_line(dart, magus, 1)
    assert "against your Fire DC or take your casting die + your Fire die" in lines.spell_line(dart)
    assert "until it has taken 45." in lines.spell_line(SAMPLES["Fire Ward"].spell, magus)
    assert "defending with 2d6 +" in lines.ability_line(ability("Cantrip: Aegis"), magus)


def test_a_hallmarks_numbers_follow_the_level_and_belong_to_its_class():
    druid = character("Druid", 4, attributes={"Wisdom": 3})
    assert "with 2d2 + 2d3 + 10 as its health" in lines.ability_line(ability("Puca"), druid)
    assert "with d4 + d3, and is resisted against DC 5" in lines.ability_line(ability("Puca"), druid)
    assert "5 × your hallmark tier in feet" in lines.ability_line(ability("Displacement"), druid)
    assert "up to 15 feet" in lines.ability_line(ability("Displacement"), character("Bahador", 8))
    assert "for 1 round." in lines.ability_line(ability("Fae"), character("Cursed", 1))


def test_a_maneuver_has_each_weapons_dc_and_one_still_to_come_has_its_own_ranks():
    kit = Kit(weapons=(listed_weapon("Maul"), listed_weapon("Rungu")))
    fighter = character("Fighter", 3, "Bludgeons", attributes={"Strength": 4, "Physique": 2}, kit=kit)
    assert "against DC 7 (DC 5 with Rungu) or" in lines.ability_line(ability("Bash"), fighter)
    assert "against DC 8 (DC 6 with Rungu) or" in lines.ability_line(ability("Sunder"), fighter)
    assert "against your weapon’s DC" in lines.ability_line(ability("Hook"), fighter)


def test_an_own_spell_is_described_by_its_parameters():
    magus = character("Magus", 3, "Fire", attributes={"Intelligence": 4})
    changed = replace(SAMPLES["Flame Dart"].spell, reach="Far", scale="Huge", omitted=("Verbal",))
    assert lines.spell_line(changed, magus) == (
        "Strike an area of up to 16 squares anywhere in sight for d6 + d4 in Fire damage. "
        "Anyone unwilling avoids it by passing a trial against DC 7. It needs no words."
    )
    for field, values in (
        ("command", COMMANDS),
        ("reach", REACHES),
        ("scale", SCALES),
        ("duration", DURATIONS),
    ):
        found = {lines.spell_line(Spell("Mine", "Sea", **{field: each}), magus) for each in values}
        assert len(found) == len(values)
        for line in found:
            assert_plain(line)
    assert "Use {Ash} magic" in lines.spell_line(Spell("Odd", "{Ash}", "Divine"), magus)


@pytest.mark.parametrize(
    ("name", "drawback"),
    [
        ("Cleave", "attacks on you have Dominance"),
        ("Wrath", "attack on you before your next turn has Dominance"),
        ("Throwing the Point", "attacks on you have Dominance"),
        ("Double-Time", "you take double damage"),
        ("Svinfylking", "attacks on you have Superiority"),
        ("Possessed", "Sacred damage has Superiority against you"),
    ],
)
def test_a_drawback_that_the_numbers_leave_out_is_in_the_line(name, drawback):
    assert drawback in lines.ability_line(ability(name))


def test_a_maneuver_that_exhausts_says_so():
    assert all("Exhausted" in lines.ability_line(each) for each in ABILITIES if each.exhausted)


def test_spells_are_found_by_what_they_do():
    healing = {name for name, each in SAMPLES.items() if is_found("heal", lines.spell_line(each.spell))}
    assert {"Make Whole", "Staunch", "Mend", "Knit Flesh", "Set Bone"} <= healing
    assert "Flame Dart" not in healing


def test_trip_and_push_roll_no_attack():
    assert [ability(name).rolls for name in ("Trip", "Push", "Disarm")] == ["", "", "attack"]


def test_bound_magan_is_only_in_the_later_printing():
    for printing, has_it in (("chapter", False), ("later", True)):
        cursed = character("Cursed", 1, house_rules={"printing": printing})
        assert ("Bound Magan" in [each.name for each in lines.entries_of(cursed, 1)]) == has_it


@pytest.mark.parametrize(
    ("class_name", "picks", "resisted"),
    [
        ("Fighter", {}, {}),
        ("Cursed", {"Curse": ("Possessed",)}, {"Fire": 4}),
        ("Magus", {"Familiar kind": ("Morphon",), "Familiar ability": ("Void Attunement",)}, {"Void": 3}),
        (
            "Magus",
            {"Familiar kind": ("Primordial (Sea)",), "Familiar ability": ("Elemental Attunement",)},
            {"Sea": 3},
        ),
    ],
)
def test_resistance_to_the_forms(class_name, picks, resisted):
    forms = ("Fire", "Sea", "Sky", "Stone", "Primal", "Sacred", "Profane", "Void")
    assert form_resistances(character(class_name, 9, picks=picks), 9) == dict.fromkeys(forms, 0) | resisted
