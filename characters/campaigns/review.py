"""Review by difference. Nothing here blocks play, and the state of a review is derived each time."""

from collections import Counter, defaultdict
from enum import Enum
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from django.db import transaction

from characters.core.choices import history, snapshots
from characters.core.choices.state import AnyState, load
from characters.core.db.locks import locked
from characters.core.db.rows import save_fields
from characters.core.db.versions import bump_character
from characters.core.games.registry import AnyGame
from characters.core.games.values import Award, Figure
from characters.core.seating import grants
from characters.core.seating.grants import Source
from characters.core.seating.seats import seat_of
from characters.models import Character, Snapshot
from rules.problem import Refused
from rules.words import count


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


def _figures(game: AnyGame, evaluation: Any) -> dict[str, Figure]:
    problems = len({each.identity for each in evaluation.problems})
    verdict = Figure("The sheet", f"not legal, with {count(problems, 'problem')}" if problems else "legal")
    return {"legal": verdict, **game.review.figures(evaluation), **game.review.unused_figures(evaluation)}


def rule_effects(state: AnyState) -> list[tuple[str, str]]:
    """How the rules have altered the approved sheet since its approval."""
    seat = seat_of(state)
    if seat.approved is None:
        return []
    if seat.approved_figures is None:
        # This approval from release 0.2 was already stale at the upgrade.
        return [("The sheet", "other names or figures")]
    then = seat.approved_figures
    return [
        (label, f"{then[key]} → {value}")
        for key, (label, value) in _figures(state.game, _at(state, seat.approved).evaluation).items()
        # Equipment can change without a new approval, so it is today's that says which rules matter.
        if then.get(key, value) != value and key not in state.game.review.unused_figures(state.evaluation)
    ]


def figures_to_record(game: AnyGame, evaluation: Any) -> dict[str, str]:
    """What an approval stores. A migration may drop a corrected figure, which is then not compared."""
    return {key: figure.value for key, figure in _figures(game, evaluation).items()}


def new_abilities(state: AnyState) -> dict[str, str]:
    """What each ability does that the approved sheet lacked, by its name."""
    approved = seat_of(state).approved
    if approved is None:
        return {}
    had, has = (state.game.review.abilities(each.evaluation) for each in (_at(state, approved), state))
    return {name: line for name, line in has.items() if name not in had}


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
    runs = history.runs_by_user(character, since)
    ends = snapshots.choices_at(game, {end for _, end in runs})
    sides = [start, *(game.review.as_played(state.rulebook, ends[end]) for _, end in runs)]
    steps: dict[str, list[Changed]] = defaultdict(list)
    for (actor, _), (before, after) in zip(runs, pairwise(sides), strict=True):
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
        approved_figures=figures_to_record(state.game, state.evaluation),
        comment="",
        comment_draft="" if seat.comment_draft == seat.comment else seat.comment_draft,
        commented_on=None,
    )
    bump_character(state.character)


@transaction.atomic
def ask_for_changes(character: Character, seen: Snapshot, comment: str) -> None:
    state = _under_review(character, "Not sent")
    save_fields(seat_of(state), comment=comment, commented_on=snapshots.keep_whole(state.game, seen))
    bump_character(state.character)
