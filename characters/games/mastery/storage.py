"""Between `Choices` and its rows. The field names of `Choices` are therefore stored data."""

import json
from collections.abc import Sequence
from dataclasses import replace

from pydantic import TypeAdapter

from characters.core import sql
from characters.core.games.parts import Storage
from characters.games.mastery.models import MasteryBuild, MasteryInvestment
from characters.models import Character
from rules.mastery.choices import Choices, Point

_CHOICES = TypeAdapter(Choices)


def load(characters: Sequence[Character]) -> dict[int, Choices]:
    ids = [character.pk for character in characters]
    ledgers: dict[int, list[Point]] = {each: [] for each in ids}
    builds = {}
    for character_id, level, key, details in sql.builds_and_points(MasteryBuild, MasteryInvestment, ids):
        if details is None:
            ledgers[character_id].append((level, key))
        else:
            builds[character_id] = _CHOICES.validate_python(
                {"class_key": key, "level": level, **json.loads(details)}
            )
    return {each: build.adding(ledgers[each]) for each, build in builds.items()}


def save(character: Character, before: Choices | None, after: Choices) -> None:
    """Write only what differs."""
    build = replace(after, ledger=frozenset())
    if before is None or replace(before, ledger=frozenset()) != build:
        details = _CHOICES.dump_python(
            build, mode="json", exclude_defaults=True, exclude={"class_key", "level"}
        )
        sql.save_build(MasteryBuild, character.pk, after.class_key, after.level, details)

    old = before.ledger if before else frozenset()
    sql.change_points(MasteryInvestment, character.pk, list(old - after.ledger), list(after.ledger - old))


STORAGE = Storage[Choices](load=load, save=save, shape=_CHOICES)
