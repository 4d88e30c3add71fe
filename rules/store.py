"""Between rulebook rows and the dataclasses that the rules read."""

import hashlib
from dataclasses import asdict, fields
from functools import lru_cache
from typing import Any

from django.db import connection, transaction

from rules import models
from rules.mastery import rulebook as mastery
from rules.mastery.bundled import bundled_rulebook, rulebook_from

_TABLES: dict[str, tuple[Any, Any]] = {
    "masteries": (models.Mastery, mastery.Mastery),
    "progressions": (models.Progression, mastery.Progression),
    "classes": (models.CharacterClass, mastery.CharacterClass),
}


def official_rulebook(game: str) -> models.Rulebook:
    return models.Rulebook.objects.get(game=game, official=True)


def mastery_rulebook(row: models.Rulebook) -> mastery.Rulebook:
    return _read_mastery_rulebook(row.pk, row.revision)


@lru_cache(maxsize=256)
def _read_mastery_rulebook(rulebook_id: int, revision: str) -> mastery.Rulebook:
    return rulebook_from(
        **{
            part: model.objects.filter(rulebook_id=rulebook_id).values(*(each.name for each in fields(shape)))
            for part, (model, shape) in _TABLES.items()
        }
    )


@transaction.atomic
def install_bundled_rulebooks(**_: Any) -> None:
    """Make the official rows say what the data file says. Runs after every `migrate`."""
    if models.Rulebook._meta.db_table not in connection.introspection.table_names():
        return  # A partial migration has not made the tables yet.
    bundled = bundled_rulebook()
    revision = hashlib.sha256(repr(bundled).encode()).hexdigest()
    row, _created = models.Rulebook.objects.get_or_create(game="mastery", official=True)
    if row.revision == revision:
        return
    for part, (model, _shape) in _TABLES.items():
        entries = getattr(bundled, part)
        model.objects.filter(rulebook=row).exclude(key__in=entries).delete()
        for position, (key, entry) in enumerate(entries.items()):
            model.objects.update_or_create(
                rulebook=row, key=key, defaults=asdict(entry) | {"position": position}
            )
    row.revision = revision
    row.save()
