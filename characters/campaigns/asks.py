"""Rolls that a GM asks for, and that a player answers with one tap."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db import transaction

from characters.accounts.models import User
from characters.core import access, rolls
from characters.core.addresses import address
from characters.core.games.values import Json, Link, Trial
from characters.core.operations import ALREADY_SAVED, Notice
from characters.core.party_work import for_each, with_the_party_locked
from characters.core.rows import save_fields
from characters.core.seats import seat_of
from characters.core.state import AnyState, load
from characters.core.turns import Steps
from characters.models import Ask, Character, Membership, Seat
from rules.problem import Refused
from rules.words import some_of

KEPT = 5


class Chance(NamedTuple):
    chance: float | None
    why_not: str = ""


def _trial(state: AnyState, values: Json) -> Trial:
    return state.game.party.trial(state.in_play, values)


def chances(states: Iterable[AnyState], values: Json) -> dict[str, Chance]:
    """By each character's slug."""
    found = {}
    for state in states:
        try:
            found[state.character.slug] = Chance(_trial(state, values).chance)
        except Refused as refusal:
            found[state.character.slug] = Chance(None, str(refusal))
    return found


def _dropping(gm: Membership, batches: Sequence[str]) -> Steps:
    gone = Ask.objects.filter(seat__campaign=gm.campaign_id, batch__in=batches)
    for seat_id in set(gone.values_list("seat", flat=True)):
        asks = Ask.objects.filter(seat=seat_id)
        asks.filter(batch__in=batches).delete()
        for seat in Seat.objects.filter(pk=seat_id):
            save_fields(seat, open_asks=list(asks.filter(outcome="").values_list("pk", flat=True)))
        yield


def ask(gm: Membership, slugs: Sequence[str], values: Json, batch: str, *, is_secret: bool) -> list[Notice]:
    asked, notices = [], []

    def ask_one(state: AnyState) -> None:
        seat = seat_of(state)
        try:
            trial = _trial(state, values)
        except Refused as refusal:
            notices.append(Notice(f"{state.character.label} was not asked: {refusal}", "warning"))
            return
        about = {"label": trial.label, "against": trial.against, "is_secret": is_secret, "values": values}
        made, is_new = seat.asks.get_or_create(batch=batch, defaults=about)
        if is_new:
            save_fields(seat, open_asks=[*seat.open_asks, made.pk])
            asked.append(state.character.label)

    earlier = Ask.objects.filter(seat__campaign=gm.campaign_id).exclude(batch=batch).order_by("-pk")
    batches = list(dict.fromkeys(earlier.values_list("batch", flat=True)))
    with_the_party_locked(gm, _dropping(gm, batches[KEPT - 1 :]))
    for_each(gm, [each for each in access.party(gm, access.roster(gm)) if each.slug in slugs], ask_one)
    return [*[Notice(f"Asked {some_of(asked)}.")] * bool(asked), *notices] or [ALREADY_SAVED]


def dismiss(gm: Membership, batch: str) -> None:
    with_the_party_locked(gm, _dropping(gm, [batch]))


@transaction.atomic
def answer(owner: User, slug: str, ask_id: int) -> Notice:
    """With a secret difficulty, the log gets no verdict. Where the dice would tell, the roll is secret."""
    state = load(access.lock_own_character(owner, slug))
    seat = state.character.seat
    asked = seat.asks.filter(pk=ask_id, outcome="").first() if seat else None
    if not (seat and asked):
        return Notice("That has been answered already, or is no longer asked for.", "info")
    party = state.game.party
    save_fields(seat, open_asks=[pk for pk in seat.open_asks if pk != asked.pk])
    try:
        trial = _trial(state, asked.values)
    except Refused as refusal:
        save_fields(asked, outcome="cannot make it")
        return Notice(f"There was no roll. {refusal}", "warning")
    result = trial.throw(rolls.dice())
    save_fields(asked, outcome=party.outcome(result))
    is_kept_back = asked.is_secret and not party.unjudged
    shown = party.unjudged(result) if asked.is_secret and party.unjudged else result
    rolls.make(
        owner,
        f"ask-{asked.batch}",
        state.game.id,
        f"{trial.label}, as asked",
        lambda _: shown,
        state.character,
        by_gm=is_kept_back,
        secret=is_kept_back,
    )
    if is_kept_back:
        return Notice(f"{trial.label}: only your GM sees the result.", "info")
    return Notice(
        f"{trial.label}: {party.outcome(shown)}.", "info", Link("See the dice", address("roll_log", slug))
    )


class Asked(NamedTuple):
    first: Ask
    answers: list[tuple[str, str]]  # Each character, and its outcome if it has one.


def recent(characters: Sequence[Character]) -> list[Asked]:
    labels = {each.seat_id: each.label for each in characters}
    found: dict[str, Asked] = {}
    for each in Ask.objects.filter(seat__in=labels).order_by("pk"):
        found.setdefault(each.batch, Asked(each, [])).answers.append((labels[each.seat_id], each.outcome))
    return list(reversed(found.values()))
