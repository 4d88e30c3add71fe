"""How points move one weapon across the Attack Matrix."""

from itertools import accumulate
from typing import NamedTuple

from rules.competencies.rulebook import COLUMNS, Column, Rulebook


def shifts(rulebook: Rulebook, start: Column) -> tuple[tuple[int, Column], ...]:
    """Each better column, after the points in all that reach it."""
    better = COLUMNS[start.number + 1 :]
    costs = [column.cost for column in better]
    return tuple(
        zip(accumulate(costs) if rulebook.column_costs == "per_step" else costs, better, strict=True)
    )


class Weapon(NamedTuple):
    name: str
    proficient_by: str  # The name of the class or background, or nothing.
    start: Column
    shifts: tuple[tuple[int, Column], ...]

    @property
    def cap(self) -> int:
        """The points that reach Mastered."""
        return self.shifts[-1][0] if self.shifts else 0


class WeaponStanding(NamedTuple):
    weapon: Weapon
    points: int
    level: int

    @property
    def column(self) -> Column:
        reached = [column for needed, column in self.weapon.shifts if self.points >= needed]
        return reached[-1] if reached else self.weapon.start

    @property
    def attack_bonus(self) -> int:
        return self.column.attack_bonus(self.level)

    @property
    def next_shift(self) -> tuple[int, Column] | None:
        """The points still needed, and the column that they reach."""
        ahead = ((needed - self.points, column) for needed, column in self.weapon.shifts)
        return next((shift for shift in ahead if shift[0] > 0), None)
