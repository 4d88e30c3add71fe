"""What a GM gives: levels, awards and gifts in play, for one character, many or the stash, in one step."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from django.db.models import Max

from characters.campaigns import asks, journal, review
from characters.core import access
from characters.core.choices import snapshots
from characters.core.choices.operations import ALREADY_SAVED, Change, Notice, Operation, Outcome, apply_to
from characters.core.choices.state import AnyState
from characters.core.db.rows import save_fields
from characters.core.db.versions import bump_campaign
from characters.core.games.giving import PlayGift
from characters.core.games.parts import Awards, Levels
from characters.core.games.values import Json, Link
from characters.core.playing import foes, play, trades
from characters.core.questions import Question, ask
from characters.core.seating.party import locked_states, party_transaction
from characters.core.seating.seats import seat_of
from characters.models import Grant, Membership, Stash
from rules.problem import Refused
from rules.words import some_of


def levels_of(state: AnyState) -> Levels[Any, Any, Any]:
    if state.game.levels is None:
        raise Refused(f"{state.game.name} has no levels.")
    return state.game.levels


def level_up(state: AnyState) -> Change[Any]:
    levels = levels_of(state)
    choices = levels.raised(state.rulebook, state.choices)
    level = levels.current(choices)
    waiting = ", with planned points to confirm" if levels.awaits_confirmation(choices) else ""
    news = Notice(f"{state.character.label} is level {level}{waiting}.")
    return Change(choices, f"Levelled up to {level} by the GM", [news])


def award(state: AnyState, awards: Awards[Any], values: Json, campaign: str, award_id: str) -> Change[Any]:
    choices = awards.given(state.choices, values, campaign, award_id)
    text = awards.held(choices)[-1].text
    return Change(choices, f"Awarded by the GM: {text}", [Notice(f"{state.character.label} gets {text}.")])


@contextmanager
def _no_answer(state: AnyState) -> Iterator[None]:
    """A GM's own step is no answer to their request for changes."""
    was_waiting = review.is_waiting(state)
    yield
    if was_waiting and (cursor := state.character.cursor):
        save_fields(seat_of(state), commented_on=snapshots.keep_whole(state.game, cursor))


def apply_as_gm(state: AnyState, gm: Membership, operation: Operation) -> Outcome:
    with _no_answer(state):
        return apply_to(state, gm.user, operation)


def named(state: AnyState, outcome: Outcome) -> list[Notice]:
    """The outcome's notices for a GM. They lose their links, which lead to pages that only the owner has."""
    news = [] if outcome.refused else outcome.notices[:1]
    return [
        *news,
        *(
            Notice(f"{state.character.label}: {each.text}", "warning")
            for each in outcome.notices[len(news) :]
        ),
    ]


def _grant(before: AnyState, after: AnyState, batch: str) -> Grant:
    grant = Grant(seat=before.character.seat, batch=batch)
    game = before.game
    for award in set(game.awards_in(after.choices)) - set(game.awards_in(before.choices)):
        grant.award = award.key
        grant.summary = award.text
        return grant
    grant.level = levels_of(before).current(after.choices)
    grant.summary = f"Level {grant.level}"
    return grant


class Offer(NamedTuple):
    operations: Sequence[Operation]  # On each one's choices.
    in_play: PlayGift | None = None
    for_the_stash: PlayGift | None = None
    ends_the_session: bool = False
    today: date | None = None  # The GM's own date, for the session's entry in the journal.

    @property
    def is_for_characters(self) -> bool:
        return bool(self.operations or self.in_play)


def _offered(state: AnyState, offer: Offer) -> str:
    gets = []
    label = state.character.label
    for operation in offer.operations:
        try:
            after = state.with_choices(operation(state).choices)
        except Refused as refusal:
            if len(offer.operations) == 1 and not offer.in_play:
                return f"{label} is left out. {refusal}"
            gets.append(str(refusal).rstrip("."))
            continue
        grant = _grant(state, after, "")
        gets.append(f"{state.title} → level {grant.level}" if grant.level else grant.summary)
        state = after
    return f"{label}: {'; '.join([*gets, offer.in_play.words] if offer.in_play else gets)}"


