"""Changes to a campaign and its people. None of them deletes or strips a character."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from characters.accounts.models import User
from characters.core import quotas, rate_limits
from characters.core.choices.state import load
from characters.core.db.batches import Steps, in_batches
from characters.core.db.locks import lock, lock_campaign, lock_party, locked
from characters.core.db.rows import save_fields
from characters.core.db.versions import Audience, bump_campaign, bump_character
from characters.core.seating import grants, seats
from characters.models import Campaign, Character, Membership, new_token
from rules.problem import Refused
from rules.store import new_overlay


@transaction.atomic
def start(user: User, game: str, name: str, request_key: str = "") -> Membership:
    """A request that comes again gets the campaign that it started the first time."""
    lock(User.objects.filter(pk=user.pk))
    if request_key and (made := running(user).filter(campaign__request_id=request_key).first()):
        return made
    rate_limits.NEW_CAMPAIGNS.spend(user.pk)
    return create(user, Campaign(game=game, name=name, request_id=request_key))


def create(user: User, campaign: Campaign) -> Membership:
    if not campaign.deleted:
        quotas.room_for_a_member(user)
    campaign.rulebook = new_overlay(campaign.game)
    campaign.save()
    return Membership.objects.create(campaign=campaign, user=user, name=str(user), is_gm=True)


def running(user: User) -> QuerySet[Membership]:
    return Membership.objects.filter(user=user, is_gm=True).select_related("campaign__rulebook")


@transaction.atomic
def join(campaign: Campaign, user: User, name: str) -> Membership:
    lock_campaign(pk=campaign.pk)
    quotas.room_for_a_member(user, campaign)
    membership, _ = Membership.objects.get_or_create(campaign=campaign, user=user, defaults={"name": name})
    bump_campaign(campaign.pk)
    return membership


def _keep_a_gm(leaving: Membership) -> None:
    """Call within a transaction. It locks the campaign, so that two GMs cannot both step down."""
    lock_campaign(pk=leaving.campaign_id)
    gms = Membership.objects.filter(campaign=leaving.campaign_id, is_gm=True)
    if list(gms.values_list("pk", flat=True)) == [leaving.pk]:
        raise Refused("A campaign needs a GM. Make someone else a GM first, or delete the campaign.")


@transaction.atomic
def set_role(membership: Membership, *, is_gm: bool) -> None:
    seats.still_a_member(membership)
    if not is_gm:
        _keep_a_gm(membership)
    elif membership.user.is_guest:
        raise Refused(f"{membership.name} is a guest, and must sign up before becoming a GM.")
    membership.is_gm = is_gm
    membership.save(update_fields=["is_gm"])
    bump_campaign(membership.campaign_id)


def leave(membership: Membership, *, is_removed: bool = False) -> None:
    """Removing someone also replaces the invitation, so that they cannot rejoin with it."""

    def steps() -> Steps:
        _keep_a_gm(membership)
        yield from seats.taking_all_out(membership.campaign, membership.user)
        _keep_a_gm(membership)
        membership.delete()
        bump_campaign(membership.campaign_id)
        if is_removed:
            save_fields(membership.campaign, invite_token=new_token())

    in_batches(steps(), partial(lock_party, membership.campaign_id))


def deleting(campaign: Campaign) -> Steps:
    yield from seats.taking_all_out(campaign)
    save_fields(campaign, deleted=timezone.now())
    bump_campaign(campaign.pk)


def delete(gm: Membership) -> None:
    in_batches(deleting(gm.campaign), partial(lock_party, gm.campaign_id))


@transaction.atomic
def hand_over(character: Character, giver: Membership, taker: Membership) -> None:
    """What only the giver could see or had shared stays behind: private notes become GM notes."""
    seats.still_a_member(taker)
    character = locked(character)
    seat = character.seat
    if character.owner_id != giver.user_id or seat is None or seat.campaign_id != taker.campaign_id:
        raise Refused("You can hand over only a character of your own.")
    quotas.room_for_a_character(taker.user)
    grants.vouch(load(character), new_token())
    save_fields(
        seat,
        hidden=False,
        is_foe=False,
        gm_notes="\n\n".join(filter(None, [seat.gm_notes, character.private_notes])),
    )
    character.owner_id = taker.user_id
    character.private_notes = ""
    character.share_token = None
    character.save(update_fields=["owner", "private_notes", "share_token"])
    bump_character(character, Audience.EVERYONE)


def move_memberships(guest: User, into: User, **_: Any) -> None:
    """Where both are members, the account's own membership stands. A guest is never a GM."""
    for membership in Membership.objects.filter(user=guest):
        Membership.objects.get_or_create(
            campaign=membership.campaign, user=into, defaults={"name": membership.name}
        )
        bump_campaign(membership.campaign_id)
