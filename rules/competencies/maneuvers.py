"""The eighteen maneuvers, and what points in one are worth."""

from typing import NamedTuple

from rules.competencies.rulebook import COLUMNS, DATA, UNSCHOOLED, Column, Rulebook


class Maneuver(NamedTuple):
    name: str
    summary: str
    tests: str
    effect: str
    replaces_attack: bool = False
    replaces_attack_if: str = ""
    takes_no_points: str = ""  # Why not.

    @property
    def slug(self) -> str:
        return self.name.lower().replace(" ", "-").replace("/", "-")


MANEUVERS = {
    each["name"]: Maneuver(**{key: value for key, value in each.items() if key != "spellings"})
    for each in DATA["maneuvers"]
}
SPELLINGS: dict[str, str] = {
    spelling: each["name"]
    for each in DATA["maneuvers"]
    for spelling in (each["name"], *each.get("spellings", ()))
}
TRAINABLE = tuple(name for name, each in MANEUVERS.items() if not each.takes_no_points)


def most_at_one_level(level: int) -> int:
    return level + 1


def most_in_all(level: int) -> int:
    return level + 3


def bonus_for(rulebook: Rulebook, points: int) -> int:
    if points and rulebook.maneuver_bonus == "points":
        return points
    return UNSCHOOLED.modifier + points


def points_for(rulebook: Rulebook, bonus: int) -> int | None:
    """None for a bonus that no points give."""
    candidates = (each for each in (0, bonus, bonus - UNSCHOOLED.modifier) if each >= 0)
    return next((each for each in candidates if bonus_for(rulebook, each) == bonus), None)


def rank_for(bonus: int) -> Column:
    return next((column for column in reversed(COLUMNS) if bonus >= column.modifier), UNSCHOOLED)


class ManeuverStanding(NamedTuple):
    maneuver: Maneuver
    points: int
    bonus: int

    @property
    def rank(self) -> Column:
        return rank_for(self.bonus)
