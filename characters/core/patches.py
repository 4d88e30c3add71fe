"""The difference between two JSON objects, as a history stores it.

A patch has an edit for each key that differs: {"to": value}, {"in": patch}, {} to remove the key, or
{"splices": [[start, stop, items]]}, which keeps an insertion into a long list short.
"""

import json
from difflib import SequenceMatcher
from typing import Any

from characters.core.games.values import Json


def _shared_start(old: list[Any], new: list[Any]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((place for place, (one, other) in pairs if one != other), min(len(old), len(new)))


def _splices(old: list[Any], new: list[Any]) -> list[list[Any]]:
    # Matching is slow, and a click changes one item.
    start = _shared_start(old, new)
    end = _shared_start(old[start:][::-1], new[start:][::-1])
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    had, has = ([json.dumps(item, sort_keys=True) for item in each] for each in (old, new))
    return [
        [start + first, start + stop, new[since:until]]
        for tag, first, stop, since, until in SequenceMatcher(None, had, has).get_opcodes()
        if tag != "equal"
    ]


def _edit(old: Any, new: Any) -> Json:
    if isinstance(old, dict) and isinstance(new, dict):
        return {"in": between(old, new)}
    if isinstance(old, list) and isinstance(new, list):
        return {"splices": _splices(old, new)}
    return {"to": new}


def between(old: Json, new: Json) -> Json:
    changed = {
        key: _edit(old.get(key), value) for key, value in new.items() if key not in old or old[key] != value
    }
    return changed | {key: {} for key in old if key not in new}


def applied(old: Json, patch: Json) -> Json:
    new = dict(old)
    for key, edit in patch.items():
        if "to" in edit:
            new[key] = edit["to"]
        elif "in" in edit:
            new[key] = applied(old[key], edit["in"])
        elif "splices" in edit:
            new[key] = list(old[key])
            for start, stop, items in reversed(edit["splices"]):
                new[key][start:stop] = items
        else:
            del new[key]
    return new
