"""Saving the ticked rows of a party's spreadsheet: all of them or none."""

from collections.abc import Collection, Sequence
from typing import Any

from django.db import transaction

from characters.accounts.models import User
from characters.core import lifecycle, limits, operations, seats
from characters.core.games.registry import AnyGame
from characters.core.locks import lock
from characters.core.rows import save_fields
from characters.core.state import AnyState
from characters.models import Character, Membership
from characters.transfer.party.sheet import Result
from rules.problem import Refused


def _joined(*notes: str) -> str:
    joined = "\n\n".join(filter(None, notes))
    if len(joined) > limits.NOTES_LENGTH:
        raise Refused(f"A character’s notes would be longer than {limits.NOTES_LENGTH:,} characters.")
    return joined


def _changed_meanwhile(row: Result) -> Refused:
    return Refused(f"{row.name} has changed since the preview, so check the rows again.")


def _create(user: User, game: AnyGame, row: Result, me: Membership | None, *, shown: bool) -> Character:
    played_by = f"Played by {row.player}." if row.player else ""
    is_gm = bool(me and me.is_gm)
    notes = _joined(row.notes, "" if is_gm else played_by)
    hidden = row.is_hidden or not shown
    character = lifecycle.start(
        user, game, row.name, row.choices, "Brought in from a spreadsheet", me, hidden=hidden, notes=notes
    )
    if character.seat:
        save_fields(character.seat, retired=row.is_retired, gm_notes=played_by if is_gm else "")
    return character


def _update(user: User, row: Result, old: AnyState) -> Character:
    def operation(state: AnyState) -> operations.Change[Any]:
        if state.version != old.version:
            raise Refused
        return operations.Change(row.choices, "Updated from a spreadsheet")

    outcome = operations.apply(user, old.character.slug, old.game.id, operation)
    if outcome.refused:
        raise _changed_meanwhile(row)
    character = outcome.state.character
    if row.new_notes:
        now = Character.objects.get(pk=character.pk)
        save_fields(now, notes=_joined(now.notes, row.new_notes))
    return character


@transaction.atomic
def save(
    user: User,
    game: AnyGame,
    rows: Sequence[Result],
    me: Membership | None,
    request_key: str,
    *,
    shown: bool,
    bases: Collection[str],
) -> bool:
    """False when this request was carried out before.

    `shown` is a GM's word that players may see them, and `bases` has the `basis` of each previewed update.
    """
    if me:
        seats.still_a_member(me)
    lock(Character.objects.filter(pk__in=[row.updates.character.pk for row in rows if row.updates]))
    if lifecycle.made_by(user, request_key):
        return False
    previewed = {basis.split(" ")[0]: basis for basis in bases}
    for row in rows:
        if row.basis != previewed.get(str(row.row), ""):
            raise _changed_meanwhile(row)
        old = row.updates
        character = _update(user, row, old) if old else _create(user, game, row, me, shown=shown)
    lifecycle.with_receipt(character, request_key)
    return True
