"""The rolls of a creature."""

import re
from dataclasses import replace

from rules.mastery.creatures.creature import MOST_HEADS, Creature
from rules.mastery.dice.chart import Dice, chart_entry
from rules.mastery.dice.roll import LARGEST_NUMBER, Bonus, DicePool, Roll, RollKind, resolve
from rules.problem import Refused

# The dice of Divisions and of attributes. They skip the chart's d1, and go on past a character's d12.
STEPS = tuple(map(chart_entry, "d2 d3 d4 d6 d8 d10 d12 2d6 2d8 2d10 2d12 4d6 4d8".split()))  # noqa: SIM905


def step(number: int) -> Dice:
    """The die of a Division or a tier, from 1. The steps stop at both ends."""
    return STEPS[max(1, min(number, len(STEPS))) - 1]


def attribute_tier(score: int) -> int:
    return 1 + score // 5


def typed_roll(kind: RollKind, text: str) -> Roll:
    """From such as "d6 + 2d8 - 1". Raises `Refused`."""
    pools, bonus = [], 0
    for sign, term in re.findall(r"([+-]?)([^+-]*)", re.sub(r"\s", "", text.replace("−", "-")))[:-1]:
        if term.isdecimal() and len(term) <= len(str(LARGEST_NUMBER)):
            bonus += int(sign + term)
        elif sign == "-":
            raise Refused("Only a number can be taken away.")
        else:
            pools.append(DicePool(chart_entry(term)))
    # A creature's d2 never explodes.
    roll = Roll(kind, tuple(pools), bonuses=(Bonus(bonus),) if bonus else (), d2_explodes=False)
    resolve(roll)
    return roll


def fighting_roll(creature: Creature, kind: RollKind, dice: str, heads: int) -> Roll:
    """An attack or a defense. A group of minions rolls its die once for each head that is left."""
    roll = typed_roll(kind, dice)
    if not creature.is_group:
        return roll
    pool = roll.pools[0]._replace(extra_dice=max(0, heads - 1))
    return replace(roll, pools=(pool,), most_dice=2 * MOST_HEADS)


def trial_roll(creature: Creature, attribute: str) -> Roll:
    roll = typed_roll(RollKind.TRIAL, creature.trial)
    if attribute not in creature.attributes:
        return roll
    pool = DicePool(step(attribute_tier(creature.attributes[attribute])), attribute)
    return replace(roll, pools=(*roll.pools, pool))
