"""Storage for a game whose choices are one JSON document, under the field names of its `Choices`."""

from collections.abc import Sequence
from typing import Any

from pydantic import TypeAdapter

from characters.games import C, E, Game, Json, R
from characters.models import Character


class StoredAsJson(Game[R, C, E]):
    build_model: Any  # A subclass of `JsonBuild`.
    adapter: TypeAdapter[C]

    def load(self, characters: Sequence[Character]) -> dict[int, C]:
        builds = self.build_model.objects.filter(pk__in=[each.pk for each in characters])
        return {pk: self.from_snapshot(data) for pk, data in builds.values_list("pk", "choices")}

    def save(self, character: Character, before: C | None, after: C) -> None:
        build = self.build_model(character=character, choices=self.to_snapshot(after))
        build.save(force_insert=before is None)

    def to_snapshot(self, choices: C) -> Json:
        data: Json = self.adapter.dump_python(choices, mode="json", exclude_defaults=True)
        return data

    def from_snapshot(self, data: Json) -> C:
        return self.adapter.validate_python(data)
