"""The exact chances of what one attack does to one target. Every roll comes from the rules of `combat`."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.mastery.combat.attacking import aim, at_target
from rules.mastery.combat.combatant import Combatant
from rules.mastery.combat.defending import defenses
from rules.mastery.combat.magic import trials, why_out_of_reach
from rules.mastery.combat.strikes import Blow
from rules.mastery.dice import distribution
from rules.mastery.dice.chart import Dice
from rules.mastery.dice.distribution import Chances
from rules.mastery.dice.odds import odds_of
from rules.mastery.dice.roll import Handful, Throw, resolve
from rules.mastery.odds.fighters import Move

Totals = NDArray[np.int64]
_NOTHING = Throw((Handful(Dice(1, 1), 1, 0, ()),), -1, None, False, True)  # Always 0, for an immune target.


class Damage(NamedTuple):
    """An attack roll, less a defense roll or a resistance."""

    attack: Throw
    less: Throw | int
    kills: str = ""  # Against minions: "one" for a missile, or else "by die".

    @property
    def mean(self) -> float:
        chances = chances_of(self)
        return float(chances @ np.arange(len(chances)))


class Landing(NamedTuple):
    blow: Blow  # Without a total.
    chance: float  # That it is not missed, miscast or resisted.
    undefended: Damage
    defended: Damage | None  # None where the target cannot defend.


@lru_cache(maxsize=512)
def _dice(handfuls: tuple[Handful, ...]) -> Chances:
    return np.array(distribution.of(handfuls))


@lru_cache(maxsize=64)  # Each is under 200 KB.
def _at_least_so_many_dice(handfuls: tuple[Handful, ...]) -> Chances:
    """By total and by a number of dice: the chance of that total with at least that many."""
    return np.cumsum(distribution.with_dice_counted(handfuls)[:, ::-1], axis=1)[:, ::-1]


def _totals(throw: Throw, size: int) -> Totals:
    """Neither an attack nor a defense counts as less than 0."""
    return np.maximum(0, np.arange(size) + throw.bonus)


@lru_cache(maxsize=2048)  # Each is about 1 KB.
def chances_of(damage: Damage) -> Chances:
    """Of each amount from 0. Against minions, the amount is heads."""
    attack, less, kills = damage
    if isinstance(less, int):
        lesses, less_chances = np.array([less]), np.ones(1)
    else:
        less_chances = _dice(less.handfuls)
        lesses = _totals(less, len(less_chances))
    if kills == "by die":
        # At least k heads fall when at least k dice were kept and the attack is at least k over.
        enough_dice = _at_least_so_many_dice(attack.handfuls)[:, 1:]
        heads = np.arange(1, enough_dice.shape[1] + 1)
        margins = _totals(attack, len(enough_dice))[:, None] - heads
        enough_damage = np.append(0, np.cumsum(less_chances))[np.searchsorted(lesses, margins, side="right")]
        at_least = np.trim_zeros((enough_dice * enough_damage).sum(axis=0), "b")
        return np.maximum(0, -np.diff(np.concatenate([[1], at_least, [0]])))
    attack_chances = _dice(attack.handfuls)
    through = _totals(attack, len(attack_chances))[:, None] - lesses
    amounts = np.clip(through, 0, 1 if kills else None)
    return np.bincount(amounts.ravel(), np.outer(attack_chances, less_chances).ravel()).astype(np.float64)


def _chance_to_land(attacker: Combatant, move: Move, target: Combatant) -> float:
    if move.magic:
        if why_out_of_reach(move.magic, target):
            return 0
        trial = next(iter(trials(move.magic, target)), None)
        resists = odds_of(resolve(trial.roll)).chance if trial and not trial.off else 0
        return move.casts * (1 - (resists or 0))
    if not move.strike.is_missile:
        return 1
    shot = aim(attacker, target)
    if shot.why_not:
        return 0
    throw = resolve(shot.action.roll)
    return sum(chance for dice, chance in odds_of(throw).by_dice_total if shot.hits(throw.total(dice)))


def landing(attacker: Combatant, move: Move, target: Combatant, *, is_extra: bool = False) -> Landing:
    """With the type of damage that the target resists least. An extra die follows a hit, so is not aimed."""
    strike = move.strike
    kind = min(strike.types, key=lambda each: (each in target.immunities, target.resistances[each]))
    blow = strike.blow(damage_type=kind)
    attack = resolve(at_target(strike.action, target, kind, is_missile=strike.is_missile).roll)
    if kind in target.immunities:
        attack = _NOTHING
    kills = "" if not target.is_group else "one" if blow.is_missile else "by die"
    ordinary = [each.action.roll for each in defenses(target, blow) if not each.ability]
    return Landing(
        blow,
        1 if is_extra else _chance_to_land(attacker, move, target),
        Damage(attack, 0 if attack is _NOTHING else target.resistances[kind], kills),
        Damage(attack, resolve(ordinary[0]), kills) if ordinary else None,
    )
