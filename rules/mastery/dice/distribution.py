"""The chance of each total of some dice, as an array that the total indexes.

Explosions have no end, so each array is cut where what remains is below `NEGLIGIBLE`. That keeps every chance
within 1e-6 and every mean within 0.005. A dice library works in exact fractions, which takes many times
as long for the largest rolls. The tests compare with one.
"""

from collections.abc import Iterable
from functools import reduce
from math import comb

import numpy as np
from numpy.typing import NDArray

from rules.mastery.dice.roll import Handful

NEGLIGIBLE = 2e-8
_COUNTS = 64  # No roll of a character keeps this many dice, but for a negligible chance.
Chances = NDArray[np.float64]


def of(handfuls: Iterable[Handful]) -> list[float]:
    return [float(chance) for chance in reduce(_sum, map(_handful, handfuls))]


def with_dice_counted(handfuls: Iterable[Handful]) -> Chances:
    """The chances by total and by the number of dice kept, explosions included, in two dimensions.

    Each face is worth `_COUNTS` for each pip and 1 for the die, so that one sum adds up both.
    """
    chances = reduce(_sum, (_handful(each, _COUNTS, 1) for each in handfuls))
    return np.pad(chances, (0, -len(chances) % _COUNTS)).reshape(-1, _COUNTS)


def _sum(one: Chances, other: Chances) -> Chances:
    """With its far tail folded into the first total of that tail."""
    chances = np.convolve(one, other)
    at_least = np.cumsum(chances[::-1])[::-1]
    last = int(np.flatnonzero(at_least > NEGLIGIBLE)[-1])
    return np.append(chances[:last], at_least[last])


def _handful(handful: Handful, a_pip: int = 1, a_die: int = 0) -> Chances:
    sides = handful.entry.sides
    plain, again = np.zeros((2, sides * a_pip + a_die + 1))
    for face in range(1, sides + 1):
        (again if face in handful.explodes_on else plain)[face * a_pip + a_die] = 1 / sides
    return _highest(_die(plain, again), handful.kept + handful.dropped, handful.kept)


def _die(plain: Chances, again: Chances) -> Chances:
    """`again` has the faces that explode, and `plain` the others."""
    die, going_on = plain + again, again.sum()
    while going_on > NEGLIGIBLE:  # Each turn puts one more throw in front.
        die = np.convolve(again, die)
        die[: len(plain)] += plain
        going_on *= again.sum()
    return die


def _highest(die: Chances, thrown: int, kept: int) -> Chances:
    """Deals out the faces from the top down. `placed[n]` has the sums of n dice that are above this face."""
    if kept == thrown:
        return reduce(_sum, [die] * kept)
    size = kept * (len(die) - 1) + 1
    placed, result = np.zeros((kept, size)), np.zeros(size)
    placed[0, 0] = 1
    for face in map(int, np.flatnonzero(die)[::-1]):
        chance, lower = die[face], die[:face].sum()
        for above in reversed(range(kept)):
            left, wanted = thrown - above, kept - above
            enough = sum(comb(left, n) * chance**n * lower ** (left - n) for n in range(wanted, left + 1))
            result[wanted * face :] += placed[above, : size - wanted * face] * enough
            for n in range(1, wanted):
                placed[above + n, n * face :] += placed[above, : size - n * face] * comb(left, n) * chance**n
    return _sum(result, np.ones(1))
