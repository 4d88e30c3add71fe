"""The seven ranks, what each costs and the die that it rolls."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Rank:
    number: int
    name: str
    points: int
    sides: int

    @property
    def die(self) -> str:
        return f"1d{self.sides}"

    @property
    def next(self) -> "Rank | None":
        return RANKS[self.number] if self.number < len(RANKS) else None


RANKS = (
    Rank(1, "Unskilled", 0, 2),
    Rank(2, "Untrained", 1, 3),
    Rank(3, "Basic", 3, 4),
    Rank(4, "Skilled", 6, 6),
    Rank(5, "Expert", 10, 8),
    Rank(6, "Master", 15, 10),
    Rank(7, "Grand Master", 21, 12),
)
RANK_NAMED = {rank.name: rank for rank in RANKS}
MOST_POINTS = RANKS[-1].points

_RANK_BY_POINTS = tuple(
    next(rank for rank in reversed(RANKS) if rank.points <= points) for points in range(MOST_POINTS + 1)
)


def rank_for(points: int) -> Rank:
    """Points between two ranks give nothing yet."""
    return _RANK_BY_POINTS[min(points, MOST_POINTS)]
