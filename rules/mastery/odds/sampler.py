"""Drawing from many distributions at once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rules.mastery.dice.distribution import Chances

Indexes = NDArray[np.intp]
_CELLS = 512
_UNSURE = -1


class Sampler:
    """Inverse transform sampling, exact, with a lookup table in front of the binary search.

    The cumulative chances of row r are laid between r and r + 1 on one axis, which is cut into equal cells.
    Most cells lie within a single outcome, so that a draw is one lookup. Searching for every draw took
    more time than all the rest of a simulation.
    """

    def __init__(self, rows: Sequence[Chances]) -> None:
        self._outcomes = np.concatenate([np.arange(len(row), dtype=np.int32) for row in rows])
        sums = map(np.cumsum, rows)
        self._ends = np.concatenate([(at + each / each[-1]) * _CELLS for at, each in enumerate(sums)])
        cells = np.arange(len(rows) * _CELLS)
        first = np.searchsorted(self._ends, cells, side="right")
        self._by_cell = np.where(self._ends[first] >= cells + 1, self._outcomes[first], _UNSURE)

    def draw(self, rows: Indexes, random: np.random.Generator) -> NDArray[np.int32]:
        """For each of `rows`, an index into that row."""
        cells = rows * _CELLS + random.integers(_CELLS, size=len(rows), dtype=np.int16)
        drawn: NDArray[np.int32] = self._by_cell.take(cells)
        unsure = np.flatnonzero(drawn == _UNSURE)
        # The draw is single precision, so that adding it to a cell never rounds up to the next cell.
        places = cells[unsure] + random.random(len(unsure), dtype=np.float32).astype(np.float64)
        drawn[unsure] = self._outcomes[np.searchsorted(self._ends, places, side="right")]
        return drawn
