"""The official rulebook, read from its data file."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from rules.mastery.data_files import data_file, frozen
from rules.mastery.rulebook import CharacterClass, Kind, Mastery, Progression, Rulebook

Entries = Iterable[Mapping[str, Any]]


@cache
def bundled_rulebook() -> Rulebook:
    return rulebook_from(**data_file("mastery"))


def rulebook_from(masteries: Entries, progressions: Entries, classes: Entries) -> Rulebook:
    """Build a rulebook from plain entries, as the data file and the database both hold them."""
    return Rulebook(
        masteries={each["key"]: Mastery(kind=Kind(each.pop("kind")), **each) for each in _fields(masteries)},
        progressions={each["key"]: Progression(**each) for each in _fields(progressions)},
        classes={each["key"]: CharacterClass(**each) for each in _fields(classes)},
    )


def _fields(entries: Entries) -> list[dict[str, Any]]:
    return [{"key": entry["name"]} | frozen(dict(entry)) for entry in entries]
