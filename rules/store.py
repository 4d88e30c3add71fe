"""Rulebook rows in any game."""

import hashlib
import secrets
from collections.abc import Callable, Iterable
from dataclasses import asdict, fields
from typing import Any

from django.db import connection, transaction

from rules import models


def official_rulebook(game: str) -> models.Rulebook:
    return models.Rulebook.objects.get(game=game, official=True)


def new_overlay(game: str) -> models.Rulebook:
    return models.Rulebook.objects.create(game=game, revision=secrets.token_hex(16))


def read_entries(model: Any, shape: Any, rulebook_id: int) -> Iterable[dict[str, Any]]:
    """The row's entries of one kind, each with the fields of the dataclass `shape`."""
    return list(model.objects.filter(rulebook_id=rulebook_id).values(*(each.name for each in fields(shape))))


def write_entries(model: Any, row: models.Rulebook, entries: Iterable[Any]) -> None:
    """Nothing points to an entry's row, only to its key, so the rows can simply be written again."""
    model.objects.filter(rulebook=row).delete()
    model.objects.bulk_create(
        model(rulebook=row, position=place, **asdict(entry)) for place, entry in enumerate(entries)
    )


def mark_revised(row: models.Rulebook) -> None:
    row.revision = secrets.token_hex(16)
    row.save()


@transaction.atomic
def install(game: str, bundled: object, write: Callable[[models.Rulebook], None]) -> None:
    """Make a game's official rows say what its data file says. Runs after every `migrate`."""
    if models.Rulebook._meta.db_table not in connection.introspection.table_names():
        return  # A partial migration has not made the tables yet.
    revision = hashlib.sha256(repr(bundled).encode()).hexdigest()
    row, _created = models.Rulebook.objects.get_or_create(game=game, official=True)
    if row.revision != revision:
        write(row)
        row.revision = revision
        row.save()
