"""Spending every mastery point: on the goals, then on whole ranks in the order of the wishes."""

import time
from collections.abc import Sequence
from dataclasses import replace

from rules.mastery.choices import Choices, Goal, Point
from rules.mastery.evaluation import Evaluation, evaluate
from rules.mastery.masteries import access
from rules.mastery.masteries.ranks import rank_for
from rules.mastery.picks.catalog import ALIGNMENTS
from rules.mastery.picks.places import has_an_alignment, suggested_forms
from rules.mastery.planning import solver
from rules.mastery.planning.planner import Clash, around_the_plan, meet, need_for
from rules.mastery.planning.program import Undecided
from rules.mastery.planning.reach import Horizon
from rules.mastery.planning.solver import PoolProgram
from rules.mastery.quick.concepts import Wishes
from rules.mastery.rulebook import Pool, Rulebook

_A_POINT = 10_000  # Placing one more outweighs where and when.


def with_forms(rulebook: Rulebook, choices: Choices, wishes: Wishes) -> Choices:
    """Entropic forms and, for a class that has one, the alignment that goes with them."""
    character_class = rulebook.played_class(choices.class_key)
    printing = rulebook.house_rules.printing
    suggested = suggested_forms(character_class, choices.alignment, printing)
    on_offer = [
        key
        for key in dict.fromkeys((*wishes.focus, *suggested, *wishes.order))
        if key in character_class.entropic_forms and key not in choices.entropic_forms
    ]
    on_offer.sort(key=lambda key: rulebook.masteries[key].archived)
    if (missing := access.forms_to_choose(character_class, choices)) > 0:
        forms = rulebook.in_order([*choices.entropic_forms, *on_offer[:missing]])
        choices = replace(choices, entropic_forms=tuple(forms))
    if has_an_alignment(choices.class_key) and not choices.alignment:
        held = list(access.entropic_forms(character_class, choices))
        fitting = (each for each in ALIGNMENTS if suggested_forms(character_class, each, printing) == held)
        choices = replace(choices, alignment=next(fitting, "Neutral"))
    return choices


def _for_the_goals(horizon: Horizon) -> tuple[frozenset[Point], list[Goal]]:
    """The points that the goals need, at any level, and the goals that had to be left out."""
    choices = horizon.evaluation.choices
    goals = list(choices.goals)
    while goals:
        found = meet(horizon, [need_for(horizon, goal) for goal in goals])
        if not isinstance(found, Clash):
            return found.choices.ledger - choices.ledger, [
                each for each in choices.goals if each not in goals
            ]
        del goals[found.positions[-1]]
    return frozenset(), list(choices.goals)


def _spent(horizon: Horizon, today: int, keys: Sequence[str], wishes: Wishes, deadline: float) -> set[Point]:
    """Whole ranks for what was named, then every point that the focus can take, then whole ranks again.

    A point that is short of a rank today is what lets the focus reach it on time.
    """
    program = PoolProgram(horizon, dict.fromkeys(keys, today))
    passes = [
        *((key, True) for key in keys if key in wishes.named),
        *((key, key not in wishes.focus) for key in keys),
    ]
    for key, only_whole_ranks in passes:
        added = program.added(key)
        values = program.solve(dict.fromkeys(added, -1), deadline) if added else []
        if values is None:
            raise Undecided
        has = horizon.evaluation.standing(key, today).points
        most = has + sum(values[each] for each in added)
        program.require(added, least=(rank_for(most).points if only_whole_ranks else most) - has)

    # What matters most also comes first, so that the earlier levels make sense too.
    costs = {
        each: -_A_POINT + place * today + level * (len(keys) - place)
        for place, key in enumerate(keys)
        for level, each in program.points[key].items()
    }
    values = program.solve(costs, deadline, gap=_A_POINT / 4)
    if values is None:
        raise Undecided
    return program.chosen(values)


def with_points(evaluation: Evaluation, wishes: Wishes) -> tuple[Choices, list[Goal]]:
    """Also gives the goals that could not be followed. The plan stays, and keeps the points that it needs."""
    rulebook = evaluation.rulebook
    choices = evaluation.choices
    horizon = around_the_plan(evaluation)
    added, left_out = _for_the_goals(horizon)
    if added:
        horizon = around_the_plan(evaluate(rulebook, horizon.evaluation.choices.adding(added)))
    deadline = time.monotonic() + solver.SECONDS
    masteries = [rulebook.masteries[key] for key in wishes.order if key in evaluation.counted]
    for pool in Pool:
        if keys := [each.key for each in masteries if each.pool == pool and not each.archived]:
            added |= _spent(horizon, choices.level, keys, wishes, deadline)
    return choices.adding(point for point in added if point[0] <= choices.level), left_out
