"""Exporting rosters, and deleting an account."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from django.db import transaction

from characters.accounts.models import User
from characters.campaigns import operations, roster
from characters.core import access, quotas
from characters.core.choices.state import AnyState, load_each, rules_of
from characters.core.db import erasing
from characters.core.db.batches import Steps, in_batches
from characters.core.db.locks import lock, lock_account
from characters.core.db.rows import save_fields
from characters.core.db.versions import Audience, bump_campaign, bump_character
from characters.core.games.registry import GAMES, AnyGame
from characters.core.seating import seats
from characters.models import Character, Membership, Seat
from characters.transfer.party.headings import CLOSED
from characters.transfer.spreadsheets import Record

_FIRST = ("Name", "Player")
_LAST = (CLOSED, "Legal", "Review", "Status", "Game")


def _record(state: AnyState, *, in_full: bool = True) -> Record:
    summary = state.summary
    brief = {key.title(): value for key, value in summary.facts.items()} | {
        CLOSED: ", ".join(summary.best) or "Yes"
    }
    return {
        **(state.game.files.roster_cells(state.evaluation) if in_full else brief),
        "Name": state.character.name,
        "Legal": "No" if state.evaluation.problems else "Yes",
        "Game": state.game.name,
    }


def _headings(records: Sequence[Record], of_the_game: Sequence[str]) -> list[str]:
    used = {"Name"}.union(*records)
    first, last = ([each for each in ends if each in used] for ends in (_FIRST, _LAST))
    return [*first, *of_the_game, *sorted(used - {*first, *of_the_game, *last}), *last]


def own_table(game: AnyGame, characters: Iterable[Character]) -> tuple[list[Record], list[str]]:
    records = [_record(state) for state in load_each(characters)]
    return records, _headings(records, game.files.roster_headings(game.rulebook(None, {})))


def _status(seat: Seat) -> str:
    return (
        ", ".join(
            word
            for word, is_so in (
                ("Hidden", seat.hidden),
                ("Fallen" if seat.fallen else "Retired", seat.retired),
            )
            if is_so
        )
        or "Active"
    )


def roster_table(me: Membership) -> tuple[list[Record], list[str]]:
    """A character whose sheet the member may not read has only what the roster's page shows."""
    rows = roster.rows(me.campaign, roster.everyone(me.campaign, access.roster(me)))
    readable = set(access.sheets(me).values_list("pk", flat=True))
    records: list[Record] = [
        {
            **_record(row.state, in_full=row.character.pk in readable),
            "Player": row.player,
            "Review": row.review.status.words,
            "Status": _status(row.seat),
        }
        for row in rows
    ]
    return records, _headings(records, GAMES[me.campaign.game].files.roster_headings(rules_of(me.campaign)))


def run_alone(user: User) -> list[Membership]:
    """The campaigns that would be left without a GM."""
    mine = operations.running(user)
    shared = Membership.objects.filter(is_gm=True, campaign__in=mine.values("campaign")).exclude(user=user)
    return list(mine.exclude(campaign__in=shared.values("campaign")))


class Bequest(NamedTuple):
    """The user's characters in a campaign that goes on without them, and the GMs who could take them."""

    me: Membership
    characters: list[Character]
    heirs: list[Membership]


def bequests(user: User) -> list[Bequest]:
    found = []
    for me in access.memberships(user).filter(campaign__deleted=None).order_by("campaign__name", "pk"):
        characters = list(access.roster(me).filter(owner=user))
        heirs = list(me.campaign.members.filter(is_gm=True).exclude(user=user).order_by("pk"))
        if characters and heirs:
            found.append(Bequest(me, characters, heirs))
    return found


@transaction.atomic
def bequeath(user: User, heirs: Iterable[Membership]) -> None:
    """Each heir gets the user's characters in their campaign, seated as they are, without private notes."""
    for heir in heirs:
        seats.still_a_member(heir)
        seated = Character.objects.filter(owner=user, seat__campaign=heir.campaign, deleted=None)
        lock(seated)
        characters = list(seated)
        quotas.room_for_a_character(heir.user, len(characters))
        for character in characters:
            save_fields(character, owner=heir.user, private_notes="", share_token=None)
            bump_character(character, Audience.EVERYONE)


def _closing(user: User) -> Steps:
    while ending := [each.campaign for each in run_alone(user) if not each.campaign.deleted]:
        yield from operations.deleting(ending[0])
    ended = [each.campaign_id for each in run_alone(user)]
    Membership.objects.filter(campaign__in=ended).exclude(user=user).delete()
    for membership in Membership.objects.filter(user=user).exclude(campaign__in=ended):
        membership.delete()
        bump_campaign(membership.campaign_id)
    erasing.give_up(Character.objects.filter(owner=user), user)
    user.expire()


def delete_account(user: User) -> None:
    """For good. Other people keep their characters, with a copy of the rules that they played by."""
    in_batches(_closing(user), partial(lock_account, user))
    erasing.purge(user)
