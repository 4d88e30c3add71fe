"""The choices of the characters that were played last. A change of play is soon followed by polls for it."""

from collections import OrderedDict
from collections.abc import Iterable
from typing import Any

from characters.models import Character

KEPT = 64
_kept: OrderedDict[object, Any] = OrderedDict()


def _key(character: Character) -> object:
    """With the time, because the id of a step that was rolled back can be given out again."""
    return character.pk, character.cursor_id, character.changed


def keep(character: Character, choices: Any) -> None:
    """Both must have been read under the character's lock, or the choices could be of a later step."""
    _kept[_key(character)] = choices
    if len(_kept) > KEPT:
        _kept.popitem(last=False)


def known(characters: Iterable[Character]) -> dict[int, Any]:
    return {each.pk: found for each in characters if (found := _kept.get(_key(each))) is not None}
