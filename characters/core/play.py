"""The one way in for the state of play, which is outside the history and a GM's approval.

An operation says what happened ("lose 3") and runs under the character's lock, so two at once both count.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from characters.accounts.models import User
from characters.core import access, rate_limits, recent_choices, rolls, sql
from characters.core.games.values import Json, PlayChange
from characters.core.locks import Gone, locked
from characters.core.operations import ALREADY_SAVED, Notice
from characters.core.party_work import for_each
from characters.core.state import AnyState, load
from characters.models import Character, LoggedRoll, Membership, PlayStep, Receipt
from rules.problem import Refused

KEPT = 20
NEWS_FOR = timedelta(minutes=30)
Operation = Callable[[Any], PlayChange]


@dataclass(frozen=True)
class PlayOutcome:
    state: AnyState
    before: Json
    notices: Sequence[Notice] = ()
    refused: bool = False
    step: PlayStep | None = None
    rolled: Sequence[LoggedRoll] = ()


def _load_locked(character: Character) -> AnyState:
    state = load(character)
    recent_choices.keep(character, state.choices)
    return state


@transaction.atomic
def apply(owner: User, slug: str, game: str, operation: Operation, request_id: str) -> PlayOutcome:
    state = _load_locked(access.lock_own_character(owner, slug, game))
    rate_limits.CLICKS.spend(owner.pk)
    return apply_to(state, owner, operation, request_id)


@transaction.atomic
def apply_as_gm(gm: Membership, slug: str, operation: Operation, request_id: str) -> PlayOutcome:
    seated = access.one_of(access.roster(gm), slug)
    character = locked(seated)
    if character.seat_id != seated.seat_id:
        raise Gone(f"{character.name} has left the campaign meanwhile.")
    return apply_to(_load_locked(character), gm.user, operation, request_id)


def apply_to_all(
    gm: Membership, characters: QuerySet[Character], operation: Operation, request_id: str
) -> list[PlayOutcome]:
    party = access.party(gm, characters)
    return for_each(gm, party, lambda state: apply_to(state, gm.user, operation, request_id))


def apply_to(state: AnyState, actor: User, operation: Operation, request_id: str) -> PlayOutcome:
    """`apply`, for a state that was loaded under its character's lock."""
    character = state.character
    before = character.play
    if sql.has_receipt(character.pk, request_id):
        rolled = rolls.made_by_request(actor, request_id, character)
        return PlayOutcome(state, before, [] if rolled else [ALREADY_SAVED], rolled=rolled)
    try:
        change = operation(state)
    except Refused as refusal:
        return PlayOutcome(state, before, [Notice(str(refusal), "error")], refused=True)

    step = None
    if change.summary or change.rolls:
        Receipt.objects.create(character=character, request_id=request_id)
    if change.play != before:
        character.play = change.play
        sql.save_play(character)
        step = _log(character, actor, request_id, change.summary, before) if change.summary else None
    rolled = rolls.record(actor, request_id, character, change.rolls)
    news = change.news or change.summary
    return PlayOutcome(state, before, [Notice(news)] if news else [], step=step, rolled=rolled)


def changes_between(before: Json, after: Json) -> Json:
    keys = (key for key in before | after if before.get(key) != after.get(key))
    return {key: [before.get(key), after.get(key)] for key in keys}


def _log(character: Character, actor: User, request_id: str, summary: str, before: Json) -> PlayStep:
    changes = changes_between(before, character.play)
    sql.prune_play_steps(character.pk, KEPT - 1)
    return PlayStep.objects.create(
        character=character, actor=actor, request_id=request_id, summary=summary, changes=changes
    )


def steps_of(character: Character) -> QuerySet[PlayStep]:
    return PlayStep.objects.filter(character=character).order_by("-pk")


def last_from_another(character: Character) -> PlayStep | None:
    """The last step, while it is news and someone else made it."""
    step = steps_of(character).first()
    is_news = step and not step.taken_back and step.made > timezone.now() - NEWS_FOR
    return step if step and is_news and step.actor_id != character.owner_id else None


def _moved_back(now: Any, before: Any, after: Any) -> Any:
    """A count, or each of several by name, less what one step added to it."""
    if not isinstance(before or after, dict):
        return max(0, (now or 0) - (after or 0) + (before or 0))
    now, before, after = now or {}, before or {}, after or {}
    moved = {key: _moved_back(now.get(key), before.get(key), after.get(key)) for key in now | before}
    return {key: number for key, number in moved.items() if number}


def without(play: Json, changes: Json, counts: Collection[str]) -> Json:
    """Later changes stand, and so does whatever they have built on."""
    found = dict(play)
    for key, (before, after) in changes.items():
        if key in counts:
            found[key] = _moved_back(play.get(key), before, after)
        elif play.get(key) == after:
            found[key] = before
    return {key: value for key, value in found.items() if value}


def _counts(state: AnyState) -> Collection[str]:
    return state.game.playing.counts if state.game.playing else ()


def take_back_from(state: AnyState, request_id: str, changes: Json) -> bool:
    """Under the character's lock. False when that request's step was taken back already."""
    character = state.character
    step = steps_of(character).filter(request_id=request_id)
    if step.filter(taken_back=True).exists():
        return False
    step.update(taken_back=True)
    character.play = without(character.play, changes, _counts(state))
    sql.save_play(character)
    return True


@transaction.atomic
def take_back(owner: User, slug: str, game: str, step_id: int) -> PlayOutcome:
    """Whoever made the step, and only if all of it can be."""
    state = load(access.lock_own_character(owner, slug, game))
    play = state.character.play
    step = steps_of(state.character).filter(pk=step_id, taken_back=False).first()
    if step is None:
        return PlayOutcome(
            state, play, [Notice("That has been taken back already, or is too long ago.", "info")]
        )
    if any(play.get(key) != after for key, (_, after) in step.changes.items() if key not in _counts(state)):
        refusal = Notice("A later change builds on that one. Take the later one back first.", "error")
        return PlayOutcome(state, play, [refusal], refused=True)
    take_back_from(state, step.request_id, step.changes)
    return PlayOutcome(state, play, [Notice(f"Taken back: {step.summary}")])


def take_back_from_all(gm: Membership, request_id: str) -> list[str]:
    """One of this GM's requests. Gives the names of those that it had changed."""
    steps = PlayStep.objects.filter(character__in=access.roster(gm), actor=gm.user_id, request_id=request_id)
    changes = dict(steps.values_list("character", "changes"))

    def name_if_taken_back(state: AnyState) -> str:
        return state.character.name * take_back_from(state, request_id, changes[state.character.pk])

    party = access.party(gm, access.roster(gm).filter(pk__in=changes))
    return [name for name in for_each(gm, party, name_if_taken_back) if name]


def move_to_new_owner(guest: User, into: User, **_: Any) -> None:
    PlayStep.objects.filter(actor=guest).update(actor=into)
