"""The pools behind health and magan: one die of each tier reached, each rolled once and kept."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.mastery.attributes.tiers import TIERS
from rules.mastery.choices import Choices
from rules.problem import Problem

POOLS = ("health", "magan", "familiar")


class TierPool(NamedTuple):
    name: str
    grows_with: str  # An attribute, or the hallmark.
    tier: int
    stored: tuple[int, ...]  # From tier 1 up. Those of tiers not reached are kept, and do not count.

    @property
    def results(self) -> tuple[int, ...]:
        return self.stored[: self.tier]

    @property
    def missing(self) -> range:
        """The tiers whose dice are still to be rolled."""
        return range(len(self.stored) + 1, self.tier + 1)

    @property
    def total(self) -> int | None:
        return None if self.missing else sum(self.results)


def why_impossible(pool: str, tier: int, result: int) -> str:
    sides = TIERS[tier].sides
    return "" if 1 <= result <= sides else f"The {pool} d{sides} rolls from 1 to {sides}, not {result}."


def problems(choices: Choices) -> Iterator[Problem]:
    for pool, results in choices.pool_dice.items():
        for tier, result in enumerate(results, 1):
            if reason := why_impossible(pool, tier, result):
                yield Problem("impossible_roll", reason, subject=f"{pool}:{tier}")
