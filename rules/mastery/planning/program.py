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
        self._size = 0
        self._new_bounds: list[float] = []
        self._new_rows: list[tuple[float, float, Mapping[int, float]]] = []
        for option, value in _OPTIONS.items():
            self._highs.setOptionValue(option, value)

    def variable(self, most: float) -> int:
        self._new_bounds.append(most)
        self._size += 1
        return self._size - 1

    def require(self, terms: Mapping[int, float], least: float = -math.inf, most: float = math.inf) -> None:
        self._new_rows.append((least, most, terms))

    def _send(self) -> None:
        """In two calls, since each one costs more than a row does."""
        size = len(self._new_bounds)
        self._highs.addCols(size, [0] * size, [0] * size, self._new_bounds, 0, [], [], [])
        starts: list[int] = []
        variables: list[int] = []
        factors: list[float] = []
        for _, _, terms in self._new_rows:
            starts.append(len(variables))
            variables += terms
            factors += terms.values()
        least, most = ([row[side] for row in self._new_rows] for side in (0, 1))
        self._highs.addRows(len(starts), least, most, len(variables), starts, variables, factors)
        self._new_bounds = []
        self._new_rows = []

    def solve(self, costs: Mapping[int, float], deadline: float, gap: float = 0.5) -> list[int] | None:
        """The values with the least cost, give or take `gap`, or None when there are none."""
        self._send()
        highs = self._highs
        every = range(self._size)
        highs.changeColsCost(self._size, every, [costs.get(each, 0) for each in every])
        highs.setOptionValue("mip_abs_gap", gap)
        # Allowing fractions first is several times quicker, and mostly gives whole numbers anyway.
        for whole in (False, True):
            if (seconds := deadline - time.monotonic()) <= 0:
                break
            highs.setOptionValue("time_limit", highs.getRunTime() * (not whole) + seconds)
            highs.changeColsIntegrality(self._size, every, [int(whole)] * self._size)
            highs.run()
            if highs.getModelStatus() == self._statuses.kInfeasible:
                return None
            if highs.getModelStatus() != self._statuses.kOptimal:
                break
            values = highs.getSolution().col_value
            if whole or all(abs(value - round(value)) < 1e-6 for value in values):
                return [round(value) for value in values]
        raise Undecided
