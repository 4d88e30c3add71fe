"""What GMs have given lately, and taking it back."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from django.db.models import Max, QuerySet

from characters.campaigns.gifts import apply_as_gm, as_agreed, levels_of, named
from characters.core import access, play
from characters.core.operations import Change, Notice
from characters.core.party_work import Survey
from characters.core.questions import Question, ask
from characters.core.rows import save_fields
from characters.core.seats import seat_of
from characters.core.state import AnyState
from characters.models import Character, Grant, Membership
from rules.problem import Refused
from rules.words import listed, some_of

RECENT = 5


def _reverse(grants: Sequence[Grant], state: AnyState) -> Change[Any]:
    choices = state.choices
    for grant in grants:
        if grant.level:
            if (level := levels_of(state).current(choices)) != grant.level:
                raise Refused(f"They are at level {level} now.")
            choices = levels_of(state).at(choices, grant.level - 1)
        elif grant.award and state.game.awards:
            choices = state.game.awards.without(choices, grant.award)
    what = listed(each.summary for each in grants)
    return Change(
        choices,
        f"Taken back by the GM: {what}",
        [Notice(f"Taken back from {state.character.label}: {what}.")],
    )


def take_back(gm: Membership, batch: str, slug: str, agreed: str) -> list[Notice]:
    """From all who were given it or, with a slug, from that one. Whatever they did since is kept."""
    survey = Survey[str]()
    grants: dict[int, list[Grant]] = {}

    def line(state: AnyState) -> str:
        try:
            what = _reverse(grants[seat_of(state).pk], state).summary.partition(": ")[2]
        except Refused as refusal:
            return f"{state.character.label} is left out. {refusal}"
        return f"{state.character.label}: {what}"

    def question() -> dict[Character, str]:
        party = access.party(gm, access.roster(gm))
        grants.clear()
        grants.update(_by_seat(_standing([each.seat_id for each in party]).filter(batch=batch)))
        if lines := survey.of(
            [each for each in party if each.seat_id in grants and slug in ("", each.slug)], line
        ):
            is_level = any(each.level for held in grants.values() for each in held)
            note = "Points at a level that is taken back are kept as a plan." * is_level
            ask(Question("Take this back?", "Take it back", list(lines.values()), note), agreed)
        return lines

    def change(state: AnyState) -> list[Notice]:
        if not (held := list(_standing([state.character.seat_id]).filter(batch=batch))):
            return []
        outcome = apply_as_gm(state, gm, partial(_reverse, held))
        for grant in () if outcome.refused else held:
            if grant.play:
                play.take_back_from(state, batch, grant.play)
            save_fields(grant, status=Grant.Status.TAKEN_BACK)
        return named(state, outcome)

    nobody = Notice("That has been taken back already, or they have left the campaign.", "info")
    return as_agreed(gm, question, line, change) or [nobody]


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
            Gift(batch, each.made, [f"{what}: {some_of(names)}" for what, names in who.items()])
            for each in grants[:1]
        ]
    return found