def _give_to(state: AnyState, gm: Membership, offer: Offer, batch: str) -> list[Notice]:
    notices = []
    for each_operation in offer.operations:
        outcome = apply_as_gm(state, gm, each_operation)
        notices += named(state, outcome)
        if not outcome.refused:
            _grant(state, outcome.state, batch).save()
        state = outcome.state
    if gift := offer.in_play:
        operation = partial(gift.operation, state.evaluation, state.character)
        with _no_answer(state):
            done = play.apply_to(state.character, gm.user, operation, batch)
        tone: Any = "warning" if done.refused else "success"
        notices += (Notice(f"{state.character.label}: {each.text}", tone) for each in done.notices)
        for step in state.character.play_steps.filter(request_id=batch):
            seat_of(state).grants.create(batch=batch, step=step, summary=gift.words)
    return notices


def _tell_the_party(gm: Membership, states: Sequence[AnyState], offer: Offer, batch: str) -> list[str]:
    """Logs who got what, and gives those lines."""
    labels = {each.character.seat_id: each.character.label for each in states if seat_of(each).in_party}
    who: dict[str, list[str]] = {}
    for grant in Grant.objects.filter(seat__in=list(labels), batch=batch).order_by("pk"):
        who.setdefault(grant.summary, []).append(labels[grant.seat_id])
    lines = [f"{what} to {some_of(names)}" for what, names in who.items()]
    if offer.for_the_stash:
        lines.append(f"{offer.for_the_stash.words} to the stash")
    if lines:
        trades.log(gm.campaign_id, f"{gm.name} gave {'; '.join(lines)}.", batch)
    return lines


def _end_session(
    gm: Membership, states: Sequence[AnyState], lines: Sequence[str], batch: str, today: date | None
) -> Notice:
    asks.dismiss_all(gm)
    foes.free_numbers(gm.campaign_id)
    entry = journal.start_for_session(gm, batch, [each.character.label for each in states], lines, today)
    link = Link("Write it up in the journal", entry.get_absolute_url()) if entry else None
    return Notice("The session is over. “Give” lists what each got, and can undo it.", link=link)


def newest_grant(gm: Membership) -> int:
    """A form that gives something carries this, so that what two GMs give at once counts once."""
    return Grant.objects.filter(seat__campaign=gm.campaign_id).aggregate(newest=Max("pk"))["newest"] or 0


def _refuse_if_overtaken(states: Sequence[AnyState], seen: int) -> None:
    seats = [seat_of(each) for each in states]
    newer = Grant.objects.filter(seat__in=seats, pk__gt=seen, status=Grant.Status.STANDING).order_by("pk")
    if given := list(dict.fromkeys("a level" if each.level else each.summary for each in newer)):
        raise Refused(f"That is done already: a GM has just given {some_of(given)}. Nothing more was given.")


@party_transaction()
def give(
    gm: Membership, slugs: Sequence[str], offer: Offer, batch: str, seen: int | None, agreed: str
) -> list[Notice]:
    """`seen` is what `newest_grant` was when the form was drawn."""
    states = locked_states(gm, access.roster(gm).filter(slug__in=slugs))
    was_given = Grant.objects.filter(seat__campaign=gm.campaign_id, batch=batch).exists()
    if was_given or gm.campaign.handovers.filter(request_id=batch).exists():
        return [ALREADY_SAVED]
    if offer.is_for_characters and not states:
        raise Refused("Nothing was changed: they have left the campaign.")
    if seen is not None:
        _refuse_if_overtaken(states, seen)
    lines = [_offered(each, offer) for each in states if offer.is_for_characters]
    if offer.for_the_stash:
        lines.append(f"{Stash.name}: {offer.for_the_stash.words}")
    verb = "End the session" if offer.ends_the_session else "Give"
    ask(Question(f"{verb}?" if offer.ends_the_session else "Give this?", verb, lines), agreed)
    notices = [notice for state in states for notice in _give_to(state, gm, offer, batch)]
    if gift := offer.for_the_stash:
        stash = trades.stash_of(gm.campaign_id)
        play.record(stash, gm.user, gift.operation(None, stash), batch)
        notices.append(Notice(f"{Stash.name} gets {gift.words}."))
    given = _tell_the_party(gm, states, offer, batch)
    bump_campaign(gm.campaign_id, secret=True)
    if not offer.ends_the_session:
        return notices
    # The question has just listed what each one gets, so only warnings are repeated.
    return [
        _end_session(gm, states, given, batch, offer.today),
        *(each for each in notices if each.tone != "success"),
    ]
