"""The chances of a throw."""

import math
from dataclasses import dataclass
from functools import lru_cache

from rules.mastery.dice.roll import Handful, Throw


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


@lru_cache(maxsize=512)  # All that odds hold: under 50 KB each.
def _distribution(handfuls: tuple[Handful, ...]) -> tuple[tuple[int, float], ...]:
    from rules.mastery.dice import distribution  # Only now: NumPy is slow to load, and `validate` needs none.

    return tuple((total, chance) for total, chance in enumerate(distribution.of(handfuls)) if chance)
