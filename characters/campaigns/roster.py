"""A campaign's characters side by side, in a fixed number of queries for each page of them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404

from characters.campaigns.review import Review, Status, review_of
from characters.core import access
from characters.core.choices.state import AnyState, load_all
from characters.core.games.values import Json
from characters.core.namesakes import tell_apart
from characters.core.seating import own_homebrew
from characters.core.seating.grants import Source
from characters.core.seating.seats import seat_of
from characters.models import Campaign, Character, Grant, Membership, Seat

ON_A_PAGE = 20
PRINTED_AT_ONCE = 10  # A sheet can be four pages long.


class Row(NamedTuple):
    state: AnyState
    seat: Seat
    owner: Membership
    review: Review

    @property
    def character(self) -> Character:
        return self.state.character

    @property
    def player(self) -> str:
        return self.owner.name


class Concern(NamedTuple):
    tone: str
    title: str
    details: Sequence[str]


def names_in(campaign: Campaign) -> dict[int, str]:
    return dict(campaign.members.values_list("user", "name"))


def everyone(campaign: Campaign, characters: QuerySet[Character]) -> list[Character]:
    """Only their names and places, with namesakes told apart."""
    places = ("seat__hidden", "seat__is_foe", "seat__retired")
    found = list(characters.select_related(None).select_related("seat").only("name", "owner", *places))
    tell_apart(found, campaign.pk)
    return found


def page_of(characters: Iterable[Character], number: str | None, size: int = 0) -> "Page[Character]":
    """Of those in the party, and then those who are retired, whether from the party or as foes."""
    party = [
        (each.seat.retired, each)
        for each in characters
        if each.seat and (each.seat.in_party or each.seat.retired)
    ]
    return Paginator([each for _, each in sorted(party, key=itemgetter(0))], size or ON_A_PAGE).get_page(
        number
    )


def in_full(listed: Iterable[Character], characters: QuerySet[Character]) -> list[Character]:
    """Some of `everyone`, read again from that query."""
    listed = list(listed)
    found = characters.in_bulk([each.pk for each in listed])
    for each in listed:
        found.get(each.pk, each).label = each.label
    return [found[each.pk] for each in listed if each.pk in found]


def rows(campaign: Campaign, listed: Iterable[Character]) -> Iterator[Row]:
    """For some of `everyone`. They are read a page at a time, as they are asked for."""
    members = {each.user_id: each for each in campaign.members.all()}
    lean = (
        Character.objects.filter(seat__campaign=campaign, owner__in=members)
        .select_related("rulebook", "seat__approved", "seat__commented_on")
        .defer(*access.LONG_TEXTS)
        .prefetch_related(Prefetch("seat__grants", Grant.objects.exclude(award="")))
    )
    waiting = iter(listed)
    while batch := in_full(islice(waiting, ON_A_PAGE), lean):
        for character in batch:
            assert character.seat
            character.seat.campaign = campaign
        for state in load_all(batch):
            yield Row(state, seat_of(state), members[state.character.owner_id], review_of(state))


def row(campaign: Campaign, state: AnyState) -> Row:
    owner = get_object_or_404(campaign.members, user=state.character.owner_id)
    return Row(state, seat_of(state), owner, review_of(state))


_UNCOVERED = {
    Source.PLAYER: "Gave themselves an adjustment",
    Source.ELSEWHERE: "Brought an award that no GM here gave",
    Source.REVIVED: "Brought back an award that a GM undid",
}


def _homebrew_concerns(row: Row) -> Iterator[Concern]:
    is_approved = row.review.status == Status.APPROVED
    holdings = own_homebrew.holdings(row.state)
    if clashes := [each for each in holdings if each.own.rival and not (is_approved and each.is_kept)]:
        lines = [f"{each.own.name}{', kept by the player' if each.is_kept else ''}" for each in clashes]
        yield Concern("warn", "Has homebrew that clashes with the campaign’s", lines)
    if not is_approved and (archived := own_homebrew.archived(row.state)):
        yield Concern("warn", "Has something that is archived", archived)


def concerns(row: Row) -> list[Concern]:
    """What a GM should look at, the gravest first."""
    status = row.review.status
    found = []
    if problems := row.state.evaluation.problems:
        found.append(Concern("bad", "Not legal", list(dict.fromkeys(each.message for each in problems))))
    for wanted, title in _UNCOVERED.items():
        texts = [award.text for award, source in row.review.adjustments if source == wanted]
        if texts and not row.owner.is_gm:
            found.append(Concern("warn", title, texts))
    if row.review.removed_awards:
        found.append(Concern("warn", "Removed a GM’s adjustment", row.review.removed_awards))
    found += _homebrew_concerns(row)
    if status not in (Status.APPROVED, Status.ASKED):
        found.append(
            Concern(status.tone, status.words, [f"{what}: {how}" for what, how in row.review.differences])
        )
    if row.state.summary.todos:
        found.append(Concern("warn", row.state.summary.todo_title, row.state.summary.todos))
    return found


def needing_attention(active: Sequence[Row]) -> list[tuple[Row, list[Concern]]]:
    flagged = [(row, found) for row in active if (found := concerns(row))]
    return sorted(flagged, key=lambda each: (each[1][0].tone != "bad", -len(each[1])))


def waiting(party: Iterable[Row]) -> Iterator[Row]:
    """For a GM's word."""
    return (row for row in party if row.review.status not in (Status.APPROVED, Status.ASKED))


def as_json(campaign: Campaign, listed: Iterable[Row]) -> Json:
    characters = [
        {
            "name": row.character.name,
            "player": row.player,
            "concept": row.character.concept,
            "emblem": row.state.look.emblem,
            "colour": row.state.look.colour,
            **row.state.summary.facts,
            "best": row.state.summary.best,
            "legal": not row.state.evaluation.problems,
            "review": row.review.status.key,
            "retired": row.seat.retired,
            "fallen": row.seat.fallen,
        }
        for row in listed
    ]
    return {"name": campaign.name, "game": campaign.game, "characters": characters}
