"""The die chart. Each entry is a pool, and effects move or replace a pool whole."""

from typing import NamedTuple

from rules.problem import Refused


class Dice(NamedTuple):
    number: int
    sides: int

    def __str__(self) -> str:
        return str(self.number) if self.sides == 1 else f"{self.number}d{self.sides}"

    @property
    def short(self) -> str:
        return f"d{self.sides}" if self.number == 1 and self.sides > 1 else str(self)

    def stepped(self, steps: int) -> "Dice":
        """The chart stops at both ends."""
        return CHART[max(0, min(len(CHART) - 1, CHART.index(self) + steps))]

    def is_below(self, other: "Dice") -> bool:
        return CHART.index(self) < CHART.index(other)


CHART = (
    *(Dice(1, sides) for sides in (1, 2, 3, 4, 6, 8, 10, 12)),
    *(Dice(number, sides) for number in (2, 4) for sides in (6, 8, 10, 12)),
)
_BY_TEXT = {text: entry for entry in CHART for text in (str(entry), entry.short)}


def chart_entry(text: str) -> Dice:
    if entry := _BY_TEXT.get(text.strip().lower()):
        return entry
    raise Refused(f"“{text[:20]}” is not on the die chart: {', '.join(map(str, CHART))}.")
