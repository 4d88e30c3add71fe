"""All hand-written SQL: the statements that every click or poll runs.

Building one of these through the ORM costs several times as much as running it. `make bench ARGS=sql`
measures each against its ORM twin.
"""

import json
from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, datetime
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Field, JSONField, Model

from characters.models import Campaign, Character, JsonBuild, Membership, PlayStep, Receipt, Seat
from rules.models import Rulebook

M = TypeVar("M", bound=Model)
Rows = Sequence[tuple[Any, ...]]


def _run(statement: str, *values: Any) -> Rows:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return cursor.fetchall() if cursor.description else ()


def _table(model: type[Model]) -> str:
    return model._meta.db_table


def _places(values: Collection[object]) -> str:
    return ", ".join(["%s"] * len(values))


def _columns(model: type[Model], alias: str) -> str:
    return ", ".join(f"{alias}.{field.column}" for field in model._meta.concrete_fields)


def _value(field: "Field[Any, Any]", stored: Any) -> Any:
    if isinstance(field, JSONField) and stored is not None:
        return json.loads(stored)
    value = field.to_python(stored)
    # SQLite keeps times in UTC, without saying so.
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) and not value.tzinfo else value


def _instance(model: type[M], row: Iterator[Any]) -> M:
    """From the next values in the row, which `_columns` selected."""
    fields = model._meta.concrete_fields
    values = [_value(field, stored) for field, stored in zip(fields, row, strict=False)]
    return model.from_db(connection.alias, [field.attname for field in fields], values)


def lock_own_character(owner_id: int, slug: str) -> Character | None:
    """With its rulebook. The lock is that of `locks.for_update`."""
    lock = "FOR NO KEY UPDATE OF own" if connection.features.has_select_for_update else ""
    for values in _run(
        f"""SELECT {_columns(Character, "own")}, {_columns(Rulebook, "book")}
        FROM {_table(Character)} own JOIN {_table(Rulebook)} book ON book.id = own.rulebook_id
        WHERE own.owner_id = %s AND own.slug = %s AND own.deleted IS NULL {lock}""",
        owner_id,
        slug,
    ):
        row = iter(values)
        character = _instance(Character, row)
        character.rulebook = _instance(Rulebook, row)
        return character
    return None


def seat_with_rules(seat_id: int) -> Seat:
    """Only under its character's lock, which keeps the seat from being deleted."""
    [values] = _run(
        f"""SELECT {_columns(Seat, "seat")}, {_columns(Campaign, "campaign")}, {_columns(Rulebook, "book")}
        FROM {_table(Seat)} seat JOIN {_table(Campaign)} campaign ON campaign.id = seat.campaign_id
        JOIN {_table(Rulebook)} book ON book.id = campaign.rulebook_id WHERE seat.id = %s""",
        seat_id,
    )
    row = iter(values)
    seat = _instance(Seat, row)
    seat.campaign = _instance(Campaign, row)
    seat.campaign.rulebook = _instance(Rulebook, row)
    return seat


def has_receipt(character_id: int, request_id: str) -> bool:
    statement = f"SELECT 1 FROM {_table(Receipt)} WHERE character_id = %s AND request_id = %s"
    return bool(_run(statement, character_id, request_id))


def save_cursor(character: Character) -> None:
    _run(
        f"UPDATE {_table(Character)} SET cursor_id = %s, changed = %s WHERE id = %s",
        character.cursor_id,
        connection.ops.adapt_datetimefield_value(character.changed),
        character.pk,
    )


def save_play(character: Character) -> None:
    _run(f"UPDATE {_table(Character)} SET play = %s WHERE id = %s", json.dumps(character.play), character.pk)


def prune_play_steps(character_id: int, kept: int) -> None:
    _run(
        f"""DELETE FROM {_table(PlayStep)} WHERE character_id = %s AND id <= (
        SELECT id FROM {_table(PlayStep)} WHERE character_id = %s ORDER BY id DESC LIMIT 1 OFFSET %s)""",
        character_id,
        character_id,
        kept,
    )


def raise_campaign_versions(campaign_id: int, *, secret: bool) -> None:
    _run(
        f"UPDATE {_table(Campaign)} SET gm_pulse = gm_pulse + 1, pulse = pulse + %s WHERE id = %s",
        int(not secret),
        campaign_id,
    )


def campaign_versions(user_id: int | None, slug: str) -> Rows:
    """For a member, one row: whether they are a GM, the GMs' version and the players'."""
    return _run(
        f"""SELECT member.is_gm, campaign.gm_pulse, campaign.pulse
        FROM {_table(Membership)} member JOIN {_table(Campaign)} campaign ON campaign.id = member.campaign_id
        WHERE member.user_id = %s AND campaign.slug = %s AND campaign.deleted IS NULL""",
        user_id,
        slug,
    )


def json_builds(model: type[JsonBuild], ids: Sequence[int]) -> Rows:
    """Each character's id, and its choices as JSON text."""
    return _run(
        f"SELECT character_id, choices FROM {_table(model)} WHERE character_id IN ({_places(ids)})", *ids
    )


def save_json_build(model: type[JsonBuild], character_id: int, choices: object) -> None:
    _run(
        f"""INSERT INTO {_table(model)} (character_id, choices) VALUES (%s, %s)
        ON CONFLICT (character_id) DO UPDATE SET choices = excluded.choices""",
        character_id,
        json.dumps(choices),
    )


def builds_and_points(builds: type[Model], points: type[Model], ids: Sequence[int]) -> Rows:
    """Mastery's two tables in one statement, which never sees half of a change. A point has no details."""
    return _run(
        f"""SELECT character_id, level, class_key, details FROM {_table(builds)}
        WHERE character_id IN ({_places(ids)})
        UNION ALL
        SELECT character_id, level, mastery, NULL FROM {_table(points)}
        WHERE character_id IN ({_places(ids)})""",
        *ids,
        *ids,
    )


def save_build(builds: type[Model], character_id: int, class_key: str, level: int, details: object) -> None:
    _run(
        f"""INSERT INTO {_table(builds)} (character_id, class_key, level, details) VALUES (%s, %s, %s, %s)
        ON CONFLICT (character_id) DO UPDATE
        SET class_key = excluded.class_key, level = excluded.level, details = excluded.details""",
        character_id,
        class_key,
        level,
        json.dumps(details),
    )


def change_points(points: type[Model], character_id: int, removed: Rows, added: Rows) -> None:
    """Each point is a level and a mastery."""
    statements = (
        (f"DELETE FROM {_table(points)} WHERE character_id = %s AND level = %s AND mastery = %s", removed),
        (f"INSERT INTO {_table(points)} (character_id, level, mastery) VALUES (%s, %s, %s)", added),
    )
    with connection.cursor() as cursor:
        for statement, rows in statements:
            if rows:
                cursor.executemany(statement, [(character_id, *row) for row in rows])
