"""Review by difference. Nothing here blocks play, and the state of a review is derived each time."""

from collections import Counter
from enum import Enum
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from django.db import transaction

from characters import history
from characters.accounts.models import User
from characters.campaigns.operations import change_seat
from characters.fingerprint import fingerprint
from characters.locks import locked
from characters.models import Character, Seat, Snapshot
from characters.operations import Change, Operation
from characters.state import AnyState, load
from rules.problem import Refused


class Status(Enum):
    """Each with its key in a roster's JSON, its words and its tone."""

    UNREVIEWED = ("unreviewed", "Not reviewed", "")
    APPROVED = ("approved", "Approved", "good")
    CHANGED = ("changed", "Changed since approval", "warn")
    RULES_CHANGED = ("rules_changed", "Rules changed since approval", "warn")
    ASKED = ("changes_requested", "Changes requested", "bad")
    ANSWERED = ("changed_as_requested", "Changed since the request", "warn")

    def __init__(self, key: str, words: str, tone: str) -> None:
        self.key, self.words, self.tone = key, words, tone


class Changed(NamedTuple):
    what: str
    how: str
    by: int | None  # A user's id.


def seat_of(state: AnyState) -> Seat:
    assert state.character.seat
    return state.character.seat


def _played(state: AnyState, snapshot: Snapshot | None = None) -> Any:
    if snapshot is None or snapshot.pk == state.character.cursor_id:
        return state.game.as_played(state.choices)
    return state.game.as_played(state.game.from_snapshot(snapshot.choices))


def _since(state: AnyState, snapshot: Snapshot) -> list[tuple[str, str]]:
    if snapshot.pk == state.character.cursor_id:
        return []
    return list(state.game.differences(state.rulebook, _played(state, snapshot), _played(state)))


def _sheet(state: AnyState) -> str:
    return fingerprint((state.game.report(state.evaluation), state.evaluation.problems))


def _awards(state: AnyState, choices: Any, *, by_gm: bool) -> Counter[str]:
    return Counter(state.game.awards(choices, seat_of(state).campaign.slug, by_gm=by_gm))


class Review(NamedTuple):
    status: Status
    differences: list[tuple[str, str]]  # Since the approval, if there is one.
    self_awards: list[str]  # That no approval covers.
    dropped_awards: list[str]  # A GM's, gone again without leaving a difference.


def review_of(state: AnyState) -> Review:
    seat = seat_of(state)
    differences = _since(state, seat.approved) if seat.approved else []
    dropped = Counter(seat.awards) - _awards(state, state.choices, by_gm=True)
    if seat.comment:
        status = Status.ANSWERED if seat.commented_on and _since(state, seat.commented_on) else Status.ASKED
    elif seat.approved is None:
        status = Status.UNREVIEWED
    elif differences or dropped:
        status = Status.CHANGED
    elif seat.approved_revision != seat.campaign.rulebook.revision and seat.approved_sheet != _sheet(state):
        status = Status.RULES_CHANGED
    else:
        status = Status.APPROVED
    own = _awards(state, _played(state), by_gm=False) if differences or not seat.approved else Counter()
    if own and seat.approved:
        own -= _awards(state, _played(state, seat.approved), by_gm=False)
    return Review(status, differences, list(own.elements()), list(dropped.elements()))


def noting_awards(operation: Operation) -> Operation:
    """For a GM's operation. The seat remembers what it gives, and forgets what it takes back."""

    def noted(state: AnyState) -> Change[Any]:
        change, seat = operation(state), seat_of(state)
        before, after = (_awards(state, choices, by_gm=True) for choices in (state.choices, change.choices))
        if before != after:
            change_seat(seat, awards=list((Counter(seat.awards) + after - before).elements()))
        return change

    return noted


def take_back(state: AnyState, gm: User, seen: Snapshot) -> Change[Any]:
    """Undo the GM's own level-up or award, so long as nothing has come after it."""
    if state.character.cursor_id != seen.pk or seen.actor_id != gm.pk or seen.rolled:
        raise Refused(f"{state.character.name} has changed since, so only their player can undo that now.")
    return history.undo(state, gm)


def changes(state: AnyState) -> list[Changed]:
    """All that differs from the approval, or from a blank character, and who last touched each."""
    game, character, approved = state.game, state.character, seat_of(state).approved
    now = _played(state)
    start = _played(state, approved) if approved else game.unmade(now)
    steps = history.in_effect(character, since=approved.pk + 1 if approved else 0)
    actors = (
        character.snapshots.filter(pk__gt=approved.pk if approved else 0)
        .order_by("pk")
        .values_list("pk", "actor")
    )
    # Only where the actor changes does a snapshot have to be read.
    turns = [
        list(turn)[-1][0]
        for _, turn in groupby((each for each in actors if each[0] in steps), lambda each: each[1])
    ]
    ends = list(character.snapshots.filter(pk__in=turns).order_by("pk"))
    sides = [start, *(_played(state, each) for each in ends)]
    if approved and steps and (fork := character.snapshots.get(pk=min(steps)).parent):
        sides[0] = _played(state, fork)  # Not the approval, if the owner undid their way past it.
    by: dict[str, int | None] = {}
    for end, (before, after) in zip(ends, pairwise(sides), strict=True):
        by |= {what: end.actor_id for what, _ in game.differences(state.rulebook, before, after)}
    # Whatever no step explains was undone, and only the owner can undo.
    return [
        Changed(what, how, by.get(what, character.owner_id))
        for what, how in game.differences(state.rulebook, start, now)
    ]


@transaction.atomic
def approve(character: Character, seen: Snapshot, revision_seen: str) -> None:
    """Approval is of what the GM saw. A change to the plan meanwhile does not matter."""
    state = load(locked(character))
    seat = state.character.seat
    if seat is None or seat.pk != character.seat_id:
        raise Refused(f"Not approved: {character.name} has left the campaign.")
    if _since(state, seen):
        raise Refused(
            f"Not approved: {character.name} changed while you were looking. This is how they are now."
        )
    if revision_seen != seat.campaign.rulebook.revision:
        raise Refused("Not approved: the campaign’s rules changed while you were looking. Look again.")
    change_seat(
        seat,
        approved=state.character.cursor_id,
        approved_revision=revision_seen,
        approved_sheet=_sheet(state),
        awards=[],
        comment="",
        commented_on=None,
    )


def ask_for_changes(state: AnyState, seen: Snapshot, comment: str) -> None:
    change_seat(seat_of(state), comment=comment, commented_on=seen)
