"""Changes to a campaign and its people. None of them deletes or strips a character."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from characters.accounts.models import User
from characters.core import grants, quotas, rate_limits, seats
from characters.core.locks import lock, lock_campaign, locked
from characters.core.party_work import with_the_party_locked
from characters.core.rows import save_fields
from characters.core.state import load
from characters.core.turns import Steps
from characters.models import Campaign, Character, Membership, new_token
from rules.problem import Refused
from rules.store import new_overlay


@transaction.atomic
def start(user: User, game: str, name: str, request_key: str = "") -> Membership:
    """A request that comes again gets the campaign that it started the first time."""
    lock(User.objects.filter(pk=user.pk))
    if request_key and (made := running(user).filter(campaign__origin=request_key).first()):
        return made
    rate_limits.NEW_CAMPAIGNS.spend(user.pk)
    return create(user, Campaign(game=game, name=name, origin=request_key))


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


def leave(membership: Membership, *, is_removed: bool = False) -> None:
    """Removing someone also replaces the invitation, so that they cannot rejoin with it."""

    def steps() -> Steps:
        _keep_a_gm(membership)
        yield from seats.taking_all_out(membership.campaign, membership.user)
        _keep_a_gm(membership)
        membership.delete()
        if is_removed:
            save_fields(membership.campaign, invite_token=new_token())

    with_the_party_locked(membership, steps())


def deleting(campaign: Campaign) -> Steps:
    yield from seats.taking_all_out(campaign)
    save_fields(campaign, deleted=timezone.now())


def delete(gm: Membership) -> None:
    with_the_party_locked(gm, deleting(gm.campaign))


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
        apart=False,
        gm_notes="\n\n".join(filter(None, [seat.gm_notes, character.private_notes])),
    )
    character.owner_id = taker.user_id
    character.private_notes = ""
    character.share_token = None
    character.save(update_fields=["owner", "private_notes", "share_token"])


def move_memberships(guest: User, into: User, **_: Any) -> None:
    """Where both are members, the account's own membership stands. A guest is never a GM."""
    for membership in Membership.objects.filter(user=guest):
        Membership.objects.get_or_create(
            campaign=membership.campaign, user=into, defaults={"name": membership.name}
        )
