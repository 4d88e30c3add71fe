"""What a GM gives, and can take back: level-ups, awards and rests, for one character or many in one step."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Max, QuerySet

from characters.campaigns import review
from characters.core import access, play, snapshots
from characters.core.games.parts import Awards, Levels
from characters.core.games.values import Json, PlayChange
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
    if was_waiting and (cursor := outcome.state.character.cursor):
        save_fields(seat_of(state), commented_on=snapshots.keep_whole(state.game, cursor))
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


class Closing(NamedTuple):
    """What the end of a session gives in play."""

    words: str
    operation: Callable[[Any, Json], PlayChange]  # Takes the evaluation and the state of play.


class Offer(NamedTuple):
    verb: str
    operations: Sequence[Operation]
    closing: Closing | None = None
    done: str = ""  # Said in place of each character's news.


def _offered(state: AnyState, offer: Offer) -> str:
    gets = []
    label = state.character.label
    for operation in offer.operations:
        try:
            after = state.with_choices(operation(state).choices)
        except Refused as refusal:
            if len(offer.operations) == 1 and not offer.closing:
                return f"{label} is left out. {refusal}"
            gets.append(str(refusal).rstrip("."))
            continue
        grant = _grant(state, after, "")
        gets.append(f"{state.title} → level {grant.level}" if grant.level else grant.summary)
        state = after
    return f"{label}: {'; '.join([*gets, offer.closing.words] if offer.closing else gets)}"


def _give_to(state: AnyState, gm: Membership, offer: Offer, batch: str) -> list[Notice]:
    notices = []
    for operation in offer.operations:
        outcome = apply_as_gm(state, gm, operation)
        notices += _named(state, outcome)
        if not outcome.refused:
            _grant(state, outcome.state, batch).save()
        state = outcome.state
    if closing := offer.closing:
        before = state.character.play
        done = play.apply_to(state, gm.user, lambda now: closing.operation(now.evaluation, before), batch)
        notices += (each._replace(text=f"{state.character.label}: {each.text}") for each in done.notices)
        if changes := play.changes_between(before, state.character.play):
            seat_of(state).grants.create(batch=batch, play=changes, summary=closing.words)
    return notices


@transaction.atomic
def give(gm: Membership, slugs: Sequence[str], offer: Offer, batch: str, agreed: str) -> list[Notice]:
    """The question names each character and what it gets, so a yes can give nothing else."""
    states = load_all(each for each in _party(gm) if each.slug in slugs)
    if Grant.objects.filter(seat__campaign=gm.campaign_id, batch=batch).exists():
        return [ALREADY_SAVED]
    if not states:
        return [Notice("Nothing was changed: they have left the campaign.", "error")]
    title = f"{offer.verb} {count(len(states), 'character')}?"
    ask(Question(title, offer.verb.removesuffix(" for"), [_offered(each, offer) for each in states]), agreed)
    notices = [notice for state in states for notice in _give_to(state, gm, offer, batch)]
    if offer.done:  # The question has just listed what each one gets.
        return [Notice(offer.done), *(each for each in notices if each.tone != "success")]
    return notices


def _reverse(grants: Sequence[Grant], state: AnyState) -> Change[Any]:
    choices = state.choices
    for grant in grants:
        if grant.level:
            if (level := _levels(state).current(choices)) != grant.level:
                raise Refused(f"They are at level {level} now.")
            choices = _levels(state).at(choices, grant.level - 1)
        elif grant.award and state.game.awards:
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
    grants = _by_seat(_standing([each.seat_id for each in party]).filter(batch=batch))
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
            if grant.play:
                play.take_back_from(state, batch, grant.play)
            save_fields(grant, status=Grant.Status.TAKEN_BACK)
    return [notice for state, outcome in outcomes for notice in _named(state, outcome)]


def _standing(seats: Iterable[int | None]) -> QuerySet[Grant]:
    return Grant.objects.filter(seat__in=seats, status=Grant.Status.STANDING).order_by("pk")


def _by_seat(grants: Iterable[Grant]) -> dict[int, list[Grant]]:
    found: dict[int, list[Grant]] = {}
    for grant in grants:
        found.setdefault(grant.seat_id, []).append(grant)
    return found


class Gift(NamedTuple):
    batch: str
    made: datetime
    lines: list[str]  # "Level 4: Ada and Brannoc"


def recent(characters: Sequence[Character]) -> list[Gift]:
    """The last that these characters were given and still have, newest first."""
    labels = {each.seat_id: each.label for each in characters}
    standing = _standing(labels)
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
