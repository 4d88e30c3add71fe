"""Storage for a game whose choices are one JSON document, under the field names of its `Choices`."""

from collections.abc import Sequence
from functools import partial

from pydantic import TypeAdapter

from characters.core import sql
from characters.core.games.parts import Storage
from characters.core.games.values import C
from characters.models import Character, JsonBuild


def json_storage(model: type[JsonBuild], choices_type: type[C]) -> Storage[C]:
    adapter = TypeAdapter(choices_type)
    to_json = partial(adapter.dump_python, mode="json", exclude_defaults=True)

    def load(characters: Sequence[Character]) -> dict[int, C]:
        rows = sql.json_builds(model, [each.pk for each in characters])
        return {pk: adapter.validate_json(text) for pk, text in rows}

    def save(character: Character, before: C | None, after: C) -> None:
        sql.save_json_build(model, character.pk, to_json(after))

    return Storage(load=load, save=save, to_snapshot=to_json, from_snapshot=adapter.validate_python)
