"""All hand-written SQL: the statements that every click or poll runs.

Building one of these through the ORM costs several times as much as running it. `make bench ARGS=sql`
measures each against its ORM twin.
"""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.backends.utils import CursorWrapper
from django.db.models import Model

from characters.models import (
    Campaign,
    Character,
    Foe,
    JsonBuild,
    LoggedRoll,
    Membership,
    PlayStep,
    Receipt,
    Seat,
    Snapshot,
)
from characters.models.campaigns import Versions
from rules.models import Rulebook

M = TypeVar("M", bound=Model)
Rows = Sequence[tuple[Any, ...]]


def _cursor() -> CursorWrapper:
    """Django's own writes the values into the statement, so PostgreSQL would plan it anew each time."""
    wrapper = connection.cursor()
    if wrapper.db.vendor == "postgresql":
        from psycopg import Cursor  # An optional dependency.

        wrapper.cursor = Cursor(wrapper.db.connection)
    return wrapper


def _run(statement: str, *values: Any) -> None:
    with _cursor() as cursor:
        cursor.execute(statement, values)


def _rows(statement: str, *values: Any) -> Rows:
    with _cursor() as cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall())


def _table(model: type[Model]) -> str:
    return model._meta.db_table


def _places(values: Collection[object]) -> str:
    return ", ".join(["%s"] * len(values))


@cache
def _columns(model: type[Model], alias: str, unread: tuple[str, ...] = ()) -> str:
    fields = model._meta.concrete_fields
    return ", ".join("NULL" if each.name in unread else f"{alias}.{each.column}" for each in fields)


def _in_utc(time: datetime) -> datetime:
    return time if time.tzinfo else time.replace(tzinfo=UTC)  # SQLite keeps times in UTC, without saying so.


def _adapt_datetime(time: datetime) -> Any:
    return connection.ops.adapt_datetimefield_value(time)


@cache
def _converters(model: type[Model]) -> list[Callable[[Any], Any] | None]:
    """For each column, where the driver's value is not yet the field's."""
    by_type = {"JSONField": json.loads, "DateTimeField": _in_utc, "BooleanField": bool}
    return [by_type.get(field.get_internal_type()) for field in model._meta.concrete_fields]  # type: ignore[misc]


def _instance(model: type[M], row: Iterator[Any]) -> M:
    """From the next values in the row, which `_columns` selected."""
    pairs = zip(_converters(model), row, strict=False)
    found = model(*(convert(value) if convert and value is not None else value for convert, value in pairs))
    found._state.adding, found._state.db = False, DEFAULT_DB_ALIAS
    return found


def _character(row: Iterator[Any]) -> Character:
    character = _instance(Character, row)
    character.rulebook = _instance(Rulebook, row)
    return character


def _campaign(row: Iterator[Any]) -> Campaign:
    campaign = _instance(Campaign, row)
    campaign.rulebook = _instance(Rulebook, row)
    return campaign


def _seat(row: Iterator[Any]) -> Seat:
    seat = _instance(Seat, row)
    seat.campaign = _campaign(row)
    return seat


_CHARACTER = f"{_columns(Character, 'own')}, {_columns(Rulebook, 'book')}"
_CHARACTERS = f"{_table(Character)} own JOIN {_table(Rulebook)} book ON book.id = own.rulebook_id"
_CAMPAIGN = f"{_columns(Campaign, 'campaign')}, {_columns(Rulebook, 'rules')}"
_SEAT = f"{_columns(Seat, 'seat')}, {_CAMPAIGN}"
_RULES_OF_A_SEAT = f"""LEFT JOIN {_table(Campaign)} campaign ON campaign.id = seat.campaign_id
    LEFT JOIN {_table(Rulebook)} rules ON rules.id = campaign.rulebook_id"""
_OWN = "own.owner_id = %s AND own.slug = %s AND own.deleted IS NULL"
_MEMBER = "member.user_id = %s AND campaign.slug = %s AND campaign.deleted IS NULL"


def _with_seats(where: str, *values: Any) -> Iterator[Character]:
    statement = f"""SELECT {_CHARACTER}, {_SEAT} FROM {_CHARACTERS}
        LEFT JOIN {_table(Seat)} seat ON seat.id = own.seat_id {_RULES_OF_A_SEAT} WHERE {where}"""
    for row in map(iter, _rows(statement, *values)):
        character = _character(row)
        character.seat = _seat(row) if character.seat_id else None
        yield character


