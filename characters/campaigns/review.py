"""Review by difference. Nothing here blocks play, and the state of a review is derived each time."""

from collections import Counter, defaultdict
from enum import Enum
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q

from characters.core import grants, history, snapshots
from characters.core.fingerprint import fingerprint
from characters.core.games.values import Award, Figure
from characters.core.grants import Source
from characters.core.locks import locked
from characters.core.rows import save_fields
from characters.core.seats import seat_of
from characters.core.state import AnyState, load, load_each
from characters.models import Character, Seat, Snapshot
from rules.problem import Refused
from rules.words import count

INCOMPLETE = "incomplete"


class Status(Enum):
    """Each with its key in a roster's JSON, its words and its tone."""

    UNREVIEWED = ("unreviewed", "Not reviewed", "")
    APPROVED = ("approved", "Approved", "good")
    CHANGED = ("changed", "Changed since approval", "warn")
    RULES_CHANGED = ("rules_changed", "Rules changed since approval", "warn")
    ASKED = ("changes_requested", "Changes requested", "bad")
    ANSWERED = ("changed_as_requested", "Changed since the request", "warn")

    def __init__(self, key: str, words: str, tone: str) -> None:
        self.key = key
        self.words = words
        self.tone = tone


class Changed(NamedTuple):
    what: str
    how: str
    by: int | None  # A user's id, or `history.UNRECORDED`.


def _played(state: AnyState, snapshot: Snapshot | None = None) -> Any:
    if snapshot is None or snapshot.pk == state.character.cursor_id:
        return state.game.review.as_played(state.rulebook, state.choices)
    return state.game.review.as_played(state.rulebook, snapshots.choices_in(state.game, snapshot))


def _since(state: AnyState, snapshot: Snapshot, *, equipment: bool = False) -> list[tuple[str, str]]:
    if snapshot.pk == state.character.cursor_id:
        return []
    sides = (_played(state, snapshot), _played(state))
    return list(
        state.game.rules.differences(
            state.rulebook, *(sides if equipment else map(state.game.review.without_equipment, sides))
        )
    )


def is_waiting(state: AnyState) -> bool:
    """Whether changes were asked for, and the player has made none."""
    seat = seat_of(state)
    return bool(seat.comment) and not (seat.commented_on and _since(state, seat.commented_on, equipment=True))


def _at(state: AnyState, snapshot: Snapshot) -> AnyState:
    """The choices in that snapshot, under today's rules."""
    return state if snapshot.pk == state.character.cursor_id else history.state_at(state, snapshot)


def _figures(then: AnyState) -> dict[str, Figure]:
    problems = len({each.identity for each in then.evaluation.problems})
    verdict = Figure("The sheet", f"not legal, with {count(problems, 'problem')}" if problems else "legal")
    review = then.game.review
    return {"legal": verdict, **review.figures(then.evaluation), **review.unused_figures(then.evaluation)}


def rule_effects(state: AnyState) -> list[tuple[str, str]]:
    """How the rules have altered the approved sheet since its approval."""
    seat = seat_of(state)
    if seat.approved is None:
        return []
    if seat.approved_figures is None:
        is_revised = seat.approved_revision != seat.campaign.rulebook.revision
        return [("The sheet", "other names or figures")] if is_revised else []
    then = seat.approved_figures
    return [
        (label, f"{then[key]} → {value}")
        for key, (label, value) in _figures(_at(state, seat.approved)).items()
        # Equipment can change without a new approval, so it is today's that says which rules matter.
        if then.get(key, value) != value and key not in state.game.review.unused_figures(state.evaluation)
    ]


def _recorded(state: AnyState) -> dict[str, str]:
    return {key: figure.value for key, figure in _figures(state).items()}


def record_old_figures() -> None:
    """Gives approvals from earlier releases today's figures, so that an upgrade asks nothing of a GM.

    Release 0.2 kept only a hash of the sheet, which must still hold. A migration that corrects a figure
    drops it, and leaves the key `INCOMPLETE`.
    """
    waiting = Character.objects.filter(
        Q(seat__approved_figures__isnull=True) | Q(seat__approved_figures__has_key=INCOMPLETE),
        seat__approved__isnull=False,
    )
    for state in load_each(waiting.select_related("rulebook", "seat__approved", "seat__campaign__rulebook")):
        seat = seat_of(state)
        assert seat.approved
        approved = _at(state, seat.approved)
        then = approved.evaluation
        report = state.game.review.report_of_0_2 or state.game.files.report
        if (
            seat.approved_figures
            or seat.approved_revision == seat.campaign.rulebook.revision
            or seat.approved_sheet == fingerprint((report(then), then.problems))
        ):
            figures = _recorded(approved) | (seat.approved_figures or {})
            figures.pop(INCOMPLETE, None)
            Seat.objects.filter(pk=seat.pk).update(approved_figures=figures)


