"""Rolls that a GM asks for or makes, for several characters at once."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from characters.accounts.models import User
from characters.core import access, rolls
from characters.core.addresses import address
from characters.core.choices.operations import ALREADY_SAVED, Notice
from characters.core.choices.state import AnyState, load
from characters.core.db.locks import lock_party
from characters.core.db.rows import save_fields
from characters.core.db.versions import bump_campaign, bump_character
from characters.core.games.values import Json, Link, Trial
from characters.core.seating.party import locked_states, party_transaction
from characters.core.seating.seats import seat_of
from characters.models import Ask, Character, Membership
from rules import real_dice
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


def _of_campaign(gm: Membership) -> QuerySet[Ask]:
    return Ask.objects.filter(seat__campaign=gm.campaign_id)


def _drop(gm: Membership, asks: QuerySet[Ask]) -> None:
    for character in access.roster(gm).filter(seat__in=asks.filter(outcome="").values("seat")):
        bump_character(character)
    asks.delete()
    bump_campaign(gm.campaign_id, secret=True)


@party_transaction()
def ask(gm: Membership, slugs: Sequence[str], values: Json, batch: str, *, is_secret: bool) -> list[Notice]:
    states = locked_states(gm, access.roster(gm).filter(slug__in=slugs))
    batches = list(dict.fromkeys(_of_campaign(gm).order_by("-pk").values_list("batch", flat=True)))
    if batch in batches:
        return [ALREADY_SAVED]
    _drop(gm, _of_campaign(gm).filter(batch__in=batches[KEPT - 1 :]))
    asked, notices = [], []
    for state in states:
        try:
            trial = _trial(state, values)
        except Refused as refusal:
            notices.append(Notice(f"{state.character.label} was not asked: {refusal}", "warning"))
            continue
        seat_of(state).asks.create(
            batch=batch, label=trial.label, against=trial.against, is_secret=is_secret, values=values
        )
        bump_character(state.character)
        asked.append(state.character.label)
    return [Notice(f"Asked {some_of(asked)}."), *notices] if asked else notices


@transaction.atomic
def dismiss(gm: Membership, batch: str) -> None:
    lock_party(gm.campaign_id)
    _drop(gm, _of_campaign(gm).filter(batch=batch))


def dismiss_all(gm: Membership) -> None:
    """The caller holds `lock_party`."""
    _drop(gm, _of_campaign(gm))


def _thrown(trial: Trial, random: Random) -> Json:
    return trial.throw(random) | real_dice.mark(random)


def _outcome(state: AnyState, result: Json) -> str:
    return state.game.party.outcome(result) + (", real dice" if "real_dice" in result else "")


def _close(state: AnyState, asked: Ask, outcome: str) -> None:
    save_fields(asked, outcome=outcome)
    bump_character(state.character)


@transaction.atomic
def answer(owner: User, slug: str, ask_id: int, random: Random) -> Notice:
    state = load(access.lock_own_character(owner, slug))
    asked = access.open_asks(access.editable(owner, slug)).filter(pk=ask_id).first()
    if asked is None:
        return Notice("That has been answered already, or is no longer asked for.", "info")
    try:
        trial = _trial(state, asked.values)
    except Refused as refusal:
        _close(state, asked, "cannot make it")
        return Notice(f"There was no roll. {refusal}", "warning")
    party = state.game.party
    try:
        result = _thrown(trial, random)
    except Refused as refusal:
        return Notice(str(refusal), "error")
    _close(state, asked, _outcome(state, result))
    [roll] = rolls.log(
        owner,
        f"ask-{asked.batch}",
        state.character,
        [(f"{trial.label}, as asked", result)],
        secret_target=asked.is_secret,
        # Where the dice alone would tell the difficulty, the roll is the GM's and its roller does not see it.
        by_gm=asked.is_secret and not party.unjudged,
    )
    if roll.secret and roll.by_gm:
        return Notice(f"{trial.label}: only your GM sees the result.", "info")
    outcome = party.outcome(roll.public_result or result)
    return Notice(f"{trial.label}: {outcome}.", "info", Link("See the dice", address("roll_log", slug)))


@party_transaction()
def roll_for(
    gm: Membership,
    dice: Mapping[str, Random],
    values: Json,
    request_id: str,
    *,
    secret: bool,
    secret_target: bool,
) -> list[Notice]:
    """The GM rolls for the players. That answers an open ask for the same roll, and keeps its secret.

    `dice` has each character's, by slug. If one typed total is impossible, nobody rolls.
    """
    notices, outcomes, label = [], [], ""
    for state in locked_states(gm, access.roster(gm).filter(slug__in=list(dice))):
        character = state.character
        try:
            trial = _trial(state, values)
        except Refused as refusal:
            notices.append(Notice(f"No roll for {character.label}: {refusal}", "warning"))
            continue
        name, label = character.label, trial.label
        made = rolls.made_by_request(gm.user, request_id, character)
        if not made:
            try:
                result = _thrown(trial, dice[character.slug])
            except Refused as refusal:
                raise Refused(f"Nobody has rolled. {name}: {refusal}") from None
            asked = seat_of(state).asks.filter(outcome="", label=label).order_by("pk").last()
            if asked:
                _close(state, asked, _outcome(state, result))
            made = rolls.log(
                gm.user,
                request_id,
                character,
                [(label, result)],
                secret=secret,
                secret_target=secret_target or bool(asked and asked.is_secret),
                by_gm=True,
            )
        outcomes.append(f"{name}: {_outcome(state, made[0].result)}")
    if outcomes:
        notices.append(Notice(f"{'In secret' if secret else label}. {some_of(outcomes)}."))
    return notices


class Asked(NamedTuple):
    first: Ask
    answers: list[tuple[str, str]]  # Each character, and its outcome if it has one.


def recent(characters: Sequence[Character]) -> list[Asked]:
    labels = {each.seat_id: each.label for each in characters}
    found: dict[str, Asked] = {}
    for each in Ask.objects.filter(seat__in=labels).order_by("pk"):
        found.setdefault(each.batch, Asked(each, [])).answers.append((labels[each.seat_id], each.outcome))
    return list(reversed(found.values()))
