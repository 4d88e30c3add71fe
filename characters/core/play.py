"""The one way in for the state of play, which is outside the history and a GM's approval.

An operation says what happened ("lose 3") and runs under the character's lock, so two at once both count.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from characters.accounts.models import User
from characters.core import access, rolls, sql
from characters.core.campaign_version import bump_campaign_version
from characters.core.games.values import Json, PlayChange
from characters.core.operations import ALREADY_SAVED, Notice
from characters.core.state import AnyState, load
from characters.models import Character, LoggedRoll, PlayStep, Receipt
from rules.problem import Refused

KEPT = 20
Operation = Callable[[Any], PlayChange]


@dataclass(frozen=True)
class PlayOutcome:
    state: AnyState
    before: Json
    notices: Sequence[Notice] = ()
    refused: bool = False
    step: PlayStep | None = None
    rolled: Sequence[LoggedRoll] = ()


@transaction.atomic
def apply(owner: User, slug: str, game: str, operation: Operation, request_id: str) -> PlayOutcome:
    return apply_to(load(access.lock_own_character(owner, slug, game)), owner, operation, request_id)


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
        bump_campaign_version(character)
        step = _log(character, actor, request_id, change.summary, before) if change.summary else None
    rolled = rolls.record(actor, request_id, character, change.rolls)
    news = change.news or change.summary
    return PlayOutcome(state, before, [Notice(news)] if news else [], step=step, rolled=rolled)


def _log(character: Character, actor: User, request_id: str, summary: str, before: Json) -> PlayStep:
    after = character.play
    changes = {
        key: [before.get(key), after.get(key)] for key in before | after if before.get(key) != after.get(key)
    }
    sql.prune_play_steps(character.pk, KEPT - 1)
    return PlayStep.objects.create(
        character=character, actor=actor, request_id=request_id, summary=summary, changes=changes
    )


def steps_of(character: Character) -> QuerySet[PlayStep]:
    return PlayStep.objects.filter(character=character).order_by("-pk")


def _moved_back(now: Any, before: Any, after: Any) -> Any:
    """A count, or each of several by name, less what one step added to it."""
    if not isinstance(before or after, dict):
        return max(0, (now or 0) - (after or 0) + (before or 0))
    now, before, after = now or {}, before or {}, after or {}
    moved = {key: _moved_back(now.get(key), before.get(key), after.get(key)) for key in now | before}
    return {key: number for key, number in moved.items() if number}


def without(play: Json, step: PlayStep, counts: Collection[str]) -> Json:
    """Later changes stand. Raises `Refused` where one of them has built on this one."""
    found = dict(play)
    for key, (before, after) in step.changes.items():
        if key not in counts and play.get(key) != after:
            raise Refused("A later change builds on that one. Take the later one back first.")
        found[key] = _moved_back(play.get(key), before, after) if key in counts else before
    return {key: value for key, value in found.items() if value}


def take_back_from(state: AnyState, actor: User, step: PlayStep | None, request_id: str) -> PlayOutcome:
    def operation(state: AnyState) -> PlayChange:
        if step is None or step.taken_back or state.game.playing is None:
            raise Refused("That has been taken back already, or is too long ago.")
        play = without(state.character.play, step, state.game.playing.counts)
        return PlayChange(play, news=f"Taken back: {step.summary}")

    outcome = apply_to(state, actor, operation, request_id)
    if step and not outcome.refused:
        step.taken_back = True
        step.save(update_fields=["taken_back"])
    return outcome


@transaction.atomic
def take_back(owner: User, slug: str, game: str, step_id: int, request_id: str) -> PlayOutcome:
    """Whoever made the step."""
    state = load(access.lock_own_character(owner, slug, game))
    return take_back_from(state, owner, steps_of(state.character).filter(pk=step_id).first(), request_id)


def move_to_new_owner(guest: User, into: User, **_: Any) -> None:
    PlayStep.objects.filter(actor=guest).update(actor=into)
