"""A roll's result as the log keeps it. These keys are stored data."""

from collections.abc import Sequence
from random import Random

from characters.core.games.values import Json
from characters.games.mastery.rolling.chart import chart_of
from characters.models import LoggedRoll
from rules.mastery.actions import Action
from rules.mastery.dice.chart import Dice
from rules.mastery.dice.roll import Handful, Modifier, Roll, RollKind, Throw, applying, resolve
from rules.mastery.dice.roller import throw_dice
from rules.mastery.dice.trials import TARGETS, difficulty_named
from rules.mastery.equipment.attacks import ranges_hit
from rules.mastery.evaluation import Evaluation
from rules.words import sentence

_RANGES_HIT = ("A miss", "Hits at the nearest range", "Hits at the nearer two ranges", "Hits at any range")


def result_of(roll: Roll, printing: str, random: Random) -> Json:
    throw = resolve(roll)
    result = throw_dice(throw, random)
    return {
        "kind": roll.kind.value,
        "dice": str(throw),
        "modifiers": [modifier.title() for modifier in Modifier if modifier in roll.modifiers],
        "pools": [
            {"label": pool.label, "dice": [die._asdict() for die in dice], "explodes_on": handful.explodes_on}
            for pool, handful, dice in zip(roll.pools, throw.handfuls, result.pools, strict=True)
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


def action_result(evaluation: Evaluation, action: Action, random: Random) -> Json:
    printing = evaluation.rulebook.house_rules.printing
    result = result_of(action.roll, printing, random)
    return result | {"what": action.id, "why": action.why, "meaning": _meaning(action, result, printing)}


def _meaning(action: Action, result: Json, printing: str) -> str:
    total, target = result["total"], result["target"]
    kind = action.id.partition(":")[0]
    if result["natural_minimum"]:
        return "A miss" if kind == "aim" else "A natural minimum, which fails"
    if kind == "aim" and target is None:
        die = result["pools"][0]["dice"][0]
        return _RANGES_HIT[ranges_hit(total, die["faces"][0] == die["sides"])]
    verdict = "" if target is None else f"{'meets' if result['success'] else 'falls short of'} {target}"
    if action.roll.kind in (RollKind.ATTACK, RollKind.DAMAGE):
        amount = f"{total} {'healing' if kind == 'healing' else 'damage'}"
        return f"{amount}, which {verdict}" if verdict else amount
    if verdict:
        return sentence(verdict) + f" ({result['difficulty']})" * bool(result["difficulty"])
    if action.roll.kind == RollKind.DEFENSE:
        return f"Stops an attack of up to {total}" + ", before resistance" * bool(action.note)
    met = [f"Meets {number} ({name})" for name, number in TARGETS[printing].items() if number <= total]
    return met[-1] if met else "Meets no difficulty"


def _throw_behind(result: Json) -> Throw:
    """With the total as its target, so that the chart marks where it fell."""
    handfuls = []
    for pool in result["pools"]:
        dropped = sum(die["dropped"] for die in pool["dice"])
        kept = len(pool["dice"]) - dropped
        handfuls.append(
            Handful(Dice(kept, pool["dice"][0]["sides"]), kept, dropped, tuple(pool["explodes_on"]))
        )
    bonus = sum(each["amount"] for each in result["bonuses"] if each["counts"])
    is_damage = result["kind"] in (RollKind.ATTACK, RollKind.DAMAGE)
    return Throw(tuple(handfuls), bonus, result["total"], is_trial=False, is_damage=is_damage)


def shown(rolled: Sequence[LoggedRoll]) -> Json:
    """For a drawer, with the chart of the last."""
    thrown = [each for each in rolled if "meaning" in each.result]
    return {"rolled": thrown, "chart": chart_of(_throw_behind(thrown[-1].result)) if thrown else None}


def difficulty_of(roll: Roll, printing: str) -> str:
    return difficulty_named(printing, roll.target) if roll.kind == RollKind.TRIAL else ""


def in_brief(result: Json) -> str:
    if result["natural_minimum"]:
        return "a natural minimum"
    verdict = {True: " (success)", False: " (failure)", None: ""}[result["success"]]
    return f"{result['total']}{verdict}"
