"""A small integer program, solved with HiGHS. It can be solved again with other costs and more rows."""

import math
import time
from collections.abc import Mapping
from typing import Any

_OPTIONS: dict[str, Any] = {
    "output_flag": False,
    "threads": 1,
    "presolve": "off",
    "mip_heuristic_run_feasibility_jump": False,  # It costs more than it finds.
    "mip_rel_gap": 0,
}


class Undecided(Exception):
    """Time ran out. That says nothing of whether the goals can be met."""


class Program:
    def __init__(self) -> None:
        import highspy  # Only now: it is slow to load, and most commands never plan.

        self._statuses = highspy.HighsModelStatus
        self._highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        for option, value in _OPTIONS.items():
            self._highs.setOptionValue(option, value)

    def variable(self, most: float) -> int:
        self._highs.addVar(0, most)
        return int(self._highs.getNumCol()) - 1

    def require(self, terms: Mapping[int, float], least: float = -math.inf, most: float = math.inf) -> None:
        self._highs.addRow(least, most, len(terms), list(terms), list(terms.values()))

    def solve(self, costs: Mapping[int, float], deadline: float, gap: float = 0.5) -> list[int] | None:
        """The values with the least cost, give or take `gap`, or None when there are none."""
        highs = self._highs
        size = highs.getNumCol()
        every = range(size)
        highs.changeColsCost(size, every, [costs.get(each, 0) for each in every])
        highs.setOptionValue("mip_abs_gap", gap)
        # Allowing fractions first is several times quicker, and mostly gives whole numbers anyway.
        for whole in (False, True):
            if (seconds := deadline - time.monotonic()) <= 0:
                break
            highs.setOptionValue("time_limit", seconds if whole else highs.getRunTime() + seconds)
            highs.changeColsIntegrality(size, every, [int(whole)] * size)
            highs.run()
            if highs.getModelStatus() == self._statuses.kInfeasible:
                return None
            if highs.getModelStatus() != self._statuses.kOptimal:
                break
            values = highs.getSolution().col_value
            if whole or all(abs(value - round(value)) < 1e-6 for value in values):
                return [round(value) for value in values]
        raise Undecided
