"""Two sides as a table, and as charts over the levels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.mastery.all_actions import action_named
from rules.mastery.choices import Choices
from rules.mastery.comparison import Figure, figures, mean_of, yardsticks
from rules.mastery.evaluation import Evaluation, evaluate
from rules.mastery.odds.builds import rested
from rules.mastery.odds.exact import Exchange, exchange
from rules.mastery.odds.fighters import Fighter
from rules.mastery.planning.program import Undecided
from rules.mastery.quick.build import finish
from rules.mastery.rulebook import LAST_PRINTED_LEVEL, Rulebook
from rules.problem import Refused

WIDTH, HEIGHT = 300, 130
LEVELS = range(1, LAST_PRINTED_LEVEL + 1)
_GROUPS = ("Vitals", "Combat", "Weapons", "Forms", "Skills", "Attributes")


def spent_to(rulebook: Rulebook, choices: Choices, level: int) -> Evaluation:
    return evaluate(rulebook, finish(rulebook, choices.back_at(level), "", only_points=True).choices)


@dataclass(frozen=True, eq=False)
class Career:
    """A character at every level."""

    today: Evaluation

    @cached_property
    def ahead(self) -> Evaluation:
        """With the points of the levels still to come spent. This runs the planner.

        Whatever it has left unspent so far stays so, or the next level would seem to bring all of it.
        """
        rulebook, choices = self.today.rulebook, self.today.choices
        try:
            spent = spent_to(rulebook, choices, self.today.last_level).choices
        except (Refused, Undecided):
            return self.today
        so_far = range(choices.level + 1)
        ahead = spent.spending.minus(spent.spending.at(so_far)).plus(choices.spending.at(so_far))
        return evaluate(rulebook, spent.with_spending(ahead))

    def at(self, level: int) -> Evaluation:
        return self.today if level <= self.today.choices.level else self.ahead

    def fighter(self, level: int) -> Fighter:
        return rested(self.at(level), level)


class Side(NamedTuple):
    label: str
    level: int
    career: Career

    @property
    def evaluation(self) -> Evaluation:
        return self.career.at(self.level)

    @property
    def fighter(self) -> Fighter:
        return self.career.fighter(self.level)


class Row(NamedTuple):
    name: str
    cells: list[Figure | None]
    better: int | None  # Which side, if either.


class Chart(NamedTuple):
    title: str
    means: list[list[float | None]]  # For each side, by level.
    paths: list[str]
    marks: list[tuple[float, float] | None]  # Where each side stands in the table.
    across: list[tuple[float, int]]
    up: list[tuple[float, int]]


def table(sides: Sequence[Side]) -> dict[str, list[Row]]:
    trained = {
        each.mastery.key for side in sides for each in side.evaluation.standings(side.level) if each.points
    }
    trials = yardsticks([(side.evaluation, side.level) for side in sides])
    found = [
        {(each.group, each.name): each for each in figures(side.evaluation, side.level, trained, trials)}
        for side in sides
    ]
    groups: dict[str, list[Row]] = {group: [] for group in _GROUPS}
    for key in {**found[0], **found[1]}:
        cells = [each.get(key) for each in found]
        values = [round(each.value, 3) if each else -1 for each in cells]
        better = values.index(max(values)) if values[0] != values[1] else None
        groups[key[0]].append(Row(key[1], cells, better))
    return {group: rows for group, rows in groups.items() if rows}


def exchanges(sides: Sequence[Side], foe: Fighter) -> list[Exchange]:
    return [exchange(side.fighter, foe) for side in sides]


def fight_charts(sides: Sequence[Side], foe: Fighter) -> list[Chart]:
    by_career = {
        career: [exchange(career.fighter(level), foe) for level in LEVELS]
        for career in {side.career for side in sides}
    }
    found = [by_career[side.career] for side in sides]
    dealt = "Heads killed a round" if foe.combatant.is_group else "Damage dealt a round"
    return [
        _chart(dealt, sides, [[each.deals for each in line] for line in found]),
        _chart("Damage taken a round", sides, [[each.takes for each in line] for line in found]),
    ]


def roll_chart(title: str, sides: Sequence[Side], roll: str) -> Chart:
    means = [
        [mean_of(action_named(side.career.at(level), level, roll)) for level in LEVELS] for side in sides
    ]
    return _chart(f"Mean of {title}", sides, means)


def _chart(title: str, sides: Sequence[Side], means: list[list[float | None]]) -> Chart:
    highest = max((each for line in means for each in line if each is not None), default=0)
    step = next((each for each in (1, 2, 5, 10, 20) if highest <= 5 * each), 50)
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
        title,
        means,
        ["M" + "L".join(f"{x} {y}" for x, y in line.values()) if line else "" for line in points],
        [line.get(side.level) for line, side in zip(points, sides, strict=True)],
        [(place(level, 0)[0], level) for level in (1, *LEVELS[4::5])],
        [(place(1, mean)[1], mean) for mean in range(0, top + 1, step)],
    )
