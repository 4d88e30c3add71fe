"""Whose each of a character's adjustments is, going by what its campaign's GMs are recorded to have given."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum, auto
from typing import Any

from characters.core.choices.state import AnyState
from characters.core.games.values import Award
from characters.models import Grant


class Source(Enum):
    PLAYER = auto()
    GM = auto()
    ELSEWHERE = auto()  # It names a campaign, and this one has no record of it.
    REVIVED = auto()  # A GM undid it, and the player has brought it back.


def recorded(state: AnyState, *statuses: str) -> list[Grant]:
    seat = state.character.seat
    return [each for each in seat.grants.all() if each.award and each.status in statuses] if seat else []


def sourced(state: AnyState, choices: Any) -> list[tuple[Award, Source]]:
    awards = state.game.awards_in(choices)
    if not awards:
        return []
    given = Counter(each.award for each in recorded(state, Grant.Status.STANDING, Grant.Status.WAIVED))
    undone = {each.award for each in recorded(state, Grant.Status.UNDONE)}
    found = []
    for award in awards:
        given[award.key] -= 1
        if given[award.key] >= 0:
            found.append((award, Source.GM))
        elif award.campaign:
            found.append((award, Source.REVIVED if award.key in undone else Source.ELSEWHERE))
        else:
            found.append((award, Source.PLAYER))
    return found


def sources(state: AnyState) -> list[str]:
    """For a page, in the order of the adjustments."""
    return [source.name for _, source in sourced(state, state.choices)]


def split_by_presence(state: AnyState, grants: Iterable[Grant]) -> tuple[list[Grant], list[Grant]]:
    """Those whose award the character has, and those whose award it lacks."""
    held = Counter(each.key for each in state.game.awards_in(state.choices))
    present: list[Grant] = []
    missing: list[Grant] = []
    for grant in grants:
        held[grant.award] -= 1
        (present if held[grant.award] >= 0 else missing).append(grant)
    return present, missing


def removed(state: AnyState) -> list[Grant]:
    """The awards that a GM gave and the player has removed."""
    return split_by_presence(state, recorded(state, Grant.Status.STANDING))[1]


def settle(state: AnyState) -> None:
    """At an approval, which accepts the adjustments as they are."""
    revived = {award.key for award, source in sourced(state, state.choices) if source == Source.REVIVED}
    Grant.objects.filter(pk__in=[each.pk for each in removed(state)]).update(status=Grant.Status.WAIVED)
    Grant.objects.filter(seat=state.character.seat_id, award__in=revived).update(status=Grant.Status.STANDING)


def vouch(state: AnyState, batch: str) -> None:
    """At a hand-over: every adjustment that the character has is then the GM's."""
    Grant.objects.filter(pk__in=[each.pk for each in removed(state)]).update(status=Grant.Status.WAIVED)
    Grant.objects.bulk_create(
        Grant(seat=state.character.seat, batch=batch, award=award.key, summary=award.text)
        for award, source in sourced(state, state.choices)
        if source != Source.GM
    )
