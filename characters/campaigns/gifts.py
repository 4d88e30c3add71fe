"""What a GM gives, and can take back: level-ups and awards, for one character or many in one step."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Max, QuerySet

from characters.campaigns import review
from characters.core import access
from characters.core.games.parts import Awards, Levels
from characters.core.games.values import Json
from characters.core.locks import lock_party
from characters.core.operations import ALREADY_SAVED, Change, Notice, Operation, Outcome, apply_to
from characters.core.questions import Question, ask
from characters.core.rows import save_fields
from characters.core.seats import seat_of
from characters.core.state import AnyState, load_all
from characters.models import Character, Grant, Membership
from rules.problem import Refused
from rules.words import count, listed

RECENT = 5


def _levels(state: AnyState) -> Levels[Any, Any, Any]:
    if state.game.levels is None:
        raise Refused(f"{state.game.name} has no levels.")
    return state.game.levels


def level_up(state: AnyState) -> Change[Any]:
    levels = _levels(state)
    choices = levels.raised(state.rulebook, state.choices)
    level = levels.current(choices)
    waiting = ", with planned points to confirm" if levels.awaits_confirmation(choices) else ""
    news = Notice(f"{state.character.label} is level {level}{waiting}.")
    return Change(choices, f"Levelled up to {level} by the GM", [news])


def award(state: AnyState, awards: Awards[Any], values: Json, campaign: str, award_id: str) -> Change[Any]:
    choices = awards.given(state.choices, values, campaign, award_id)
    text = awards.held(choices)[-1].text
    return Change(choices, f"Awarded by the GM: {text}", [Notice(f"{state.character.label} gets {text}.")])


def apply_as_gm(state: AnyState, gm: Membership, operation: Operation) -> Outcome:
    """A GM's own step is no answer to their request for changes."""
    was_waiting = review.is_waiting(state)
    outcome = apply_to(state, gm.user, operation)
    if was_waiting:
        save_fields(seat_of(state), commented_on_id=outcome.state.character.cursor_id)
    return outcome


def _named(state: AnyState, outcome: Outcome) -> list[Notice]:
    """Without their links, which lead to pages that only the owner has."""
    news = [] if outcome.refused else outcome.notices[:1]
    return [
        *news,
        *(
            Notice(f"{state.character.label}: {each.text}", "warning")
            for each in outcome.notices[len(news) :]
        ),
    ]


def _line(state: AnyState, operation: Operation, offer: Callable[[Change[Any]], str]) -> str:
    try:
        return f"{state.character.label}: {offer(operation(state))}"
    except Refused as refusal:
        return f"{state.character.label} is left out. {refusal}"


def _party(gm: Membership) -> list[Character]:
    lock_party(gm.campaign_id)
    return access.party(gm, access.roster(gm))


def _grant(before: AnyState, after: AnyState, batch: str) -> Grant:
    grant = Grant(seat=before.character.seat, batch=batch)
    game = before.game
    for award in set(game.awards_in(after.choices)) - set(game.awards_in(before.choices)):
        grant.award = award.key
        grant.summary = award.text
        return grant
    grant.level = _levels(before).current(after.choices)
    grant.summary = f"Level {grant.level}"
    return grant


@transaction.atomic
def give(
    gm: Membership, slugs: Sequence[str], operation: Operation, verb: str, batch: str, agreed: str
) -> list[Notice]:
    """The question names each character and what it gets, so a yes can give nothing else."""
    states = load_all(each for each in _party(gm) if each.slug in slugs)
    if Grant.objects.filter(seat__campaign=gm.campaign_id, batch=batch).exists():
        return [ALREADY_SAVED]
    if not states:
        return [Notice("Nothing was changed: they have left the campaign.", "error")]

    def offer(state: AnyState, change: Change[Any]) -> str:
        grant = _grant(state, state.with_choices(change.choices), batch)
        return f"{state.title} → level {grant.level}" if grant.level else grant.summary

    lines = [_line(state, operation, partial(offer, state)) for state in states]
    ask(Question(f"{verb} {count(len(states), 'character')}?", verb, lines), agreed)
    outcomes = [(state, apply_as_gm(state, gm, operation)) for state in states]
    Grant.objects.bulk_create(
        _grant(state, each.state, batch) for state, each in outcomes if not each.refused
    )
    return [notice for state, outcome in outcomes for notice in _named(state, outcome)]


def _reverse(grants: Sequence[Grant], state: AnyState) -> Change[Any]:
    choices = state.choices
    for grant in grants:
        if grant.level:
            if (level := _levels(state).current(choices)) != grant.level:
                raise Refused(f"They are at level {level} now.")
            choices = _levels(state).at(choices, grant.level - 1)
        elif state.game.awards:
            choices = state.game.awards.without(choices, grant.award)
    what = listed(each.summary for each in grants)
    return Change(
        choices,
        f"Taken back by the GM: {what}",
        [Notice(f"Taken back from {state.character.label}: {what}.")],
    )


@transaction.atomic
def take_back(gm: Membership, batch: str, slug: str, agreed: str) -> list[Notice]:
    """From all who were given it or, with a slug, from that one. Whatever they did since is kept."""
    party = _party(gm)
    grants = _by_seat(_standing(gm).filter(batch=batch))
    states = load_all(each for each in party if each.seat_id in grants and slug in ("", each.slug))
    if not states:
        return [Notice("That has been taken back already, or they have left the campaign.", "info")]
    reversals = [(state, partial(_reverse, grants[seat_of(state).pk])) for state in states]
    lines = [
        _line(state, reverse, lambda change: change.summary.partition(": ")[2])
        for state, reverse in reversals
    ]
    note = "Points at a level that is taken back are kept as a plan."
    is_level = any(each.level for held in grants.values() for each in held)
    ask(Question("Take this back?", "Take it back", lines, note if is_level else ""), agreed)
    outcomes = [(state, apply_as_gm(state, gm, reverse)) for state, reverse in reversals]
    for state, outcome in outcomes:
        for grant in () if outcome.refused else grants[seat_of(state).pk]:
            save_fields(grant, status=Grant.Status.TAKEN_BACK)
    return [notice for state, outcome in outcomes for notice in _named(state, outcome)]


def _standing(gm: Membership) -> QuerySet[Grant]:
    seated = access.roster(gm).order_by().values("seat")
    return Grant.objects.filter(seat__in=seated, status=Grant.Status.STANDING).order_by("pk")


def _by_seat(grants: Iterable[Grant]) -> dict[int, list[Grant]]:
    found: dict[int, list[Grant]] = {}
    for grant in grants:
        found.setdefault(grant.seat_id, []).append(grant)
    return found


class Gift(NamedTuple):
    batch: str
    made: datetime
    lines: list[str]  # "Level 4: Ada and Brannoc"


def recent(gm: Membership, characters: Sequence[Character]) -> list[Gift]:
    """The last that these characters were given and still have, newest first."""
    labels = {each.seat_id: each.label for each in characters}
    standing = _standing(gm).filter(seat__in=labels)
    newest = standing.values("batch").annotate(last=Max("pk")).order_by("-last")[:RECENT]
    batches: dict[str, list[Grant]] = {each["batch"]: [] for each in newest}
    for grant in standing.filter(batch__in=batches):
        batches[grant.batch].append(grant)
    found = []
    for batch, grants in batches.items():
        who: dict[str, list[str]] = {}
        for grant in grants:
            who.setdefault(grant.summary, []).append(labels[grant.seat_id])
        found += [
            Gift(batch, each.made, [f"{what}: {listed(names)}" for what, names in who.items()])
            for each in grants[:1]
        ]
    return found
