"""A number that a player keeps track of, in any game. Its field names are stored data."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Counter:
    name: str
    value: int = 0
    most: int | None = None
    refills: str = ""  # "encounter", "rest" or "dawn", for one with a `most` in a game that has those.

    @property
    def figure(self) -> str:
        return f"{self.value:,} of {self.most:,}" if self.most else f"{self.value:,}"
