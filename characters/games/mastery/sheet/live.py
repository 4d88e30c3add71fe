"""The short sheet beside the builder, and what a level changed on it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from characters.games.mastery.looks import ICONS, icon_of
from rules.mastery import actions
from rules.mastery.attributes.tiers import Tier
from rules.mastery.dice.odds import odds_of
from rules.mastery.dice.roll import Roll, resolve
from rules.mastery.dice.trials import DIFFICULTIES, mastery_dc, trial_chance
from rules.mastery.evaluation import Evaluation
from rules.mastery.masteries.gains import yardstick
from rules.mastery.masteries.ranks import Rank
from rules.mastery.rulebook import Mastery, Pool
from rules.words import percent

MOST_LINES = 8


class LiveLine(NamedTuple):
    accent: str
    icon: str
    name: str
    note: str
    dice: str
    gain: str = ""  # By how much this level improved it.


@lru_cache(maxsize=1024)
def dice_and_mean(roll: Roll) -> tuple[str, float]:
    throw = resolve(roll)
    return str(throw), odds_of(throw).mean


def _attacks(evaluation: Evaluation, level: int) -> Iterator[LiveLine]:
    for weapon in actions.weapons(evaluation):
        now = actions.attack_action(evaluation, level, weapon)
        if not now.off:
            dice, mean = dice_and_mean(now.roll)
            gain = mean - dice_and_mean(actions.attack_action(evaluation, level - 1, weapon).roll)[1]
            mastery = evaluation.rulebook.masteries[weapon.type]
            note = f"{weapon.grip} · DC {now.dc}"
            yield LiveLine(
                "weapon", icon_of(mastery), mastery.name, note, dice, f"{gain:.1f}" if gain > 0 else ""
            )


@lru_cache(maxsize=1024)
def _trial(mastery: Mastery, tier: Tier, before: Rank, now: Rank) -> LiveLine:
    dice = f"d{tier.sides} + d{now.sides}"
    if mastery.pool == Pool.SPELL:
        note = f"DC {mastery_dc(now, tier)}"
        gain = "DC +1" if now != before else ""
    else:
        target = yardstick(tier.sides, now.sides)
        chance = trial_chance(tier.sides, now.sides, target)
        note = f"{DIFFICULTIES[target]} {percent(chance)}"
        gain = percent(chance - trial_chance(tier.sides, before.sides, target)) if now != before else ""
    return LiveLine(mastery.pool, icon_of(mastery), mastery.name, note, dice, gain)


def live_sheet(evaluation: Evaluation, level: int) -> tuple[tuple[LiveLine, ...], int]:
    """The lines, and how many were left out. What changed is kept first, and then the best."""
    defense = actions.defense_action(evaluation)
    combat = [
        *list(_attacks(evaluation, level))[:3],
        LiveLine(
            "weapon", ICONS["Weapon and Shield"], "Defense", defense.attribute, dice_and_mean(defense.roll)[0]
        ),
    ]
    trained = [
        each for pool in (Pool.SPELL, Pool.SKILL) for each in evaluation.standings(level, pool) if each.points
    ]
    before = {each: evaluation.standing(each.mastery.key, level - 1).rank for each in trained}
    kept = sorted(trained, key=lambda each: (each.rank == before[each], -each.points))[
        : MOST_LINES - len(combat)
    ]
    trials = (
        _trial(
            each.mastery,
            evaluation.choices.tier(actions.paired_attribute(evaluation, each.mastery)),
            before[each],
            each.rank,
        )
        for each in trained
        if each in kept
    )
    return (*combat, *trials), len(trained) - len(kept)
