"""Making, copying, deleting and moving whole characters."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from characters.accounts.models import User
from characters.core import limits, portraits, quotas
from characters.core.choices.operations import begin_history
from characters.core.choices.state import load, state_of
from characters.core.db.locks import lock, lock_account, lock_campaign, locked
from characters.core.db.rows import save_fields
from characters.core.db.versions import Audience, bump_character
from characters.core.games.house_rules import HouseRuleValues
from characters.core.games.looks import Identity
from characters.core.games.registry import AnyGame
from characters.core.games.values import Json
from characters.core.seating import seats
from characters.models import Character, Membership, Receipt, Snapshot
from rules.store import private_row


@transaction.atomic
def create(
    owner: User,
    game: AnyGame,
    name: str,
    choices: Any,
    summary: str,
    *,
    rulebook: Any = None,
    house_rules: HouseRuleValues | None = None,
    notes: str = "",
    private_notes: str = "",
    identity: Identity | None = None,
    portrait: bytes = b"",
    source_id: str = "",
    play: Json | None = None,
) -> Character:
    quotas.room_for_a_character(owner)
    character = Character.objects.create(
        owner=owner,
        game=game.id,
        name=name,
        rulebook=private_row(game.id, game.homebrew.entries_in(rulebook) if rulebook else {}),
        house_rules=house_rules or {},
        notes=notes,
        private_notes=private_notes,
        source_id=source_id,
        play=play or {},
        **(identity or Identity())._asdict(),
    )
    if portrait:
        portraits.save(character, portrait)
    begin_history(state_of(character, choices), summary)
    return character


def made_by(owner: User, request_key: str) -> Character | None:
    """What the same request made before. It locks the owner, so that a second press waits for the first."""
    if not request_key:
        return None
    lock(User.objects.filter(pk=owner.pk))
    receipts = Receipt.objects.filter(character__owner=owner, request_id=request_key)
    return Character.objects.filter(pk__in=receipts.values("character"), deleted=None).first()


def with_receipt(character: Character, request_key: str) -> Character:
    if request_key:
        Receipt.objects.create(character=character, request_id=request_key)
    return character


@transaction.atomic
def start(
    owner: User,
    game: AnyGame,
    name: str,
    choices: Any,
    summary: str,
    me: Membership | None,
    *,
    hidden: bool = False,
    retired: bool = False,
    request_key: str = "",
    notes: str = "",
    identity: Identity | None = None,
    play: Json | None = None,
) -> Character:
    """A new character under the official rules or, with a membership, under that campaign's."""
    if me:
        seats.still_a_member(me)
    if made := made_by(owner, request_key):
        return made
    house_rules = me.campaign.house_rules if me else None
    character = create(
        owner,
        game,
        name or "Unnamed",
        choices,
        summary,
        house_rules=house_rules,
        notes=notes,
        identity=identity,
        play=play,
    )
    if me:
        seats.seat(character, me, hidden=hidden, retired=retired)
    return with_receipt(character, request_key)


@transaction.atomic
def duplicate(character: Character, request_key: str) -> Character:
    character = locked(character)
    if made := made_by(character.owner, request_key):
        return made
    suffix = " (copy)"
    name = character.name[: limits.NAME_LENGTH - len(suffix)] + suffix
    return with_receipt(copy_of(character, character.owner, name), request_key)


def copy_of(character: Character, owner: User, name: str) -> Character:
    """Rested, and in no campaign."""
    state = load(character)
    return create(
        owner,
        state.game,
        name,
        state.choices,
        f"Copied from {character.name}",
        rulebook=state.portable_rulebook,
        house_rules=state.house_rules,
        notes=character.notes,
        private_notes=character.private_notes if owner.pk == character.owner_id else "",
        identity=state.identity,
        portrait=portraits.picture_of(character),
        play=state.game.playing.rested(state.character.play) if state.game.playing else None,
    )


@transaction.atomic
def delete(character: Character) -> None:
    character = locked(character)
    character.deleted = character.deleted or timezone.now()
    character.save(update_fields=["deleted"])
    bump_character(character, Audience.EVERYONE)


@transaction.atomic
def undelete(character: Character) -> None:
    lock_campaign(seats=character.seat_id or 0)
    character = locked(character)
    if character.seat and character.deleted:
        quotas.room_for_a_seat(character.seat.campaign)
        quotas.room_in_play(character.seat.campaign, 0 if character.seat.retired else 1)
    character.deleted = None
    character.save(update_fields=["deleted"])
    bump_character(character, Audience.EVERYONE)


def move_to_new_owner(guest: User, into: User, **_: Any) -> None:
    lock_account(guest)
    quotas.room_for_a_character(into, Character.objects.filter(owner=guest).count())
    Character.objects.filter(owner=guest).update(owner=into)
    Snapshot.objects.filter(actor=guest).update(actor=into)


@transaction.atomic
def set_look(character: Character, **keys: str) -> None:
    character = locked(character)
    save_fields(character, **keys)
    bump_character(character, Audience.EVERYONE)
