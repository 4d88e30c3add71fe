"""A character joining and leaving a campaign. Its choices stay as they are; the rules around them change."""

from django.db import transaction

from characters.accounts.models import User
from characters.core import access, quotas
from characters.core.choices.operations import Change, Notice, apply_to, what_broke
from characters.core.choices.state import AnyState, load, state_of
from characters.core.db.batches import Steps
from characters.core.db.locks import Gone, lock_campaign, locked
from characters.core.db.rows import save_fields
from characters.core.db.versions import Audience, bump_campaign, bump_character, bump_fight
from characters.core.seating import own_homebrew
from characters.models import Campaign, Character, Membership, Seat
from rules import store
from rules.homebrew import Entries, is_unique, without
from rules.problem import Refused


def still_a_member(membership: Membership) -> None:
    """Checks the membership, and locks the campaign so that it cannot end during this transaction."""
    lock_campaign(pk=membership.campaign_id)
    if not Membership.objects.filter(pk=membership.pk, campaign__deleted=None).exists():
        raise Gone(f"{membership.name} is no longer in {membership.campaign.name}.")


def _bump_any_fight(character: Character) -> None:
    """Whoever comes or goes changes the targets, and perhaps the turn, on the other players' sheets."""
    if character.seat and access.is_in_a_fight(character):
        bump_fight(character.seat.campaign_id)


def seat(character: Character, membership: Membership, *, hidden: bool, retired: bool = False) -> None:
    """A seat outlives leaving, so the GM's notes and review are there if the character comes back."""
    if not character.deleted:
        quotas.room_for_a_seat(membership.campaign)
        quotas.room_in_play(membership.campaign, 0 if retired else 1)
    was_hidden = character.seats.filter(campaign=membership.campaign, hidden=True).exists()
    placed = {"hidden": (hidden or was_hidden) and membership.is_gm, "retired": retired, "fallen": False}
    placed |= {} if membership.is_gm else {"is_foe": False}
    character.seat, is_new = Seat.objects.update_or_create(
        campaign=membership.campaign, character=character, defaults=placed
    )
    character.save(update_fields=["seat"])
    bump_character(character, Audience.EVERYONE)
    if not character.seat.hidden:
        _bump_any_fight(character)
    if not is_new:
        forget_copies(character, membership.campaign)


def set_own_entries(character: Character, entries: Entries) -> None:
    character.rulebook = store.private_row(character.game, entries)
    character.save(update_fields=["rulebook"])
    bump_character(character)


def forget_copies(character: Character, campaign: Campaign) -> None:
    """For a character that comes from the campaign. Without a unique key, a copy could pass for its own."""
    own = store.entries_in(character.rulebook)
    theirs = store.entries_in(campaign.rulebook)
    if copies := {
        (part, key)
        for part, held in own.items()
        for key, entry in held.items()
        if not is_unique(key) and theirs[part].get(key) == entry
    }:
        set_own_entries(character, without(own, copies))


@transaction.atomic
def bring_in(character: Character, membership: Membership, *, hidden: bool = False) -> list[Notice]:
    still_a_member(membership)
    before = load(locked(character))
    campaign = membership.campaign
    character = before.character
    if character.game != campaign.game:
        raise Refused(f"{character.name} is from another game.")
    if character.seat and character.seat.campaign_id != campaign.pk:
        raise Refused(f"{character.name} is in {character.seat.campaign.name}. Take them out of it first.")
    if character.seat is None:
        seat(character, membership, hidden=hidden)
    after = state_of(character, before.choices)
    unseen = ", hidden from the players" if character.seat and character.seat.hidden else ""
    return [
        Notice(f"{character.name} is now in {campaign.name}{unseen}."),
        *what_broke(before, after),
        *own_homebrew.notices(after),
    ]


def _take_out(state: AnyState, campaign: Campaign) -> None:
    """The character gets a private copy of the rules that it played by, so that it means what it meant."""
    character = state.character
    set_own_entries(character, state.portable_entries)
    # Its last step has the house rules that undo returns to, so the campaign's come as a step after it.
    character.house_rules = character.cursor.house_rules if character.cursor else {}
    bump_character(character, Audience.EVERYONE)
    if character.seat and not character.seat.hidden:
        _bump_any_fight(character)
    character.seat = None
    character.save(update_fields=["seat", "house_rules"])
    if character.house_rules != state.house_rules:
        keep = Change(
            state.choices, f"Kept the house rules of {campaign.name}", house_rules=state.house_rules
        )
        apply_to(state_of(character, state.choices), character.owner, lambda _: keep)


@transaction.atomic
def take_out(character: Character, campaign: Campaign) -> None:
    character = locked(character)
    if character.seat and character.seat.campaign_id == campaign.pk:
        _take_out(load(character), campaign)


def taking_all_out(campaign: Campaign, owner: User | None = None) -> Steps:
    """The caller holds `lock_party`. Deleted characters leave too, since they may yet be restored."""
    seated = Character.objects.filter(seat__campaign=campaign, **({"owner": owner} if owner else {}))
    while character := seated.first():
        _take_out(load(character), campaign)
        yield


@transaction.atomic
def change_seat(character: Character, campaign: Campaign, **fields: bool) -> None:
    """Retires, hides or shows a character."""
    lock_campaign(pk=campaign.pk)
    character = locked(character)
    seat = character.seat
    if seat is None or seat.campaign_id != campaign.pk:
        raise Gone(f"{character.name} has left the campaign meanwhile.")
    if seat.retired and fields.get("retired") is False:
        quotas.room_in_play(campaign)
    was_hidden = seat.hidden
    save_fields(seat, **fields)
    bump_character(character, Audience.OWNER)
    bump_campaign(campaign.pk, secret=was_hidden and seat.hidden)
    if not (was_hidden and seat.hidden):
        _bump_any_fight(character)


def seat_of(state: AnyState) -> Seat:
    assert state.character.seat
    return state.character.seat
