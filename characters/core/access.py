"""Who may see or change what. Every view gets its characters, campaigns and rolls here.

What a user may not see is "not found", so an address does not even tell that it exists.
"""

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from characters.accounts.models import User
from characters.core import sql
from characters.core.locks import Gone
from characters.core.namesakes import tell_apart
from characters.models import Campaign, Character, LoggedRoll, Membership

AnyUser = User | AnonymousUser  # Someone who is not signed in has nothing.

LONG_TEXTS = ("notes", "private_notes", "seat__gm_notes", "seat__comment_draft")
_CHARACTERS = Character.objects.select_related("rulebook")
_WITH_SEATS = _CHARACTERS.select_related("seat__campaign__rulebook")
_CAMPAIGNS = Campaign.objects.filter(deleted=None).select_related("rulebook")
_OF_THE_PARTY = Q(seat__hidden=False, seat__apart=False)
_NOT_A_MEMBER = (
    "You are not in this campaign. If you were, you have left it, or a GM has removed you or deleted it. "
    "Your characters are still yours, with a copy of its rules."
)

# Owners


def owned(user: AnyUser) -> QuerySet[Character]:
    """The user's characters, deleted ones too."""
    return _WITH_SEATS.filter(owner=user.pk)


def editable(user: AnyUser, slug: str, game: str | None = None) -> QuerySet[Character]:
    """Not yet fetched, so that an update can check the right and write in one query."""
    of_game = {"game": game} if game else {}
    return _CHARACTERS.filter(owner=user.pk, slug=slug, deleted__isnull=True, **of_game)


def _of_game(character: Character | None, game: str | None) -> Character:
    if character is None or game not in (None, character.game):
        raise Http404
    return character


def own_character(user: AnyUser, slug: str, game: str | None = None) -> Character:
    """With its seat, which could be deleted between two queries."""
    return _of_game(sql.own_character(user.pk, slug), game)


def lock_own_character(user: User, slug: str, game: str | None = None) -> Character:
    """`own_character`, locked until this transaction ends."""
    # If its rulebook is replaced while this waits for the lock, PostgreSQL drops the row from the join.
    character = _of_game(sql.lock_own_character(user.pk, slug) or sql.lock_own_character(user.pk, slug), game)
    if character.seat_id:
        character.seat = sql.seat_with_rules(character.seat_id)
    return character


# Members


def memberships(user: AnyUser) -> QuerySet[Membership]:
    """The user's, in deleted campaigns too."""
    return Membership.objects.filter(user=user.pk).select_related("campaign__rulebook")


def member(user: AnyUser, campaign: str, game: str | None = None) -> Membership:
    membership = sql.member(user.pk, campaign)
    if membership is None:
        raise Gone(_NOT_A_MEMBER)
    if game not in (None, membership.campaign.game):
        raise Http404
    return membership


def gm(user: AnyUser, campaign: str, game: str | None = None) -> Membership:
    membership = member(user, campaign, game)
    if not membership.is_gm:
        raise PermissionDenied("Only a GM of this campaign can do that.")
    return membership


def watcher(user: AnyUser, campaign: str) -> sql.Watcher:
    """`member`, for a poll."""
    if found := sql.watcher(user.pk, campaign):
        return found
    raise Gone(_NOT_A_MEMBER)


def _seated(campaign: Campaign) -> QuerySet[Character]:
    return _WITH_SEATS.filter(seat__campaign=campaign, deleted=None).order_by("name", "pk")


def roster(membership: Membership) -> QuerySet[Character]:
    """The characters that a member knows of."""
    seated = _seated(membership.campaign)
    return seated if membership.is_gm else seated.filter(Q(seat__hidden=False) | Q(owner=membership.user_id))


def in_the_party(membership: Membership) -> QuerySet[Character]:
    return _seated(membership.campaign).filter(_OF_THE_PARTY, seat__retired=False)


def apart(gm: Membership) -> QuerySet[Character]:
    """The GMs' foes and other characters."""
    return _seated(gm.campaign).exclude(_OF_THE_PARTY)


def party(membership: Membership, characters: QuerySet[Character]) -> list[Character]:
    """Some of the roster, fetched without their long texts, and with namesakes told apart."""
    tell_apart(found := list(characters.defer(*LONG_TEXTS)), membership.campaign_id)
    return found


def playing(gm: Membership) -> list[Character]:
    """The `party` of all who are not retired, hidden or not."""
    tell_apart(found := list(sql.playing_in(gm.campaign, LONG_TEXTS)), gm.campaign_id)
    return found


def party_to_show(membership: Membership) -> list[Character]:
    """The `party` of the whole roster, for a page. All share the membership's copy of the campaign."""
    found = party(membership, roster(membership).select_related(None).select_related("rulebook", "seat"))
    for seat in (each.seat for each in found if each.seat):
        seat.campaign = membership.campaign
    return found


def one_of(characters: QuerySet[Character], slug: str) -> Character:
    if character := characters.filter(slug=slug).first():
        return character
    raise Gone("That character is not in this campaign, or not for you to see. They may have left it.")


def companions(character: Character) -> QuerySet[Character]:
    """The rest of the party, who can lend a hand. Their names end up in the shared log, so none is hidden."""
    if character.seat is None:
        return _CHARACTERS.none()
    return (
        _seated(character.seat.campaign).filter(_OF_THE_PARTY, seat__retired=False).exclude(pk=character.pk)
    )


def sees_all_sheets(membership: Membership) -> bool:
    return membership.is_gm or membership.campaign.open_sheets


def sheets(membership: Membership) -> QuerySet[Character]:
    """The characters whose full sheet a member may read."""
    known = roster(membership)
    own = Q(owner=membership.user_id)
    return (
        known
        if membership.is_gm
        else known.filter(own | _OF_THE_PARTY if sees_all_sheets(membership) else own)
    )


def may_read(membership: Membership, character: Character) -> bool:
    """Whether one of the roster is among the `sheets`."""
    is_open = membership.campaign.open_sheets and not (character.seat and character.seat.is_apart)
    return membership.is_gm or character.owner_id == membership.user_id or is_open


def managed(membership: Membership) -> QuerySet[Character]:
    """The characters that a member may retire or take out."""
    known = roster(membership)
    return known if membership.is_gm else known.filter(owner=membership.user_id)


# Holders of a link


def invited_to(token: str) -> Campaign | None:
    return _CAMPAIGNS.filter(invite_token=token).first()


def shared_roster(token: str) -> tuple[Campaign, QuerySet[Character]]:
    campaign = get_object_or_404(_CAMPAIGNS, roster_token=token)
    return campaign, _seated(campaign).filter(_OF_THE_PARTY)


def shared_sheet(token: str) -> Character:
    return get_object_or_404(_WITH_SEATS, share_token=token, deleted=None)


# Rolls, newest first


def rolls_of(user: AnyUser, character: Character | None) -> QuerySet[LoggedRoll]:
    """The log of one's own character or, with none, one's loose rolls. A GM's secret rolls are in neither."""
    logged = LoggedRoll.objects.filter(character=character).order_by("-pk")
    if character is None:
        return logged.filter(roller=user.pk, character_name="")
    return logged.filter(Q(secret=False) | Q(roller=user.pk, by_gm=False))


def campaign_log(membership: Membership) -> QuerySet[LoggedRoll]:
    logged = LoggedRoll.objects.filter(campaign=membership.campaign_id).order_by("-pk")
    if membership.is_gm:
        return logged
    return logged.filter(secret=False).exclude(
        character__seats__in=membership.campaign.seats.filter(hidden=True)
    )
