"""Changes to a player's own counters, in any game."""

from collections.abc import Sized
from dataclasses import replace

from characters.core import limits
from rules.counters import Counter
from rules.problem import Refused
from rules.words import folded

Counters = tuple[Counter, ...]


def room_in(entries: Sized, what: str, most: int = limits.PLAY_ENTRIES) -> None:
    if len(entries) >= most:
        raise Refused(f"A character can have at most {most} {what}.")


def named(counters: Counters, name: str) -> Counter:
    for counter in counters:
        if counter.name == name:
            return counter
    raise Refused("That counter has been removed.")


def with_new(counters: Counters, name: str, most: int | None, refills: str = "") -> Counters:
    """A new counter starts at its maximum or, with none, at 0."""
    room_in(counters, "counters")
    if any(folded(each.name) == folded(name) for each in counters):
        raise Refused(f"There is a counter called {name} already.")
    if refills and most is None:
        raise Refused("A counter that refills needs a maximum.")
    return (*counters, Counter(name, most or 0, most, refills))


def highest(counter: Counter) -> int:
    return counter.most or limits.PLAY_COUNT


def moved(counter: Counter, by: int) -> Counter:
    """A counter stops at 0 and at its maximum."""
    return replace(counter, value=max(0, min(counter.value + by, highest(counter))))


def with_changed(counters: Counters, changed: Counter) -> Counters:
    return tuple(changed if each.name == changed.name else each for each in counters)


def without(counters: Counters, name: str) -> Counters:
    return tuple(each for each in counters if each.name != name)
