"""Writing and reading the choices in a history, which are stored as skip-deltas.

A step is a patch on the step before it. Every 16th is instead a patch on the one 16 back, every 256th on
the one 256 back, and so on. So any step is a few dozen patches from the first, which is whole.
"""

from collections.abc import Collection
from dataclasses import fields
from typing import Any

from django.db.models import Q

from characters.core.choices import patches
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
    """Some steps of one history, and all the steps that they are patches on."""

    def __init__(self, steps: Collection[int]) -> None:
        self.rows: dict[int, Any] = {}
        wanted = set(steps)
        while wanted:
            # A step's base is most often the step before it, so its neighbours come in the same query.
            newest = Snapshot.objects.filter(pk=max(wanted)).values("character")
            nearby = Snapshot.objects.filter(character__in=newest, pk__lte=max(wanted)).order_by("-pk")
            found = Snapshot.objects.filter(Q(pk__in=wanted) | Q(pk__in=nearby.values("pk")[:SKIP]))
            self.rows |= {pk: rest for pk, *rest in found.values_list("pk", "base", "depth", "choices")}
            wanted = {self._first_unread(self.rows[step][0] or 0) for step in wanted} - {0}

    def _first_unread(self, step: int) -> int:
        """Follows the step's bases as far as they have been read. It gives 0 when all of them have."""
        while step in self.rows:
            step = self.rows[step][0] or 0
        return step

    def json_of(self, step: int) -> Json:
        found = []
        while step:
            step, _, choices = self.rows[step]
            found.append(choices)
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


def following(game: AnyGame, parent: Snapshot | None, before: Any, after: Any) -> Json:
    """The fields of the `Snapshot` after `parent`, which has the choices `before`."""
    if parent is None or parent.depth is None:
        return whole(game, after)
    depth = parent.depth + 1
    if _stride(depth) == 1:
        changed = {
            each.name for each in fields(after) if getattr(before, each.name) != getattr(after, each.name)
        }
        base, old, new = parent.pk, _as_json(game, before, changed), _as_json(game, after, changed)
    else:
        chains = _Chains([parent.pk])
        base = chains.back_from(parent.pk, depth - _stride(depth))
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
