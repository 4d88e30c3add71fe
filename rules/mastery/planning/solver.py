"""One pool's schedule as an integer program: a 0/1 variable for each mastery and level.

Greedy methods wrongly answer "impossible" once carried points and free styles meet. This is exact.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.mastery.choices import Point
from rules.mastery.masteries import access
from rules.mastery.planning.program import Program
from rules.mastery.planning.reach import Horizon

SECONDS = 5.0  # For all the solving that one question needs.


class Need(NamedTuple):
    key: str
    points: int  # In all, with those that it has.
    level: int
    urgent: bool = False


class PoolProgram(Program):
    """Every legal way of adding points to some masteries of one pool, each up to its own last level."""

    def __init__(self, horizon: Horizon, last_levels: Mapping[str, int]) -> None:
        super().__init__()
        self.horizon = horizon
        evaluation = horizon.evaluation
        masteries = evaluation.rulebook.masteries
        self.points: dict[str, dict[int, int]] = {}  # By mastery and level, its variable.
        self.paid: dict[int, int] = {}  # By level, the variable for what the added points cost there.
        for key, last in last_levels.items():
            taken = set(horizon.kept(key))
            self.points[key] = {
                at: self.variable(1) for at in range(horizon.first, last + 1) if at not in taken
            }
            standing = evaluation.standing(key, horizon.level)
            self.require(self.added(key), most=max(0, standing.cap - standing.points))

        pool = masteries[next(iter(last_levels))].pool
        for run in horizon.stretches(pool):
            paid_so_far: dict[int, float] = {}
            for level, most in run.items():
                if level > max(last_levels.values()):
                    break
                paid = self.paid[level] = self.variable(most)
                account = evaluation.accounts[pool][level]
                sides: tuple[dict[int, float], ...] = ({paid: -1}, {paid: -1})
                for key, variables in self.points.items():
                    if level in variables:
                        sides[account.free_styles and masteries[key].is_style][variables[level]] = 1
                # With free styles the larger side is paid for, and a free point may be waiting.
                waiting = (
                    (account.free_types_left, account.free_styles_left) if level <= horizon.level else (0, 0)
                )
                for side, free in zip(sides, waiting, strict=True):
                    if len(side) > 1:
                        self.require(side, most=free)
                paid_so_far = paid_so_far | {paid: 1}
                self.require(paid_so_far, most=most)

    def added(self, key: str, by_level: int | None = None) -> dict[int, float]:
        return {each: 1 for level, each in self.points[key].items() if by_level is None or level <= by_level}

    def chosen(self, values: Sequence[int]) -> set[Point]:
        return {
            (level, key) for key, own in self.points.items() for level, each in own.items() if values[each]
        }


def _missing(horizon: Horizon, needs: Sequence[Need]) -> dict[Need, int]:
    gaps = {need: horizon.missing(need.key, need.points, need.level) for need in needs}
    return {need: gap for need, gap in gaps.items() if gap > 0}


def why_not_the_forms(horizon: Horizon, needs: Sequence[Need]) -> str:
    """The needs may name more open entropic forms than the character can choose."""
    evaluation = horizon.evaluation
    keys = {need.key for need in needs if need.points and need.key in evaluation.open_forms}
    return access.why_not_these_forms(evaluation.rulebook, evaluation.choices, keys) if keys else ""


def schedule(
    horizon: Horizon, needs: Sequence[Need], deadline: float, *, best: bool = True, thrifty: bool = True
) -> set[Point] | None:
    """The points to add, or None when there is no way. The needs are of one pool, each possible alone.

    The best schedule hurries what is urgent, then pays least after level 1, then has the least sum of levels.
    Paying least is the slow part, and is skipped unless `thrifty`.
    """
    missing = _missing(horizon, needs)
    if not missing:
        return set()
    if why_not_the_forms(horizon, needs):
        return None
    program = PoolProgram(
        horizon, {need.key: need.level for need in sorted(missing, key=lambda each: each.level)}
    )
    most: dict[str, int] = {}
    for need, gap in missing.items():
        program.require(program.added(need.key, need.level), least=gap)
        most[need.key] = max(gap, most.get(need.key, 0))
    for key, gap in most.items():
        program.require(program.added(key), most=gap)

    # Each weight is more than all that the lesser ones can add up to.
    paying = sum(most.values()) * horizon.last_level
    hurrying = (sum(most.values()) + 1) * paying if thrifty else horizon.last_level
    urgent = {need.key for need in missing if need.urgent}
    costs = {each: paying for level, each in program.paid.items() if level > 1 and thrifty}
    for key, own in program.points.items():
        costs |= {each: level * (hurrying if key in urgent else 1) for level, each in own.items()}
    values = program.solve(costs if best else {}, deadline)
    return None if values is None else program.chosen(values)


def least_late(horizon: Horizon, needs: Sequence[Need], deadline: float) -> list[int] | None:
    """Levels at which all the needs can be met together, late where they must be."""
    last = horizon.last_level
    missing = _missing(horizon, needs)
    if not missing:
        return [need.level for need in needs]
    program = PoolProgram(horizon, dict.fromkeys((need.key for need in missing), last))
    costs: dict[int, float] = {}
    for need, gap in missing.items():
        own = program.points[need.key]
        program.require(program.added(need.key), least=horizon.missing(need.key, need.points, last))
        short = program.variable(gap)
        program.require(program.added(need.key, need.level) | {short: 1}, least=gap)
        costs |= {each: level for level, each in own.items()} | {short: last * (last + 1 - need.level) ** 2}
    values = program.solve(costs, deadline, gap=last**2)
    if values is None:
        return None
    added = program.chosen(values)

    def met_at(need: Need) -> int:
        levels = sorted([*horizon.kept(need.key), *(level for level, key in added if key == need.key)])
        return max(need.level, levels[need.points - 1]) if need in missing else need.level

    return [met_at(need) for need in needs]
