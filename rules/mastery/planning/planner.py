"""From needs to a legal path, or to the smallest set of them that clash."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.mastery.choices import Choices, Goal
from rules.mastery.evaluation import Evaluation, evaluate
from rules.mastery.masteries.ranks import RANK_NAMED
from rules.mastery.planning import solver
from rules.mastery.planning.reach import Horizon
from rules.mastery.planning.reasons import why_not_alone, why_not_together
from rules.mastery.planning.solver import Need, Undecided, schedule
from rules.mastery.rulebook import Pool, Rulebook

MOST_REMEDIES = 3


@dataclass(frozen=True)
class Path:
    choices: Choices


@dataclass(frozen=True)
class Clash:
    positions: tuple[int, ...]  # Of the needs that cannot all be met. Without any one of them, the rest can.
    reason: str
    # (position, level): moving that one need to that level is enough, and no earlier level is.
    remedies: tuple[tuple[int, int], ...] = ()
    has_more: bool = False  # The remedies fix this clash, but the pool has another.


def without_plan(choices: Choices) -> Choices:
    return choices.without(point for point in choices.ledger if point[0] > choices.level)


def plan(
    rulebook: Rulebook, choices: Choices, goals: Sequence[Goal], *, remedies: bool = False
) -> Path | Clash:
    """Keeps every point up to today and replaces the plan. Raises `Undecided` when time runs out."""
    horizon = Horizon(evaluate(rulebook, without_plan(choices)), choices.level)
    needs = [
        Need(goal.key, RANK_NAMED[goal.rank].points, horizon.due(goal), goal.level is None) for goal in goals
    ]
    return meet(horizon.evaluation, needs, remedies=remedies)


def meet(start: Evaluation, needs: Sequence[Need], *, remedies: bool = False) -> Path | Clash:
    if start.problems:
        return Clash((), f"The character is not legal as it stands. {start.problems[0].message}")
    horizon = Horizon(start, start.choices.level)
    deadline = time.monotonic() + solver.SECONDS
    for position, need in enumerate(needs):
        if reason := why_not_alone(horizon, need):
            earliest = (
                horizon.earliest(need.key, need.points) if need.key in start.rulebook.masteries else None
            )
            clash = Clash((position,), reason)
            return _with_remedies(horizon, needs, clash, deadline) if remedies and earliest else clash

    choices = start.choices
    for pool in Pool:
        positions = _in_pool(horizon, needs, pool)
        added = schedule(horizon, [needs[each] for each in positions], deadline)
        if added is None:
            smallest = _smallest_clash(horizon, needs, positions, deadline)
            clash = Clash(smallest, why_not_together(horizon, [needs[each] for each in smallest]))
            return _with_remedies(horizon, needs, clash, deadline) if remedies else clash
        choices = choices.adding(added)
    return _checked(start, choices, needs)


def _in_pool(horizon: Horizon, needs: Sequence[Need], pool: Pool) -> list[int]:
    """The needs that draw on a pool, leaving out those that are hopeless alone."""
    counted = horizon.evaluation.counted
    masteries = horizon.evaluation.rulebook.masteries
    return [
        position
        for position, need in enumerate(needs)
        if need.key in counted and masteries[need.key].pool == pool and not why_not_alone(horizon, need)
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


def _with_remedies(horizon: Horizon, needs: Sequence[Need], clash: Clash, deadline: float) -> Clash:
    """Moves that fix the whole pool or, where it has several clashes, at least this one."""
    first = needs[clash.positions[0]]
    whole_pool = _in_pool(horizon, needs, horizon.evaluation.rulebook.masteries[first.key].pool)
    movable = sorted(clash.positions, key=lambda each: -needs[each].level)[:MOST_REMEDIES]
    try:
        for company in (whole_pool, clash.positions):
            levels = {
                position: _earliest(
                    horizon, needs[position], [needs[each] for each in company if each != position], deadline
                )
                for position in movable
            }
            if found := tuple((position, level) for position, level in levels.items() if level):
                return replace(clash, remedies=found, has_more=company is not whole_pool)
    except Undecided:
        pass  # The clash stands, whether or not there was time to fix it.
    return clash


def _earliest(horizon: Horizon, need: Need, others: list[Need], deadline: float) -> int | None:
    """The first level that works for `need` beside the others."""
    alone = horizon.earliest(need.key, need.points)
    standing = horizon.evaluation.standing(need.key, horizon.level)
    if alone is None or standing.granted or standing.points >= need.points:
        return alone
    others = [each._replace(urgent=False) for each in others]
    works = None
    level = horizon.last_level
    # A schedule that hurries this need gives a level that works. Then one less is tried, until it fails.
    while level >= max(alone, need.level + 1):
        added = schedule(horizon, [need._replace(level=level, urgent=True), *others], deadline)
        if added is None:
            break
        works = sorted(at for at, key in added if key == need.key)[need.points - standing.points - 1]
        level = works - 1
    return works
