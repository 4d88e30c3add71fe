"""The one way in for the state of play of characters and foes. It is outside the history and a GM's approval.

An operation says what happened ("lose 3") and runs under a lock, so two at once both count.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from characters.accounts.models import User
from characters.core import access, rate_limits, rolls
from characters.core.choices.operations import ALREADY_SAVED, Notice, set_owned
from characters.core.choices.state import AnyState, load
from characters.core.db.locks import lock_party
from characters.core.db.rows import save_fields
from characters.core.db.versions import (
    bump_campaign,
    bump_campaign_and_characters,
    bump_character,
    bump_fight,
)
from characters.core.games.registry import GAMES
from characters.core.games.values import Json, PlayChange
from characters.models import Character, Fight, Foe, LoggedRoll, Membership, PlayStep, Stash
from rules.problem import Refused

Holder = Character | Foe | Stash | Fight
LISTED = 20
NEWS_FOR = timedelta(minutes=30)


@dataclass(frozen=True)
class PlayOutcome:
    notices: Sequence[Notice] = ()
    refused: bool = False
    step: PlayStep | None = None  # It is None unless there is something to undo.
    rolled: Sequence[LoggedRoll] = ()


@transaction.atomic
def apply(
    owner: User, slug: str, game: str, operation: Callable[[Any], PlayChange], request_id: str
) -> tuple[AnyState, PlayOutcome]:
    """Changes one of the user's own characters. The operation is given its state."""
    state = load(access.lock_own_character(owner, slug, game))
    rate_limits.CLICKS.spend(owner.pk)
    cursor = state.character.cursor_id
    outcome = apply_to(state.character, owner, lambda: operation(state), request_id)
    return (state if state.character.cursor_id == cursor else load(state.character)), outcome


@transaction.atomic
def apply_as_gm(
    gm: Membership, slug: str, operation: Callable[[Json], PlayChange], request_id: str
) -> PlayOutcome:
    """Changes any character in the GM's campaign. The operation is given its stored state of play."""
    lock_party(gm.campaign_id)
    character = access.one_of(access.roster(gm), slug)
    return apply_to(character, gm.user, lambda: operation(character.play), request_id)


def apply_to(
    who: Character | Foe, actor: User, operation: Callable[[], PlayChange], request_id: str
) -> PlayOutcome:
    """The caller holds the lock on `who`. A request that comes again changes nothing, and gets its dice."""
    if rolled := rolls.made_by_request(actor, request_id, who):
        return PlayOutcome(rolled=rolled)
    if who.play_steps.filter(request_id=request_id).exists():
        return PlayOutcome([ALREADY_SAVED])
    try:
        change = operation()
    except Refused as refusal:
        return PlayOutcome([Notice(str(refusal), "error")], refused=True)
    step = record(who, actor, change, request_id)
    rolled = rolls.log(actor, request_id, who, change.rolls, secret=change.secret)
    news = change.news or change.summary
    return PlayOutcome([Notice(news)] if news else [], step=step, rolled=rolled)


def record(
    who: Holder, actor: User, change: PlayChange, request_id: str, parties: int = 1
) -> PlayStep | None:
    """Saves and logs a change. It gives the step, if there is something to undo."""
    changes = _changes_between(who.play, change.play)
    if changes:
        save(who, change.play)
    if change.owned is not None and isinstance(who, Character):
        state = load(who)
        changes |= _changes_between(state.owned, change.owned)
        set_owned(state, actor, change.owned, change.summary)
    if not change.summary:
        return None
    # A step that changed nothing is logged too, so that a repeat of it cannot.
    step = who.play_steps.create(
        actor=actor, request_id=request_id, summary=change.summary, changes=changes, parties=parties
    )
    return step if changes else None


def outward(who: Holder) -> object:
    """What the pages of other players' characters show of it in a fight."""
    if isinstance(who, Foe):
        is_seen, game = not who.hidden, who.campaign.game
    elif isinstance(who, Character):
        is_seen, game = bool(who.seat and not who.seat.hidden), who.game
    else:
        return None
    scene = GAMES[game].scene
    return scene.outward(who) if scene and is_seen else None


def save(who: Holder, play: Json) -> None:
    """Whoever saves a `Fight` must also decide whether the players can see the change."""
    before = outward(who)
    save_fields(who, play=play)
    if isinstance(who, Foe | Fight):
        bump_campaign(who.campaign_id, secret=True)
    elif isinstance(who, Stash):
        bump_campaign_and_characters(who.campaign_id)  # Each character's own page shows the stash.
    else:
        bump_character(who)
    if outward(who) != before:
        if not isinstance(who, Character):
            bump_fight(who.campaign_id)
        elif who.seat and (who.seat.is_foe or access.is_in_a_fight(who)):
            bump_fight(who.seat.campaign_id)


def _changes_between(before: Json, after: Json) -> Json:
    keys = (key for key in before | after if before.get(key) != after.get(key))
    return {key: [before.get(key), after.get(key)] for key in keys}


def newest_first(steps: QuerySet[PlayStep]) -> QuerySet[PlayStep]:
    """Leaves out the steps that changed nothing."""
    return steps.exclude(changes={}).order_by("-pk")


def last_changes(character: Character) -> Json:
    """The latest steps, and the names of the campaign's members by user, to say who made each."""
    seat = character.seat
    members = Membership.objects.filter(campaign=seat.campaign_id) if seat else Membership.objects.none()
    steps = newest_first(character.play_steps.all())[:LISTED]
    return {"steps": steps, "names": dict(members.values_list("user", "name"))}


def last_from_another(character: Character) -> PlayStep | None:
    """The last step, if it is recent and someone else made it. The fight has a log of its own."""
    step = newest_first(character.play_steps.all()).first()
    if step is None or step.undone or step.actor_id == character.owner_id:
        return None
    is_recent = step.made > timezone.now() - NEWS_FOR
    return step if is_recent and not step.request_id.startswith(PlayStep.OF_A_FIGHT) else None


def move_to_new_owner(guest: User, into: User, **_: Any) -> None:
    PlayStep.objects.filter(actor=guest).update(actor=into)
