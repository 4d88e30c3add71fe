"""The log of rolls, in any game. A roll is outside the history: nothing undoes it."""

from collections.abc import Callable, Sequence
from random import Random, SystemRandom
from typing import Any

from django.db import transaction

from characters.accounts.models import User
from characters.core import limits, rate_limits
from characters.core.fingerprint import fingerprint
from characters.core.games.values import Json
from characters.core.locks import Gone, locked
from characters.core.namesakes import label_in_campaign
from characters.models import Character, Foe, LoggedRoll, Membership

RECENT = 5
ON_A_PAGE = 30
AT_THE_TABLE = 10
MOST_AT_ONCE = 2


def dice() -> Random:
    return SystemRandom()


def plain_result(figure: object, verdict: str, lines: Sequence[str], won: bool | None = None) -> Json:
    """For a game with no roll template of its own. These keys are stored data."""
    return {"figure": str(figure), "verdict": verdict, "lines": list(lines), "success": won}


@transaction.atomic
def make(
    roller: User,
    request_id: str,
    game: str,
    label: str,
    throw: Callable[[Random], Json],
    character: Character | None = None,
    *,
    by_gm: bool = False,
    secret: bool = False,
) -> LoggedRoll:
    """A request that comes again gets the dice that it got the first time."""
    seat_id = character.seat_id if character else None
    character = character and locked(character)
    if by_gm and character and character.seat_id != seat_id:
        raise Gone(f"{character.name} has left the campaign meanwhile.")
    rate_limits.ROLLS.spend(roller.pk)
    made = {"game": game, "label": label, "result": lambda: throw(dice()), "by_gm": by_gm}
    logged, _ = LoggedRoll.objects.get_or_create(
        roller=roller, request_id=request_id, character=character, defaults=made | _placed(character, secret)
    )
    return logged


def _placed(character: Character | None, secret: bool = False) -> dict[str, Any]:
    seat = character.seat if character else None
    return {
        "character_name": label_in_campaign(character)[: limits.NAME_LENGTH] if character else "",
        "campaign": seat.campaign if seat else None,
        "secret": secret or bool(seat and seat.hidden),
    }


def _numbered(request_id: str, number: int) -> str:
    return f"{fingerprint(request_id)}~{number}"


def record(
    roller: User, request_id: str, character: Character, results: Sequence[tuple[str, Json]]
) -> list[LoggedRoll]:
    """Under the character's lock, for a request that is known to be new."""
    shared = {"character": character, "game": character.game, "by_gm": roller.pk != character.owner_id}
    return _record(roller, request_id, results, shared | _placed(character)) if results else []


def record_for_a_foe(
    gm: Membership, request_id: str, foe: Foe, results: Sequence[tuple[str, Json]]
) -> list[LoggedRoll]:
    shared = {
        "campaign": gm.campaign,
        "game": gm.campaign.game,
        "character_name": foe.name,
        "secret": foe.hidden,
    }
    return _record(gm.user, request_id, results, shared) if results else []


def _record(
    roller: User, request_id: str, results: Sequence[tuple[str, Json]], shared: Json
) -> list[LoggedRoll]:
    rate_limits.ROLLS.spend(roller.pk)
    return [
        LoggedRoll.objects.create(
            roller=roller, request_id=_numbered(request_id, number), label=label, result=result, **shared
        )
        for number, (label, result) in enumerate(results)
    ]


def made_by_request(roller: User, request_id: str, character: Character | None) -> list[LoggedRoll]:
    ids = [_numbered(request_id, number) for number in range(MOST_AT_ONCE)]
    return list(
        LoggedRoll.objects.filter(roller=roller, request_id__in=ids, character=character).order_by("pk")
    )


def move_to_new_owner(guest: User, into: User, **_: Any) -> None:
    LoggedRoll.objects.filter(roller=guest).update(roller=into)
