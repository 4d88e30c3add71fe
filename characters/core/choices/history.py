"""Undo, redo and restore, as operations.

They leave what a character owns as it is. Only the log of play changes that, together with the purse that
paid for it or the character who gave it, so no move through the history can make or lose anything.
"""

from dataclasses import replace
from itertools import groupby
from typing import Any

from characters.accounts.models import User
from characters.core.choices import snapshots
from characters.core.choices.operations import Change, Notice
from characters.core.choices.state import AnyState
from characters.core.games import house_rules
from characters.core.questions import Question
from characters.models import Character, Snapshot
from rules.difference import Difference, changed_facts
from rules.homebrew import overlaid
from rules.problem import Refused

UNRECORDED = 0  # In place of a user's id: release 0.2 did not record an undo or a redo.
FORMER = "Someone who has left"


def in_effect(character: Character, since: int) -> set[int]:
    """The snapshots from `since` on that lead to today's choices. The others were undone."""
    parents = dict(character.snapshots.filter(pk__gte=since).values_list("pk", "parent"))
    path = set()
    step = character.cursor.step.pk if character.cursor else None
    while step is not None and step in parents:
        path.add(step)
        step = parents[step]
    return path


def state_at(state: AnyState, snapshot: Snapshot) -> AnyState:
    return state.with_choices(snapshots.choices_in(state.game, snapshot), snapshot.house_rules)


def restored(state: AnyState, snapshot: Snapshot) -> AnyState:
    """The build as it was then, with what is owned today."""
    return _with_what_is_owned(state_at(state, snapshot), state)


def _with_what_is_owned(then: AnyState, now: AnyState) -> AnyState:
    """A weapon names its mastery, so it follows a switch between own homebrew and the campaign's."""
    if not now.owned:
        return then.with_owned({})
    entries = overlaid(now.own_entries, now.campaign_entries or {})
    choices = now.game.homebrew.keyed_like(entries, now.choices, then.choices)
    return then.with_owned(now.with_choices(choices).owned)


def _current_step(state: AnyState) -> Snapshot | None:
    return state.character.cursor.step if state.character.cursor else None


def differences(before: AnyState, after: AnyState) -> list[Difference]:
    rules = after.game.rules.house_rules
    return [
        *after.game.rules.differences(after.rulebook, before.choices, after.choices),
        *changed_facts(
            house_rules.labels(rules, before.house_rules), house_rules.labels(rules, after.house_rules)
        ),
    ]


def undo(state: AnyState, user: User, step: int) -> Change[Any]:
    """`step` is the one that the page offered to undo."""
    cursor = _current_step(state)
    if cursor is None or cursor.parent is None:
        raise Refused("There is nothing to undo.")
    if cursor.pk != step:
        raise Refused(f"Nothing was undone, because the last change is now another: {cursor.summary}.")
    change = _go_to(state, cursor.parent, f"Undone: {cursor.summary}")
    if cursor.actor_id != user.pk:
        note = f"{actors(state.character).get(cursor.actor_id, FORMER)} made it."
        question = Question("Undo someone else’s change?", "Yes, undo it", [cursor.summary], note)
    elif cursor.rolled:
        question = Question(
            "Undo this step of the build?",
            "Yes, undo it",
            [cursor.summary],
            "Dice decided it. They stay in the roll log.",
        )
    else:
        return change
    return replace(change, question=question)


def redo(state: AnyState, step: int) -> Change[Any]:
    snapshot = Snapshot.objects.filter(parent=_current_step(state)).order_by("pk").last()
    if snapshot is None:
        raise Refused("There is nothing to redo.")
    if snapshot.pk != step:
        raise Refused(f"Nothing was redone, because the next step is now another: {snapshot.summary}.")
    return _go_to(state, snapshot, f"Redone: {snapshot.summary}")


def actors(character: Character) -> dict[int | None, str]:
    """Whoever has taken a step, by the name that the character's table knows them by."""
    users = User.objects.filter(pk__in=character.snapshots.values("actor"))
    names: dict[int | None, str] = {user.pk: str(user) for user in users}
    return names | dict(character.seat.campaign.members.values_list("user", "name") if character.seat else ())


def runs_by_user(character: Character, since: Snapshot) -> list[tuple[int | None, int]]:
    """Each run of steps by one user since the character last stood at `since`, and where it ended."""
    rows = character.snapshots.filter(pk__gte=since.pk).order_by("pk")
    steps: list[tuple[int | None, int]] = []
    step = None
    for pk, parent, revisits, depth, actor in rows.values_list("pk", "parent", "revisits", "depth", "actor"):
        if steps and parent not in (None, step):
            steps.append((UNRECORDED, parent))
        step = revisits or pk
        steps.append((actor, step if depth is None else pk))
    if character.cursor_id and steps[-1][1] != character.cursor_id:
        steps.append((UNRECORDED, character.cursor_id))
    steps = steps[1 + max(place for place, (_, at) in enumerate(steps) if at == since.pk) :]
    return [list(run)[-1] for _, run in groupby(steps, lambda step: step[0])]


def restore(state: AnyState, snapshot: Snapshot) -> Change[Any]:
    """A new step, so that it can be undone like any other."""
    earlier = restored(state, snapshot)
    step = snapshot.summary.removeprefix("Restored the state after: ")
    return Change(earlier.choices, f"Restored the state after: {step}", house_rules=earlier.house_rules)


def _go_to(state: AnyState, snapshot: Snapshot, summary: str) -> Change[Any]:
    then = state_at(state, snapshot)
    choices = _with_what_is_owned(then, state).choices
    change = Change(choices, summary, house_rules=then.house_rules, revisits=snapshot)
    if choices == then.choices:
        return change
    notice = Notice(f"{summary}. Equipment and coins stay as they are.")
    return replace(change, notices=[notice], owns_otherwise=True)
