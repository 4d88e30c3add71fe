"""The part of a game that says what a GM can give in play, and what a party's stash holds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.forms import Form

from characters.core.games.values import Json, PlayChange
from characters.models import Character, Membership, Stash


class PlayGift(NamedTuple):
    """What each character gets in play, or what the stash does."""

    words: str
    # This takes the character's evaluation, which is None for the stash, and the one who gets the gift.
    operation: Callable[[Any, Character | Stash], PlayChange]


class GiftForm(Form):
    """A game's fields on the GM's Give page. Its `template_name` draws them."""

    def __init__(
        self, gm: Membership, data: Mapping[str, Any] | None, ends_the_session: bool, **options: Any
    ):
        super().__init__(data, auto_id="gift-%s", **options)

    def for_each(self) -> PlayGift | None:
        raise NotImplementedError

    def for_the_stash(self) -> PlayGift | None:
        return None


@dataclass(frozen=True, kw_only=True)
class Stashing:
    shown: Callable[[int], object]  # What a campaign's stash holds, by the campaign's id, for its pages.
    write: Callable[[Any, Json], Json]  # For a zip. It takes the campaign's rulebook.
    read: Callable[[Any, Json, list[str]], Json]  # It adds to the warnings, and raises `Unreadable`.


@dataclass(frozen=True, kw_only=True)
class Giving:
    form: type[GiftForm]
    stash: Stashing | None = None
