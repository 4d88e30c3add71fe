"""Reading and writing rulebooks as rows, in any game.

Each game's official rulebook is a copy of its data file, which `migrate` writes. The rulebook of a campaign
or a character holds only the entries that differ from the official ones.
"""

import hashlib
import secrets
from collections.abc import Iterable
from dataclasses import asdict, fields
from functools import cache, lru_cache
from typing import Any, NamedTuple

from django.db import transaction
from pydantic import TypeAdapter

from rules import models
from rules.competencies.homebrew import CompetenciesHomebrew
from rules.homebrew import Entries, Entry, Homebrew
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


def official_rules(game: str) -> Any:
    """The rules of a page that belongs to no character or campaign."""
    return _combined(game, None, None)


def _version(row: models.Rulebook | None) -> _Version:
    return None if row is None or row.official else (row.pk, row.revision)


def entries_in(row: models.Rulebook) -> Entries:
    """The homebrew in that rulebook. The official one has none."""
    return _homebrew_entries(row.game, _version(row))


def rulebook(game: str, own: models.Rulebook | None, campaign: models.Rulebook | None) -> Any:
    """The rules before house rules. With neither row they come from the data file, and need no database."""
    if own is None and campaign is None:
        return STORES[game].homebrew.official()
    return _combined(game, _version(own), _version(campaign))


@lru_cache(maxsize=256)
def _combined(game: str, own: _Version, campaign: _Version) -> Any:
    homebrew = type(STORES[game].homebrew)(_official_entries(game))
    return homebrew.combined(
        _homebrew_entries(game, own), _homebrew_entries(game, campaign) if campaign else None
    )


@cache
def _official_entries(game: str) -> Entries:
    """Read once in each process, since only `migrate` changes these rows and it runs before serving."""
    return _read(game, rulebook__game=game, rulebook__official=True)


@lru_cache(maxsize=256)
def _homebrew_entries(game: str, version: _Version) -> Entries:
    if version is None:
        return {part: {} for part in STORES[game].tables}
    return _read(game, rulebook=version[0])


def _read(game: str, **which: object) -> Entries:
    homebrew, tables = STORES[game]
    found = {}
    for part, model in tables.items():
        shape: Any = homebrew.parts[part].shape
        adapter = TypeAdapter(shape)
        rows = model.objects.filter(**which).values(*(each.name for each in fields(shape)))
        found[part] = {row["key"]: adapter.validate_python(row) for row in rows}
    return found


def new_overlay(game: str) -> models.Rulebook:
    return models.Rulebook.objects.create(game=game, revision=secrets.token_hex(16))


def private_row(game: str, entries: Entries) -> models.Rulebook:
    """A row for a character. Those with the same entries share one, so it must never be changed."""
    own = {part: list(held.values()) for part, held in STORES[game].homebrew.unofficial(entries).items()}
    if not any(own.values()):
        return official_rulebook(game)
    same = {"game": game, "revision": hashlib.sha256(repr(own).encode()).hexdigest(), "official": False}
    # The lock keeps the row from being pruned. If it is locked already, a second copy is better than waiting.
    row = models.Rulebook.objects.select_for_update(skip_locked=True, no_key=True).filter(**same).first()
    if row is None:
        _insert(row := models.Rulebook.objects.create(**same), entries)
    return row


def save(row: models.Rulebook, entries: Entries) -> None:
    """Rewrites all of a campaign's entries. That is safe because choices refer to keys, never to rows."""
    _clear(row)
    _insert(row, entries)
    mark_revised(row)


def _clear(row: models.Rulebook) -> None:
    for model in STORES[row.game].tables.values():
        model.objects.filter(rulebook=row).delete()


def _insert(row: models.Rulebook, entries: Entries) -> None:
    homebrew, tables = STORES[row.game]
    for part, held in homebrew.unofficial(entries).items():
        tables[part].objects.bulk_create(_as_rows(tables[part], row, held.values()))


def _as_rows(model: Any, row: models.Rulebook, entries: Iterable[Entry]) -> list[Any]:
    return [model(rulebook=row, position=place, **asdict(entry)) for place, entry in enumerate(entries)]


def mark_revised(row: models.Rulebook) -> None:
    row.revision = secrets.token_hex(16)
    row.save()


@transaction.atomic
def install() -> None:
    """Makes each game's official rows equal to its data file. An entry that stays keeps its id."""
    for game, (homebrew, tables) in STORES.items():
        revision = hashlib.sha256(repr(homebrew.official()).encode()).hexdigest()
        row, _ = models.Rulebook.objects.update_or_create(
            game=game, official=True, defaults={"revision": revision}
        )
        for part, entries in homebrew.entries_in(homebrew.official()).items():
            model = tables[part]
            model.objects.filter(rulebook=row).exclude(key__in=entries).delete()
            model.objects.bulk_create(
                _as_rows(model, row, entries.values()),
                update_conflicts=True,
                unique_fields=["rulebook", "key"],
                update_fields=[each.name for each in model._meta.fields if not each.primary_key],
            )
    _official_entries.cache_clear()
    _combined.cache_clear()