def playing_in(campaign: Campaign, deferred: Sequence[str]) -> Iterator[Character]:
    """Those that are seated and not retired, by name. All share that copy of the campaign."""
    names = tuple(each.removeprefix("seat__") for each in deferred)
    columns = (
        f"{_columns(Character, 'own', names)}, {_columns(Rulebook, 'book')}, {_columns(Seat, 'seat', names)}"
    )
    statement = f"""SELECT {columns} FROM {_CHARACTERS} JOIN {_table(Seat)} seat ON seat.id = own.seat_id
        WHERE seat.campaign_id = %s AND NOT seat.retired AND own.deleted IS NULL ORDER BY own.name, own.id"""
    for row in map(iter, _rows(statement, campaign.pk)):
        character = _character(row)
        character.seat = _instance(Seat, row)
        character.seat.campaign = campaign
        for name in names:
            delattr(
                character if name in deferred else character.seat, name
            )  # Which is how Django defers one.
        yield character


def own_character(owner_id: int | None, slug: str) -> Character | None:
    """With its rulebook, and any seat with its campaign's rules."""
    return next(_with_seats(_OWN, owner_id, slug), None)


def characters(ids: Sequence[int]) -> Iterable[Character]:
    return _with_seats(f"own.id IN ({_places(ids)})", *ids) if ids else ()


def namesakes(character: Character, campaign_id: int) -> Iterable[Character]:
    """The others of that name whom the campaign's players can see."""
    statement = f"""SELECT own.id FROM {_table(Seat)} seat
        JOIN {_table(Character)} own ON own.seat_id = seat.id WHERE seat.campaign_id = %s AND NOT seat.hidden
        AND own.deleted IS NULL AND own.name = %s AND own.id != %s"""
    return characters([pk for (pk,) in _rows(statement, campaign_id, character.name, character.pk)])


def lock_own_character(owner_id: int, slug: str) -> Character | None:
    """With its rulebook. The lock is that of `locks.for_update`."""
    lock = "FOR NO KEY UPDATE OF own" if connection.features.has_select_for_update else ""
    rows = _rows(f"SELECT {_CHARACTER} FROM {_CHARACTERS} WHERE {_OWN} {lock}", owner_id, slug)
    return _character(iter(rows[0])) if rows else None


def seat_with_rules(seat_id: int) -> Seat:
    """Only under its character's lock, which keeps the seat from being deleted."""
    [values] = _rows(
        f"SELECT {_SEAT} FROM {_table(Seat)} seat {_RULES_OF_A_SEAT} WHERE seat.id = %s", seat_id
    )
    return _seat(iter(values))


def has_receipt(character_id: int, request_id: str) -> bool:
    statement = f"SELECT 1 FROM {_table(Receipt)} WHERE character_id = %s AND request_id = %s"
    return bool(_rows(statement, character_id, request_id))


def snapshot_depth(snapshot_id: int) -> int | None:
    [(depth,)] = _rows(f"SELECT depth FROM {_table(Snapshot)} WHERE id = %s", snapshot_id)
    return None if depth is None else int(depth)


def snapshots_with_bases(ids: Collection[int]) -> Rows:
    """Those and all that they are patches on: each one's id, base, depth and choices as JSON text."""
    statement = f"""WITH RECURSIVE chain(id) AS (
        SELECT id FROM {_table(Snapshot)} WHERE id IN ({_places(ids)})
        UNION SELECT (SELECT base_id FROM {_table(Snapshot)} step WHERE step.id = chain.id) FROM chain)
        SELECT id, base_id, depth, choices FROM {_table(Snapshot)} WHERE id IN (SELECT id FROM chain)"""
    return _rows(statement, *ids) if ids else ()