class Review(NamedTuple):
    status: Status
    differences: list[tuple[str, str]]  # Since the approval, if there is one.
    adjustments: list[tuple[Award, Source]]  # That no GM gave, and no approval covers.
    removed_awards: list[str]


def _uncovered(state: AnyState) -> list[tuple[Award, Source]]:
    approved = seat_of(state).approved
    held = [each for each in grants.sourced(state, _played(state)) if each[1] != Source.GM]
    covered = Counter(state.game.awards_in(_played(state, approved)) if held and approved else ())
    found = []
    for award, source in held:
        covered[award] -= 1
        if source == Source.REVIVED or covered[award] < 0:
            found.append((award, source))
    return found


def review_of(state: AnyState) -> Review:
    seat = seat_of(state)
    adjustments = _uncovered(state)
    differences = _since(state, seat.approved) if seat.approved else []
    removed = [each.summary for each in grants.removed(state)]
    if seat.comment:
        status = Status.ASKED if is_waiting(state) else Status.ANSWERED
    elif seat.approved is None:
        status = Status.UNREVIEWED
    elif differences or adjustments or removed:
        status = Status.CHANGED
    else:
        status = Status.RULES_CHANGED if rule_effects(state) else Status.APPROVED
    return Review(
        status,
        differences or (rule_effects(state) if status == Status.RULES_CHANGED else []),
        adjustments,
        removed,
    )


def changes(state: AnyState, since: Snapshot) -> list[Changed]:
    """All that differs from that snapshot: a line for each change and author."""
    game = state.game
    character = state.character
    now = _played(state)
    start = _played(state, since)
    turns = history.turns(character, since)
    ends = snapshots.choices_at(game, {end for _, end in turns})
    sides = [start, *(game.review.as_played(state.rulebook, ends[end]) for _, end in turns)]
    steps: dict[str, list[Changed]] = defaultdict(list)
    for (actor, _), (before, after) in zip(turns, pairwise(sides), strict=True):
        for what, how in game.rules.differences(state.rulebook, before, after):
            steps[what].append(Changed(what, how, actor))
    found: list[Changed] = []
    for what, lines in groupby(game.rules.differences(state.rulebook, start, now), lambda each: each[0]):
        actors = {each.by for each in steps[what]} or {character.owner_id}
        found += steps[what] if len(actors) > 1 else [Changed(what, how, *actors) for _, how in lines]
    return found


def _under_review(character: Character, outcome: str) -> AnyState:
    state = load(locked(character))
    if state.character.seat_id != character.seat_id:
        raise Refused(f"{outcome}: {character.name} has left the campaign.")
    return state


@transaction.atomic
def approve(character: Character, seen: Snapshot, revision_seen: str) -> None:
    """Approval is of what the GM saw. A change to the plan or the equipment meanwhile does not matter."""
    state = _under_review(character, "Not approved")
    seat = seat_of(state)
    cursor = state.character.cursor
    assert cursor
    if _since(state, seen):
        raise Refused(
            f"Not approved: {character.name} changed while you were looking. This is how they are now."
        )
    if revision_seen != seat.campaign.rulebook.revision:
        raise Refused("Not approved: the campaign’s rules changed while you were looking. Look again.")
    grants.settle(state)
    save_fields(
        seat,
        approved=snapshots.keep_whole(state.game, cursor),
        approved_figures=_recorded(state),
        comment="",
        comment_draft="" if seat.comment_draft == seat.comment else seat.comment_draft,
        commented_on=None,
    )


@transaction.atomic
def ask_for_changes(character: Character, seen: Snapshot, comment: str) -> None:
    state = _under_review(character, "Not sent")
    save_fields(seat_of(state), comment=comment, commented_on=snapshots.keep_whole(state.game, seen))
