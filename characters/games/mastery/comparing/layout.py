"""Two sides as a table, and one roll of each as a chart over the levels."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.mastery.comparison import Figure, figures, mean_of, rolled
from rules.mastery.evaluation import Evaluation
from rules.mastery.rulebook import LAST_PRINTED_LEVEL

WIDTH, HEIGHT = 300, 130
LEVELS = range(1, LAST_PRINTED_LEVEL + 1)
_GROUPS = ("Vitals", "Combat", "Weapons", "Forms", "Skills", "Attributes")


class Side(NamedTuple):
    label: str
    level: int
    today: Evaluation
    ahead: Evaluation  # With the points of the levels still to come spent.

    def at(self, level: int) -> Evaluation:
        return self.today if level <= self.today.choices.level else self.ahead


class Row(NamedTuple):
    name: str
    cells: list[Figure | None]
    better: int | None  # Which side, if either.


class Chart(NamedTuple):
    means: list[list[float | None]]  # For each side, by level.
    paths: list[str]
    marks: list[tuple[float, float] | None]  # Where each side stands in the table.
    across: list[tuple[float, int]]
    up: list[tuple[float, int]]


def table(sides: Sequence[Side]) -> dict[str, list[Row]]:
    trained = {
        each.mastery.key
        for side in sides
        for each in side.at(side.level).standings(side.level)
        if each.points
    }
    found = [
        {(each.group, each.name): each for each in figures(side.at(side.level), side.level, trained)}
        for side in sides
    ]
    groups: dict[str, list[Row]] = {group: [] for group in _GROUPS}
    for key in {**found[0], **found[1]}:
        cells = [each.get(key) for each in found]
        values = [round(each.value, 3) if each else -1 for each in cells]
        better = values.index(max(values)) if values[0] != values[1] else None
        groups[key[0]].append(Row(key[1], cells, better))
    return {group: rows for group, rows in groups.items() if rows}


def chart(sides: Sequence[Side], roll: str) -> Chart:
    means = [[mean_of(rolled(side.at(level), level, roll)) for level in LEVELS] for side in sides]
    highest = max((each for line in means for each in line if each is not None), default=0)
    step = next((each for each in (2, 5, 10, 20) if highest <= 5 * each), 50)
    top = step * (max(0, int(highest)) // step + 1)

    def place(level: int, mean: float) -> tuple[float, float]:
        return round((level - 1) * WIDTH / (LEVELS[-1] - 1), 1), round(
            HEIGHT - max(0, mean) * HEIGHT / top, 1
        )

    points = [
        {at: place(at, mean) for at, mean in zip(LEVELS, line, strict=True) if mean is not None}
        for line in means
    ]
    return Chart(
        means,
        ["M" + "L".join(f"{x} {y}" for x, y in line.values()) if line else "" for line in points],
        [line.get(side.level) for line, side in zip(points, sides, strict=True)],
        [(place(level, 0)[0], level) for level in (1, *LEVELS[4::5])],
        [(place(1, mean)[1], mean) for mean in range(0, top + 1, step)],
    )
