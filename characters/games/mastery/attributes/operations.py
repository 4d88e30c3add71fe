"""Typing, building and raising attributes. The two that roll need a request id; the rest are idempotent."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from random import Random
from typing import TypeVar

from characters.core.addresses import address
from characters.core.games.values import Link
from characters.core.operations import Change, Notice
from characters.core.questions import Question
from characters.core.rolls import plain_result
from characters.games.mastery.state import MasteryState
from rules.mastery.attributes import dice_sets
from rules.mastery.attributes.dice_sets import BUDGET, DICE_IN_A_SET, cost_of, set_name
from rules.mastery.attributes.points import attribute_ledger
from rules.mastery.attributes.scores import HIGHEST_SCORE, MOST_POINTS, Attribute
from rules.mastery.attributes.tiers import ATTRIBUTES, DEFAULT_TIER
from rules.mastery.choices import Choices
from rules.mastery.vitals.figures import pools_of
from rules.problem import Refused
from rules.words import count, listed

T = TypeVar("T")


def _set(values: Mapping[str, T], name: str, value: T | None) -> dict[str, T]:
    others = {key: each for key, each in values.items() if key != name}
    return others if value is None else others | {name: value}


def _without_tiers(choices: Choices, names: Iterable[str]) -> Choices:
    """A file gives a tier for every score and roll, so a typed one beneath them could not come back."""
    gone = set(names)
    return replace(
        choices, attributes={key: tier for key, tier in choices.attributes.items() if key not in gone}
    )


def _must_be_typed(state: MasteryState, attribute: str) -> None:
    if attribute in state.choices.attribute_rolls:
        raise Refused(f"{attribute} is built from its roll and points. Clear the roll first.")


def set_tier(state: MasteryState, attribute: str, tier: int) -> Change[Choices]:
    _must_be_typed(state, attribute)
    choices = replace(
        state.choices,
        attributes=_set(state.choices.attributes, attribute, None if tier == DEFAULT_TIER else tier),
        attribute_scores=_set(state.choices.attribute_scores, attribute, None),
    )
    return Change(choices, f"Set {attribute} to tier {tier}")


def set_score(state: MasteryState, attribute: str, score: int | None) -> Change[Choices]:
    _must_be_typed(state, attribute)
    choices = replace(state.choices, attribute_scores=_set(state.choices.attribute_scores, attribute, score))
    if score is None:
        return Change(choices, f"Cleared the score of {attribute}")
    return Change(_without_tiers(choices, [attribute]), f"Typed a score of {score} for {attribute}")


def buy_dice(state: MasteryState, sets: Mapping[str, int | None]) -> Change[Choices]:
    choices = state.choices
    bought = dict(choices.attribute_dice)
    for name, sides in sets.items():
        if name in choices.attribute_rolls and sides != bought[name]:
            raise Refused(f"The dice for {name} are rolled already. Clear the roll first.")
        bought = _set(bought, name, sides)
    if (cost := cost_of(bought)) > max(BUDGET, cost_of(choices.attribute_dice)):
        raise Refused(f"The dice would cost {cost} of {BUDGET}. Lower another attribute’s first.")
    what = listed(f"{set_name(sides) if sides else 'no dice'} for {name}" for name, sides in sets.items())
    summary = f"Bought {what}" if len(sets) == 1 else "Bought the suggested attribute dice"
    return Change(replace(choices, attribute_dice=bought), summary)


def _rolled(choices: Choices, names: list[str], random: Random, summary: str) -> Change[Choices]:
    thrown = {
        name: [random.randint(1, choices.attribute_dice[name]) for _ in range(DICE_IN_A_SET)]
        for name in names
    }
    totals = {name: sum(dice) for name, dice in thrown.items()}
    lines = [
        f"{name} {totals[name]} on {set_name(choices.attribute_dice[name])} ({' + '.join(map(str, dice))})"
        for name, dice in thrown.items()
    ]
    after = _without_tiers(replace(choices, attribute_rolls={**choices.attribute_rolls, **totals}), names)
    result = plain_result(sum(totals.values()), "Attribute points", lines)
    history = f"{summary}: {', '.join(f'{name} {total}' for name, total in totals.items())}"
    return Change(after, history, roll=(summary, result))


def roll(state: MasteryState, random: Random) -> Change[Choices]:
    choices = state.choices
    names = [name for name in ATTRIBUTES if name in choices.attribute_dice.keys() - choices.attribute_rolls]
    if not names:
        raise Refused("Every set of dice that was bought is rolled already.")
    return _rolled(choices, names, random, "Rolled the attributes")


def type_roll(state: MasteryState, attribute: str, total: int | None) -> Change[Choices]:
    choices = state.choices
    after = replace(choices, attribute_rolls=_set(choices.attribute_rolls, attribute, total))
    if total is None:
        return Change(after, f"Cleared the roll for {attribute}")
    if attribute not in choices.attribute_dice:
        raise Refused(f"Buy dice for {attribute} first.")
    if reason := dice_sets.why_impossible(attribute, choices.attribute_dice[attribute], total):
        raise Refused(reason)
    return Change(_without_tiers(after, [attribute]), f"Typed a roll of {total} for {attribute}")


def _second_chance(choices: Choices, how: str, *names: str) -> Choices:
    if choices.second_chance:
        raise Refused(f"You may swap or reroll only once, and the {choices.second_chance} is used.")
    if unrolled := [name for name in names if name not in choices.attribute_rolls]:
        raise Refused(f"Roll {listed(unrolled)} first.")
    return replace(choices, second_chance=how)


def reroll(state: MasteryState, attribute: str, random: Random) -> Change[Choices]:
    choices = _second_chance(state.choices, "reroll", attribute)
    was = choices.attribute_rolls[attribute]
    change = _rolled(choices, [attribute], random, f"Rerolled a total of {was}")
    note = "The new total stands, even if it is lower, and there is no other swap or reroll."
    return replace(change, question=Question(f"Reroll the {was} of {attribute}?", "Reroll", note=note))


def swap(state: MasteryState, attribute: str, other: str) -> Change[Choices]:
    """Sets and totals go together. Points that were spent stay where they are."""
    if attribute == other:
        raise Refused("Choose two different attributes to swap.")
    choices = _second_chance(state.choices, "swap", attribute, other)

    def swapped(values: Mapping[str, int]) -> dict[str, int]:
        return {**values, attribute: values[other], other: values[attribute]}

    after = replace(
        choices,
        attribute_dice=swapped(choices.attribute_dice),
        attribute_rolls=swapped(choices.attribute_rolls),
    )
    note = "Their dice and totals change places, and there is no other swap or reroll."
    question = Question(f"Swap {attribute} and {other}?", "Swap", note=note)
    return Change(after, f"Swapped the rolls of {attribute} and {other}", question=question)


def start_over(state: MasteryState) -> Change[Choices]:
    note = "The dice that you bought and the points that you spent are kept. The rolls stay in the log."
    return Change(
        replace(state.choices, attribute_rolls={}, second_chance=""),
        "Cleared the attribute rolls",
        question=Question("Clear all attribute rolls?", "Clear them", note=note),
    )


def set_points(
    state: MasteryState, level: int, attribute: str, points: int, way: str = ""
) -> Change[Choices]:
    """All of that level's points in the attribute. What it breaks at later levels is flagged, not refused.

    With a `way`, "up" or "down", a stale page cannot move it the other way.
    """
    choices = state.choices
    ledger = state.evaluation.attributes
    if attribute not in ledger.held:
        raise Refused(f"{attribute} takes points only once its dice are rolled.")
    more = points - ledger.spent_on(attribute, level)
    before = ledger.attribute(attribute, level)
    if (way == "up" and more < 0) or (way == "down" and more > 0):
        raise Refused(f"Nothing was done: {attribute} has become {before.score} meanwhile.")
    if more > 0 and level > state.rulebook.house_rules.max_level:
        raise Refused(f"The last level is {state.rulebook.house_rules.max_level}.")
    if more > 0 and before.points + more > MOST_POINTS:
        raise Refused(f"An attribute stops at score {HIGHEST_SCORE} ({MOST_POINTS} points).")
    if more > ledger.room(attribute, level):
        left = max(0, ledger.left(level))
        raise Refused(f"That takes {count(more, 'attribute point')}, and level {level} has {left} left.")
    others = {each for each in choices.attribute_points if each[:2] != (level, attribute)}
    spent = frozenset([*others, (level, attribute, points)] if points else others)
    news = _news(before, Attribute.built(attribute, before.points + more), level > choices.level)
    summary = f"Put {count(points, 'point')} in {attribute} at level {level}"
    after = replace(choices, attribute_points=spent)
    return Change(after, summary, [news, *_new_dice(state, after, attribute, level)])


def _new_dice(state: MasteryState, after: Choices, attribute: str, level: int) -> Iterator[Notice]:
    today = after.level
    if after.pool_dice and level <= today:
        tier = attribute_ledger(after).attribute(attribute, today).tier
        for pool in pools_of(state.evaluation, today):
            if pool.grows_with == attribute and pool.tier <= len(pool.stored) < tier.number:
                link = Link("Roll it", address("mastery:attributes", state.character.slug, fragment="vitals"))
                yield Notice(f"Your {pool.name} now needs a d{tier.sides}.", "info", link)


def _news(before: Attribute, after: Attribute, is_planned: bool) -> Notice:
    text = f"{'In the plan, ' * is_planned}{after.name} is {after.score}"
    if after.tier != before.tier:
        return Notice(f"{text}, tier {after.tier.number}: d{before.tier.sides} → d{after.tier.sides}.")
    if after.next_tier:
        return Notice(f"{text}, {count(after.to_next_tier, 'point')} from a d{after.next_tier.sides}.")
    return Notice(f"{text}.")