def save_cursor(character: Character) -> None:
    _run(
        f"UPDATE {_table(Character)} SET cursor_id = %s, changed = %s WHERE id = %s",
        character.cursor_id,
        _adapt_datetime(character.changed),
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


def raise_campaign_counts(campaign_id: int, columns: Sequence[str]) -> None:
    # On PostgreSQL this is a commit of its own. If a crash lost it, pages would only redraw later.
    is_alone = connection.vendor == "postgresql" and not connection.in_atomic_block
    no_wait = "AND set_config('synchronous_commit', 'off', true) = 'off'" * is_alone
    raised = ", ".join(f"{column} = {column} + 1" for column in columns)
    _run(f"UPDATE {_table(Campaign)} SET {raised} WHERE id = %s {no_wait}", campaign_id)


def member(user_id: int | None, slug: str) -> Membership | None:
    """With its campaign and that one's rules."""
    statement = f"""SELECT {_columns(Membership, "member")}, {_CAMPAIGN}
        FROM {_table(Membership)} member JOIN {_table(Campaign)} campaign ON campaign.id = member.campaign_id
        JOIN {_table(Rulebook)} rules ON rules.id = campaign.rulebook_id WHERE {_MEMBER}"""
    for row in map(iter, _rows(statement, user_id, slug)):
        found = _instance(Membership, row)
        found.campaign = _campaign(row)
        return found
    return None


class Watcher(NamedTuple):
    """A member, with as much of their campaign as a poll needs."""

    user_id: int
    is_gm: bool
    campaign_id: int
    slug: str
    game: str
    open_sheets: bool
    versions: Versions

    @classmethod
    def of(cls, me: Membership) -> "Watcher":
        at = me.campaign
        return cls(me.user_id, me.is_gm, at.pk, at.slug, at.game, at.open_sheets, me.versions)


def watcher(user_id: int | None, slug: str) -> Watcher | None:
    for user, is_gm, pk, game, is_open, *counts in _rows(
        f"""SELECT member.user_id, member.is_gm, campaign.id, game, open_sheets, gm_pulse, pulse, minor_steps
        FROM {_table(Membership)} member JOIN {_table(Campaign)} campaign ON campaign.id = member.campaign_id
        WHERE {_MEMBER}""",
        user_id,
        slug,
    ):
        return Watcher(user, bool(is_gm), pk, slug, game, bool(is_open), Versions.seen_by(is_gm, *counts))
    return None


def at_the_table(me: Watcher, most_rolls: int) -> tuple[Rows, list[int]]:
    """The states of the rows, and the newest ids of `access.campaign_log`.

    Each state is of one of `access.sheets` or a GM's quick foe: whether it is a foe, its id, and a text
    that differs when its choices or its play do.
    """
    rows = _rows(
        f"""SELECT 0, own.id, CAST(own.changed AS TEXT) || CAST(own.play AS TEXT)
        FROM {_table(Seat)} seat JOIN {_table(Character)} own ON own.seat_id = seat.id
        WHERE seat.campaign_id = %s AND own.deleted IS NULL AND NOT seat.retired
        AND (%s OR own.owner_id = %s OR (%s AND NOT seat.hidden AND NOT seat.apart))
        UNION ALL
        SELECT 1, id, CAST(play AS TEXT) FROM {_table(Foe)} WHERE campaign_id = %s AND %s AND NOT kept
        UNION ALL
        SELECT 2, id, NULL FROM (SELECT id FROM {_table(LoggedRoll)} roll
        WHERE campaign_id = %s AND (%s OR NOT secret AND NOT EXISTS (
        SELECT 1 FROM {_table(Seat)} seat
        WHERE seat.campaign_id = roll.campaign_id AND seat.character_id = roll.character_id AND seat.hidden
        )) ORDER BY id DESC LIMIT %s) newest
        ORDER BY 1, 2""",
        *(me.campaign_id, me.is_gm, me.user_id, me.open_sheets),
        *(me.campaign_id, me.is_gm),
        *(me.campaign_id, me.is_gm, most_rolls),
    )
    states = [row for row in rows if row[-1] is not None]
    return states, [pk for _, pk, state in reversed(rows) if state is None]


def _with_ids(
    ids: Sequence[int], model: type[Model], *joined: tuple[type[Model], str]
) -> Iterator[list[Any]]:
    """Each row and those joined to it. A join is a model, and the earlier column that holds its id."""
    models = [model, *(each for each, _ in joined)]
    columns = ", ".join(_columns(each, f"t{number}") for number, each in enumerate(models))
    joins = " ".join(f"JOIN {_table(each)} t{n} ON t{n}.id = {on}" for n, (each, on) in enumerate(joined, 1))
    statement = f"SELECT {columns} FROM {_table(model)} t0 {joins} WHERE t0.id IN ({_places(ids)})"
    for values in _rows(statement, *ids) if ids else ():
        row = iter(values)
        yield [_instance(each, row) for each in models]


def rolls(ids: Sequence[int]) -> list[LoggedRoll]:
    return [each for (each,) in _with_ids(ids, LoggedRoll)]


def foes(ids: Sequence[int]) -> Iterator[Foe]:
    for foe, campaign, rules in _with_ids(
        ids, Foe, (Campaign, "t0.campaign_id"), (Rulebook, "t1.rulebook_id")
    ):
        foe.campaign, campaign.rulebook = campaign, rules
        yield foe


def json_builds(model: type[JsonBuild], ids: Sequence[int]) -> Rows:
    """Each character's id, and its choices as JSON text."""
    return _rows(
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
    return _rows(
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
    with _cursor() as cursor:
        for statement, rows in statements:
            if rows:
                cursor.executemany(statement, [(character_id, *row) for row in rows])
