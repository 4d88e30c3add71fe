"""Rulebook rows in any game. A row holds the entries that differ from the game's data file."""

import hashlib
import secrets
from dataclasses import asdict, fields
from functools import cache, lru_cache
from typing import Any, NamedTuple

from django.db import connection, transaction
from pydantic import TypeAdapter

from rules import models
from rules.competencies.homebrew import CompetenciesHomebrew
from rules.homebrew import Entries, Homebrew
from rules.mastery.homebrew import MasteryHomebrew
from rules.percentile.homebrew import PercentileHomebrew


class Store(NamedTuple):
    homebrew: Homebrew[Any, Any]
    tables: dict[str, Any]  # The model of each part.


STORES = {
    "mastery": Store(
        MasteryHomebrew(),
        {"masteries": models.Mastery, "progressions": models.Progression, "classes": models.CharacterClass},
    ),
    "percentile": Store(PercentileHomebrew(), {"skills": models.Skill}),
    "competencies": Store(
        CompetenciesHomebrew(), {"classes": models.CompetencyClass, "backgrounds": models.Background}
    ),
}
_Version = tuple[int, str] | None  # A row's id and revision, or None for no entries.


def official_rulebook(game: str) -> models.Rulebook:
    return models.Rulebook.objects.get(game=game, official=True)


def _version(row: models.Rulebook | None) -> _Version:
    return None if row is None or row.official else (row.pk, row.revision)


def entries_in(row: models.Rulebook) -> Entries:
    return _read(row.game, _version(row))


def rulebook(game: str, own: models.Rulebook | None, campaign: models.Rulebook | None) -> Any:
    """Before house rules. With neither row it needs no database."""
    return _combined(game, _version(own), _version(campaign))


@lru_cache(maxsize=256)
def _combined(game: str, own: _Version, campaign: _Version) -> Any:
    return STORES[game].homebrew.combined(_read(game, own), _read(game, campaign) if campaign else None)


@cache
def _adapter(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


@lru_cache(maxsize=256)
def _read(game: str, version: _Version) -> Entries:
    homebrew, tables = STORES[game]
    found = {}
    for part, model in tables.items():
        shape: Any = homebrew.parts[part].shape
        names = [each.name for each in fields(shape)]
        rows = model.objects.filter(rulebook=version[0]).values(*names) if version else ()
        found[part] = {row["key"]: _adapter(shape).validate_python(row) for row in rows}
    return found


def new_overlay(game: str) -> models.Rulebook:
    return models.Rulebook.objects.create(game=game, revision=secrets.token_hex(16))


def private_row(game: str, entries: Entries) -> models.Rulebook:
    """A row for a character. Those with the same entries share one, so it must never be changed."""
    own = {part: list(held.values()) for part, held in STORES[game].homebrew.unofficial(entries).items()}
    if not any(own.values()):
        return official_rulebook(game)
    same = {"game": game, "revision": hashlib.sha256(repr(own).encode()).hexdigest(), "official": False}
    # The lock keeps it from being pruned. Another copy does no harm, and is better than waiting.
    row = models.Rulebook.objects.select_for_update(skip_locked=True, no_key=True).filter(**same).first()
    if row is None:
        _insert(row := models.Rulebook.objects.create(**same), entries)
    return row


def save(row: models.Rulebook, entries: Entries) -> None:
    """For a campaign's. Nothing points to an entry's row, only to its key, so all are written again."""
    _clear(row)
    _insert(row, entries)
    mark_revised(row)


def _clear(row: models.Rulebook) -> None:
    for model in STORES[row.game].tables.values():
        model.objects.filter(rulebook=row).delete()


def _insert(row: models.Rulebook, entries: Entries) -> None:
    homebrew, tables = STORES[row.game]
    for part, held in homebrew.unofficial(entries).items():
        tables[part].objects.bulk_create(
            tables[part](rulebook=row, position=place, **asdict(entry))
            for place, entry in enumerate(held.values())
        )


def mark_revised(row: models.Rulebook) -> None:
    row.revision = secrets.token_hex(16)
    row.save()


@transaction.atomic
def install() -> None:
    """Give each game its official row, whose revision follows the data file. Runs after every `migrate`."""
    if models.Rulebook._meta.db_table not in connection.introspection.table_names():
        return  # A partial migration has not made the tables yet.
    for game, (homebrew, _) in STORES.items():
        revision = hashlib.sha256(repr(homebrew.official()).encode()).hexdigest()
        models.Rulebook.objects.update_or_create(game=game, official=True, defaults={"revision": revision})
