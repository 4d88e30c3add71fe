"""Between `Choices` and its rows and snapshots. The field names of `Choices` are therefore stored data."""

import json
from collections.abc import Sequence
from dataclasses import replace

from django.db import connection
from pydantic import TypeAdapter

from characters.core.games import Json
from characters.games.mastery.models import MasteryBuild, MasteryInvestment
from characters.models import Character
from rules.mastery.choices import Choices, Point

_CHOICES = TypeAdapter(Choices)

# By hand, because every click runs them. Loading is one statement, so that it never sees half of a change.
_POINTS = MasteryInvestment._meta.db_table
_ADD = f"INSERT INTO {_POINTS} (character_id, level, mastery) VALUES (%s, %s, %s)"
_REMOVE = f"DELETE FROM {_POINTS} WHERE character_id = %s AND level = %s AND mastery = %s"
_LOAD = f"""
    SELECT character_id, level, class_key, details FROM {MasteryBuild._meta.db_table}
    WHERE character_id IN ({{ids}})
    UNION ALL
    SELECT character_id, level, mastery, NULL FROM {_POINTS}
    WHERE character_id IN ({{ids}})
"""


def to_json(choices: Choices) -> Json:
    data: Json = _CHOICES.dump_python(choices, mode="json", exclude_defaults=True, exclude={"ledger"})
    return data | {"ledger": list(choices.ledger)} if choices.ledger else data


def from_json(data: Json) -> Choices:
    return _CHOICES.validate_python(data)


def load(characters: Sequence[Character]) -> dict[int, Choices]:
    ids = [character.pk for character in characters]
    ledgers: dict[int, list[Point]] = {each: [] for each in ids}
    builds = {}
    with connection.cursor() as cursor:
        cursor.execute(_LOAD.format(ids=", ".join(["%s"] * len(ids))), ids * 2)
        for character_id, level, key, details in cursor.fetchall():
            if details is None:
                ledgers[character_id].append((level, key))
            else:
                builds[character_id] = from_json({"class_key": key, "level": level, **json.loads(details)})
    return {each: build.adding(ledgers[each]) for each, build in builds.items()}


def save(character: Character, before: Choices | None, after: Choices) -> None:
    """Write only what differs."""
    build = replace(after, ledger=frozenset())
    if before is None or replace(before, ledger=frozenset()) != build:
        details = {key: value for key, value in to_json(build).items() if key not in ("class_key", "level")}
        row = MasteryBuild(character=character, class_key=after.class_key, level=after.level, details=details)
        row.save(force_insert=before is None)

    old = before.ledger if before else frozenset()
    with connection.cursor() as cursor:
        for statement, points in ((_REMOVE, old - after.ledger), (_ADD, after.ledger - old)):
            if points:
                cursor.executemany(statement, [(character.pk, level, key) for level, key in points])
