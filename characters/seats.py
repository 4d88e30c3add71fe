"""A character joining and leaving a campaign. Its choices stay as they are; the rules around them change."""

from django.core.exceptions import PermissionDenied
from django.db import transaction

from characters import guards, pulse
from characters.accounts.models import User
from characters.locks import lock_campaign, locked
from characters.models import Campaign, Character, Membership, Seat
from characters.operations import Notice, move_cursor, take_snapshot, what_broke
from characters.state import load, state_of
from rules.problem import Refused


def still_a_member(membership: Membership) -> None:
    """Locks the campaign, so that it stays true."""
    lock_campaign(pk=membership.campaign_id)
    if not Membership.objects.filter(pk=membership.pk, campaign__deleted=None).exists():
        raise PermissionDenied(f"You are no longer in {membership.campaign.name}.")


def seat(character: Character, membership: Membership, *, hidden: bool) -> None:
    """A seat outlives a stay, so the GM's notes and review are there when the character comes back."""
    guards.room_for_a_seat(membership.campaign)
    was_hidden = character.seats.filter(campaign=membership.campaign, hidden=True).exists()
    placed = {"hidden": (hidden or was_hidden) and membership.is_gm, "retired": False}
    character.seat, _ = Seat.objects.update_or_create(
        campaign=membership.campaign, character=character, defaults=placed
    )
    character.save(update_fields=["seat"])
    pulse.beat_for(character)


@transaction.atomic
def bring_in(character: Character, membership: Membership, *, hidden: bool = False) -> list[Notice]:
    still_a_member(membership)
    before, campaign = load(locked(character)), membership.campaign
    character = before.character
    if character.game != campaign.game:
        raise Refused(f"{character.name} is from another game.")
    if character.seat and character.seat.campaign_id != campaign.pk:
        raise Refused(f"{character.name} is in {character.seat.campaign.name}. Take them out of it first.")
    if character.seat is None:
        seat(character, membership, hidden=hidden)
    after = state_of(character, before.choices)
    matched = before.game.matched_by_name(before.choices, before.rulebook, after.rulebook)
    if matched != before.choices:
        after = after.with_choices(matched)
        after.game.save(character, before.choices, matched)
        move_cursor(
            after, take_snapshot(after, membership.user, f"Matched names to the rules of {campaign.name}")
        )
    notices = [Notice(f"{character.name} is now in {campaign.name}."), *what_broke(before, after)]
    if not character.rulebook.official or matched != before.choices:
        news = "Where its own homebrew has the same name as the campaign’s, the campaign’s now applies."
        notices.append(Notice(news, "info"))
    return notices


@transaction.atomic
def take_out(character: Character, campaign: Campaign) -> None:
    """The character gets a private copy of the rules that it played by, so that it means what it meant."""
    state = load(locked(character))
    character = state.character
    if character.seat is None or character.seat.campaign_id != campaign.pk:
        return
    pulse.beat_for(character)
    character.seat, character.house_rules = None, state.house_rules
    earlier, character.rulebook = character.rulebook, state.game.row_for(state.rulebook)
    character.save(update_fields=["seat", "house_rules", "rulebook"])
    if character.cursor and character.cursor.house_rules != state.house_rules:
        # Or undoing the next click would bring back other house rules without a word.
        move_cursor(state, take_snapshot(state, character.owner, f"Kept the house rules of {campaign.name}"))
    if not earlier.official:
        earlier.delete()


def take_all_out(campaign: Campaign, owner: User | None = None) -> None:
    """Deleted characters too, which may yet be restored."""
    lock_campaign(pk=campaign.pk)
    seated = Character.objects.filter(seat__campaign=campaign)
    for character in seated.filter(owner=owner) if owner else seated:
        take_out(character, campaign)
