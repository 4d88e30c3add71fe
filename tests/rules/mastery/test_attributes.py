"""Attributes and their points, health, magan, speed and experience."""

import pytest

from rules.mastery.attributes.dice_sets import cost_of, suggested_sets
from rules.mastery.attributes.points import EARNED
from rules.mastery.attributes.scores import POINTS_FOR, score_for, tier_for
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.masteries.todos import outlook
from rules.mastery.rulebook import CharacterClass
from rules.mastery.vitals.experience import experience_for, title_at
from rules.mastery.vitals.figures import health, magan, speed
from tests.scenario import faults, play

CLASSES = bundled_rulebook().classes


def strong(level, points=(), roll=17, **rest):
    spent = frozenset((at, "Strength", number) for at, number in points)
    built = {"attribute_dice": {"Strength": 12}, "attribute_rolls": {"Strength": roll}}
    return play("Fighter", level, attribute_points=spent, **built, **rest)


def test_a_roll_is_points_and_not_a_score():
    assert [POINTS_FOR[score] for score in (5, 10, 15, 20, 25, 30)] == [5, 15, 30, 50, 75, 105]
    assert [score_for(points) for points in (3, 17, 18, 104, 105, 200)] == [3, 10, 11, 29, 30, 30]


def test_a_tier_begins_every_five_scores():
    assert [tier_for(score).number for score in (1, 4, 5, 14, 15, 29, 30)] == [1, 1, 2, 3, 4, 6, 7]


def test_levels_grant_attribute_points():
    assert [EARNED[level] for level in (1, 2, 10, 30)] == [3, 5, 57, 257]


def test_an_attribute_is_known_by_its_roll_or_else_its_score_or_else_its_tier():
    fighter = strong(
        1, attribute_scores={"Strength": 30, "Agility": 12}, attributes={"Wisdom": 4, "Charisma": 1}
    )
    scores = [
        fighter.attribute(name, 1).score for name in ("Strength", "Agility", "Wisdom", "Charisma", "Physique")
    ]
    assert scores == [10, 12, 15, 1, 5]


def test_points_carry_without_banking_and_any_number_may_go_into_one_attribute():
    fighter = strong(10, [(10, 57)], house_rules={"banking": False})
    assert (
        fighter.legal,
        fighter.attribute("Strength", 9).score,
        fighter.attribute("Strength", 10).score,
    ) == (True, 10, 24)


def test_points_above_todays_level_are_the_plan():
    fighter = strong(1, [(2, 6)])
    assert fighter.attribute("Strength", 1).points == 17
    assert (fighter.legal, faults(fighter.plan_problems)) == (True, [("attribute_over_budget", 2, None)])


def test_one_overspent_level_is_reported_once():
    assert faults(strong(5, [(1, 9)]).problems) == [("attribute_over_budget", 1, None)]


def test_past_105_points_the_score_stays_30():
    assert strong(20, [(20, 69)], roll=36).legal
    fighter = strong(20, [(15, 69), (16, 1), (17, 1)], roll=36)
    assert (faults(fighter.problems), fighter.attribute("Strength", 20).score) == (
        [("attribute_over_cap", 16, None)],
        30,
    )


def test_points_in_an_attribute_that_is_not_built_count_for_nothing():
    fighter = play(
        "Fighter", attribute_scores={"Strength": 9}, attribute_points=frozenset([(1, "Strength", 50)])
    )
    assert (fighter.legal, fighter.attribute("Strength", 1).score) == (True, 9)


def test_the_sets_cost_at_most_36():
    assert {cost_of(suggested_sets(key)) for key in [*CLASSES, "homebrew"]} == {36}
    dear = dict(zip(ATTRIBUTES, (12, 12, 12, 12, 10, 2, 2, 2), strict=True))  # 28 + 6 + 3
    assert faults(play("Orc", attribute_dice=dear).problems) == [("attribute_dice", None, None)]


@pytest.mark.parametrize(("roll", "legal"), [(2, False), (3, True), (36, True), (37, False)])
def test_a_total_must_be_one_that_its_set_can_roll(roll, legal):
    assert strong(1, roll=roll).legal == legal


def test_a_pool_result_must_be_one_that_its_die_can_roll():
    assert faults(play("Orc", pool_dice={"health": (2, 4)}).problems) == [("impossible_roll", None, None)]


def test_health_is_unknown_while_a_die_is_missing_and_later_tiers_do_not_count():
    def at(tier):
        return health(
            play("Dwarf", 7, attributes={"Endurance": tier}, pool_dice={"health": (2, 1, 4)}), 7
        ).value

    assert [at(2), at(3), at(4)] == [3 + 8, 7 + 8, None]


def test_an_orc_adds_its_endurance_score():
    assert (
        health(play("Orc", 3, attribute_scores={"Endurance": 8}, pool_dice={"health": (1, 3)}), 3).value == 16
    )


def test_a_magus_adds_its_familiars_pool_and_elemental_resilience():
    dice = {"health": (1, 1), "familiar": (2, 3, 4, 6)}
    picks = {"Familiar kind": ("Primordial (Sea)",), "Familiar ability": ("Elemental Resilience",)}
    magus = play("Magus", 8, pool_dice=dice, picks=picks)
    assert [health(magus, level).value for level in (7, 8, 16)] == [2 + 2 + 5, 2 + 2 + 9 + 6, None]


@pytest.mark.parametrize(
    ("name", "attribute", "base"),
    [("Paladin", "Charisma", 3), ("Fili", "Wisdom", 6), ("Magus", "Intelligence", 13)],
)
def test_magan_adds_the_tier_or_half_the_score_or_the_score(name, attribute, base):
    assert (
        magan(play(name, attribute_scores={attribute: 13}, pool_dice={"magan": (1, 2, 3)}), 1).value
        == 6 + base
    )


def test_a_non_caster_has_no_magan():
    assert magan(play("Thief", pool_dice={"magan": (2, 2)}), 1).value == 0


def test_speed():
    swift = {"levels": {1: "Athletics"}, "picks": {"Athletics ability": ("Swift",)}}
    assert [
        speed(each, 1)
        for each in (play("Orc"), play("Gnome"), play("Orc", attributes={"Agility": 4}, **swift))
    ] == [5, 4, 9]


def test_experience_and_titles():
    assert [experience_for(CLASSES["Fighter"], level) for level in (2, 3, 4, 10)] == [100, 250, 450, 2700]
    assert [title_at(CLASSES["Avenger"], level) for level in (3, 4, 30, 50)] == [
        "Auditor",
        "Credens",
        "Exemplar",
        "Exemplar",
    ]


def test_a_homebrew_class_has_sensible_vitals_and_no_titles():
    own = CharacterClass("own", "Monk", "Master", free_styles=False)
    assert (own.xp_step, own.health_per_3_levels, own.magan_base, own.heaviest_armor) == (
        200,
        2,
        "half_score",
        "Heavy",
    )
    assert title_at(own, 5) is None


def test_only_a_part_that_is_begun_has_to_dos():
    def todos(evaluation):
        return {todo.code for todo in outlook(evaluation).todos} - {"unspent"}

    assert todos(play("Fighter", 9, attribute_scores={"Strength": 12})) == set()
    assert todos(strong(9)) == {"attribute_points"}
    assert todos(play("Fighter", 9, attribute_dice={"Strength": 4})) == {"roll_attributes"}
    assert todos(play("Fighter", 9, pool_dice={"health": (1,)})) == {"pool_die"}
    assert todos(play("Fighter", 10, picks={"Formation": ("Fylking",)})) == {"picks"}
