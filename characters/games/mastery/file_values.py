"""What the parts of a Mastery file share in reading and writing their keys."""

from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

from characters.core.games.values import Json
from characters.files.schema import Unreadable, fold_keys, unknown_keys
from rules.mastery.rulebook import Rulebook
from rules.words import did_you_mean, folded, listed, matching, quoted

T = TypeVar("T")
_MOST_LISTED = 11


def one_of(name: str | None, known: Collection[str], what: str) -> str:
    """Its own spelling, or nothing for no name."""
    if name is None:
        return ""
    if found := matching(name, known):
        return found
    guess = did_you_mean(name, known, 0.6)
    if len(known) > _MOST_LISTED:
        raise Unreadable(f"{what} {quoted(name)} is unknown.{guess}")
    raise Unreadable(f"{what} must be {listed(known, 'or')}, not {quoted(name)}.{guess}")


def by_name(data: Mapping[str, T], known: Iterable[str], place: str, warnings: list[str]) -> dict[str, T]:
    """An object whose keys are names, in their own spelling and order. Unknown ones are warned of."""
    names = list(known)
    given = fold_keys(dict(data))
    found = {name: given.pop(folded(name)) for name in names if folded(name) in given}
    warnings += unknown_keys([key for key in data if folded(key) in given], names, place)
    return found


def key_of(rulebook: Rulebook, name: str | None) -> str:
    """An unknown mastery keeps the name that it came with."""
    mastery = rulebook.mastery_named(name or "")
    return mastery.key if mastery else name or ""


def filled(**values: object) -> Json:
    return {key: value for key, value in values.items() if value}
