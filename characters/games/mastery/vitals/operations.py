"""Rolling and typing the dice of health and magan."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from characters.core.choices.operations import Change
from characters.core.questions import Question
from characters.core.rolls import plain_result
from characters.games.mastery.state import MasteryState
from rules.mastery.attributes.tiers import TIERS
from rules.mastery.choices import Choices
from rules.mastery.vitals.figures import pools_of
from rules.mastery.vitals.pools import why_impossible
from rules.problem import Refused


def _with_result(
    dice: Mapping[str, tuple[int, ...]], pool: str, tier: int, result: int
) -> dict[str, tuple[int, ...]]:
    stored = dice.get(pool, ())
    if tier > len(stored) + 1:
        raise Refused(f"The {pool} d{TIERS[len(stored) + 1].sides} comes first.")
    return {**dice, pool: (*stored[: tier - 1], result, *stored[tier:])}


def roll_missing(state: MasteryState, random: Random) -> Change[Choices]:
    """Only for the tiers reached today, so that a plan cannot look at its dice ahead."""
    dice = state.choices.pool_dice
    lines = []
    total = 0
    for pool in pools_of(state.evaluation, state.choices.level):
        for tier in pool.missing:
            result = random.randint(1, TIERS[tier].sides)
            dice = _with_result(dice, pool.name, tier, result)
            total += result
        if pool.missing:
            results = (f"{dice[pool.name][tier - 1]} on d{TIERS[tier].sides}" for tier in pool.missing)
            lines.append(f"{pool.name.title()} {', '.join(results)}")
    if not lines:
        raise Refused("Every die is rolled already.")
    return Change(
        replace(state.choices, pool_dice=dice),
        f"Rolled new dice: {'; '.join(lines)}",
        roll=(
            "Health and magan dice" if len(lines) > 1 else "A new die",
            plain_result(total, "In all", lines),
        ),
    )


def reroll(state: MasteryState, pool: str, tier: int, random: Random) -> Change[Choices]:
    stored = state.choices.pool_dice.get(pool, ())
    die = f"the {pool} d{TIERS[tier].sides}"
    if tier > len(stored):
        raise Refused(f"There is no result yet for {die}.")
    was = stored[tier - 1]
    result = random.randint(1, TIERS[tier].sides)
    note = f"It shows {was}. The new result stands, and goes into the log."
    return Change(
        replace(state.choices, pool_dice=_with_result(state.choices.pool_dice, pool, tier, result)),
        f"Rerolled {die}: {was} → {result}",
        roll=(f"Rerolled {die}", plain_result(result, f"It was {was}", [])),
        question=Question(f"Reroll {die}?", "Reroll", note=note),
    )


def type_result(state: MasteryState, pool: str, tier: int, result: int | None) -> Change[Choices]:
    """Only the last die can be cleared, since results are kept from tier 1 up."""
    dice = state.choices.pool_dice
    stored = dice.get(pool, ())
    die = f"the {pool} d{TIERS[tier].sides}"
    if result is None:
        if tier < len(stored):
            raise Refused("Only the last die can be left empty.")
        kept = {name: each for name, each in {**dice, pool: stored[: tier - 1]}.items() if each}
        return Change(replace(state.choices, pool_dice=kept), f"Cleared {die}")
    if reason := why_impossible(pool, tier, result):
        raise Refused(reason)
    was = f", which was {stored[tier - 1]}" if tier <= len(stored) and stored[tier - 1] != result else ""
    choices = replace(state.choices, pool_dice=_with_result(dice, pool, tier, result))
    return Change(choices, f"Typed {result} for {die}{was}")
