"""The state of play in a game that has no rules for it: the player's own counters and a list of gear."""

from dataclasses import dataclass, replace
from random import Random

from pydantic import TypeAdapter

from characters.core import limits
from characters.core.games.values import Json, PlayChange
from characters.core.playing import counters
from characters.core.rolls import plain_result
from rules import free_roll, real_dice
from rules.counters import Counter
from rules.problem import Refused
from rules.words import folded


@dataclass(frozen=True)
class Item:
    name: str
    note: str = ""


@dataclass(frozen=True)
class Tracker:
    """Its field names are stored data, and the keys in a file."""

    counters: tuple[Counter, ...] = ()
    gear: tuple[Item, ...] = ()


_TRACKER = TypeAdapter(Tracker)


def to_json(tracker: Tracker) -> Json:
    data: Json = _TRACKER.dump_python(tracker, mode="json", exclude_defaults=True)
    return data


def from_json(data: Json) -> Tracker:
    return _TRACKER.validate_python(data)


def _with_counters(tracker: Tracker, after: counters.Counters, summary: str) -> PlayChange:
    return PlayChange(to_json(replace(tracker, counters=after)), summary)


def add_counter(tracker: Tracker, name: str, most: int | None) -> PlayChange:
    after = counters.with_new(tracker.counters, name, most)
    return _with_counters(tracker, after, f"Added the counter {name}.")


def change_counter(tracker: Tracker, name: str, how: str, amount: int) -> PlayChange:
    old = counters.named(tracker.counters, name)
    if how == "set" and amount > counters.highest(old):
        raise Refused(f"{name} can be at most {counters.highest(old):,}.")
    by = {"add": amount, "subtract": -amount, "set": amount - old.value}[how]
    new = counters.moved(old, by)
    summary = f"{name}: {old.value:,} → {new.figure}" if new != old else f"{name}: still {old.figure}"
    if left_over := abs(old.value + by - new.value):
        summary += f" ({left_over:,} more would go {'below 0' if by < 0 else 'over the maximum'})"
    return _with_counters(tracker, counters.with_changed(tracker.counters, new), f"{summary}.")


def set_maximum(tracker: Tracker, name: str, most: int | None) -> PlayChange:
    new = counters.moved(replace(counters.named(tracker.counters, name), most=most), 0)
    summary = f"{name}: now {new.figure}." if most else f"{name}: no maximum."
    return _with_counters(tracker, counters.with_changed(tracker.counters, new), summary)


def remove_counter(tracker: Tracker, name: str) -> PlayChange:
    return _with_counters(tracker, counters.without(tracker.counters, name), f"Removed the counter {name}.")


def add_item(tracker: Tracker, name: str, note: str) -> PlayChange:
    """An item that is listed already gets the new note."""
    for listed in tracker.gear:
        if folded(listed.name) == folded(name):
            if not note:
                raise Refused(f"{listed.name} is in the gear already. Give it a note to say how many.")
            gear = tuple(replace(each, note=note) if each is listed else each for each in tracker.gear)
            return PlayChange(to_json(replace(tracker, gear=gear)), f"Changed the note on {listed.name}.")
    counters.room_in(tracker.gear, "items of gear", limits.GEAR)
    after = replace(tracker, gear=(*tracker.gear, Item(name, note)))
    return PlayChange(to_json(after), f"Added {name} to the gear.")


def remove_item(tracker: Tracker, name: str) -> PlayChange:
    gear = tuple(each for each in tracker.gear if each.name != name)
    return PlayChange(to_json(replace(tracker, gear=gear)), f"Removed {name} from the gear.")


def roll(tracker: Tracker, dice: str, secret: bool, random: Random) -> PlayChange:
    typed = free_roll.parse(dice)
    total, working = typed.throw(random)
    figure = str(total).replace("-", "−")
    result = plain_result(figure, f"Rolled {working or figure}", []) | real_dice.mark(random)
    return PlayChange(to_json(tracker), rolls=[(str(typed), result)], secret=secret)
