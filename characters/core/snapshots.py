"""Writing and reading the choices in a history, which are stored as skip-deltas.

A step is a patch on the step before it. Every 16th is instead a patch on the one 16 back, every 256th on
the one 256 back, and so on. So any step is a few dozen patches from the first, which is whole.
"""

import json
from collections.abc import Collection
from dataclasses import fields
from typing import Any

from django.db.models import Q

from characters.core import patches, sql
from characters.core.games.registry import AnyGame
from characters.core.games.values import Json
from characters.models import Character, Snapshot

SKIP = 16


def _as_json(game: AnyGame, choices: Any, only: set[str] | None = None) -> Json:
    data: Json = game.storage.shape.dump_python(choices, mode="json", exclude_defaults=True, include=only)
    # A patch names places in a list, so a set must have the same order in every process.
    return {
        name: sorted(value) if isinstance(getattr(choices, name), frozenset) else value
        for name, value in data.items()
    }


class _Chains:
    """Some steps and all that they are patches on, from one query."""

    def __init__(self, steps: Collection[int]) -> None:
        self.rows = {pk: rest for pk, *rest in sql.snapshots_with_bases(steps)}

    def json_of(self, step: int) -> Json:
        found = []
        while step:
            step, _, text = self.rows[step]
            found.append(json.loads(text))
        data: Json = found.pop()
        for patch in reversed(found):
            data = patches.applied(data, patch)
        return data

    def back_from(self, step: int, depth: int) -> int:
        """The step at that depth, unless a later one is whole."""
        base, reached, _ = self.rows[step]
        return self.back_from(base, depth) if base and reached > depth else step


def _stride(depth: int) -> int:
    return SKIP * _stride(depth // SKIP) if depth % SKIP == 0 else 1


def whole(game: AnyGame, choices: Any) -> Json:
    """The fields of a first `Snapshot`."""
    return {"choices": _as_json(game, choices), "depth": 0}


def following(game: AnyGame, parent: int | None, before: Any, after: Any) -> Json:
    """The fields of the `Snapshot` after `parent`, which has the choices `before`."""
    last = parent and sql.snapshot_depth(parent)
    if parent is None or last is None:
        return whole(game, after)
    depth = last + 1
    if _stride(depth) == 1:
        changed = {
            each.name for each in fields(after) if getattr(before, each.name) != getattr(after, each.name)
        }
        base, old, new = parent, _as_json(game, before, changed), _as_json(game, after, changed)
    else:
        chains = _Chains([parent])
        base = chains.back_from(parent, depth - _stride(depth))
        old, new = chains.json_of(base), _as_json(game, after)
    return {"choices": patches.between(old, new), "depth": depth, "base_id": base}


def choices_at(game: AnyGame, steps: Collection[int]) -> dict[int, Any]:
    chains = _Chains(steps)
    return {step: game.storage.shape.validate_python(chains.json_of(step)) for step in steps}


def choices_in(game: AnyGame, snapshot: Snapshot) -> Any:
    """Without a query, if it is whole."""
    if snapshot.base_id:
        return choices_at(game, [snapshot.pk])[snapshot.pk]
    return game.storage.shape.validate_python(snapshot.choices)


def keep_whole(game: AnyGame, snapshot: Snapshot) -> Snapshot:
    """For a step that a GM's pages compare with, so that a party costs no query for each character."""
    if snapshot.base_id:
        snapshot.choices = _Chains([snapshot.pk]).json_of(snapshot.pk)
        snapshot.base = None
        snapshot.save(update_fields=["choices", "base"])
    return snapshot


def ever_had(character: Character, field: str, value: str) -> bool:
    """Whether that field of the choices has the value at any step of the history."""
    return character.snapshots.filter(
        Q(**{f"choices__{field}": value}) | Q(**{f"choices__{field}__to": value})
    ).exists()
