"""The `play` key of a file. Earlier releases took any value there, so a wrong one is only left out."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from characters.core import limits
from characters.core.games.values import Json
from characters.core.playing import tracker
from characters.files.schema import Name, Part, Reason, Unreadable, fold_keys, parse, unknown_keys
from rules.words import folded, quoted


def known_keys(given: object, known: Sequence[str]) -> tuple[Json, list[str]]:
    """The keys of a `play` that the game has, and warnings about the rest."""
    if not isinstance(given, dict):
        return {}, ["“play” was left out: it must be an object."]
    given = fold_keys(given)
    warnings = list(unknown_keys([key for key in given if key not in known], list(known), "play"))
    return {key: given[key] for key in known if key in given}, warnings


class _Entry(Part):
    name: Name


class _Counter(_Entry):
    value: Annotated[int, Field(ge=0, le=limits.PLAY_COUNT)] = 0
    most: Annotated[int, Field(ge=1, le=limits.PLAY_COUNT)] | None = None


class _Item(_Entry):
    note: Reason = ""


def _entry(part: type[_Entry], given: object, taken: set[str]) -> _Entry:
    entry = parse(part, given if isinstance(given, dict) else {"name": given})
    if folded(entry.name) in taken:
        raise Unreadable(f"{quoted(entry.name)} is there twice.")
    if isinstance(entry, _Counter) and entry.most and entry.value > entry.most:
        raise Unreadable(f"{quoted(entry.name)} is at {entry.value:,}, above its maximum of {entry.most:,}.")
    return entry


def _entries(key: str, given: object, part: type[_Entry], most: int, warnings: list[str]) -> Iterator[Json]:
    """Each entry stands or falls by itself."""
    if not isinstance(given, list):
        warnings.append(f"Left out of “play”: “{key}” must be a list.")
        return
    if len(given) > most:
        warnings.append(f"Left out of “play”: all but the first {most} entries of “{key}”.")
    taken: set[str] = set()
    for number, each in enumerate(given[:most], 1):
        try:
            entry = _entry(part, each, taken)
        except Unreadable as error:
            warnings.append(f"Left out of “play”: entry {number} of “{key}”. {error}")
        else:
            taken.add(folded(entry.name))
            warnings += entry.unknown_keys(f"entry {number} of “{key}”")
            yield entry.model_dump(include=set(part.model_fields))


def read_tracker(given: object) -> tuple[Json, list[str]]:
    lists: dict[str, tuple[type[_Entry], int]] = {
        "counters": (_Counter, limits.PLAY_ENTRIES),
        "gear": (_Item, limits.GEAR),
    }
    keys, warnings = known_keys(given, list(lists))
    found = {key: list(_entries(key, entries, *lists[key], warnings)) for key, entries in keys.items()}
    return tracker.to_json(tracker.from_json(found)), warnings
