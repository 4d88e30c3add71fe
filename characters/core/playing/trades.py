"""Trades: one change to several characters, or to a character and its party's stash.

A trade is a step in each party's log of play. The steps share a request id, and are undone together.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from django.db import transaction

from characters.accounts.models import User
from characters.core import access, limits, rate_limits, rolls
from characters.core.choices.operations import ALREADY_SAVED, Notice
from characters.core.choices.state import AnyState, load
from characters.core.db.versions import bump_campaign
from characters.core.games.values import PlayChange
from characters.core.playing import play
from characters.core.playing.play import Holder, PlayOutcome
from characters.core.seating.party import party_transaction
from characters.models import Character, Handover, PlayStep, Stash
from rules.problem import Refused
from rules.words import some_of


class Trade(NamedTuple):
    changes: Mapping[Holder, PlayChange]  # Each must have a summary, and change something.
    line: str = ""  # The party's log shows this.


def stash_of(campaign_id: int) -> Stash:
    """For a trade, under the party's lock."""
    return Stash.objects.get_or_create(campaign_id=campaign_id)[0]


def fellow(character: Character, slug: str) -> AnyState:
    """Another character of the party, for a trade."""
    return load(access.one_of(access.companions(character), slug))


@party_transaction()
def apply(
    owner: User, slug: str, game: str, operation: Callable[[AnyState], Trade], request_id: str
) -> tuple[AnyState, PlayOutcome]:
    """As `play.apply`. The operation may read `stash_of` and `fellow`, because the whole party is locked."""
    character = access.lock_own_character_and_party(owner, slug, game)
    state = load(character)
    rate_limits.CLICKS.spend(owner.pk)
    if access.trade_steps(character).filter(request_id=request_id).exists():
        return state, PlayOutcome([ALREADY_SAVED], rolled=rolls.made_by_request(owner, request_id, character))
    try:
        with transaction.atomic():  # A refusal leaves no empty stash behind.
            trade = operation(state)
    except Refused as refusal:
        return state, PlayOutcome([Notice(str(refusal), "error")], refused=True)
    steps = {
        who: play.record(who, owner, change, request_id, parties=len(trade.changes))
        for who, change in trade.changes.items()
    }
    if trade.line and character.seat:
        log(character.seat.campaign_id, trade.line, request_id)
    own = trade.changes.get(character)
    rolled = rolls.log(owner, request_id, character, own.rolls) if own else []
    notice = Notice((own.news or own.summary) if own else trade.line)
    return load(character), PlayOutcome([notice], step=steps.get(character), rolled=rolled)


def log(campaign_id: int, line: str, request_id: str = "") -> None:
    Handover.objects.create(
        campaign_id=campaign_id, text=line[: limits.HANDOVER_LENGTH], request_id=request_id
    )
    lines = Handover.objects.filter(campaign=campaign_id)
    lines.filter(pk__in=lines.order_by("-pk").values("pk")[limits.HANDOVERS :]).delete()
    bump_campaign(campaign_id)


def log_undone(steps: Sequence[PlayStep]) -> None:
    """Tells the party of those that its log has."""
    for line in Handover.objects.filter(request_id__in={step.request_id for step in steps}).order_by("-pk"):
        names = [
            each.character.name for each in steps if each.request_id == line.request_id and each.character
        ]
        is_in_part = PlayStep.objects.filter(request_id=line.request_id, undone=False).exclude(changes={})
        whose = f" for {some_of(names)}" if names and is_in_part.exists() else ""
        log(line.campaign_id, f"Undone{whose}: {line.text}")
