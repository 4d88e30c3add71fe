"""What a character rolls, and what the next rank buys."""

import pytest

from rules.mastery.actions import hallmark
from rules.mastery.dice import trials
from rules.mastery.equipment.kit import Kit, Weapon
from rules.mastery.masteries.gains import next_rank_buys
from tests.scenario import action, dice, play, through


def test_the_named_difficulties():
    chapter, later = trials.TARGETS["chapter"], trials.TARGETS["later"]
    assert list(chapter.values()) == [0, 2, 4, 6, 8, 9, 10, 12, 14, 16, 18, 20, 21]
    assert list(later.values()) == [2, 3, 4, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23]
    assert (chapter["Intricate"], chapter["Impossible"], later["Difficult"]) == (9, 21, 7)


def test_an_attribute_trial_is_two_tier_dice_and_unskilled_still_rolls_a_d2():
    fighter = play("Fighter", attributes={"Physique": 5})
    assert (dice(fighter, "attribute:Physique"), dice(fighter, "trial:Stealth")) == ("d8 + d8", "d8 + d2")


def test_any_attribute_can_go_with_a_skill():
    thief = play("Thief", 6, attributes={"Charisma": 4}, kit=Kit(pairings={"Stealth": "Charisma"}))
    assert (dice(thief, "trial:Stealth"), action(thief, "trial:Stealth").dc) == ("d6 + d6", 8)


def test_forms_use_the_casting_attribute():
    druid = play("Druid", 1, {1: "Fire"}, attributes={"Wisdom": 6})
    assert [dice(druid, each) for each in ("miscast:Fire", "spell:Fire")] == ["d10 + d3", "d10 + d3"]
    assert [bool(action(druid, each).off) for each in ("miscast:Fire", "miscast:Sea", "spell:Sea")] == [
        False,
        True,
        True,
    ]


@pytest.mark.parametrize(("costs", "dc"), [((7,), 7), ((1,), 2), ((9, 4), 5), ((4, 9), 5), ((5, 5), 2)])
def test_the_miscast_dc(costs, dc):
    assert trials.miscast_dc(*costs) == dc


def test_the_highest_mastery_dc_is_14():
    assert action(play("Fighter", 30, attributes={"Perception": 7}), "trial:Tactics").dc == 14


def test_a_hallmark_dc_follows_its_own_tiers_and_attribute():
    fili = play("Fili", 30, attributes={"Charisma": 7, "Wisdom": 1})
    assert [hallmark(fili, level).dc for level in (1, 3, 4, 8, 23, 24, 30)] == [8, 8, 9, 10, 13, 14, 14]
    assert hallmark(play("Fighter"), 1) is None


def test_resisting_is_an_attribute_trial():
    assert trials.resisting(14) == pytest.approx([0, 0, 0, 0, 6 / 64, 28 / 100, 11 / 24])
    assert trials.resisting(2)[0] == 3 / 4  # Two ones fail.


@pytest.mark.parametrize(
    ("grip", "unskilled", "grand_master"),
    [
        ("Light one-handed", "d4 + 1", "d4 + d10"),
        ("Heavy thrown", "d12 + d2", "d12 + d12"),
        ("Heavy projectile", "d4 + d4", "d4 + 2d8"),
        ("Versatile in two hands", "d12 + (2d4 keep 1)", "d12 + (3d8 keep 2)"),
        ("Two-handed", "d12 + (2d6 keep 1)", "d12 + (3d10 keep 2)"),
    ],
)
def test_attack_dice_by_grip_and_rank(grip, unskilled, grand_master):
    kit = Kit((Weapon("Swords", grip), Weapon("Axes", grip)))
    fighter = play(
        "Fighter", 21, {through(1, 21): "Swords"}, attributes={"Strength": 7, "Physique": 3}, kit=kit
    )
    assert [dice(fighter, f"attack:{grip}:{each}") for each in ("Axes", "Swords")] == [
        unskilled,
        grand_master,
    ]


def test_single_weapon_adds_its_rank_number():
    kit = Kit((Weapon("Swords", "Heavy one-handed", "Single Weapon"),))
    fighter = play("Fighter", 6, {through(1, 6): "Single Weapon"}, kit=kit)
    assert dice(fighter, "attack:Heavy one-handed:Swords") == "d3 + d2 + 4"


