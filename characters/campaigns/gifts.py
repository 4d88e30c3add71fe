"""What a GM gives: level-ups, awards and rests, for one character or many in one step."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from characters.campaigns import review
from characters.core import access, play, snapshots, sql
from characters.core.fingerprint import fingerprint
from characters.core.games.parts import Awards, Levels
from characters.core.games.values import Json, PlayChange
from characters.core.locks import consistent_read
from characters.core.operations import ALREADY_SAVED, Change, Notice, Operation, Outcome, apply_to
from characters.core.party_work import Survey, as_they_are, with_the_party_locked
from characters.core.questions import Question, ask
from characters.core.rows import save_fields
from characters.core.seats import seat_of
from characters.core.state import AnyState
from characters.core.turns import Steps
from characters.models import Character, Grant, Membership, Receipt
from rules.problem import Refused
from rules.words import count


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


def apply_as_gm(state: AnyState, gm: Membership, operation: Operation) -> Outcome:
    """A GM's own step is no answer to their request for changes."""
    was_waiting = review.is_waiting(state)
    outcome = apply_to(state, gm.user, operation)
    if was_waiting and (cursor := outcome.state.character.cursor):
        save_fields(seat_of(state), commented_on=snapshots.keep_whole(state.game, cursor))
    return outcome


def named(state: AnyState, outcome: Outcome) -> list[Notice]:
    """Without their links, which lead to pages that only the owner has."""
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
        notices += named(state, outcome)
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


def as_agreed(
    gm: Membership,
    question: Callable[[], dict[Character, str]],
    line: Callable[[AnyState], str],
    change: Callable[[AnyState], list[Notice]],
) -> list[Notice]:
    """`question` asks, and gives each character's `line`. A yes can do nothing that its lines did not say."""
    with consistent_read():
        question()  # The slow part, which is then not done under the lock.
    notices = []

    def steps() -> Steps:
        lines = question()
        for state in as_they_are(gm, lines):
            if line(state) == lines[state.character]:
                notices.extend(change(state))
            else:
                notices.append(
                    Notice(f"{state.character.label} changed meanwhile, and is left out.", "warning")
                )
            yield

    with_the_party_locked(gm, steps())
    return notices


def give(gm: Membership, slugs: Sequence[str], offer: Offer, batch: str, agreed: str) -> list[Notice]:
    """If it was cut short and comes again, it asks about those who have not had it."""
    survey = Survey[str]()
    line = partial(_offered, offer=offer)
    receipt = fingerprint(("given", batch))
    chosen = access.roster(gm).filter(slug__in=slugs)

    def question() -> dict[Character, str]:
        served = set(
            Receipt.objects.filter(character__in=chosen, request_id=receipt).values_list(
                "character", flat=True
            )
        )
        served |= set(
            chosen.filter(seat__grants__batch=batch).values_list("pk", flat=True)
        )  # Receipts are pruned.
        party = access.party(gm, access.roster(gm))
        if lines := survey.of([each for each in party if each.slug in slugs and each.pk not in served], line):
            title = f"{offer.verb} {count(len(lines), 'character')}?"
            ask(Question(title, offer.verb.removesuffix(" for"), list(lines.values())), agreed)
        return lines

    def change(state: AnyState) -> list[Notice]:
        if sql.has_receipt(state.character.pk, receipt):  # A repeat of this request has overtaken it.
            return []
        Receipt.objects.create(character=state.character, request_id=receipt)
        return _give_to(state, gm, offer, batch) or [Notice(offer.done)]

    notices = as_agreed(gm, question, line, change)
    if not notices:
        return [
            ALREADY_SAVED
            if chosen.exists()
            else Notice("Nothing was changed: they have left the campaign.", "error")
        ]
    if offer.done:  # The question has just listed what each one gets.
        return [Notice(offer.done), *(each for each in notices if each.tone != "success")]
    return notices
