"""Storage for a game whose choices are one JSON document, under the field names of its `Choices`."""

import json
from collections.abc import Sequence

from django.db import connection
from pydantic import TypeAdapter

from characters.core.games import C, E, Game, Json, R
from characters.models import Character, JsonBuild


class StoredAsJson(Game[R, C, E]):
    build_model: type[JsonBuild]
    adapter: TypeAdapter[C]

    # The SQL is by hand, because every click runs it.

    def load(self, characters: Sequence[Character]) -> dict[int, C]:
        places = ", ".join(["%s"] * len(characters))
        with connection.cursor() as cursor:
            cursor.execute(
                f"""SELECT character_id, choices FROM {self.build_model._meta.db_table}
                WHERE character_id IN ({places})""",
                [each.pk for each in characters],
            )
            return {pk: self.adapter.validate_json(text) for pk, text in cursor.fetchall()}

    def save(self, character: Character, before: C | None, after: C) -> None:
        with connection.cursor() as cursor:
            cursor.execute(
                f"""INSERT INTO {self.build_model._meta.db_table} (character_id, choices) VALUES (%s, %s)
                ON CONFLICT (character_id) DO UPDATE SET choices = excluded.choices""",
                [character.pk, json.dumps(self.to_snapshot(after))],
            )

    def to_snapshot(self, choices: C) -> Json:
        data: Json = self.adapter.dump_python(choices, mode="json", exclude_defaults=True)
        return data

    def from_snapshot(self, data: Json) -> C:
        return self.adapter.validate_python(data)
