"""What an ability's amounts come to for one character: its costs, uses and effects."""

from collections.abc import Iterable, Iterator

from rules.mastery.dice.roll import Bonus
from rules.mastery.dice.trials import hallmark_tier
from rules.mastery.evaluation import Evaluation
from rules.mastery.items.bonuses import Granted
from rules.mastery.picks.catalog import Ability, Amount
from rules.words import count

_RECHARGES = {"dawn": "until dawn", "rest": "between rests", "life": "in a lifetime"}


def amount_of(evaluation: Evaluation, level: int, ability: Ability, amount: Amount) -> int:
    if isinstance(amount, int):
        return amount
    times, _, what = amount.rpartition(" × ")
    if what == "rank":
        number = evaluation.standing(ability.source, level).rank.number
    elif what == "half level":
        number = level // 2
    elif what == "hallmark tier":
        number = hallmark_tier(level)
    else:
        name, measure = what.split()
        attribute = evaluation.attribute(name, level)
        number = attribute.score if measure == "score" else attribute.tier.number
    return int(times or 1) * number


def added_by(granted: Iterable[Granted]) -> list[Bonus]:
    return [Bonus(each.bonus.add, each.source, stacks=True) for each in granted if each.bonus.add]


def bonuses_to(evaluation: Evaluation, level: int, figure: str) -> list[Bonus]:
    """From abilities, and then from items and standing bonuses, which all add up."""
    picks = evaluation.picks(level)
    from_abilities = [
        Bonus(amount_of(evaluation, level, ability, effect.add), ability.name)
        for ability, effect in picks.effects.get(figure, ())
        if effect.add and (not effect.requires or effect.requires in picks.held)
    ]
    return from_abilities + added_by(each for each in evaluation.granted if each.adds_to(figure))


def added_to(evaluation: Evaluation, level: int, figure: str) -> int:
    return sum(each.amount for each in bonuses_to(evaluation, level, figure))


def recharge_of(ability: Ability) -> str:
    return _RECHARGES.get(ability.recharge, f"each {ability.recharge}")


def costs_of(evaluation: Evaluation | None, level: int, ability: Ability) -> Iterator[str]:
    """Without an evaluation, an amount that depends on the character is put into words."""

    def number(amount: Amount) -> int | None:
        if evaluation is None:
            return amount if isinstance(amount, int) else None
        return amount_of(evaluation, level, ability, amount)

    if ability.ap is not None:
        yield f"{ability.ap} AP"
    if ability.magan:
        magan = number(ability.magan)
        cost = f"magan equal to {_in_words(ability.magan)}" if magan is None else f"{magan} magan"
        yield f"{cost} {ability.magan_per}".strip()
    if ability.uses:
        uses = number(ability.uses)
        times = f"uses equal to {_in_words(ability.uses)}" if uses is None else count(uses, "use")
        yield f"{times} {recharge_of(ability)}"
    if ability.shares:
        yield f"a use of {ability.shares}"
    if ability.exhausted:
        yield f"Exhausted {ability.exhausted}"


def _in_words(amount: Amount) -> str:
    times, sign, what = str(amount).rpartition(" × ")
    return f"{times}{sign}your {what}"
