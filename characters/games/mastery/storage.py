"""Between `Choices` and its rows and snapshots. The field names of `Choices` are therefore stored data."""

import json
from collections.abc import Sequence
from dataclasses import replace

from pydantic import TypeAdapter

from characters.core import sql
from characters.core.games.parts import Storage
from characters.core.games.values import Json
from characters.games.mastery.models import MasteryBuild, MasteryInvestment
from characters.models import Character
from rules.mastery.choices import Choices, Point

_CHOICES = TypeAdapter(Choices)


def to_json(choices: Choices) -> Json:
    data: Json = _CHOICES.dump_python(choices, mode="json", exclude_defaults=True, exclude={"ledger"})
    return data | {"ledger": list(choices.ledger)} if choices.ledger else data


def from_json(data: Json) -> Choices:
    return _CHOICES.validate_python(data)


def load(characters: Sequence[Character]) -> dict[int, Choices]:
    ids = [character.pk for character in characters]
    ledgers: dict[int, list[Point]] = {each: [] for each in ids}
    builds = {}
    for character_id, level, key, details in sql.builds_and_points(MasteryBuild, MasteryInvestment, ids):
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
        sql.save_build(MasteryBuild, character.pk, after.class_key, after.level, details)

    old = before.ledger if before else frozenset()
    sql.change_points(MasteryInvestment, character.pk, list(old - after.ledger), list(after.ledger - old))


STORAGE = Storage[Choices](load=load, save=save, to_snapshot=to_json, from_snapshot=from_json)
