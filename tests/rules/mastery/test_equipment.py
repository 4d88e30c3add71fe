"""Weapons, armor, defense and load."""

from dataclasses import replace

import pytest

from rules.mastery.dice.roll import Modifier, resolve
from rules.mastery.equipment.attacks import aiming_targets
from rules.mastery.equipment.catalog import WEAPONS
from rules.mastery.equipment.defense import defense_notes, resistances
from rules.mastery.equipment.fitting import fitted, weapons_found
from rules.mastery.equipment.kit import Item, Kit, Weapon
from rules.mastery.equipment.load import load_of
from rules.mastery.vitals.figures import speed
from tests.scenario import action, dice, listed_weapon, play, through


def attack(weapon, *args, **rest):
    character = play(*args or ["Fighter"], kit=Kit((weapon,)), **rest)
    return action(character, f"attack:{weapon.id}")


def shown(found):
    return str(resolve(found.roll))


def test_a_listed_weapon_adds_its_bonus():
    assert shown(attack(listed_weapon("Maul"))) == "d3 + (2d6 keep 1) + 2"


def test_devastate_steps_only_a_melee_grip_of_strength():
    picks = {"Athletics ability": ("Devastate",)}
    weapons = (
        Weapon("Axes", "Heavy one-handed"),
        Weapon("Axes", "Heavy thrown"),
        Weapon("Axes", "Light one-handed", attribute="Strength"),
    )
    assert [shown(attack(each, "Orc", 1, {1: "Athletics"}, picks=picks)) for each in weapons] == [
        "d3 + d3",
        "d3 + d2",
        "d3 + 1",
    ]


def test_a_fixed_projectile_is_left_alone_by_rank_and_dominance():
    crossbow = listed_weapon("Crossbow, Windlass")
    found = attack(
        crossbow, "Ranger", 6, {through(1, 6): "Projectiles"}, attributes={"Perception": 4, "Strength": 1}
    )
    assert (shown(found), found.dc, found.note) == ("d6 + 3d10", 8, "Needs Strength at tier 2")
    assert str(resolve(replace(found.roll, modifiers=frozenset([Modifier.DOMINANCE])))) == "d8 + 3d10"


def test_unarmed_is_the_better_die_alone():
    assert shown(attack(Weapon("", "Unarmed"), attributes={"Physique": 5})) == "d8"


def test_the_highest_face_of_the_aiming_die_hits():
    assert [aiming_targets(play("Orc", attributes={"Perception": tier}), 1) for tier in (1, 3, 4)] == [
        [2, 2, 2],
        [2, 3, 4],
        [2, 3, 5],
    ]


def test_a_style_needs_its_grip():
    found = attack(Weapon("Swords", "Two-handed", "Single Weapon"))
    assert (shown(found), found.note) == (
        "d3 + (2d6 keep 1)",
        "Single Weapon needs a one-handed melee grip, so it gives nothing",
    )


@pytest.mark.parametrize(
    ("armor", "plain", "watchful"),
    [("Jack of Plate", 7 + 5, 7 + 5 + 2), ("Byrnie", 13 + 2, 13 + 2 + 2), ("Full Plate", 15, 15)],
)
def test_resistance_adds_agility_by_weight_and_watchful_eye(armor, plain, watchful):
    fighter = play(
        "Fighter",
        6,
        {through(1, 6): "Alertness"},
        attributes={"Agility": 5, "Perception": 4},
        kit=Kit(armor=9, armor_name=armor),
        picks={"Awareness ability": ("Watchful Eye",)},
    )
    assert [resistances(fighter, level)["Cutting"] for level in (5, 6)] == [plain, watchful]


def test_defense_uses_the_first_melee_weapon_unless_the_player_says():
    weapons = (listed_weapon("Warbow"), listed_weapon("Rapier"), listed_weapon("Maul"))
    tiers = {"Strength": 5, "Physique": 3}
    kits = (Kit(weapons), Kit(weapons, defense_attribute="Strength"), Kit(weapons[:1]))
    assert [dice(play("Orc", attributes=tiers, kit=kit), "defense") for kit in kits] == ["d4", "d8", "d8"]


def test_defense_adds_resistance_shield_deft_and_the_best_parrying_weapon():
    kit = Kit(
        (listed_weapon("Parrying Dagger"), listed_weapon("Swordbreaker")),
        armor_name="Full Plate",
        shield_name="Kite",
    )
    knight = play(
        "Knight",
        1,
        {1: "Athletics"},
        attributes={"Strength": 3},
        kit=kit,
        picks={"Athletics ability": ("Deft",)},
    )
    assert (dice(knight, "defense"), dice(knight, "defense:Cleaving")) == ("d3 + 6", "d3 + 17")


def test_load_counts_stacks_and_a_weapon_once_and_nothing_that_is_packed():
    spears = (listed_weapon("Spear"), listed_weapon("Spear", "Heavy thrown"))
    assert load_of(Kit((*spears, Weapon("Axes", "Two-handed"), listed_weapon("Javelin", count=6)))) == 3
    assert load_of(Kit(gear=(Item("Torch", 6), Item("Codex", 2), Item("Ladder, 10 ft.", packed=True)))) == 6
    assert load_of(Kit(armor_name="Plate and Mail", shield_name="Pavise", gear=(Item.named("Idol"),))) == 9


@pytest.mark.parametrize(
    ("over", "penalty"), [(0, 0), (1, 1), (2, 1), (3, 2), (6, 2), (7, 4), (10, 4), (11, 8)]
)
def test_load_above_the_strength_score_takes_from_speed_and_defense(over, penalty):
    orc = play("Orc", attribute_scores={"Strength": 7}, kit=Kit(gear=(Item.named("Rocks", enc=7 + over),)))
    assert (speed(orc, 1), resolve(action(orc, "defense").roll).bonus) == (max(0, 5 - penalty), -penalty)


def test_what_does_not_suit_gets_a_note_and_is_no_fault():
    magus = play("Magus", kit=Kit((listed_weapon("Sling"),), armor_name="Aketon", shield_name="Pavise"))
    assert magus.legal
    assert list(defense_notes(magus)) == [
        "A Magus wears no armor.",
        "A Magus uses no shield.",
        "The Pavise is cover, with resistance 10, and adds no defense.",
        "Holding only a bow or sling, you cannot defend.",
        "With neither melee weapon nor shield, defense against weapons has Inferiority.",
    ]


def test_bow_finds_the_bows():
    found = [each.name for each in weapons_found(play("Orc"), "BOW")]
    assert {"Hornbow", "Selfbow", "Warbow", "Crossbow, Munition"} <= set(found)
    assert all("bow" in name for name in found)


@pytest.mark.parametrize(
    ("styles", "shield", "grip", "style"),
    [
        (None, "", "Versatile in two hands", "Two-Handed Weapon"),
        ("Single Weapon", "", "Versatile in one hand", "Single Weapon"),
        ("Ranged", "", "Heavy thrown", "Ranged"),
        ("Two-Handed Weapon", "Targe", "Versatile in one hand", "Weapon and Shield"),
    ],
)
def test_a_weapon_comes_in_a_fitting_grip_and_style(styles, shield, grip, style):
    spear = fitted(play("Fighter", 1, styles and {1: styles}, kit=Kit(shield_name=shield)), WEAPONS["Spear"])
    assert (spear.grip, spear.style) == (grip, style)
