"""Hints and plans, held to what a character really gets. The oracles know only the ordinary evaluation."""

import itertools
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.mastery.choices import AttributeGoal, Goal
from rules.mastery.evaluation import evaluate
from rules.mastery.masteries.todos import outlook
from rules.mastery.planning.paper import CannotBeLegal
from rules.mastery.planning.planner import Path, plan
from rules.mastery.planning.reach import progress
from rules.mastery.planning.tally import tally
from rules.mastery.rulebook import Pool
from tests.rules.mastery.test_planner import brute_force, meets, rolled, with_remedy
from tests.scenario import left, play


def with_any_forms(start):
    """The character with each legal way of choosing more entropic forms."""
    offered = set(start.character_class.entropic_forms) - set(start.choices.entropic_forms)
    for number in range(len(offered) + 1):
        for more in itertools.combinations(offered, number):
            forms = (*start.choices.entropic_forms, *more)
            if not (result := evaluate(start.rulebook, replace(start.choices, entropic_forms=forms))).faults:
                yield result


@st.composite
def casters(draw):
    start = play(
        draw(st.sampled_from(["Cleric", "Magus", "Paladin"])),
        draw(st.integers(1, 3)),
        house_rules={"banking": draw(st.booleans()), "max_level": 4},
    )
    start = draw(
        st.sampled_from(sorted(with_any_forms(start), key=lambda each: sorted(each.choices.entropic_forms)))
        | st.just(start)
    )
    goal = st.builds(
        Goal,
        st.sampled_from(["Fire", "Primal", "Sacred", "Profane"]),
        st.sampled_from(["Untrained", "Basic"]),
        st.integers(1, 4),
    )
    return start, draw(st.lists(goal, min_size=1, max_size=3))


@settings(max_examples=150, derandomize=True)
@given(casters())
def test_a_goal_in_a_form_is_out_of_reach_only_when_no_choice_of_forms_reaches_it(case):
    start, wanted = case

    def possible(some):
        return any(brute_force(each, some, fill_past=True) is not None for each in with_any_forms(start))

    for goal, state, _ in progress(evaluate(start.rulebook, start.choices.with_goals(wanted))):
        assert (state != "out of reach") == possible([goal])
    found = plan(start.rulebook, start.choices, wanted, fill_past=True, remedies=True)
    if isinstance(found, Path):
        result = evaluate(start.rulebook, found.choices)
        assert (result.faults, meets(result, wanted)) == ((), True)
        return
    assert not possible([wanted[each] for each in found.positions])
    for spared in found.positions:
        assert possible([wanted[each] for each in found.positions if each != spared])
    assert found.remedies
    assert all(possible(with_remedy(wanted, each)) for each in found.remedies)


def has_scores(evaluation, wanted):
    return all(evaluation.attribute(each.key, each.level or 3).score >= each.score for each in wanted)


def every_way_to_spend():
    """Levels 1 to 3 grant 3, 2 and 3 points. Spending one at once is never worse than carrying it."""
    start = rolled(house_rules={"max_level": 3})
    for strength in itertools.product(range(4), range(3), range(4)):
        points = [(at, "Strength", n) for at, n in enumerate(strength, 1)]
        points += [
            (at, "Agility", most - n) for at, n, most in zip((1, 2, 3), strength, (3, 2, 3), strict=True)
        ]
        yield evaluate(start.rulebook, replace(start.choices, attribute_points=frozenset(points)))


LEVELS = st.none() | st.integers(1, 3)
SCORES = st.builds(AttributeGoal, st.just("Strength"), st.integers(10, 13), LEVELS) | st.builds(
    AttributeGoal, st.just("Agility"), st.integers(5, 10), LEVELS
)


@settings(max_examples=150, derandomize=True)
@given(st.integers(1, 3), st.lists(SCORES, min_size=1, max_size=3))
def test_a_score_is_out_of_reach_only_when_no_spending_reaches_it(level, wanted):
    start = rolled(level, house_rules={"max_level": 3}, attribute_goals=tuple(wanted))
    ways = list(every_way_to_spend())

    def possible(some):
        return any(has_scores(each, some) for each in ways)

    for goal, state, _ in progress(start):
        assert (state != "out of reach") == possible([goal])
    found = plan(start.rulebook, start.choices, wanted, fill_past=True, remedies=True)
    if isinstance(found, Path):
        result = evaluate(start.rulebook, found.choices)
        assert (result.faults, has_scores(result, wanted)) == ((), True)
        return
    assert not possible([wanted[each] for each in found.positions])
    for spared in found.positions:
        assert possible([wanted[each] for each in found.positions if each != spared])
    assert possible(with_remedy(wanted, found.remedies[0]))


def test_a_point_that_an_unchosen_form_could_take_is_not_stranded():
    magus = play("Magus", 1, {1: "Fire, Sea, Sky, Stone"}, adjustments=[(1, "spell", 3)])
    assert [each.message for each in outlook(magus).todos if "spell point" in each.message] == [
        "2 starting spell points to spend, at level 1 only.",  # One for each form that it may choose.
        "1 spell point stranded, with no legal place left.",
    ]


@settings(max_examples=60, derandomize=True)
@given(
    st.sampled_from(["Fighter", "Paladin", "Magus"]),
    st.integers(1, 3),
    st.dictionaries(st.sampled_from(["Swords", "Axes", "Ranged", "Two-Weapon"]), st.integers(1, 3)),
)
def test_the_tally_leaves_as_many_points_as_the_best_legal_history(name, level, totals):
    start = play(name, level)
    ways = [itertools.combinations([(at, key) for at in range(1, level + 1)], n) for key, n in totals.items()]
    results = [
        evaluate(start.rulebook, start.choices.adding(sum(way, ()))) for way in itertools.product(*ways)
    ]
    best = max((left(each, "weapon") for each in results if each.legal), default=None)
    try:
        counted = tally(start.rulebook, start.choices, Pool.WEAPON, totals).left
    except CannotBeLegal:
        counted = None
    assert counted == best
