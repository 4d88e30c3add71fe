"""Who may see or change what. Every page, stream and download gets its characters, foes and rolls here.

What a user may not see is "not found", so an address does not even tell that it exists.
"""

from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.http import Http404
from django.shortcuts import get_object_or_404

from characters.accounts.models import User
from characters.core.db.locks import Gone, for_update, lock_party
from characters.core.games.registry import GAMES
from characters.core.games.values import Json
from characters.core.namesakes import tell_apart
from characters.core.shelves import Shelf
from characters.models import (
    Ask,
    Campaign,
    Character,
    Fight,
    Foe,
    JournalEntry,
    LoggedRoll,
    Membership,
    PlayStep,
    Stash,
)

AnyUser = User | AnonymousUser  # Someone who is not signed in has nothing.

LONG_TEXTS = ("notes", "private_notes", "seat__gm_notes", "seat__comment_draft")
_CHARACTERS = Character.objects.select_related("rulebook")
_WITH_SEATS = _CHARACTERS.select_related("seat__campaign__rulebook")
_CAMPAIGNS = Campaign.objects.filter(deleted=None).select_related("rulebook")
_OF_THE_PARTY = Q(seat__hidden=False, seat__is_foe=False)
_NOT_A_MEMBER = (
    "You are not in this campaign. If you were, you have left it, or a GM has removed you or deleted it. "
    "Your characters are still yours, with a copy of its rules."
)

# Owners


def owned(user: AnyUser) -> QuerySet[Character]:
    """The user's characters, deleted ones too."""
    return _WITH_SEATS.filter(owner=user.pk)


def editable(user: AnyUser, slug: str, game: str | None = None) -> QuerySet[Character]:
    """This is a query, so that an update can check the right and write in one statement."""
    of_game = {"game": game} if game else {}
    return _CHARACTERS.filter(owner=user.pk, slug=slug, deleted__isnull=True, **of_game)


def own_character(user: AnyUser, slug: str, game: str | None = None) -> Character:
    return get_object_or_404(editable(user, slug, game).select_related("seat__campaign__rulebook"))


def lock_own_character(user: User, slug: str, game: str | None = None) -> Character:
    """`own_character`, locked until this transaction ends."""
    # The query has no join, because PostgreSQL drops a joined row that changes while it waits for the lock.
    return get_object_or_404(for_update(editable(user, slug, game).select_related(None)))


def open_asks(characters: QuerySet[Character]) -> QuerySet[Ask]:
    """The rolls that a GM has asked these characters for. Their owner may not see a secret difficulty."""
    asks = Ask.objects.filter(seat__in=characters.values("seat"), seat__retired=False, outcome="")
    return asks.select_related("seat__character").order_by("pk")


# Members


def memberships(user: AnyUser) -> QuerySet[Membership]:
    """The user's, in deleted campaigns too."""
    return Membership.objects.filter(user=user.pk).select_related("campaign__rulebook")


def member(user: AnyUser, campaign: str, game: str | None = None) -> Membership:
    membership = memberships(user).filter(campaign__slug=campaign, campaign__deleted=None).first()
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


def shelf_of(gm: Membership) -> Shelf:
    return Shelf(gm.user, gm.campaign.game, gm)


def shelf(user: AnyUser, game: str, campaign: str = "") -> Shelf:
    """A campaign's creatures and encounters, which only its GMs get, or else the user's own library."""
    if campaign:
        return shelf_of(gm(user, campaign, game))
    if not isinstance(user, User):
        raise Http404
    return Shelf(user, game)


def _seated(campaign: Campaign) -> QuerySet[Character]:
    return _WITH_SEATS.filter(seat__campaign=campaign, deleted=None).order_by("name", "pk")


def roster(membership: Membership) -> QuerySet[Character]:
    """The characters that a member may see listed, with their class and level. Players get no foe."""
    seated = _seated(membership.campaign)
    return seated if membership.is_gm else seated.filter(_OF_THE_PARTY | Q(owner=membership.user_id))


def in_play(membership: Membership) -> QuerySet[Character]:
    """Those on the roster who are not retired."""
    return roster(membership).filter(seat__retired=False)


def in_the_party(membership: Membership) -> QuerySet[Character]:
    return in_play(membership).filter(_OF_THE_PARTY)


def foes_with_sheets(gm: Membership) -> QuerySet[Character]:
    return roster(gm).exclude(_OF_THE_PARTY)


