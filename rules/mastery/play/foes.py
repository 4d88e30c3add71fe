"""A quick foe: health and a few dice, which the rules of play treat as they would a character's."""

import re
from dataclasses import dataclass, replace

from rules.mastery.actions import Action, exploding
from rules.mastery.affected import affected
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.choices import Choices
from rules.mastery.dice.chart import chart_entry
from rules.mastery.dice.roll import LARGEST_NUMBER, Bonus, DicePool, Roll, RollKind, resolve
from rules.mastery.equipment.kit import Kit
from rules.mastery.evaluation import Evaluation, evaluate
from rules.mastery.rulebook import HouseRules
from rules.problem import Refused


@dataclass(frozen=True, slots=True)
class StatBlock:
    """Its field names are stored data."""

    health: int
    attack: str
    hit_type: str
    defense: str
    resistance: int
    resist: str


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
    roll = Roll(kind, tuple(pools), bonuses=(Bonus(bonus),) if bonus else ())
    resolve(roll)
    return roll


def stand_in(house_rules: HouseRules, block: StatBlock) -> Evaluation:
    """A character with that health and resistance, and with nothing else that would change them."""
    choices = Choices(
        "Fighter",
        attributes={"Endurance": 1},
        pool_dice={"health": (block.health,)},
        kit=Kit(armor=block.resistance),
    )
    return evaluate(replace(bundled_rulebook(), house_rules=house_rules), choices)


def foe_action(evaluation: Evaluation, block: StatBlock, action_id: str) -> Action:
    """Its attack, its defense, or its one roll for resisting with any attribute."""
    kind, _, attribute = action_id.partition(":")
    if kind == "attribute":
        action = Action(action_id, f"{attribute} trial", attribute, typed_roll(RollKind.TRIAL, block.resist))
        return affected(evaluation, action)
    typed = typed_roll(RollKind(kind), block.attack if kind == "attack" else block.defense)
    armor = [Bonus(block.resistance, "Resistance")] * (kind == "defense" and block.resistance > 0)
    roll = exploding(evaluation, typed.kind, typed.pools, [*typed.bonuses, *armor])
    return affected(evaluation, Action(action_id, kind.title(), "", roll))
