"""The difference between two JSON objects, as a history stores it.

A patch has an edit for each key that differs: {"to": value}, {"in": patch}, {} to remove the key, or
{"splices": [[start, stop, items]]}, which keeps an insertion into a long list short.
"""

import json
from typing import Any

from characters.core.games.values import Json


def _shared_start(old: list[Any], new: list[Any]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((place for place, (one, other) in pairs if one != other), min(len(old), len(new)))


def _splices(old: list[Any], new: list[Any]) -> list[list[Any]]:
    """In one pass, which finds the least for sorted lists. difflib takes seconds on a long one."""
    start = _shared_start(old, new)
    end = _shared_start(old[start:][::-1], new[start:][::-1])
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    had, has = ([json.dumps(item, sort_keys=True) for item in each] for each in (old, new))
    known = set(had)
    splices: list[list[Any]] = []
    at = 0

    def splice_at(place: int) -> list[Any]:
        if not splices or splices[-1][1] != start + place:
            splices.append([start + place, start + place, []])
        return splices[-1]

    for item, text in zip(new, has, strict=True):
        while text in known and at < len(had) and had[at] != text:
            splice_at(at)[1] += 1
            at += 1
        if at < len(had) and had[at] == text:
            at += 1
        else:
            splice_at(at)[2].append(item)
    if at < len(had):
        splice_at(at)[1] = start + len(had)
    return splices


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
