"""The choices of the characters that were changed last. A change is soon followed by another, or by polls."""

from collections import OrderedDict
from collections.abc import Iterable
from typing import Any

from characters.models import Character

KEPT = 64
_kept: OrderedDict[int, tuple[object, Any]] = OrderedDict()


def _step(character: Character) -> object:
    """With the time, because the id of a step that was rolled back can be given out again."""
    return character.cursor_id, character.changed


def keep(character: Character, choices: Any) -> None:
    """Only under the character's lock, or the choices could be of a later step."""
    _kept.pop(character.pk, None)
    _kept[character.pk] = _step(character), choices
    if len(_kept) > KEPT:
        _kept.popitem(last=False)


def known(characters: Iterable[Character]) -> dict[int, Any]:
    found = ((each, _kept.get(each.pk)) for each in characters)
    return {each.pk: kept[1] for each, kept in found if kept and kept[0] == _step(each)}