def foes(membership: Membership) -> QuerySet[Foe]:
    """The creatures on the Table. Only GMs get these."""
    creatures = membership.campaign.foes.order_by("pk")
    return creatures if membership.is_gm else creatures.none()


class Glimpse(NamedTuple):
    """All that a player may know of a foe that is shown."""

    slug: str
    name: str
    # These are only what the GM chose. The usual emblem would tell the foe's class.
    emblem: str = ""
    colour: str = ""
    portrait: str = ""  # Its digest.


def foes_in_sight(player: Membership) -> list[Glimpse]:
    """For a game whose foes all have sheets."""
    shown = _seated(player.campaign).filter(seat__is_foe=True, seat__hidden=False, seat__retired=False)
    return [Glimpse(**each) for each in shown.exclude(owner=player.user_id).values(*Glimpse._fields)]


def at_the_table(campaign: Campaign) -> tuple[list[Character], list[Foe]]:
    """Everyone who can fight, hidden or not. Its game builds each member's page from what they may see."""
    characters = _labelled(campaign, _seated(campaign).filter(seat__retired=False), only_the_party=True)
    return characters, list(campaign.foes.select_related("encounter").order_by("pk"))


def is_in_a_fight(character: Character) -> bool:
    fights = Fight.objects.filter(play__has_key="number")
    return bool(character.seat and fights.filter(campaign=character.seat.campaign_id).exists())


def labelled(membership: Membership, characters: QuerySet[Character]) -> list[Character]:
    """Fetches some of the roster without their long texts, and tells namesakes apart."""
    return _labelled(membership.campaign, characters)


def _labelled(
    campaign: Campaign, characters: QuerySet[Character], *, only_the_party: bool = False
) -> list[Character]:
    """With `only_the_party`, a hidden namesake changes nobody's label."""
    found = list(characters.select_related(None).select_related("rulebook", "seat").defer(*LONG_TEXTS))
    for character in found:
        if character.seat:
            character.seat.campaign = campaign
    party = [each for each in found if each.seat and each.seat.in_party]
    tell_apart(party if only_the_party else found, campaign.pk)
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
    """The characters whose full sheet and state of play a member may read."""
    known = roster(membership)
    return known if sees_all_sheets(membership) else known.filter(owner=membership.user_id)


def may_read(membership: Membership, character: Character) -> bool:
    """Whether a character on the roster is among the `sheets`."""
    return sees_all_sheets(membership) or character.owner_id == membership.user_id


def managed(membership: Membership) -> QuerySet[Character]:
    """The characters that a member may retire or take out."""
    known = roster(membership)
    return known if membership.is_gm else known.filter(owner=membership.user_id)


def play_steps(gm: Membership) -> QuerySet[PlayStep]:
    """The log of play of all who are in the campaign now. A player gets only their own character's."""
    characters, creatures = roster(gm).order_by().values("pk"), foes(gm).order_by().values("pk")
    stash = Stash.objects.filter(campaign=gm.campaign_id).values("pk")
    shared = Q(stash__in=stash) | Q(fight=gm.campaign_id)
    return PlayStep.objects.filter(Q(character__in=characters) | Q(foe__in=creatures) | shared)


def trade_steps(character: Character) -> QuerySet[PlayStep]:
    """What an owner's undo must look at: the character's log, and those of all whom it can trade with."""
    if character.seat is None:
        return character.play_steps.all()
    campaign = character.seat.campaign
    seated = _seated(campaign).order_by().values("pk")
    stash = Stash.objects.filter(campaign=campaign).values("pk")
    return PlayStep.objects.filter(Q(character__in=seated) | Q(stash__in=stash))


def lock_own_character_and_party(user: User, slug: str, game: str | None = None) -> Character:
    """`lock_own_character`, for a change that may touch others in its campaign, or the stash."""
    seat = own_character(user, slug, game).seat
    if seat:
        lock_party(seat.campaign_id)
    character = lock_own_character(user, slug, game)
    if character.seat_id != (seat.pk if seat else None):
        raise Gone(f"{character.name} has just joined or left a campaign. Try again.")
    return character


def faces(user: AnyUser) -> QuerySet[Character]:
    """The characters whose portrait a user may see: their own, those on a roster, and foes in sight."""
    mine = memberships(user).filter(campaign__deleted=None)
    in_sight = _OF_THE_PARTY | Q(seat__hidden=False, seat__retired=False)
    as_gm = Q(seat__campaign__in=mine.filter(is_gm=True).values("campaign"))
    as_player = Q(seat__campaign__in=mine.values("campaign")) & in_sight
    return Character.objects.filter(Q(owner=user.pk) | (Q(deleted=None) & (as_gm | as_player)))


