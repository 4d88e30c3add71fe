"""Weapons are whatever players call them, so one weapon or maneuver has many spellings."""

from collections.abc import Iterable

from rules.competencies.maneuvers import SPELLINGS
from rules.words import folded, nearest


def spelled(name: str) -> str:
    """The same for "Long sword", "long-sword" and "Longsword"."""
    return "".join(letter for letter in folded(name) if letter not in " -_/&") or name


_MANEUVERS = {spelled(spelling): name for spelling, name in SPELLINGS.items()}


def maneuver_named(name: str) -> str | None:
    return _MANEUVERS.get(spelled(name))


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """Each weapon once, in its first spelling, in alphabetical order."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(spelled(name), name)
    return tuple(first[key] for key in sorted(first))


def without(weapons: Iterable[str], name: str) -> tuple[str, ...]:
    return tuple(each for each in weapons if spelled(each) != spelled(name))


def near_miss(name: str, weapons: Iterable[str]) -> str | None:
    """The maneuver, or other weapon, that a weapon's name may be a slip for."""
    if spelling := nearest(name, SPELLINGS, 0.75):
        return SPELLINGS[spelling]
    return nearest(name, without(weapons, name), 0.85)
