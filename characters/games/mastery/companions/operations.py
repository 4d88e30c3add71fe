"""Taking a companion, changing it and what happens to it. Each is a change to its owner's state of play."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any

from characters.core import limits, rolls
from characters.core.games.values import PlayChange
from characters.games.mastery.play.operations import step
from characters.games.mastery.play.storage import from_json, to_json
from rules.homebrew import free_name
from rules.mastery.companions.active import GONE, ActiveCompanion, active_companion, bond_on_offer
from rules.mastery.companions.bonds import health_dice
from rules.mastery.creatures.bestiary import bestiary
from rules.mastery.creatures.creature import Creature
from rules.mastery.evaluation import Evaluation
from rules.mastery.play.state import Companion, Play
from rules.problem import Refused
from rules.words import folded


def _names_of_others(play: Play, companion: Companion) -> set[str]:
    return {folded(each.called) for each in play.companions if each.id != companion.id}


def add(owner: Evaluation, play: Play, new_id: str, creature: Creature | None) -> PlayChange:
    """With no creature, it is the class's own companion."""
    if creature:
        companion = Companion(new_id, creature=creature)
    elif bond := bond_on_offer(owner, play):
        companion = Companion(new_id, bond=bond.name)
    else:
        raise Refused("The character has its class’s companion already, or its class gives none.")
    play = _with(play, companion)
    return step(play, f"Added {play.companions[-1].called}")


def with_animal(play: Play, key: str) -> Play:
    """With a copy of that creature of the bestiary."""
    return _with(
        play, Companion(secrets.token_hex(limits.COMPANION_ID_LENGTH // 2), creature=bestiary()[key])
    )


def _with(play: Play, companion: Companion) -> Play:
    if len(play.companions) >= limits.COMPANIONS:
        raise Refused(f"A character can have at most {limits.COMPANIONS} companions. Remove one first.")
    if folded(companion.called) in (taken := _names_of_others(play, companion)):
        companion = replace(companion, name=free_name(companion.called, taken))
    return replace(play, companions=(*play.companions, companion))


def without(play: Play, companion_id: str) -> tuple[Play, Companion]:
    """What is left, and the companion that was taken out."""
    for each in play.companions:
        if each.id == companion_id:
            kept = tuple(other for other in play.companions if other is not each)
            return replace(play, companions=kept), each
    raise Refused(GONE)


def remove(play: Play, companion_id: str) -> PlayChange:
    play, removed = without(play, companion_id)
    return step(play, f"Removed {removed.called}")


def change(active: ActiveCompanion, **fields: Any) -> PlayChange:
    before, play = active.companion, active.owners_play
    after = replace(before, **fields)
    if after == before:
        return PlayChange(to_json(play), news=f"{after.called} is saved.")
    if after.called != before.called and folded(after.called) in _names_of_others(play, after):
        raise Refused(f"Not saved. Another companion is called {after.called}.")
    if after.armor != before.armor:
        after = replace(after, armor_wear=0)
    is_renamed = after.called != before.called
    what = f"{before.called} is now called {after.called}" if is_renamed else f"Changed {after.called}"
    return step(play.with_companion(after), what)


def roll_health(active: ActiveCompanion, random: Random) -> PlayChange:
    """Rolls each pair of dice that still counts as its mean."""
    companion = active.companion
    totals, lines = [], []
    for tier, dice in enumerate(health_dice(active.owner.choices.level), 1):
        total = companion.health_roll(tier)
        if not total:
            total = sum(random.randint(1, dice.sides) for _ in range(dice.number))
            lines.append(f"{dice.short} rolled {total}")
        totals.append(total)
    if not (lines and active.bond) or active.shares_health:
        raise Refused(f"{active.name} has no health dice left to roll.")
    play = active.owners_play.with_companion(companion.with_health_rolls(totals))
    health = active_companion(active.owner, play, companion.id).creature.health
    result = rolls.plain_result(health, "Its maximum health", lines) | {"companion": active.name}
    return step(play, f"Rolled health for {active.name}", [f"{health} in all"], [("Health dice", result)])


def for_the_owner(
    active: ActiveCompanion, its: PlayChange, to_the_owner: Callable[[], PlayChange]
) -> PlayChange:
    """Turns a change of the companion's own play into one of its owner's.

    What hurts or heals a familiar does so to its owner, so `to_the_owner` makes the same change there.
    """
    after = from_json(its.play)
    if active.shares_health and after.health_lost != active.play.health_lost:
        its = to_the_owner()
    else:
        its = its._replace(play=to_json(active.owners_play.with_companion(active.after(after))))
    return its._replace(
        summary=its.summary and f"{active.name}: {its.summary}",
        news=its.news and f"{active.name}: {its.news}",
        rolls=[(label, result | {"companion": active.name}) for label, result in its.rolls],
    )
