"""From needs to a legal path, or to the smallest set of them that clash."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from rules.mastery.choices import AnyGoal, AttributeGoal, Choices, Goal
from rules.mastery.evaluation import Evaluation, evaluate
from rules.mastery.masteries import access
from rules.mastery.masteries.ranks import RANK_NAMED
from rules.mastery.planning import solver
from rules.mastery.planning.attributes import AttributePlanner, adding, without_attribute_plan
from rules.mastery.planning.program import Undecided
from rules.mastery.planning.reach import Horizon, attribute_horizon
from rules.mastery.planning.reasons import why_not_alone, why_not_together
from rules.mastery.planning.remedies import Remedy, remedies_for
from rules.mastery.planning.solver import Need, schedule
from rules.mastery.rulebook import Pool, Rulebook


@dataclass(frozen=True)
class Path:
    choices: Choices


@dataclass(frozen=True)
class Clash:
    positions: tuple[int, ...]  # Of the needs that cannot all be met. Without any one of them, the rest can.
    reason: str
    remedies: tuple[Remedy, ...] = ()  # Each makes all the needs possible, not only these.


def without_plan(choices: Choices) -> Choices:
    return choices.without(point for point in choices.ledger if point[0] > choices.level)


def need_for(horizon: Horizon, goal: Goal) -> Need:
    return Need(goal.key, RANK_NAMED[goal.rank].points, horizon.due(goal), goal.level is None)


def plan(
    rulebook: Rulebook,
    choices: Choices,
    goals: Sequence[AnyGoal],
    *,
    fill_past: bool = False,
    remedies: bool = False,
) -> Path | Clash:
    """Keeps every point up to today and replaces the plan. Raises `Undecided` when time runs out.

    It chooses the open entropic forms that the goals need. Planned attribute points are replaced only when
    a goal is about an attribute.
    """
    of_masteries = {at: goal for at, goal in enumerate(goals) if isinstance(goal, Goal)}
    of_attributes = {at: goal for at, goal in enumerate(goals) if isinstance(goal, AttributeGoal)}
    start = without_plan(without_attribute_plan(choices) if of_attributes else choices)
    horizon = Horizon(evaluate(rulebook, start), choices.level, fill_past=fill_past)
    found = meet(horizon, [need_for(horizon, goal) for goal in of_masteries.values()], remedies=remedies)

    planner = AttributePlanner(rulebook, start, horizon.first)
    scores = list(of_attributes.values())
    moves = _renumbered(planner.remedy(scores), list(of_attributes))
    if isinstance(found, Clash):
        positions = list(of_masteries)
        return Clash(
            tuple(positions[each] for each in found.positions),
            found.reason,
            tuple(_renumbered(each, positions) | moves for each in found.remedies),
        )
    if (added := planner.schedule(scores)) is not None:
        return Path(adding(found.choices, added))
    clashing = planner.smallest_clash(scores)
    return Clash(
        tuple(list(of_attributes)[each] for each in clashing),
        planner.why_not([scores[each] for each in clashing]),
        (moves,) if remedies else (),
    )


def _renumbered(remedy: Remedy, positions: Sequence[int]) -> dict[int, int | None]:
    """From positions among the goals of one kind to positions among all goals."""
    return {positions[each]: level for each, level in remedy.items()}


def why_out_of_reach(evaluation: Evaluation, goal: AnyGoal) -> str:
    if isinstance(goal, AttributeGoal):
        return attribute_horizon(evaluation).why_not([goal])
    horizon = Horizon(evaluation, evaluation.choices.level, fill_past=True)
    return why_not_alone(horizon, need_for(horizon, goal))


def around_the_plan(evaluation: Evaluation) -> Horizon:
    """For adding points at any level, while every point stays. A faulty plan is not counted on."""
    choices = evaluation.choices
    if any(each.code in ("over_budget", "over_cap", "past_max_level") for each in evaluation.plan_problems):
        return Horizon(evaluate(evaluation.rulebook, without_plan(choices)), choices.level, fill_past=True)
    return Horizon(evaluation, max([choices.level, *choices.by_level]), fill_past=True)


def meet(horizon: Horizon, needs: Sequence[Need], *, remedies: bool = False) -> Path | Clash:
    start = horizon.evaluation
    if start.problems:
        return Clash((), f"The character is not legal as it stands. {start.problems[0].message}")
    deadline = time.monotonic() + solver.SECONDS
    found = _solved(horizon, needs, deadline)
    if isinstance(found, Clash) and remedies:
        with suppress(Undecided):  # The clash stands, whether or not there was time to fix it.
            return replace(found, remedies=tuple(remedies_for(horizon, needs, found.positions, deadline)))
    return found


def _solved(horizon: Horizon, needs: Sequence[Need], deadline: float) -> Path | Clash:
    for position, need in enumerate(needs):
        if reason := why_not_alone(horizon, need):
            return Clash((position,), reason)
    choices = horizon.evaluation.choices
    for pool in Pool:
        positions = _in_pool(horizon, needs, pool)
        added = schedule(horizon, [needs[each] for each in positions], deadline)
        if added is None:
            smallest = _smallest_clash(horizon, needs, positions, deadline)
            return Clash(smallest, why_not_together(horizon, [needs[each] for each in smallest]))
        choices = choices.adding(added)
    trained = {need.key for need in needs if need.points}
    choices = access.choosing_forms(horizon.evaluation.rulebook, choices, trained)
    return _checked(horizon.evaluation, choices, needs)


def _in_pool(horizon: Horizon, needs: Sequence[Need], pool: Pool) -> list[int]:
    masteries = horizon.evaluation.rulebook.masteries
    return [
        position
        for position, need in enumerate(needs)
        if horizon.evaluation.can_learn(need.key) and masteries[need.key].pool == pool
    ]


def _checked(start: Evaluation, choices: Choices, needs: Sequence[Need]) -> Path:
    """The ordinary evaluation has the last word on whatever the solver says."""
    result = evaluate(start.rulebook, choices)
    known = {(fault.code, fault.level) for fault in start.faults}
    is_legal = all((fault.code, fault.level) in known for fault in result.faults)
    if not is_legal or any(result.standing(need.key, need.level).points < need.points for need in needs):
        raise Undecided
    return Path(choices)


def _smallest_clash(
    horizon: Horizon, needs: Sequence[Need], positions: list[int], deadline: float
) -> tuple[int, ...]:
    """Drop each need in turn, the latest first, and leave it out if the rest still clash."""
    kept = list(positions)
    for position in sorted(positions, key=lambda each: (-needs[each].level, -each)):
        rest = [needs[each] for each in kept if each != position]
        if len(rest) > 1 and schedule(horizon, rest, deadline, best=False) is None:
            kept.remove(position)
    return tuple(kept)
