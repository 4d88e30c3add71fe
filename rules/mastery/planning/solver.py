"""One pool's schedule as an integer program: a 0/1 variable for each mastery and level.

Greedy methods wrongly answer "impossible" once carried points and free styles meet. This is exact.
"""

import math
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from rules.mastery.choices import Point
from rules.mastery.planning.reach import Horizon

SECONDS = 5.0  # For all the solving that one question needs.
URGENCY = 50  # How much more a level counts for what is wanted as soon as possible.


class Undecided(Exception):
    """Time ran out. That says nothing of whether the goals can be met."""


class Need(NamedTuple):
    key: str
    points: int  # In all, with those that it has.
    level: int
    urgent: bool = False


class _Program:
    def __init__(self) -> None:
        self.costs: list[float] = []
        self.bounds: list[float] = []
        self.rows: list[tuple[float, float, dict[int, float]]] = []

    def variable(self, cost: float, most: float) -> int:
        self.costs.append(cost)
        self.bounds.append(most)
        return len(self.costs) - 1

    def require(self, terms: dict[int, float], least: float = -math.inf, most: float = math.inf) -> None:
        self.rows.append((least, most, terms))

    def solve(self, deadline: float) -> list[float] | None:
        import highspy  # Only now: it brings NumPy, which a server that never plans has no use for.

        highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        size = len(self.costs)
        highs.setOptionValue("output_flag", False)
        highs.setOptionValue("threads", 1)
        highs.setOptionValue("presolve", "off")
        highs.setOptionValue("mip_heuristic_run_feasibility_jump", False)  # It costs more than it finds.
        highs.setOptionValue("time_limit", max(0.0, deadline - time.monotonic()))
        highs.addCols(size, self.costs, [0] * size, self.bounds, 0, [], [], [])
        for least, most, terms in self.rows:
            highs.addRow(least, most, len(terms), list(terms), list(terms.values()))
        # Allowing fractions first is several times quicker, and mostly gives whole numbers anyway.
        for whole in (False, True):
            if whole:
                highs.changeColsIntegrality(size, range(size), [1] * size)
            highs.run()
            if highs.getModelStatus() == highspy.HighsModelStatus.kInfeasible:
                return None
            if highs.getInfo().primal_solution_status != highspy.SolutionStatus.kSolutionStatusFeasible:
                break
            values = list(highs.getSolution().col_value)
            if whole or all(abs(value - round(value)) < 1e-6 for value in values):
                return values
        raise Undecided


def schedule(
    horizon: Horizon, needs: Sequence[Need], deadline: float, *, best: bool = True
) -> set[Point] | None:
    """The points to add, or None when there is no way. The needs are of one pool, each possible alone.

    The best schedule has the least sum of levels: it spends early, and on nothing that is not needed.
    """
    evaluation = horizon.evaluation
    now = horizon.level
    missing = {
        need: gap for need in needs if (gap := need.points - evaluation.standing(need.key, now).points) > 0
    }
    if not missing:
        return set()
    program = _Program()
    masteries = evaluation.rulebook.masteries
    points: dict[Point, int] = {}
    for key in dict.fromkeys(need.key for need in missing):
        own = [need for need in missing if need.key == key]
        weight = best * (URGENCY if any(need.urgent for need in own) else 1)
        levels = range(now + ((now, key) in evaluation.choices.ledger), max(need.level for need in own) + 1)
        points |= {(level, key): program.variable(weight * level, most=1) for level in levels}
        for need in own:
            program.require(
                {points[level, key]: 1 for level in levels if level <= need.level}, least=missing[need]
            )
        program.require({points[level, key]: 1 for level in levels}, most=max(map(missing.__getitem__, own)))

    pool = masteries[needs[0].key].pool
    last = max(need.level for need in missing)
    for run in horizon.stretches(pool):
        paid_so_far: dict[int, float] = {}
        for level, most in run.items():
            if level > last:
                break
            here = {
                variable: masteries[key].is_style for (at, key), variable in points.items() if at == level
            }
            paid = program.variable(0, most)
            account = evaluation.accounts[pool][level]
            if account.free_styles:
                # The larger of the two sides is paid for. Today's level may have a free point waiting.
                waiting = (account.free_types_left, account.free_styles_left) if level == now else (0, 0)
                for style in (False, True):
                    side: dict[int, float] = {
                        variable: 1 for variable, is_style in here.items() if is_style == style
                    }
                    program.require(side | {paid: -1}, most=waiting[style])
            else:
                program.require(dict.fromkeys(here, 1.0) | {paid: -1}, most=0)
            paid_so_far[paid] = 1
            program.require(dict(paid_so_far), most=most)

    values = program.solve(deadline)
    return None if values is None else {point for point, variable in points.items() if values[variable] > 0.5}
