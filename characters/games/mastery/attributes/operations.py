"""Typing, building and raising attributes. The two that roll need a request id; the rest are idempotent."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random

from characters.core.addresses import address
from characters.core.choices.operations import Change, Notice
from characters.core.games.values import Link
from characters.core.questions import Question
from characters.core.rolls import plain_result
from characters.games.mastery.state import MasteryState
from rules.mastery.attributes import building
from rules.mastery.attributes.dice_sets import set_name
from rules.mastery.attributes.points import attribute_ledger
from rules.mastery.attributes.scores import Attribute
from rules.mastery.choices import Choices
from rules.mastery.vitals.figures import pools_of
from rules.words import count, listed


def set_tier(state: MasteryState, attribute: str, tier: int) -> Change[Choices]:
    return Change(building.type_tier(state.choices, attribute, tier), f"Set {attribute} to tier {tier}")


def set_score(state: MasteryState, attribute: str, score: int | None) -> Change[Choices]:
    choices = building.type_score(state.choices, attribute, score)
    if score is None:
        return Change(choices, f"Cleared the score of {attribute}")
    return Change(choices, f"Typed a score of {score} for {attribute}")


def buy_dice(state: MasteryState, sets: Mapping[str, int | None]) -> Change[Choices]:
    what = listed(f"{set_name(sides) if sides else 'no dice'} for {name}" for name, sides in sets.items())
    summary = f"Bought {what}" if len(sets) == 1 else "Bought the suggested attribute dice"
    return Change(building.buy_dice(state.choices, sets), summary)


def _rolled(choices: Choices, thrown: building.Thrown, summary: str) -> Change[Choices]:
    totals = {name: sum(dice) for name, dice in thrown.items()}
    lines = [
        f"{name} {totals[name]} on {set_name(choices.attribute_dice[name])} ({' + '.join(map(str, dice))})"
        for name, dice in thrown.items()
    ]
    result = plain_result(sum(totals.values()), "Attribute points", lines)
    history = f"{summary}: {', '.join(f'{name} {total}' for name, total in totals.items())}"
    return Change(choices, history, roll=(summary, result))


def roll(state: MasteryState, random: Random) -> Change[Choices]:
    choices, thrown = building.roll(state.choices, random)
    return _rolled(choices, thrown, "Rolled the attributes")


def type_roll(state: MasteryState, attribute: str, total: int | None) -> Change[Choices]:
    choices = building.type_roll(state.choices, attribute, total)
    if total is None:
        return Change(choices, f"Cleared the roll for {attribute}")
    return Change(choices, f"Typed a roll of {total} for {attribute}")


def reroll(state: MasteryState, attribute: str, random: Random) -> Change[Choices]:
    choices, thrown = building.reroll(state.choices, attribute, random)
    was = state.choices.attribute_rolls[attribute]
    change = _rolled(choices, thrown, f"Rerolled a total of {was}")
    note = "The new total stands, even if it is lower, and there is no other swap or reroll."
    return replace(change, question=Question(f"Reroll the {was} of {attribute}?", "Reroll", note=note))


def swap(state: MasteryState, attribute: str, other: str) -> Change[Choices]:
    note = "Their dice and totals change places, and there is no other swap or reroll."
    return Change(
        building.swap(state.choices, attribute, other),
        f"Swapped the rolls of {attribute} and {other}",
        question=Question(f"Swap {attribute} and {other}?", "Swap", note=note),
    )


def start_over(state: MasteryState) -> Change[Choices]:
    note = "The dice that you bought and the points that you spent are kept. The rolls stay in the log."
    return Change(
        building.clear_rolls(state.choices),
        "Cleared the attribute rolls",
        question=Question("Clear all attribute rolls?", "Clear them", note=note),
    )


def set_points(state: MasteryState, level: int, attribute: str, points: int) -> Change[Choices]:
    ledger = state.evaluation.attributes
    before = ledger.attribute(attribute, level)
    more = points - ledger.spent_on(attribute, level) if before.is_built else 0
    after = building.set_points(state.rulebook, state.choices, level, attribute, points)
    news = _news(before, Attribute.built(attribute, before.points + more), level > after.level)
    summary = f"Put {count(points, 'point')} in {attribute} at level {level}"
    return Change(after, summary, [news, *_new_dice(state, after, attribute, level)])


def _new_dice(state: MasteryState, after: Choices, attribute: str, level: int) -> Iterator[Notice]:
    today = after.level
    if after.pool_dice and level <= today:
        tier = attribute_ledger(after).attribute(attribute, today).tier
        for pool in pools_of(state.evaluation, today):
            if pool.grows_with == attribute and pool.tier <= len(pool.stored) < tier.number:
                link = Link("Roll it", address("mastery:attributes", state.character.slug) + "?part=health")
                yield Notice(f"Your {pool.name} now needs a d{tier.sides}.", "info", link)


def _news(before: Attribute, after: Attribute, is_planned: bool) -> Notice:
    text = f"{after.name} is {after.score}"
    if is_planned:
        text = f"In the plan, {text}"
    if after.tier != before.tier:
        return Notice(f"{text}, tier {after.tier.number}: d{before.tier.sides} → d{after.tier.sides}.")
    if after.next_tier:
        return Notice(f"{text}, {count(after.to_next_tier, 'point')} from a d{after.next_tier.sides}.")
    return Notice(f"{text}.")
