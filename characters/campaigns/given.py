"""What GMs have given lately, and undoing it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Max, Q, QuerySet

from characters.campaigns.gifts import apply_as_gm, levels_of, named
from characters.core import access
from characters.core.choices.operations import Change, Notice
from characters.core.choices.state import AnyState
from characters.core.db.versions import bump_campaign
from characters.core.playing import play_undo, trades
from characters.core.questions import Question, ask
from characters.core.seating.party import locked_states, party_transaction
from characters.core.seating.seats import seat_of
from characters.models import Character, Grant, Membership, PlayStep
from rules.words import some_of

RECENT = 5


class _Reversal(NamedTuple):
    """What undoing one gift does to one character's choices."""

    choices: Any
    line: str
    later: list[str]  # The later changes that are undone with it.


def _without_award(state: AnyState, choices: Any, grant: Grant) -> tuple[Any, str]:
    """Gives the choices, and a word on the award if the player has edited it."""
    awards = state.game.awards_in(choices)
    held = [each for each in awards if each.key == grant.award] or [
        each for each in awards if each.id == grant.batch
    ]
    if not (held and state.game.awards):
        return choices, ""
    edit = "" if held[0].key == grant.award else f"the award’s change to {held[0].text}"
    return state.game.awards.without(choices, held[0].key), edit


def _reversal(state: AnyState, grants: Sequence[Grant]) -> _Reversal:
    choices, parts, later = state.choices, [], []
    for grant in grants:
        before = choices
        if grant.level and (level := levels_of(state).current(choices)) >= grant.level:
            choices = levels_of(state).at(choices, grant.level - 1)
            later += [f"the level-up to {level}"] if level > grant.level else []
        elif grant.award:
            choices, edit = _without_award(state, choices, grant)
            later += [edit] if edit else []
        is_gone = choices == before and not grant.step_id
        parts.append(f"{grant.summary}, which they no longer have as given" if is_gone else grant.summary)
    label = state.character.label
    return _Reversal(choices, f"{label}: {'; '.join(parts)}", [f"{label}: {each}" for each in later])


def _question(
    lines: list[str], reversals: Sequence[_Reversal], later_steps: Sequence[PlayStep], has_a_level: bool
) -> Question:
    later = [line for each in reversals for line in each.later]
    later += play_undo.in_words(later_steps, with_names=True)
    notes = ["Points at a level that is undone are kept as a plan."] if has_a_level else []
    if not later:
        return Question("Undo this?", "Undo it", lines, " ".join(notes))
    notes.insert(0, "The later changes touch the same things, so it cannot be undone alone.")
    lines += [f"Later, {each}" for each in later]
    return Question("Undo this, and the later changes too?", "Undo them all", lines, " ".join(notes))


@party_transaction()
def undo(gm: Membership, batch: str, slug: str, agreed: str) -> list[Notice]:
    """Undoes a gift or a trade for all whom it touched or, with a slug, for that one."""
    among = access.roster(gm).filter(slug=slug) if slug else access.roster(gm)
    standing = _standing(among.values("seat")).filter(batch=batch)
    states = locked_states(gm, among.filter(seat__in=standing.values("seat")))
    steps = play_undo.with_later_steps(access.play_steps(gm), batch, among.first() if slug else None)
    if not states and (slug or not steps):
        return [Notice("That has been undone already, or they have left the campaign.", "info")]
    grants = list(standing)
    reversals = [
        _reversal(each, [one for one in grants if one.seat_id == seat_of(each).pk]) for each in states
    ]
    ungranted = [each for each in steps if each.request_id == batch and (each.stash_id or each.parties > 1)]
    lines = [*(each.line for each in reversals), *play_undo.in_words(ungranted, with_names=True)]
    later_steps = [each for each in steps if each.request_id != batch]
    ask(_question(lines, reversals, later_steps, any(each.level for each in grants)), agreed)
    notices = []
    for state, reversal in zip(states, reversals, strict=True):
        notices += _apply(gm, state, reversal)
    play_undo.revert(steps, gm.user)
    notices += [Notice(f"Undone for {line}") for line in play_undo.in_words(ungranted, with_names=True)]
    if not any(each.request_id == batch for each in steps):  # Undoing a step in play tells the party itself.
        for line in gm.campaign.handovers.filter(request_id=batch):
            whose = f" for {states[0].character.label}" if slug else ""
            trades.log(gm.campaign_id, f"Undone{whose}: {line.text}")
    undone = Q(pk__in=[each.pk for each in grants])
    for grant in grants:
        if grant.level:  # Any higher level that a GM gave has gone with it.
            undone |= Q(seat=grant.seat_id, level__gt=grant.level)
    Grant.objects.filter(undone).update(status=Grant.Status.UNDONE)
    bump_campaign(gm.campaign_id, secret=True)
    return notices


def _apply(gm: Membership, state: AnyState, reversal: _Reversal) -> list[Notice]:
    what = reversal.line.removeprefix(f"{state.character.label}: ")
    change = Change(reversal.choices, f"Undone by the GM: {what}", [Notice(f"Undone for {reversal.line}.")])
    return named(state, apply_as_gm(state, gm, lambda _: change))


def _standing(seats: Any) -> QuerySet[Grant]:
    """A player can undo their own part of a rest or of experience, which the grant's step then shows."""
    standing = Grant.objects.filter(seat__in=seats, status=Grant.Status.STANDING)
    return standing.exclude(step__undone=True).order_by("pk")


def undoable(gm: Membership, batches: Sequence[str]) -> set[str]:
    """Those of which something still stands."""
    steps = access.play_steps(gm).filter(request_id__in=batches, undone=False)
    grants = _standing(access.roster(gm).values("seat")).filter(batch__in=batches)
    return {*steps.values_list("request_id", flat=True), *grants.values_list("batch", flat=True)} - {""}


class Gift(NamedTuple):
    batch: str
    made: datetime
    lines: list[str]  # "Level 4: Ada and Brannoc"


def recent(characters: Sequence[Character], campaign_id: int | None = None) -> list[Gift]:
    """The last that these characters, and that campaign's stash, were given and still have, newest first."""
    labels = {each.seat_id: each.label for each in characters}
    standing = _standing(labels)
    newest = standing.values("batch").annotate(last=Max("pk")).order_by("-last")[:RECENT]
    batches: dict[str, list[Grant]] = {each["batch"]: [] for each in newest}
    for grant in standing.filter(batch__in=batches):
        batches[grant.batch].append(grant)
    found: dict[str, Gift] = {}
    for batch, grants in batches.items():
        who: dict[str, list[str]] = {}
        for grant in grants:
            who.setdefault(grant.summary, []).append(labels[grant.seat_id])
        for each in grants[:1]:
            found[batch] = Gift(
                batch, each.made, [f"{what}: {some_of(names)}" for what, names in who.items()]
            )
    if campaign_id:
        stashed = PlayStep.objects.filter(stash__campaign=campaign_id, parties=1, undone=False)
        for step in stashed.order_by("-pk")[:RECENT]:
            gift = found.setdefault(step.request_id, Gift(step.request_id, step.made, []))
            gift.lines.append(f"{step.summary.removeprefix('Got ').rstrip('.')}: the stash")
    return sorted(found.values(), key=lambda each: each.made, reverse=True)[:RECENT]
