"""Buying three dice for each attribute. Their total is its first points."""

from collections.abc import Iterator, Mapping

from rules.mastery.attributes.tiers import ATTRIBUTES, TIERS
from rules.mastery.choices import Choices
from rules.mastery.data_files import data_file
from rules.problem import Problem

DICE_IN_A_SET = 3
BUDGET = 36
COSTS = {tier.sides: tier.number for tier in TIERS.values()}  # By the sides of the set's dice.
_EVEN_SPREAD = (8, 8, 6, 8, 6, 6, 6, 8)


def set_name(sides: int) -> str:
    return f"{DICE_IN_A_SET}d{sides}"


def totals_of(sides: int) -> range:
    return range(DICE_IN_A_SET, DICE_IN_A_SET * sides + 1)


def cost_of(sets: Mapping[str, int]) -> int:
    return sum(COSTS[sides] for sides in sets.values())


def suggested_sets(class_key: str) -> dict[str, int]:
    """A homebrew class has no spread of its own, and gets an even one."""
    spread = data_file("mastery-classes").get(class_key, {}).get("dice", _EVEN_SPREAD)
    return dict(zip(ATTRIBUTES, spread, strict=True))


def why_impossible(attribute: str, sides: int, total: int) -> str:
    totals = totals_of(sides)
    if total in totals:
        return ""
    return f"{set_name(sides)} for {attribute} rolls from {totals[0]} to {totals[-1]}, not {total}."


def problems(choices: Choices) -> Iterator[Problem]:
    if (cost := cost_of(choices.attribute_dice)) > BUDGET:
        message = f"The attribute dice cost {cost}, and may cost {BUDGET} at most."
        yield Problem("attribute_dice", message)
    for name, total in choices.attribute_rolls.items():
        if reason := why_impossible(name, choices.attribute_dice[name], total):
            yield Problem("impossible_roll", reason, subject=name)