def journal(membership: Membership) -> QuerySet[JournalEntry]:
    """The entries that a member may read."""
    entries = membership.campaign.journal.all()
    own_note = Q(audience=JournalEntry.Audience.AUTHOR, author=membership.user_id)
    return entries if membership.is_gm else entries.filter(Q(audience__in=JournalEntry.PUBLIC) | own_note)


def editable_entries(membership: Membership) -> QuerySet[JournalEntry]:
    entries = journal(membership)
    for_a_player = Q(author=membership.user_id) | Q(audience=JournalEntry.Audience.EDITORS)
    return entries if membership.is_gm else entries.filter(for_a_player)


# Holders of a link. A suspended user's links are off, and so are a campaign's if all its GMs are suspended.

_ACTIVE_GMS = Membership.objects.filter(is_gm=True, user__is_active=True)
_LINKED_CAMPAIGNS = _CAMPAIGNS.filter(Exists(_ACTIVE_GMS.filter(campaign=OuterRef("pk"))))


def invited_to(token: str) -> Campaign | None:
    return _LINKED_CAMPAIGNS.filter(invite_token=token).first()


def shared_roster(token: str) -> tuple[Campaign, QuerySet[Character]]:
    campaign = get_object_or_404(_LINKED_CAMPAIGNS, roster_token=token)
    return campaign, _seated(campaign).filter(_OF_THE_PARTY, owner__is_active=True)


def shared_sheet(token: str) -> Character:
    return get_object_or_404(_WITH_SEATS, share_token=token, deleted=None, owner__is_active=True)


def guests_in(campaign: Campaign) -> QuerySet[Membership]:
    """The members whom a GM can give a way back in."""
    return campaign.members.filter(user__username=None, user__is_active=True)


def guest_let_back_in(gm_id: int, member_id: int, user_id: int) -> Membership | None:
    """A GM's link for a guest works while its maker is a GM, and the place is still that guest's."""
    gm = _ACTIVE_GMS.filter(pk=gm_id, campaign__deleted=None).first()
    return guests_in(gm.campaign).filter(pk=member_id, user=user_id).first() if gm else None


# Rolls


def secrecy_of_roll(game: str, result: Json, *, by_a_foe: bool, secret_target: bool) -> Json:
    """The fields of a `LoggedRoll` that keep a secret difficulty, or a foe's figures, from the players."""
    unjudged = GAMES[game].party.unjudged
    if not (secret_target or (by_a_foe and unjudged)):
        return {}
    public = unjudged(result) if unjudged else None
    return {"secret": True} if public is None else {"public_result": public}


def _showing(rolls: QuerySet[LoggedRoll], *, in_full: bool) -> QuerySet[LoggedRoll]:
    """Newest first. A list of rolls draws only `shown`, so one that did not come through here cannot leak."""
    shown = F("result") if in_full else Coalesce("public_result", "result")
    return rolls.defer("result", "public_result").annotate(shown=shown).order_by("-pk")


def rolls_of(user: AnyUser, character: Character | None) -> QuerySet[LoggedRoll]:
    """The log of one's own character or, with none, one's loose rolls. A GM's secret rolls are in neither."""
    logged = LoggedRoll.objects.filter(character=character)
    if character is None:
        return _showing(logged.filter(roller=user.pk, character_name=""), in_full=True)
    visible = logged.filter(Q(secret=False) | Q(roller=user.pk, by_gm=False))
    is_a_foe = character.seat is not None and not character.seat.in_party
    return _showing(visible, in_full=is_a_foe)


def _players_log(campaign: Campaign) -> QuerySet[LoggedRoll]:
    """Hiding a foe also hides the rolls that it made while it was shown."""
    hidden = campaign.seats.filter(hidden=True).values("character")
    logged = LoggedRoll.objects.filter(campaign=campaign, secret=False)
    return logged.exclude(character__in=hidden).exclude(foe__hidden=True)


def campaign_log(membership: Membership) -> QuerySet[LoggedRoll]:
    if membership.is_gm:
        return _showing(LoggedRoll.objects.filter(campaign=membership.campaign_id), in_full=True)
    return _showing(_players_log(membership.campaign), in_full=False)
