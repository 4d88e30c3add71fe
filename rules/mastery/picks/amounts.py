"""What an ability's amounts come to for one character: its costs, uses and effects."""

from collections.abc import Iterator

from rules.mastery.dice.roll import Bonus
from rules.mastery.dice.trials import hallmark_tier
from rules.mastery.evaluation import Evaluation
from rules.mastery.picks.catalog import Ability, Amount
from rules.words import count

_RECHARGES = {"dawn": "until dawn", "rest": "between rests", "life": "in a lifetime"}


def amount_of(evaluation: Evaluation, level: int, ability: Ability, amount: Amount) -> int:
    if isinstance(amount, int):
        return amount
    times, _, what = amount.rpartition(" × ")
    if what == "rank":
        number = evaluation.standing(ability.source, level).rank.number
    elif what == "hallmark tier":
        number = hallmark_tier(level)
    else:
        name, measure = what.split()
        attribute = evaluation.attribute(name, level)
        number = attribute.score if measure == "score" else attribute.tier.number
    return int(times or 1) * number


def bonuses_to(evaluation: Evaluation, level: int, figure: str) -> list[Bonus]:
    return [
        Bonus(amount_of(evaluation, level, ability, effect.add), ability.name)
        for ability, effect in evaluation.picks(level).effects.get(figure, ())
        if effect.add
    ]


def added_to(evaluation: Evaluation, level: int, figure: str) -> int:
    return sum(each.amount for each in bonuses_to(evaluation, level, figure))


def recharge_of(ability: Ability) -> str:
    return _RECHARGES.get(ability.recharge, f"each {ability.recharge}")


def costs_of(evaluation: Evaluation, level: int, ability: Ability) -> Iterator[str]:
    if ability.ap is not None:
        yield f"{ability.ap} AP"
    if ability.magan:
        yield f"{amount_of(evaluation, level, ability, ability.magan)} magan {ability.magan_per}".strip()
    if ability.uses:
        uses = count(amount_of(evaluation, level, ability, ability.uses), "use")
        yield f"{uses} {recharge_of(ability)}"
    if ability.shares:
        yield f"a use of {ability.shares}"
    if ability.exhausted:
        yield f"Exhausted {ability.exhausted}"
