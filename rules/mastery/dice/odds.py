"""The chances of a throw, from icepool.

Explosions have no end, so each distribution is cut where what remains is below `NEGLIGIBLE`. The largest roll
is cut about 50 times, which keeps every chance within 1e-6 and every mean within 0.005.
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from rules.mastery.dice.roll import Handful, Throw

if TYPE_CHECKING:
    import icepool

NEGLIGIBLE = 2e-8


@dataclass(frozen=True)
class Odds:
    throw: Throw
    by_dice_total: tuple[tuple[int, float], ...]  # (what the kept dice add up to, its chance), rising

    @property
    def mean(self) -> float:
        return math.fsum(self.throw.total(dice) * chance for dice, chance in self.by_dice_total)

    @property
    def chance(self) -> float | None:
        if self.throw.target is None:
            return None
        outcomes = [(self.throw.succeeds(dice), chance) for dice, chance in self.by_dice_total]
        # The sum of rounded chances can miss 1, and a certain success must not look uncertain.
        return (
            1.0 if all(won for won, _ in outcomes) else math.fsum(chance for won, chance in outcomes if won)
        )


def odds_of(throw: Throw) -> Odds:
    return Odds(throw, _distribution(throw.handfuls))


def forget() -> None:
    """For measuring the cost of odds that are not remembered."""
    for remembered in (_distribution, _handful, _die):
        remembered.cache_clear()


@lru_cache(maxsize=512)
def _distribution(handfuls: tuple[Handful, ...]) -> tuple[tuple[int, float], ...]:
    total = _handful(handfuls[0])
    for handful in handfuls[1:]:
        total = _cut(total + _handful(handful))
    ways = total.denominator()
    return tuple((outcome, weight / ways) for outcome, weight in total.items())


@lru_cache(maxsize=256)
def _handful(handful: Handful) -> "icepool.Die":
    die = _die(handful.entry.sides, handful.explodes_on)
    if handful.dropped:
        return _cut(die.highest(handful.kept + handful.dropped, handful.kept))
    total = die
    for _ in range(handful.kept - 1):
        total = _cut(total + die)
    return total


@lru_cache
def _die(sides: int, explodes_on: tuple[int, ...]) -> "icepool.Die":
    import icepool  # Only now: it is slow to load, and `validate` has no use for it.

    die = icepool.d(sides)
    if not explodes_on:
        return die
    # icepool's own depth of 9 is far too shallow for a d3 that explodes two times in three.
    depth = math.ceil(math.log(NEGLIGIBLE, len(explodes_on) / sides)) - 1
    return die.explode(explodes_on, depth=depth)


def _cut(die: "icepool.Die") -> "icepool.Die":
    """Fold the far tail into its first outcome. Without this, each sum would multiply the work."""
    ways = die.denominator()
    tail = 0
    for outcome, weight in reversed(die.items()):
        tail += weight
        if tail / ways > NEGLIGIBLE:
            return die.clip(max_outcome=outcome) if outcome < die.max_outcome() else die
    return die
