"""Typing, buying, rolling and raising attributes. Each function gives new choices, or raises `Refused`."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import TypeVar

from rules.mastery.attributes.dice_sets import BUDGET, DICE_IN_A_SET, cost_of, why_impossible
from rules.mastery.attributes.points import attribute_ledger
from rules.mastery.attributes.scores import HIGHEST_SCORE, MOST_POINTS
from rules.mastery.attributes.tiers import ATTRIBUTES, DEFAULT_TIER
from rules.mastery.choices import Choices
from rules.mastery.levels import require_level
from rules.mastery.rulebook import Rulebook
from rules.problem import Refused
from rules.words import count, listed

T = TypeVar("T")
Thrown = dict[str, list[int]]  # The faces of each attribute's dice.


def _set(values: Mapping[str, T], name: str, value: T | None) -> dict[str, T]:
    others = {key: each for key, each in values.items() if key != name}
    return others if value is None else others | {name: value}


def _without_tier(choices: Choices, attribute: str) -> Choices:
    """A score or a roll replaces a typed tier, because a character file has room for only one tier."""
    return replace(choices, attributes=_set(choices.attributes, attribute, None))


def _require_unrolled(choices: Choices, attribute: str) -> None:
    if attribute in choices.attribute_rolls:
        raise Refused(f"{attribute} is built from its roll and points. Clear the roll first.")


def type_tier(choices: Choices, attribute: str, tier: int) -> Choices:
    _require_unrolled(choices, attribute)
    return replace(
        choices,
        attributes=_set(choices.attributes, attribute, None if tier == DEFAULT_TIER else tier),
        attribute_scores=_set(choices.attribute_scores, attribute, None),
    )


def type_score(choices: Choices, attribute: str, score: int | None) -> Choices:
    _require_unrolled(choices, attribute)
    choices = replace(choices, attribute_scores=_set(choices.attribute_scores, attribute, score))
    return choices if score is None else _without_tier(choices, attribute)


def buy_dice(choices: Choices, sets: Mapping[str, int | None]) -> Choices:
    """The sets must fit the budget. A character that is over it already may still lower its cost."""
    bought = dict(choices.attribute_dice)
    for name, sides in sets.items():
        if name in choices.attribute_rolls and sides != bought[name]:
            raise Refused(f"The dice for {name} are rolled already. Clear the roll first.")
        bought = _set(bought, name, sides)
    if (cost := cost_of(bought)) > max(BUDGET, cost_of(choices.attribute_dice)):
        raise Refused(f"The dice would cost {cost} of {BUDGET}. Lower another attribute’s first.")
    return replace(choices, attribute_dice=bought)


def type_roll(choices: Choices, attribute: str, total: int | None) -> Choices:
    """A total of None clears the roll."""
    after = replace(choices, attribute_rolls=_set(choices.attribute_rolls, attribute, total))
    if total is None:
        return after
    if attribute not in choices.attribute_dice:
        raise Refused(f"Buy dice for {attribute} first.")
    if reason := why_impossible(attribute, choices.attribute_dice[attribute], total):
        raise Refused(reason)
    return _without_tier(after, attribute)


def unrolled(choices: Choices) -> list[str]:
    """The attributes whose dice are bought and not yet rolled."""
    return [name for name in ATTRIBUTES if name in choices.attribute_dice.keys() - choices.attribute_rolls]


def _throw(choices: Choices, names: list[str], random: Random) -> tuple[Choices, Thrown]:
    thrown = {}
    for name in names:
        thrown[name] = [random.randint(1, choices.attribute_dice[name]) for _ in range(DICE_IN_A_SET)]
        rolls = {**choices.attribute_rolls, name: sum(thrown[name])}
        choices = _without_tier(replace(choices, attribute_rolls=rolls), name)
    return choices, thrown


def roll(choices: Choices, random: Random) -> tuple[Choices, Thrown]:
    if not (names := unrolled(choices)):
        raise Refused("Every set of dice that was bought is rolled already.")
    return _throw(choices, names, random)


def _use_second_chance(choices: Choices, how: str, *names: str) -> Choices:
    """After rolling, a player may swap two attributes or reroll one, once."""
    if choices.second_chance:
        raise Refused(f"You may swap or reroll only once, and the {choices.second_chance} is used.")
    if missing := [name for name in names if name not in choices.attribute_rolls]:
        raise Refused(f"Roll {listed(missing)} first.")
    return replace(choices, second_chance=how)


def reroll(choices: Choices, attribute: str, random: Random) -> tuple[Choices, Thrown]:
    return _throw(_use_second_chance(choices, "reroll", attribute), [attribute], random)


def swap(choices: Choices, attribute: str, other: str) -> Choices:
    """Sets and totals change places together. Points that were spent stay where they are."""
    if attribute == other:
        raise Refused("Choose two different attributes to swap.")
    choices = _use_second_chance(choices, "swap", attribute, other)

    def swapped(values: Mapping[str, int]) -> dict[str, int]:
        return {**values, attribute: values[other], other: values[attribute]}

    return replace(
        choices,
        attribute_dice=swapped(choices.attribute_dice),
        attribute_rolls=swapped(choices.attribute_rolls),
    )


def clear_rolls(choices: Choices) -> Choices:
    """Starting over also gives back the swap or reroll."""
    return replace(choices, attribute_rolls={}, second_chance="")


def set_points(rulebook: Rulebook, choices: Choices, level: int, attribute: str, points: int) -> Choices:
    """Sets all of that level's points in the attribute. What this breaks at later levels is only flagged."""
    ledger = attribute_ledger(choices)
    if attribute not in ledger.held:
        raise Refused(f"{attribute} takes points only once its dice are rolled.")
    more = points - ledger.spent_on(attribute, level)
    if more > 0:
        require_level(rulebook, level)
        if ledger.held[attribute][level] + more > MOST_POINTS:
            raise Refused(f"An attribute stops at score {HIGHEST_SCORE} ({MOST_POINTS} points).")
        if more > ledger.room(attribute, level):
            left = max(0, ledger.left(level))
            raise Refused(f"That takes {count(more, 'attribute point')}, and level {level} has {left} left.")
    spent = {each for each in choices.attribute_points if each[:2] != (level, attribute)}
    if points:
        spent.add((level, attribute, points))
    return replace(choices, attribute_points=frozenset(spent))
