"""The log of rolls, in any game. A roll is outside the history: nothing undoes it."""

from collections.abc import Callable, Sequence
from random import Random, SystemRandom
from typing import Any

from django.db import transaction

from characters.accounts.models import User
from characters.core import access, limits, rate_limits
from characters.core.db.locks import lock, locked
from characters.core.db.versions import Audience, bump_campaign, bump_character
from characters.core.fingerprint import fingerprint
from characters.core.games.values import Json
from characters.core.namesakes import label_in_campaign
from characters.models import Character, Foe, LoggedRoll
from rules import real_dice

RECENT = 5
ON_A_PAGE = 30
AT_THE_TABLE = 10
MOST_AT_ONCE = 22  # One request can roll for two weapons, each with ten extra dice from items.


def dice() -> Random:
    return SystemRandom()


def plain_result(figure: object, verdict: str, lines: Sequence[str], won: bool | None = None) -> Json:
    """A result for a game with no roll template of its own. These keys are stored data."""
    return {"figure": str(figure), "verdict": verdict, "lines": list(lines), "success": won}


def _ids(request_id: str) -> list[str]:
    return [f"{fingerprint(request_id)}~{number}" for number in range(MOST_AT_ONCE)]


def made_by_request(roller: User, request_id: str, who: Character | Foe | None) -> list[LoggedRoll]:
    character = who if isinstance(who, Character) else None
    made = LoggedRoll.objects.filter(roller=roller, request_id__in=_ids(request_id), character=character)
    return list(made.order_by("pk"))


def _save(roller: User, request_id: str, rolls: list[LoggedRoll]) -> list[LoggedRoll]:
    rate_limits.ROLLS.spend(roller.pk)
    for number, roll in enumerate(rolls):
        roll.roller, roll.request_id = roller, _ids(request_id)[number]
        roll.save()
    return rolls


def log(
    roller: User,
    request_id: str,
    who: Character | Foe,
    results: Sequence[tuple[str, Json]],
    *,
    secret: bool = False,
    secret_target: bool = False,
    by_gm: bool = False,
    of_the_build: bool = False,
) -> list[LoggedRoll]:
    """Logs each label and result. The caller holds the lock on `who`, and knows that the request is new.

    Only GMs see a roll that is `secret`. With `secret_target`, players see the dice but not the verdict.
    A result that names a `companion` is logged as that companion's, and is secret if its owner is a foe.
    """
    if not results:
        return []
    about: Json
    if isinstance(who, Foe):
        game, is_a_foe, is_hidden = who.campaign.game, True, who.hidden
        about = {"foe": who, "character_name": who.name, "campaign": who.campaign}
    else:
        seat = who.seat
        game, is_a_foe, is_hidden = who.game, bool(seat and seat.is_foe), bool(seat and seat.hidden)
        about = {
            "character": who,
            "character_name": label_in_campaign(who)[: limits.NAME_LENGTH],
            "campaign": seat.campaign if seat else None,
            "by_gm": by_gm or roller.pk != who.owner_id,
        }
    # The dice that make a foe would tell the players its attributes and its health.
    is_secret = secret or is_hidden or (is_a_foe and of_the_build)
    about |= {"game": game, "secret": is_secret, "of_the_build": of_the_build}
    rolls = []
    for label, result in results:
        secrecy = access.secrecy_of_roll(game, result, by_a_foe=is_a_foe, secret_target=secret_target)
        roll = LoggedRoll(label=label, result=result, **about | secrecy)
        if companion := result.get("companion"):
            roll.character_name = f"{roll.character_name}’s {companion}"[: limits.NAME_LENGTH]
            roll.secret = roll.secret or is_a_foe
        rolls.append(roll)
    is_secret = all(each.secret for each in rolls)
    if about["campaign"]:
        bump_campaign(about["campaign"].pk, secret=is_secret)
    if isinstance(who, Character) and about["by_gm"] and not is_secret:
        bump_character(who, Audience.OWNER)
    return _save(roller, request_id, rolls)


@transaction.atomic
def make(
    roller: User,
    request_id: str,
    game: str,
    label: str,
    throw: Callable[[Random], Json],
    character: Character | None = None,
    random: Random | None = None,
) -> LoggedRoll:
    """Rolls for one's own character, or for none. A request that comes again gets the same dice."""
    if character:
        character = locked(character)
    else:
        lock(User.objects.filter(pk=roller.pk))
    if made := made_by_request(roller, request_id, character):
        return made[0]
    random = random or dice()
    result = throw(random) | real_dice.mark(random)
    if character:
        return log(roller, request_id, character, [(label, result)])[0]
    return _save(roller, request_id, [LoggedRoll(game=game, label=label, result=result)])[0]


def move_to_new_owner(guest: User, into: User, **_: Any) -> None:
    LoggedRoll.objects.filter(roller=guest).update(roller=into)
