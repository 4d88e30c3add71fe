"""The log of rolls, in any game. A roll is outside the history: nothing undoes it."""

from collections.abc import Callable
from random import Random, SystemRandom
from typing import Any

from characters.accounts.models import User
from characters.games import Json
from characters.models import Character, LoggedRoll

RECENT = 5
ON_A_PAGE = 30


def make(
    roller: User,
    request_id: str,
    game: str,
    label: str,
    throw: Callable[[Random], Json],
    character: Character | None = None,
) -> LoggedRoll:
    """A request that comes again gets the dice that it got the first time."""
    made = {"game": game, "label": label, "character": character, "result": lambda: throw(SystemRandom())}
    return LoggedRoll.objects.get_or_create(roller=roller, request_id=request_id, defaults=made)[0]


def move_to_new_owner(guest: User, into: User, **_: Any) -> None:
    LoggedRoll.objects.filter(roller=guest).update(roller=into)
