"""Storage for a game whose choices are one JSON document, under the field names of its `Choices`."""

from collections.abc import Sequence

from pydantic import TypeAdapter

from characters.core.games.parts import Storage
from characters.core.games.values import C
from characters.models import Character, JsonBuild


def json_storage(model: type[JsonBuild], choices_type: type[C]) -> Storage[C]:
    adapter = TypeAdapter(choices_type)

    def load(characters: Sequence[Character]) -> dict[int, C]:
        rows = model._default_manager.filter(pk__in=[each.pk for each in characters])
        return {row.pk: adapter.validate_python(row.choices) for row in rows}

    def save(character: Character, before: C | None, after: C) -> None:
        choices = adapter.dump_python(after, mode="json", exclude_defaults=True)
        model(character=character, choices=choices).save()

    return Storage(load=load, save=save, shape=adapter)
