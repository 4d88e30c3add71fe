"""Undo, redo and restore, as operations."""

from typing import Any

from characters import house_rules
from characters.accounts.models import User
from characters.models import Character, Snapshot
from characters.operations import Change
from characters.state import AnyState
from rules.problem import Refused


def in_effect(character: Character, since: int) -> set[int]:
    """The snapshots from `since` on that lead to today's choices. The others were undone."""
    parents = dict(character.snapshots.filter(pk__gte=since).values_list("pk", "parent"))
    path, step = set(), character.cursor_id
    while step is not None and step in parents:
        path.add(step)
        step = parents[step]
    return path


def state_at(state: AnyState, snapshot: Snapshot) -> AnyState:
    return state.with_choices(state.game.from_snapshot(snapshot.choices), snapshot.house_rules)


def differences(before: AnyState, after: AnyState) -> list[tuple[str, str]]:
    return [
        *after.game.differences(after.rulebook, before.choices, after.choices),
        *house_rules.differences(after.game.house_rules, before.house_rules, after.house_rules),
    ]


class AskFirst(Exception):
    """The step to undo is a roll or someone else's, and the user has not yet said yes."""


def undo(state: AnyState, user: User, agreed_to: str = "") -> Change[Any]:
    cursor = state.character.cursor
    if cursor is None or cursor.parent is None:
        raise Refused("There is nothing to undo.")
    if (cursor.rolled or cursor.actor_id != user.pk) and agreed_to != str(cursor.pk):
        raise AskFirst
    return _go_to(state, cursor.parent, f"Undone: {cursor.summary}")


def redo(state: AnyState) -> Change[Any]:
    snapshot = Snapshot.objects.filter(parent=state.character.cursor_id).order_by("pk").last()
    if snapshot is None:
        raise Refused("There is nothing to redo.")
    return _go_to(state, snapshot, f"Redone: {snapshot.summary}")


def restore(state: AnyState, snapshot: Snapshot) -> Change[Any]:
    """A new step, so that it can be undone like any other."""
    earlier = state_at(state, snapshot)
    step = snapshot.summary.removeprefix("Restored the state after: ")
    return Change(earlier.choices, f"Restored the state after: {step}", house_rules=earlier.house_rules)


def _go_to(state: AnyState, snapshot: Snapshot, summary: str) -> Change[Any]:
    then = state_at(state, snapshot)
    return Change(then.choices, summary, house_rules=then.house_rules, revisits=snapshot)
