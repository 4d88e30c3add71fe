from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.percentile import success
from rules.percentile.advancement import improve, roll_attributes
from rules.percentile.choices import Choices
from rules.percentile.eml import Named, work_out
from rules.percentile.evaluation import evaluate, skill_base
from rules.percentile.rulebook import ATTRIBUTES, bundled_rulebook
from rules.problem import Refused
from tests.scenario import Loaded, faults


def climber(agility, dexterity, ml=None, **rest):
    return evaluate(
        bundled_rulebook(), Choices({"Agility": agility, "Dexterity": dexterity}, {"Climbing": ml}, **rest)
    )


def test_the_rulebook_is_complete():
    assert (len(bundled_rulebook().skills), len(ATTRIBUTES)) == (73, 16)
    assert all(set(skill.attributes) <= set(ATTRIBUTES) for skill in bundled_rulebook().skills.values())


@pytest.mark.parametrize(
    ("scores", "base"),
    [
        ([11, 10], 11),
        ([10, 11], 10),
        ([12, 12], 12),
        ([9], 9),
        ([10, 10, 11], 10),
        ([10, 11, 11], 11),
        ([10, 10, 11, 11], 11),
        ([-4, 1], 0),
    ],
)
def test_the_skill_base(scores, base):
    assert skill_base(scores) == base


@given(st.lists(st.integers(0, 30), min_size=1, max_size=6))
def test_a_skill_base_is_never_more_than_a_half_from_the_mean(scores):
    assert abs(skill_base(scores) - Fraction(sum(scores), len(scores))) <= Fraction(1, 2)


def test_an_attribute_of_12_tests_at_60():
    assert climber(12, 12).attribute_ml("Agility") == 60


@pytest.mark.parametrize(
    ("ml", "index", "competence", "stars"),
    [
        (49, 4, "Inept", 0),
        (50, 5, "Novice", 1),
        (69, 6, "Aspirant", 2),
        (70, 7, "Professional", 3),
        (89, 8, "Expert", 4),
        (102, 10, "Paragon", 5),
    ],
)
def test_index_and_competence(ml, index, competence, stars):
    standing = climber(18, 18, ml).standings["Climbing"]
    assert (standing.index, standing.competence, standing.stars) == (index, competence, stars)


def test_an_untrained_skill_follows_the_attributes():
    assert [climber(score, score).skill_ml("Climbing") for score in (10, 14)] == [30, 42]


def test_training_past_the_cap_is_flagged_and_used_at_the_cap():
    drained = climber(5, 5, 80)
    assert (drained.skill_ml("Climbing"), faults(drained.problems)) == (35, [("over_cap", None, "Climbing")])
    assert climber(10, 10, 12).problems == ()


def test_the_eml_is_held_once_after_everything():
    up_and_down = [Named("Tools", 30), Named("Dark", -20)]
    assert [work_out(ml, up_and_down).eml for ml in (80, 102)] == [90, 95]
    assert (work_out(0).eml, work_out(102, clamp=False).eml) == (5, 102)


def test_a_secondary_skill_shifts_the_eml_or_bars_the_test():
    assert [work_out(50, secondary=Named("Riding", ml)).eml for ml in (29, 55, 102)] == [35, 50, 75]
    with pytest.raises(Refused, match="bars the test"):
        work_out(50, secondary=Named("Riding", 0))


def test_helpers_need_half_the_ml_and_stop_at_10():
    working = work_out(
        61, [Named("Rope", 5)], helpers=[Named("A", 30), Named("B", 31), Named("C", 90), Named("D", 90)]
    )
    assert [step.change for step in working.steps] == [5, 0, 3, 7, 0]
    assert "A is no help" in working.steps[1].why


def test_success_levels_and_their_chances():
    assert [success.success_level(roll, 52) for roll in (50, 52, 53, 55, 100)] == [2, 1, 0, -1, -1]
    assert success.chances(52) == {2: 0.10, 1: 0.42, 0: 0.38, -1: 0.10}


def test_success_value():
    values = [
        success.success_value(ml, level) for ml, level in ((10, 0), (20, 1), (52, -1), (52, 2), (150, 2))
    ]
    assert values == [0, 2, 3, 6, 16]
    assert [success.worth(each) for each in values] == [
        "no value",
        "little value",
        "base value",
        "bonus value ◆◆",
        "bonus value ◆◆◆◆◆",
    ]


@pytest.mark.parametrize(
    ("faces", "mls", "tiebreak", "victor", "stars"),
    [
        ((10, 95), (50, 50), False, 0, 3),
        ((61, 11), (50, 50), False, 1, 1),
        ((61, 95), (50, 50), True, None, 0),
        ((11, 21), (50, 50), False, None, 0),
        ((11, 21), (50, 50), True, 1, 1),
        ((11, 11), (60, 50), True, 0, 1),
        ((11, 11, 4, 4, 2, 9), (50, 50), True, 1, 1),
    ],
)
def test_opposed_tests(faces, mls, tiebreak, victor, stars):
    contest = success.oppose(*map(work_out, mls), Loaded(*faces), tiebreak=tiebreak)
    assert (contest.victor, contest.stars) == (victor, stars)


def test_the_chances_of_a_contest_match_every_pair_of_rolls():
    sides = work_out(62), work_out(37)
    victors = [success.oppose(*sides, Loaded(a, b)).victor for a in range(1, 101) for b in range(1, 101)]
    assert success.contest_chances(62, 37) == pytest.approx(
        {each: victors.count(each) / 10_000 for each in (0, None, 1)}
    )


@pytest.mark.parametrize(
    ("ml", "roll", "after"), [(50, 41, 51), (50, 40, 50), (None, 21, 31), (70, 100, 70), (80, 100, 80)]
)
def test_improvement_adds_one_never_past_the_cap_and_clears_the_flag(ml, roll, after):
    choices, _ = improve(climber(10, 10, ml, flagged=frozenset({"Climbing"})), Loaded(roll))
    assert (choices.skills["Climbing"], choices.flagged) == (after, set())


def test_attributes_are_rolled_on_3d6_but_for_pall():
    scores = {name: sum(dice) for name, dice in roll_attributes(Loaded(*[4] * 45)).items()}
    assert scores == dict.fromkeys(ATTRIBUTES, 12) | {"Pall": 0}
