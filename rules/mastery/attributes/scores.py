"""What a score costs in points, and which tier it is in."""

from bisect import bisect_right
from itertools import accumulate
from math import ceil
from typing import Literal, NamedTuple

from rules.mastery.attributes.tiers import TIERS, Tier

HIGHEST_SCORE = 30
POINTS_FOR = (0, *accumulate(ceil(score / 5) for score in range(1, HIGHEST_SCORE + 1)))  # By score.
MOST_POINTS = POINTS_FOR[HIGHEST_SCORE]


def score_for(points: int) -> int:
    """Points short of the next score stay in the attribute."""
    return max(1, bisect_right(POINTS_FOR, points) - 1)


def tier_for(score: int) -> Tier:
    return TIERS[1 + score // 5]


class Attribute(NamedTuple):
    """One attribute at one level."""

    name: str
    score: int
    tier: Tier
    known_by: Literal["points", "score", "tier"]
    points: int = 0  # Of one that is built: its roll, and all that was spent on it.

    @classmethod
    def built(cls, name: str, points: int) -> "Attribute":
        score = score_for(points)
        return cls(name, score, tier_for(score), "points", points)

    @property
    def is_built(self) -> bool:
        return self.known_by == "points"

    @property
    def next_tier(self) -> Tier | None:
        return TIERS.get(self.tier.number + 1)

    @property
    def to_next_score(self) -> int:
        return POINTS_FOR[self.score + 1] - self.points if self.score < HIGHEST_SCORE else 0

    @property
    def to_next_tier(self) -> int:
        return POINTS_FOR[self.next_tier.least_score] - self.points if self.next_tier else 0

    @property
    def into_tier(self) -> int:
        return self.points - POINTS_FOR[self.tier.least_score]
