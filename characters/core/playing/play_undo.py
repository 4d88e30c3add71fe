"""Undo in play, for characters and foes alike.

A step is undone whole or not at all, and only while no later step has changed a value that it changed.
When one has, the user is shown the later steps and can undo them too. A trade is undone for all of its
parties or for none, so no undo makes or loses a coin or an item.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from characters.accounts.models import User
from characters.core import access
from characters.core.choices.operations import Notice, set_owned
from characters.core.choices.state import load
from characters.core.db.locks import lock_party
from characters.core.db.versions import bump_fight
from characters.core.games.registry import GAMES
from characters.core.games.values import OWNED, Json
from characters.core.playing import play, trades
from characters.core.questions import Question, ask
from characters.core.seating.party import party_transaction
from characters.models import Character, Fight, FightEntry, Membership, PlayStep, Stash
from rules.problem import Refused
from rules.words import count, some_of

MOST_LINES = 12
_OTHERS_CHANGED_IT = "Nothing was undone: others have since changed the same things. A GM can undo it all."
ALREADY_UNDONE = Notice("That has been undone already.", "info")


def _holder(step: PlayStep) -> play.Holder:
    who = step.character or step.foe or step.stash or step.fight
    assert who
    return who


def _collections(step: PlayStep) -> Mapping[str, str]:
    who = _holder(step)
    game = GAMES[who.game if isinstance(who, Character) else who.campaign.game]
    if isinstance(who, Fight):
        return game.scene.fight_collections if game.scene else {}
    return game.playing.collections if game.playing else {}


def _entries(stored: Any, named_by: str | None) -> dict[str, Any]:
    """The separate values under one key of a state, by name: each condition, or each kind of coin."""
    if stored is None:
        return {}
    if named_by is None:
        return {"": stored}
    return {each[named_by]: each for each in stored} if named_by else dict(stored)


def _differing(before: Json, after: Json) -> list[str]:
    return [name for name in before | after if before.get(name) != after.get(name)]


def _values(step: PlayStep) -> Iterator[tuple[object, str, str]]:
    """Each value that the step changed, as whose it is, its key and its name."""
    playing = GAMES[step.character.game].playing if step.character else None
    for key, sides in step.changes.items():
        before, after = (_entries(side, _collections(step).get(key)) for side in sides)
        yield from ((_holder(step), key, name) for name in _differing(before, after))
        if playing and key in playing.part_of:
            yield _holder(step), playing.part_of[key], ""


def _reverted(state: Json, step: PlayStep) -> Json:
    state = dict(state)
    for key, sides in step.changes.items():
        named_by = _collections(step).get(key)
        before, after, now = (_entries(each, named_by) for each in (*sides, state.pop(key, None)))
        changed = _differing(before, after)
        if any(now.get(name) != after.get(name) for name in changed):
            # Release 0.3 dropped old steps and undid others in part, so its logs can have gaps.
            raise Refused(f"Nothing was undone: the log lacks a change that was made after “{step.summary}”")
        restored = {name: (before if name in changed else now).get(name) for name in before | now}
        kept = {name: value for name, value in restored.items() if value is not None}
        if kept:
            state[key] = kept[""] if named_by is None else list(kept.values()) if named_by else kept
    return state


def with_later_steps(
    log: QuerySet[PlayStep], request_id: str, own: Character | None = None
) -> list[PlayStep]:
    """That request's steps in the log, and the later ones that must be undone with them, oldest first.

    A later request is taken whole too, so undoing one character's hit may undo a whole party's rest.
    With `own`, only that character's part of a request is taken, unless the request is a trade.
    """
    standing = log.filter(undone=False).exclude(changes={}).order_by("pk")
    first = standing.filter(request_id=request_id).first()
    if first is None or (own and not standing.filter(request_id=request_id, character=own).exists()):
        return []
    requests: dict[str, list[PlayStep]] = defaultdict(list)
    for step in standing.filter(pk__gte=first.pk).prefetch_related(
        "character", "foe__campaign", "fight__campaign"
    ):
        requests[step.request_id].append(step)
    found: list[PlayStep] = []
    touched: set[object] = set()
    for steps in requests.values():
        if own and steps[0].parties == 1:
            if any(touched.intersection(_values(step)) for step in steps if step.character_id != own.pk):
                raise Refused(_OTHERS_CHANGED_IT)
            steps = [step for step in steps if step.character_id == own.pk]
            if not steps:
                continue
        values = {value for step in steps for value in _values(step)}
        # All that happened in a round goes with the step that began it.
        is_in_that_round = steps[0].request_id.startswith(PlayStep.OF_A_FIGHT) and any(
            each.fight_id and "number" in each.changes for each in found
        )
        if not found or values & touched or is_in_that_round:
            _refuse_unless_whole(steps, own)
            found += steps
            touched |= values
    return found


def _refuse_unless_whole(steps: Sequence[PlayStep], own: Character | None) -> None:
    if own and steps[0].request_id.startswith(PlayStep.OF_A_FIGHT):
        raise Refused("Nothing was undone, because a step of the fight would go too. A GM can undo it all.")
    if own and not any(step.character_id == own.pk for step in steps):
        raise Refused(_OTHERS_CHANGED_IT)
    for step in steps:
        if step.parties > 1 and step.parties != len(steps):
            place = "Table" if step.request_id.startswith(PlayStep.OF_A_FIGHT) else "campaign"
            what = _telling(steps)[0].summary
            raise Refused(f"Nothing was undone: someone has left the {place} since “{what}”")


def _check_room(who: Character | Stash, values: Json) -> None:
    """A character or a stash that is over a limit would be written to a file that no upload accepts."""
    playing = GAMES[who.game if isinstance(who, Character) else who.campaign.game].playing
    try:
        if playing:
            playing.check_room(values)
    except Refused as refusal:
        raise Refused(f"Nothing was undone. {refusal}") from refusal


def revert(steps: Sequence[PlayStep], actor: User) -> None:
    """Takes the result of `with_later_steps`, under the locks of all whom it touches."""
    told = FightEntry.objects.filter(step__in=steps).select_related("fight__campaign")
    fights = [*(step.fight for step in steps), *(entry.fight for entry in told)]
    fight = next(filter(None, fights), None)
    scene = GAMES[fight.campaign.game].scene if fight else None
    before = scene.players_view(fight.campaign) if fight and scene else None
    for who in dict.fromkeys(map(_holder, steps)):
        own_steps = [step for step in steps if _holder(step) == who]
        who.refresh_from_db()  # The caller may have changed its choices since the steps were read.
        state = load(who) if isinstance(who, Character) else None
        values = who.play | (state.owned if state else {})
        for step in reversed(own_steps):
            values = _reverted(values, step)
        if isinstance(who, Character | Stash):
            _check_room(who, values)
        owned = {key: value for key, value in values.items() if key.startswith(OWNED)}
        play.save(who, {key: value for key, value in values.items() if key not in owned})
        if state:
            set_owned(state, actor, owned, f"Undone: {own_steps[0].summary}")
    PlayStep.objects.filter(pk__in=[step.pk for step in steps]).update(undone=True)
    trades.log_undone(steps)
    if fight and scene:
        told.update(status=FightEntry.Status.UNDONE)
        if scene.players_view(fight.campaign) != before:
            bump_fight(fight.campaign_id)


def _telling(steps: Sequence[PlayStep]) -> list[PlayStep]:
    """A fight's own step says all that its request did, so the others of that request are left out."""
    told = {step.request_id for step in steps if step.fight_id}
    return [step for step in steps if step.fight_id or step.request_id not in told]


