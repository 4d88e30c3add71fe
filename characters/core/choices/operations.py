"""The one way in: every change to a character's choices goes through `apply` or `apply_to`.

An operation is a function from a state to a `Change`. It raises `Refused` when the rules say no.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, NamedTuple

from django.db import transaction
from django.utils import timezone

from characters.accounts.models import User
from characters.core import access, rate_limits, rolls
from characters.core.choices import snapshots
from characters.core.choices.state import AnyState, load
from characters.core.db.rows import save_fields
from characters.core.db.versions import bump_character
from characters.core.games.house_rules import HouseRule, HouseRuleValues, Value
from characters.core.games.values import C, Json, Link
from characters.core.questions import Question, ask
from characters.models import Receipt, Snapshot
from rules.problem import Refused
from rules.words import count


class Notice(NamedTuple):
    text: str
    tone: Literal["success", "info", "warning", "error"] = "success"
    link: Link | None = None


ALREADY_SAVED = Notice("That was already saved.", "info")


@dataclass(frozen=True)
class Change(Generic[C]):
    choices: C
    summary: str  # The history shows this.
    notices: Sequence[Notice] = ()  # The player sees these or, with none, the summary.
    house_rules: HouseRuleValues | None = None  # None leaves them alone.
    roll: tuple[str, Json] | None = None  # The label and result of the dice behind it, for the log.
    revisits: Snapshot | None = None  # Where an undo or a redo goes.
    owns_otherwise: bool = False  # The choices are those of `revisits`, but for what is owned.
    question: Question | None = None  # It needs a yes first.


@dataclass(frozen=True)
class Outcome:
    state: AnyState
    notices: Sequence[Notice]
    refused: bool = False


Operation = Callable[[Any], Change[Any]]


@transaction.atomic
def apply(
    owner: User, slug: str, game: str | None, operation: Operation, request_id: str = "", agreed: str = ""
) -> Outcome:
    """Give a `request_id` for an operation that is not idempotent. `agreed` answers its question."""
    state = load(access.lock_own_character(owner, slug, game))
    rate_limits.CLICKS.spend(owner.pk)
    return apply_to(state, owner, operation, request_id, agreed)


def apply_to(
    before: AnyState, actor: User, operation: Operation, request_id: str = "", agreed: str = ""
) -> Outcome:
    """`apply`, for a state that was loaded under its character's lock."""
    character = before.character
    if request_id and Receipt.objects.filter(character=character, request_id=request_id).exists():
        return Outcome(before, [ALREADY_SAVED])
    try:
        change = operation(before)
    except Refused as refusal:
        return Outcome(before, [Notice(str(refusal), "error")], refused=True)
    if change.question:
        ask(change.question, agreed)

    if request_id:
        Receipt.objects.create(character=character, request_id=request_id)
    after = before.with_choices(change.choices, change.house_rules)
    if change.revisits or (after.choices, after.house_rules) != (before.choices, before.house_rules):
        _record_step(before, after, actor, change)
    if change.roll:
        rolls.log(actor, request_id, character, [change.roll], of_the_build=True)
    notices = change.notices or [Notice(f"{change.summary}.")]
    return Outcome(after, [*notices, *what_broke(before, after)])


def begin_history(state: AnyState, summary: str) -> None:
    """Stores the choices of a character that has none yet."""
    state.game.storage.save(state.character, None, state.choices)
    stored = snapshots.whole(state.game, state.choices)
    _move_cursor(state, _take_snapshot(state, state.character.owner, summary, **stored))


def _record_step(before: AnyState, after: AnyState, actor: User, change: Change[Any]) -> None:
    character = before.character
    before.game.storage.save(character, before.choices, after.choices)
    bump_character(character)
    if change.revisits and not change.owns_otherwise:
        _take_snapshot(after, actor, change.summary, revisits=change.revisits, choices={})
        _move_cursor(after, change.revisits)
        return
    cursor = character.cursor
    stored = snapshots.following(before.game, cursor, before.choices, after.choices)
    if change.revisits:
        stored["revisits"] = change.revisits
    elif cursor:
        stored["parent"] = cursor.step
    _move_cursor(after, _take_snapshot(after, actor, change.summary, rolled=bool(change.roll), **stored))


def set_owned(before: AnyState, actor: User, owned: Json, summary: str) -> None:
    """For the log of play, which is how what is owned changes. The history lists it, but cannot undo it."""
    after = before.with_owned(owned)
    cursor = before.character.cursor
    if cursor and after.choices != before.choices:
        change = Change(after.choices, summary.removesuffix("."), revisits=cursor.step, owns_otherwise=True)
        _record_step(before, after, actor, change)


def _take_snapshot(state: AnyState, actor: User, summary: str, **stored: Any) -> Snapshot:
    return Snapshot.objects.create(
        character_id=state.character.pk,
        actor_id=actor.pk,
        summary=summary,
        house_rules=state.house_rules,
        **stored,
    )


def _move_cursor(state: AnyState, snapshot: Snapshot) -> None:
    character = state.character
    save_fields(character, cursor=snapshot, changed=timezone.now())
    if not character.seat and character.house_rules != state.house_rules:
        character.house_rules = state.house_rules
        character.save(update_fields=["house_rules"])


def what_broke(before: AnyState, after: AnyState) -> list[Notice]:
    new = after.new_faults(before)
    if not new:
        return []
    # Counted as the pages list them: once, at however many levels.
    others = len({fault.message for fault in new}) - 1
    more = f" And {count(others, 'more problem')}." if others else ""
    link = after.game.pages.where_to_fix(after.character, new[0])
    where = " in the plan" if new[0] in after.evaluation.plan_problems else ""
    return [Notice(f"Now flagged{where}: {new[0].message}{more}", "warning", link)]


def warning_first(state: AnyState, change: Change[C], button: str) -> Change[C]:
    """For a change that takes planned points, which may have come to break a rule."""
    after = state.with_choices(change.choices)
    new = [each.message for each in after.new_faults(state) if each in after.evaluation.problems]
    note = f"{state.character.name} would not be legal until you change them."
    question = Question("The planned points break a rule", button, list(dict.fromkeys(new)), note)
    return replace(change, question=question) if new else change


def set_house_rule(state: AnyState, rule: HouseRule, value: Value) -> Change[Any]:
    if state.character.seat:
        raise Refused(f"The GM sets the house rules in {state.character.seat.campaign.name}.")
    summary = f"Set the house rule “{rule.label}” to “{rule.options[value]}”"
    return Change(state.choices, summary, house_rules=rule.set_in(state.house_rules, value))
