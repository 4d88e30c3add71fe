"""What the two kinds of points gain, pay and carry, level by level."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.competencies.choices import OTHER_SKILLS
from rules.competencies.rulebook import LAST_LEVEL, Group

FREE_POINTS = 10


def general_points_at(level: int) -> int:
    return (FREE_POINTS if level == 1 else 0) + (3 if level <= 10 else 2)


class Account(NamedTuple):
    """One level. Combat points buy only weapons and maneuvers, and go before general ones."""

    combat: int  # The level's own, and what was carried in.
    general: int
    fighting: int  # Spent on weapons and maneuvers.
    other_skills: int

    @property
    def combat_spent(self) -> int:
        return min(self.combat, self.fighting)

    @property
    def general_spent(self) -> int:
        return self.fighting - self.combat_spent + self.other_skills

    @property
    def combat_left(self) -> int:
        return self.combat - self.combat_spent

    @property
    def general_left(self) -> int:
        """An overspent level carries no debt, so one mistake is reported once."""
        return max(0, self.general - self.general_spent)

    @property
    def left(self) -> int:
        return self.combat_left + self.general_left

    @property
    def short(self) -> int:
        return max(0, self.general_spent - self.general)


def keep_accounts(group: Group, counted: Mapping[int, Mapping[str, int]]) -> dict[int, Account]:
    accounts = {}
    last = Account(0, 0, 0, 0)
    for level in range(1, LAST_LEVEL + 1):
        here = counted.get(level, {})
        other_skills = here.get(OTHER_SKILLS, 0)
        accounts[level] = last = Account(
            last.combat_left + group.combat_points_by(level) - group.combat_points_by(level - 1),
            last.general_left + general_points_at(level),
            sum(here.values()) - other_skills,
            other_skills,
        )
    return accounts
