"""Our rulings on spending points, one scenario each."""

import pytest

from rules.mastery.bundled import bundled_rulebook
from rules.mastery.choices import one_point_per_mastery_per_level
from rules.mastery.masteries.options import options_at, same_as_last_level, why_not
from rules.mastery.rulebook import Pool
from rules.mastery.spells.spell import SAMPLES
from tests.scenario import faults, left, play, rank, through


def option(evaluation, level, name):
    return next(each for each in options_at(evaluation, level) if each.standing.mastery.name == name)


def test_one_point_per_mastery_per_level():
    points = [(1, "Swords"), (1, "Swords"), (1, "Swords"), (2, "Swords")]
    ledger, problems = one_point_per_mastery_per_level(bundled_rulebook(), points)
    assert ledger == {(1, "Swords"), (2, "Swords")}
    assert faults(problems) == [("twice_in_level", 1, "Swords")]


def test_basic_is_first_reached_at_level_3():
    fighter = play("Fighter", 3, {through(1, 3): "Swords"})
    assert [rank(fighter, "Swords", level) for level in (1, 2, 3)] == ["Untrained", "Untrained", "Basic"]


def test_points_between_ranks_show_as_progress():
    standing = play("Fighter", 8, {through(1, 8): "Swords"}).standing("Swords", 8)
    assert (standing.rank.name, standing.progress) == ("Skilled", "2 of 4 to Expert")


def test_starting_points_do_not_carry_but_later_ones_do():
    fighter = play("Fighter", 4)
    assert [left(fighter, "weapon", level) for level in through(1, 4)] == [4, 1, 2, 3]
    assert play("Fighter", 4, {4: "Swords, Axes, Daggers"}).legal


def test_without_banking_unspent_points_are_gone():
    fighter = play("Fighter", 4, {4: "Swords, Axes"}, house_rules={"banking": False})
    assert faults(fighter.problems) == [("over_budget", 4, None)]


def test_one_overspent_level_is_reported_once():
    fighter = play("Fighter", 4, {2: "Swords, Axes, Daggers", 3: "Swords", 4: "Swords"})
    assert [each.message for each in fighter.problems] == [
        "Level 2 spends 3 weapon points but has 1 to spend."
    ]


def test_styles_are_not_free_at_level_1():
    assert left(play("Fighter", 1, {1: "Swords, Ranged"}), "weapon") == 2


def test_each_weapon_type_point_brings_a_free_style_point():
    fighter = play("Fighter", 6, {through(2, 5): "Swords", 6: "Swords, Ranged, Two-Weapon"})
    assert fighter.totals(Pool.WEAPON, 6) == (10, 6, 0)
    assert [option(fighter, 6, name).free for name in ("Swords", "Two-Weapon", "Ranged")] == [
        False,
        True,
        False,
    ]


def test_a_weapon_type_can_join_a_paid_style_in_an_empty_pool():
    fighter = play("Fighter", 2, {2: "Ranged"})
    assert left(fighter, "weapon") == 0
    assert option(fighter, 2, "Swords").free
    assert option(fighter, 2, "Two-Weapon").off == "No weapon points left at level 2"


def test_an_unused_free_point_is_gone_after_its_level():
    assert not play("Fighter", 3, {2: "Swords", 3: "Ranged, Two-Weapon"}).legal


def test_a_free_point_stops_at_the_cap_too():
    paladin = play("Paladin", 16, {through(1, 15): "Ranged", 16: "Swords"})
    assert why_not(paladin, 16, "Ranged") == "A Paladin stops at Master (15 points) in weapons"


def test_points_past_the_cap_still_cost():
    assert play("Magus", 8, {through(1, 8): "Daggers"}).totals(Pool.WEAPON, 8) == (8, 8, 0)


def test_granted_skills_rise_by_themselves_and_take_no_points():
    thief = play("Thief", 25, {2: "Stealth"})
    assert [thief.standing("Stealth", level).points for level in (1, 6, 25)] == [1, 6, 21]
    assert faults(thief.problems) == [("no_access", 2, "Stealth")]
    assert thief.totals(Pool.SKILL, 25).spent == 0


def test_a_closed_or_unknown_mastery_is_flagged_and_counts_for_nothing():
    fighter = play("Fighter", 2, {2: "Fire, Sords, Swords"})
    assert faults(fighter.problems) == [("no_access", 2, "Fire"), ("unknown_mastery", 2, "Sords")]
    assert "Did you mean Swords?" in fighter.problems[1].message
    assert fighter.totals(Pool.SPELL, 2).spent == 0


def test_a_class_with_no_choice_simply_has_its_entropic_forms():
    assert faults(play("Cursed", 1, {1: "Profane, Void, Sacred"}).problems) == [("no_access", 1, "Sacred")]


def test_a_class_with_a_choice_has_only_the_chosen_forms():
    cleric = play("Cleric", 1, {1: "Sacred, Profane"}, entropic_forms=("Sacred",))
    assert faults(cleric.problems) == [("no_access", 1, "Profane")]


def test_too_many_entropic_forms_is_one_fault():
    cleric = play("Cleric", 1, {1: "Sacred, Profane"}, entropic_forms=("Sacred", "Profane"))
    assert faults(cleric.problems) == [("entropic_choice", None, None)]


def test_an_entropic_form_off_the_list_is_a_fault():
    assert faults(play("Cleric", entropic_forms=("Void",)).problems) == [("entropic_choice", None, "Void")]


def test_an_adjustment_changes_its_levels_grant():
    fighter = play("Fighter", 3, {2: "Lore, Stealth"}, adjustments=[(2, "skill", 2), (3, "skill", -1)])
    assert fighter.legal
    assert fighter.totals(Pool.SKILL, 3) == (6, 2, 1)


def test_an_adjustment_cannot_take_more_than_there_is():
    assert faults(play("Fighter", 3, adjustments=[(2, "skill", -2)]).problems) == [("over_budget", 2, None)]


def test_the_plan_leaves_today_alone():
    fighter = play("Fighter", 2, {2: "Swords", 3: "Swords, Axes"})
    assert fighter.legal
    assert fighter.standing("Swords", 2).points == 1
    assert faults(fighter.plan_problems) == [("over_budget", 3, None)]


def test_levels_past_30_go_on_at_the_level_30_rate():
    assert play("Fighter", 50, house_rules={"max_level": 50}).totals(Pool.WEAPON, 50).earned == 78 + 20 * 4


def test_what_lies_past_a_lowered_last_level_is_kept_and_flagged():
    fighter = play("Fighter", 12, {11: "Swords"}, house_rules={"max_level": 10})
    assert faults(fighter.problems) == [("past_max_level", 11, None), ("past_max_level", 12, None)]


def test_same_as_last_level_favours_the_mastery_with_most_points():
    fighter = play("Fighter", 5, {1: "Swords", 4: "Axes, Swords, Ranged"}, adjustments=[(4, "weapon", -1)])
    assert same_as_last_level(fighter, 5) == (
        ["Swords", "Ranged"],
        {"Axes": "No weapon points left at level 5"},
    )


@pytest.mark.parametrize(("known", "kept"), [("Sacred", "Sacred"), ("Sea", "Sea"), ("", "Sacred")])
def test_with_one_point_the_same_as_last_level_keeps_the_form_that_her_spells_use(known, kept):
    spells = tuple(each.spell for each in SAMPLES.values() if each.spell.form == known)[:2]
    cleric = play("Cleric", 2, {1: "Sea, Sacred"}, entropic_forms=("Sacred",), spells=spells)
    assert same_as_last_level(cleric, 2)[0] == [kept]
