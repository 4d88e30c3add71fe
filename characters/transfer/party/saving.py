"""Saving the ticked rows of a party's spreadsheet. All are checked before the first is saved."""

from collections.abc import Collection, Sequence

from characters.accounts.models import User
from characters.accounts.rate_limits import OverLimit
from characters.core import access, lifecycle, limits, quotas
from characters.core.choices import operations
from characters.core.choices.state import AnyState, load
from characters.core.db.batches import Steps, in_batches
from characters.core.db.locks import lock
from characters.core.db.rows import save_fields
from characters.core.db.versions import bump_character
from characters.core.fingerprint import fingerprint
from characters.core.games.registry import AnyGame
from characters.core.seating import seats
from characters.models import Character, Membership, Receipt
from characters.transfer.party.notes import PLAYED_BY, paragraphs
from characters.transfer.party.sheet import Result
from rules.problem import Refused


def _joined(*notes: str) -> str:
    joined = "\n\n".join(filter(None, notes))
    if len(joined) > limits.NOTES_LENGTH:
        raise Refused(f"A character’s notes would be longer than {limits.NOTES_LENGTH:,} characters.")
    return joined


def _changed_meanwhile(row: Result) -> Refused:
    return Refused(f"{row.name} has changed since the preview, so check the rows again.")


def _updated_notes(row: Result, notes: str) -> str:
    held = paragraphs(notes)
    if row.keeps_old_note or not row.outdated_note or row.outdated_note not in held:
        return _joined(notes, row.new_notes)
    held[held.index(row.outdated_note)] = row.new_notes
    return _joined("\n\n".join(held))


def _notes_of(row: Result, me: Membership | None) -> tuple[str, str]:
    """The character's notes and the GM's."""
    if row.updates:
        return _updated_notes(row, row.updates.character.notes), ""
    played_by = f"{PLAYED_BY}{row.player}." if row.player else ""
    return (_joined(row.notes), played_by) if me and me.is_gm else (_joined(row.notes, played_by), "")


def _create(user: User, game: AnyGame, row: Result, me: Membership | None, *, shown: bool) -> Character:
    notes, gm_notes = _notes_of(row, me)
    hidden = row.is_hidden or not shown
    character = lifecycle.start(
        user,
        game,
        row.name,
        row.choices,
        "Brought in from a spreadsheet",
        me,
        hidden=hidden,
        retired=row.is_retired,
        notes=notes,
        play=row.play,
    )
    if character.seat:
        save_fields(character.seat, gm_notes=gm_notes, fallen=row.is_fallen)
    return character


def _update(user: User, row: Result, old: AnyState) -> Character:
    state = load(access.lock_own_character(user, old.character.slug))
    if state.character.version != old.character.version:
        raise _changed_meanwhile(row)
    operations.apply_to(state, user, lambda _: operations.Change(row.choices, "Updated from a spreadsheet"))
    if row.new_notes:
        save_fields(state.character, notes=_updated_notes(row, state.character.notes))
        bump_character(state.character)
    return state.character


def _check(user: User, rows: Sequence[Result], me: Membership | None, bases: Collection[str]) -> None:
    previewed = {basis.split(" ")[0]: basis for basis in bases}
    for row in rows:
        if row.basis != previewed.get(str(row.row), ""):
            raise _changed_meanwhile(row)
        _notes_of(row, me)
    new = sum(not row.updates for row in rows)
    quotas.room_for_a_character(user, new)
    if me:
        quotas.room_for_a_seat(me.campaign, new)
        quotas.room_in_play(me.campaign, sum(not (row.updates or row.is_retired) for row in rows))


class CutShort(Refused):
    """Some rows were saved before one could not be."""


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
    """False when this request was carried out before. One that was cut short saves the rest.

    `shown` is a GM's word that players may see them, and `bases` has the `basis` of each previewed update.
    """
    keys = {row.row: request_key and fingerprint((request_key, row.row)) for row in rows}
    receipts = Receipt.objects.filter(character__owner=user, request_id__in=keys.values())
    saved = []

    def lock_first() -> None:
        if me:
            seats.still_a_member(me)
        lock(Character.objects.filter(pk__in=[row.updates.character.pk for row in rows if row.updates]))
        lock(User.objects.filter(pk=user.pk))

    def steps() -> Steps:
        done = set(receipts.values_list("request_id", flat=True))
        waiting = [row for row in rows if keys[row.row] not in done]
        _check(user, waiting, me, bases)
        for row in waiting:
            if not lifecycle.made_by(user, keys[row.row]):
                old = row.updates
                character = _update(user, row, old) if old else _create(user, game, row, me, shown=shown)
                saved.append(lifecycle.with_receipt(character, keys[row.row]))
            yield

    try:
        in_batches(steps(), lock_first)
    except (Refused, OverLimit) as refusal:
        if number := receipts.count():
            raise CutShort(f"Only the first {number} of the ticked rows were saved. {refusal}") from refusal
        raise
    return bool(saved)