def in_words(steps: Sequence[PlayStep], *, with_names: bool) -> list[str]:
    alike: dict[tuple[str, str], list[str]] = defaultdict(list)
    for step in _telling(steps):
        alike[step.request_id, step.summary] += (
            [_holder(step).name] if with_names and not step.fight_id else []
        )
    lines = [f"{some_of(names)}: {what}" if names else what for (_, what), names in alike.items()]
    if len(lines) <= MOST_LINES:
        return lines
    return [*lines[:MOST_LINES], f"And {count(len(lines) - MOST_LINES, 'more step')}."]


def _undo(log: QuerySet[PlayStep], step_id: int, actor: User, agreed: str, own: Character | None) -> Notice:
    with_names = own is None
    chosen = (own.play_steps.filter(undone=False) if own else log).filter(pk=step_id).first()
    request_id = chosen.request_id if chosen else ""
    steps = with_later_steps(log, request_id, own) if request_id else []
    if not steps:
        return ALREADY_UNDONE
    shown = [step for step in _telling(steps) if own is None or step.character_id == own.pk]
    wanted = [step for step in shown if step.request_id == request_id]
    later = shown[len(wanted) :]
    what = wanted[0].summary if len(wanted) == 1 else f"{wanted[0].summary.partition(': ')[0].rstrip('.')}."
    if later:
        note = f"They changed the same things as “{what.rstrip('.')}”, so it cannot be undone alone."
        others = {step.character.name for step in steps if step.character and step.character != own}
        if own and others:
            note += f" It is all undone for {some_of(sorted(others))} too."
        lines = in_words(later, with_names=with_names)
        ask(Question("Undo the later changes too?", "Undo them all", lines, note), agreed)
    revert(steps, actor)
    names = [_holder(step).name for step in wanted if with_names and not step.fight_id]
    whose = f" for {some_of(names)}" if names else ""
    also = f" So {'was' if len(later) == 1 else 'were'} {count(len(later), 'later change')}." if later else ""
    return Notice(f"Undone{whose}: {what}{also}")


@transaction.atomic
def undo_own(owner: User, slug: str, game: str, step_id: int, agreed: str) -> Notice:
    """A player can undo any step of their own character's, whoever made it."""
    character = access.lock_own_character_and_party(owner, slug, game)
    return _undo(access.trade_steps(character), step_id, owner, agreed, character)


@party_transaction()
def undo_as_gm(gm: Membership, step_id: int, agreed: str) -> Notice:
    """Undoes the step for all whom its request changed."""
    lock_party(gm.campaign_id)
    return _undo(access.play_steps(gm), step_id, gm.user, agreed, None)
