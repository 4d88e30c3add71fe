"""The short sheet beside the builder, and what a level changed on it."""

from collections.abc import Iterator
from typing import NamedTuple

from characters.games.mastery.looks import ICONS, icon_of, weapon_icon
from characters.games.mastery.sheet.lines import dice_of
from rules.mastery import actions
from rules.mastery.dice.odds import odds_of
from rules.mastery.dice.roll import Roll, resolve
from rules.mastery.dice.trials import chance_of
from rules.mastery.equipment.attacks import attack_action, weapon_name, wielded
from rules.mastery.equipment.defense import defense_action
from rules.mastery.evaluation import Evaluation
from rules.mastery.masteries.gains import yardstick
from rules.mastery.masteries.standing import Standing
from rules.mastery.rulebook import Mastery, Pool
from rules.mastery.vitals.figures import known_vitals
from rules.words import percent

MOST_LINES = 8
MOST_ATTACKS = 3


class LiveLine(NamedTuple):
    accent: str
    icon: str
    name: str
    note: str
    dice: str
    gain: str = ""  # By how much this level improved it.


def dice_and_mean(roll: Roll) -> tuple[str, float]:
    throw = resolve(roll)
    return str(throw), odds_of(throw).mean


def _attacks(evaluation: Evaluation, level: int) -> Iterator[LiveLine]:
    rulebook = evaluation.rulebook
    for weapon in wielded(evaluation)[:MOST_ATTACKS]:
        now = attack_action(evaluation, level, weapon)
        dice, mean = dice_and_mean(now.roll)
        gain = mean - dice_and_mean(attack_action(evaluation, level - 1, weapon).roll)[1]
        note = f"DC {now.dc} · {weapon.grip}" if now.dc else now.attribute
        icon = weapon_icon(rulebook, weapon)
        yield LiveLine(
            "weapon", icon, weapon_name(rulebook, weapon), note, dice, f"{gain:.1f}" if gain >= 0.05 else ""
        )


def _skill(mastery: Mastery, before: Roll, now: Roll, printing: str) -> LiveLine:
    name, target = yardstick(now, printing)
    chance = chance_of(now, target)
    better_by = chance - chance_of(before, target)
    gain = percent(better_by) if better_by >= 0.005 else ""
    return LiveLine(
        mastery.pool,
        icon_of(mastery),
        mastery.name,
        f"{percent(chance)} on a {name} trial",
        dice_of(now),
        gain,
    )


def _trial(evaluation: Evaluation, level: int, before: Standing, now: Standing) -> LiveLine:
    mastery = now.mastery
    roll = actions.trial_roll(evaluation, level, now)
    if mastery.pool == Pool.SKILL:
        old = actions.trial_roll(evaluation, level - 1, before)
        return _skill(mastery, old, roll, evaluation.rulebook.house_rules.printing)
    dc = actions.mastery_dc(evaluation, level, now)
    gain = dc - actions.mastery_dc(evaluation, level - 1, before)
    return LiveLine(
        mastery.pool,
        icon_of(mastery),
        mastery.name,
        f"DC {dc}",
        dice_of(roll),
        f"DC +{gain}" if gain > 0 else "",
    )


def live_vitals(evaluation: Evaluation, level: int) -> tuple[tuple[str, int, int], ...]:
    """Each with what this level added."""
    now = known_vitals(evaluation, level)
    before = known_vitals(evaluation, level - 1) if now and level > 1 else now
    return tuple((name, value, value - before.get(name, value)) for name, value in now.items())


def live_sheet(evaluation: Evaluation, level: int) -> tuple[tuple[LiveLine, ...], int]:
    """The lines, and how many were left out. What changed is kept first, and then the best."""
    kit = evaluation.choices.kit
    defense = defense_action(evaluation, level)
    worn = ", ".join(filter(None, [kit.armor_name, kit.shield_name])) or defense.attribute
    combat = [
        *_attacks(evaluation, level),
        LiveLine("weapon", ICONS["Weapon and Shield"], "Defense", worn, dice_of(defense.roll)),
    ]
    trained = [
        (evaluation.standing(each.mastery.key, level - 1), each)
        for pool in (Pool.SPELL, Pool.SKILL)
        for each in evaluation.standings(level, pool)
        if each.points and actions.has_a_trial(each.mastery)
    ]
    ranked = sorted(trained, key=lambda pair: (pair[0].rank is pair[1].rank, -pair[1].points))
    kept = {now.mastery.key for _, now in ranked[: MOST_LINES - len(combat)]}
    trials = (_trial(evaluation, level, before, now) for before, now in trained if now.mastery.key in kept)
    return (*combat, *trials), len(trained) - len(kept)
