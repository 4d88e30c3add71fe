"""A roll's result as the log keeps it. These keys are stored data."""

from collections.abc import Sequence
from random import Random

from characters.core.games.values import Json
from characters.games.mastery.rolling.chart import chart_of
from characters.models import LoggedRoll
from rules.mastery.actions import Action
from rules.mastery.dice.chart import Dice
from rules.mastery.dice.roll import Handful, Modifier, Roll, RollKind, Throw, applying, resolve
from rules.mastery.dice.roller import Result, throw_dice
from rules.mastery.dice.trials import TARGETS, difficulty_named
from rules.mastery.equipment.attacks import ranges_hit
from rules.mastery.evaluation import Evaluation
from rules.problem import Refused
from rules.words import sentence

ASK_THE_TYPE = "Choose the type of damage: the armor resists each type differently."
_RANGES_HIT = ("A miss", "Hits at the nearest range", "Hits at the nearer two ranges", "Hits at any range")


def result_of(roll: Roll, printing: str, random: Random) -> Json:
    return _as_json(roll, printing, throw_dice(resolve(roll), random))


def _as_json(roll: Roll, printing: str, result: Result) -> Json:
    throw = resolve(roll)
    return {
        "kind": roll.kind.value,
        "dice": str(throw),
        "modifiers": [modifier.title() for modifier in Modifier if modifier in roll.modifiers],
        "pools": [
            {"label": pool.label, "dice": [die._asdict() for die in dice], "explodes_on": handful.explodes_on}
            for pool, handful, dice in zip(roll.pools, throw.handfuls, result.pools, strict=False)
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
    } | ({} if result.pools else {"real_dice": True})


def rolled(evaluation: Evaluation, action: Action, random: Random) -> tuple[Result, Json]:
    """The result for the rules to go on with, and the same result for the log."""
    if action.needs_damage_type:
        raise Refused(ASK_THE_TYPE)
    printing = evaluation.rulebook.house_rules.printing
    result = throw_dice(resolve(action.roll), random)
    logged = _as_json(action.roll, printing, result)
    return result, logged | {
        "what": action.id,
        "why": action.why,
        "meaning": _meaning(action, logged, printing),
    }


def action_result(evaluation: Evaluation, action: Action, random: Random) -> Json:
    return rolled(evaluation, action, random)[1]


def _meaning(action: Action, result: Json, printing: str) -> str:
    total, target = result["total"], result["target"]
    kind = action.id.partition(":")[0]
    if result["natural_minimum"]:
        return "A miss" if kind == "aim" else "Fails, because every die shows a 1"
    if kind == "aim":
        is_highest = total == resolve(action.roll).highest
        if target is None:
            return _RANGES_HIT[ranges_hit(total, is_highest)]
        return "A hit" if is_highest or result["success"] else "A miss"
    if action.roll.kind == RollKind.DEFENSE and target is not None:
        return (
            f"Blocks the attack of {target}"
            if result["success"]
            else f"{target - max(0, total)} of {target} gets through"
        )
    verdict = "" if target is None else f"{'succeeds' if result['success'] else 'fails'} against {target}"
    if action.roll.kind in (RollKind.ATTACK, RollKind.DAMAGE):
        amount = f"{total} {'healing' if kind == 'healing' else 'damage'}"
        return f"{amount}, which {verdict}" if verdict else amount
    if verdict:
        return sentence(verdict) + (f" ({result['difficulty']})" if result["difficulty"] else "")
    if action.roll.kind == RollKind.DEFENSE:
        return f"Blocks an attack of up to {total}"
    met = [
        f"Succeeds at anything up to {name} ({number})"
        for name, number in TARGETS[printing].items()
        if number <= total
    ]
    return met[-1] if met else "Too low for any difficulty"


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


def shown(logged: Sequence[LoggedRoll]) -> Json:
    """For a drawer, with the chart of the last roll that is no extra die, unless real dice made it."""
    thrown = [each for each in logged if "meaning" in each.result]
    last = next((each.result for each in reversed(thrown) if "is_extra" not in each.result), None)
    return {"rolled": thrown, "chart": chart_of(_throw_behind(last)) if last and last["pools"] else None}


def difficulty_of(roll: Roll, printing: str) -> str:
    return difficulty_named(printing, roll.target) if roll.kind == RollKind.TRIAL else ""


def in_brief(result: Json) -> str:
    if result["natural_minimum"]:
        return "all ones (failure)"
    verdict = {True: " (success)", False: " (failure)", None: ""}[result["success"]]
    return f"{result['total']}{verdict}"
