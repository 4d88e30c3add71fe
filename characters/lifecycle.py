"""Making, copying, deleting and moving whole characters."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from characters import guards, limits, pulse, seats
from characters.accounts.models import User
from characters.games import AnyGame
from characters.house_rules import HouseRuleValues
from characters.locks import locked
from characters.models import Character, Membership, Snapshot
from characters.operations import move_cursor, take_snapshot
from characters.state import load, state_of
from rules.models import Rulebook
from rules.store import official_rulebook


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
) -> Character:
    guards.room_for_a_character(owner)
    character = Character.objects.create(
        owner=owner,
        game=game.id,
        name=name,
        rulebook=official_rulebook(game.id) if rulebook is None else game.row_for(rulebook),
        house_rules=house_rules or {},
        notes=notes,
        private_notes=private_notes,
    )
    game.save(character, None, choices)
    state = state_of(character, choices)
    move_cursor(state, take_snapshot(state, owner, summary))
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
) -> Character:
    """A new character under the official rules or, with a membership, under that campaign's."""
    if me:
        seats.still_a_member(me)
    house_rules = me.campaign.house_rules if me else None
    character = create(owner, game, name or "Unnamed", choices, summary, house_rules=house_rules)
    if me:
        seats.seat(character, me, hidden=hidden)
    return character


@transaction.atomic
def duplicate(character: Character) -> Character:
    state = load(locked(character))
    suffix = " (copy)"
    return create(
        character.owner,
        state.game,
        character.name[: limits.NAME_LENGTH - len(suffix)] + suffix,
        state.choices,
        f"Copied from {character.name}",
        rulebook=state.rulebook,
        house_rules=state.house_rules,
        notes=character.notes,
        private_notes=character.private_notes,
    )


def delete(character: Character) -> None:
    character.deleted = timezone.now()
    character.save(update_fields=["deleted"])
    pulse.beat_for(character)


def undelete(character: Character) -> None:
    if character.seat:
        guards.room_for_a_seat(character.seat.campaign)
    character.deleted = None
    character.save(update_fields=["deleted"])
    pulse.beat_for(character)


@transaction.atomic
def erase(characters: QuerySet[Character]) -> None:
    """For good, with their histories, rolls and private copies of rules."""
    private = list(characters.filter(rulebook__official=False).values_list("rulebook", flat=True))
    characters.update(seat=None)
    characters.delete()
    Rulebook.objects.filter(pk__in=private).delete()


def move_to_new_owner(guest: User, into: User, **_: Any) -> None:
    Character.objects.filter(owner=guest).update(owner=into)
    Snapshot.objects.filter(actor=guest).update(actor=into)
