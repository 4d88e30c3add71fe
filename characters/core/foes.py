"""Quick foes, which belong to a campaign and are its GMs' to change."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import count, islice
from typing import NamedTuple

from django.db import transaction

from characters.core import limits, play, rolls
from characters.core.games.registry import GAMES
from characters.core.games.values import Json, PlayChange
from characters.core.locks import Gone, for_update, lock, lock_campaign
from characters.core.operations import ALREADY_SAVED, Notice
from characters.core.rows import save_fields
from characters.core.turns import Steps, in_turns
from characters.models import Foe, LoggedRoll, Membership
from rules.problem import Refused

Operation = Callable[[Foe], PlayChange]
GONE = "That foe has been removed."


class FoeOutcome(NamedTuple):
    foe: Foe
    notices: Sequence[Notice] = ()
    refused: bool = False
    rolled: Sequence[LoggedRoll] = ()


def numbered(name: str, taken: Iterable[str]) -> Iterator[str]:
    """ "Orc 2", "Orc 3" and so on, without those that are in use."""
    stem = re.sub(r" \d{1,4}$", "", name)[: limits.NAME_LENGTH - 5]
    used = set(taken)
    return (each for number in count(2) if (each := f"{stem} {number}") not in used)


@transaction.atomic
def add(
    gm: Membership, name: str, stats: Json, number: int, request_key: str, *, hidden: bool = True
) -> None:
    lock_campaign(pk=gm.campaign_id)
    here = dict(gm.campaign.foes.values_list("name", "origin"))
    if request_key in here.values():
        return
    if len(here) + number > limits.FOES:
        raise Refused(f"A campaign can have at most {limits.FOES} quick foes. Remove some first.")
    names = [*[name] * (name not in here), *islice(numbered(name, [*here, name]), number)]
    for each in names[:number]:
        Foe.objects.create(campaign=gm.campaign, name=each, stats=stats, hidden=hidden, origin=request_key)


def one_of(gm: Membership, slug: str) -> Foe:
    if foe := gm.campaign.foes.filter(slug=slug).first():
        return foe
    raise Gone(GONE)


def _apply_to(foe: Foe, gm: Membership, operation: Operation, request_id: str) -> FoeOutcome:
    if any(sent == request_id for sent, _ in foe.steps):
        rolled = rolls.made_by_request(gm.user, request_id, None)
        return FoeOutcome(foe, [] if rolled else [ALREADY_SAVED], rolled=rolled)
    try:
        change = operation(foe)
    except Refused as refusal:
        return FoeOutcome(foe, [Notice(str(refusal), "error")], refused=True)
    step = [request_id, play.changes_between(foe.play, change.play)]
    save_fields(foe, play=change.play, steps=[*foe.steps, step][-play.KEPT :])
    rolled = rolls.record_for_a_foe(gm, request_id, foe, change.rolls)
    news = change.news or change.summary
    return FoeOutcome(foe, [Notice(news)] if news else [], rolled=rolled)


@transaction.atomic
def apply(gm: Membership, slug: str, operation: Operation, request_id: str) -> FoeOutcome:
    for foe in for_update(gm.campaign.foes.filter(slug=slug)):
        return _apply_to(foe, gm, operation, request_id)
    raise Gone(GONE)


def apply_to_all(gm: Membership, operation: Operation, request_id: str) -> list[FoeOutcome]:
    on_the_table = gm.campaign.foes.filter(kept=False).order_by("pk")
    outcomes: list[FoeOutcome] = []

    def steps() -> Steps:
        for pk in list(on_the_table.values_list("pk", flat=True)):
            outcomes.extend(_apply_to(foe, gm, operation, request_id) for foe in on_the_table.filter(pk=pk))
            yield

    in_turns(steps(), partial(lock, on_the_table))
    return outcomes


@transaction.atomic
def take_back(gm: Membership, request_id: str) -> list[str]:
    """The names of those that the request had changed."""
    playing = GAMES[gm.campaign.game].playing
    names = []
    for foe in for_update(gm.campaign.foes.order_by("pk")):
        if playing and (changes := dict(foe.steps).get(request_id)):
            steps: list[list[object]] = [
                [sent, {} if sent == request_id else each] for sent, each in foe.steps
            ]
            save_fields(foe, play=play.without(foe.play, changes, playing.counts), steps=steps)
            names.append(foe.name)
    return names