@pytest.mark.parametrize("name", ["Dwarf", "Gnome", "Halfling"])
def test_small_folk_cannot_wield_the_largest_weapons(name):
    grips = ["Two-handed", "Heavy projectile", "Versatile in two hands"]
    character = play(name, kit=Kit(tuple(Weapon("Axes", grip) for grip in grips)))
    assert [bool(action(character, f"attack:{grip}:Axes").off) for grip in grips] == [True, True, False]


def test_defense_is_the_better_tier_die_plus_armor_and_shield():
    assert dice(play("Orc", attributes={"Physique": 4}, kit=Kit(armor=3, shield=1)), "defense") == "d6 + 4"


def test_what_the_next_rank_buys():
    kit = Kit((Weapon("Swords", "Heavy one-handed"),))
    fighter = play("Fighter", 3, {through(1, 3): "Stealth, Swords"}, attributes={"Physique": 5}, kit=kit)
    buys = {
        name: next_rank_buys(fighter, 3, fighter.standing(name, 3)) for name in ("Stealth", "Lore", "Swords")
    }
    assert buys == {
        "Stealth": "d4 → d6: Difficult trials 44% → 56%",  # 14 of 32, 27 of 48
        "Lore": "d2 → d3: Straightforward trials 50% → 67%",
        # Exploding, a d3 averages 3, a d4 3.33 and a d6 4.2.
        "Swords": "rank d4 → d6, Swords d4 → d6: average attack 6.3 → 7.2",
    }


def test_a_rank_that_leaves_the_average_alone_says_so():
    # Exploding, a d2 averages 1.5 * 2 and a d3 2 * 1.5.
    thief = play("Fighter", 1, {1: "Daggers"}, kit=Kit((Weapon("Daggers", "Light one-handed"),)))
    assert (
        next_rank_buys(thief, 1, thief.standing("Daggers", 1))
        == "rank d3 → d4, Daggers d2 → d3: same average attack, DC +1"
    )


def test_a_gray_elfs_presence_uses_wisdom_and_a_sylvan_elfs_athletics_has_dominance():
    assert dice(play("Gray Elf", attributes={"Wisdom": 5}), "trial:Presence") == "d8 + d3"
    assert dice(play("Sylvan Elf"), "trial:Athletics") == "d4 + d4"


def test_a_stealth_dc_on_physique_loses_the_worn_load():
    kits = (
        Kit(armor_name="Jack of Plate", shield_name="Targe", pairings=each)
        for each in ({}, {"Stealth": "Charisma"})
    )
    assert [action(play("Thief", 6, kit=kit), "trial:Stealth").dc for kit in kits] == [3, 6]


def test_a_tactics_dc_uses_perception_and_a_trades_intelligence():
    tiers = {"Perception": 3, "Intelligence": 5, "Charisma": 7}
    cleric = play("Cleric", attributes=tiers, kit=Kit(pairings={"Tactics": "Charisma"}))
    assert [action(cleric, f"trial:{each}").dc for each in ("Tactics", "Trade (Scribe)")] == [4, 6]


def test_spellcraft_has_no_trial_or_dc():
    spellcraft = action(play("Magus", 1, {1: "Spellcraft"}), "trial:Spellcraft")
    assert (spellcraft.dc, spellcraft.off) == (
        None,
        "Spellcraft has no trial of its own: its die joins other rolls",
    )


def test_the_clerics_hallmark_has_a_tier_and_a_die_but_no_dc():
    dominion = hallmark(play("Cleric", 12, kit=Kit(hallmark_attribute="Wisdom")), 12)
    assert (dominion.name, dominion.tier, dominion.sides, dominion.dc) == ("Dominion", 4, 6, None)


@pytest.mark.parametrize(
    ("house_rules", "explodes"),
    [({}, True), ({"printing": "later"}, False), ({"printing": "later", "d2_explodes": True}, True)],
)
def test_in_the_later_printing_a_d2_explodes_only_if_that_is_set(house_rules, explodes):
    assert action(play("Orc", house_rules=house_rules), "defense").roll.d2_explodes == explodes
