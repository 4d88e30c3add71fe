"""Where a character stands in one mastery."""

from typing import NamedTuple

from rules.mastery.masteries.ranks import Rank, rank_for
from rules.mastery.rulebook import Mastery


class Standing(NamedTuple):
    mastery: Mastery
    points: int
    cap: int
    granted: bool

    @property
    def rank(self) -> Rank:
        """Points past the cap buy nothing."""
        return rank_for(min(self.points, self.cap))

    @property
    def next_rank(self) -> Rank | None:
        return self.rank.next if self.points < self.cap else None

    @property
    def progress(self) -> str:
        rank = self.rank
        following = self.next_rank
        if following is None:
            return "at the cap" if self.points == self.cap else f"{self.points - self.cap} over the cap"
        return f"{self.points - rank.points} of {following.points - rank.points} to {following.name}"
