"""A roll's result as the log keeps it. These keys are stored data."""

from random import Random

from characters.core.games.values import Json
from rules.mastery.dice.roll import Modifier, Roll, RollKind, applying, resolve
from rules.mastery.dice.roller import throw_dice
from rules.mastery.dice.trials import difficulty_named


def result_of(roll: Roll, printing: str, random: Random) -> Json:
    throw = resolve(roll)
    result = throw_dice(throw, random)
    return {
        "kind": roll.kind.value,
        "dice": str(throw),
        "modifiers": [modifier.title() for modifier in Modifier if modifier in roll.modifiers],
        "pools": [
            {"label": pool.label, "dice": [die._asdict() for die in dice]}
            for pool, dice in zip(roll.pools, result.pools, strict=True)
        ],
        "bonuses": [
            {"amount": bonus.amount, "source": bonus.source, "counts": counts}
            for bonus, counts in zip(roll.bonuses, applying(roll.bonuses), strict=True)
        ],
        "total": result.total,
        "target": roll.target,
        "difficulty": difficulty_of(roll, printing),
        "success": result.success,
        "natural_minimum": result.natural_minimum,
    }


def difficulty_of(roll: Roll, printing: str) -> str:
    return difficulty_named(printing, roll.target) if roll.kind == RollKind.TRIAL else ""


def in_brief(result: Json) -> str:
    if result["natural_minimum"]:
        return "a natural minimum"
    verdict = {True: " (success)", False: " (failure)", None: ""}[result["success"]]
    return f"{result['total']}{verdict}"
