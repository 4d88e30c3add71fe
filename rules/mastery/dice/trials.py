"""Trials, difficulties and DCs."""

from dataclasses import replace

from rules.mastery.attributes.tiers import TIERS, Tier
from rules.mastery.dice.chart import Dice
from rules.mastery.dice.odds import odds_of
from rules.mastery.dice.roll import DicePool, Modifier, Roll, RollKind, resolve
from rules.mastery.masteries.ranks import Rank
from rules.mastery.rulebook import PRINTINGS

_DIFFICULTIES = {  # In the chapter, and in the later printing.
    "Effortless": (0, 2),
    "Easy": (2, 3),
    "Straightforward": (4, 4),
    "Tricky": (6, 5),
    "Difficult": (8, 7),
    "Intricate": (9, 9),
    "Sophisticated": (10, 11),
    "Challenging": (12, 13),
    "Ambitious": (14, 15),
    "Heroic": (16, 17),
    "Unfathomable": (18, 19),
    "Immeasurable": (20, 21),
    "Impossible": (21, 23),
}
TARGETS = {
    printing: {name: targets[column] for name, targets in _DIFFICULTIES.items()}
    for column, printing in enumerate(PRINTINGS)
}
HALLMARK_TIER_LEVELS = (1, 4, 8, 12, 16, 20, 24)
LOWEST_MISCAST_DC = 2


def difficulty_named(printing: str, target: int | None) -> str:
    return next((name for name, number in TARGETS[printing].items() if number == target), "")


def tier_pool(attribute: str, tier: Tier) -> DicePool:
    return DicePool(Dice(1, tier.sides), attribute)


def attribute_trial(attribute: str, tier: Tier) -> Roll:
    """Two pools of one die, so that Dominance steps each of them."""
    return Roll(RollKind.TRIAL, (tier_pool(attribute, tier),) * 2)


def mastery_trial(
    attribute: str, tier: Tier, mastery: str, rank: Rank, modifiers: frozenset[Modifier] = frozenset()
) -> Roll:
    return Roll(
        RollKind.TRIAL, (tier_pool(attribute, tier), DicePool(Dice(1, rank.sides), mastery)), modifiers
    )


def miscast_dc(cost: int, cost_before: int = 0) -> int:
    """The magan cost of a new spell, or the change in cost of a modified one."""
    return max(LOWEST_MISCAST_DC, abs(cost - cost_before))


def mastery_dc(rank: Rank, tier: Tier) -> int:
    return rank.number + tier.number


def hallmark_tier(level: int) -> int:
    return sum(level >= start for start in HALLMARK_TIER_LEVELS)


def hallmark_dc(level: int, tier: Tier) -> int:
    return hallmark_tier(level) + tier.number


def chance_of(trial: Roll, target: int) -> float:
    return odds_of(resolve(replace(trial, target=target))).chance or 0.0


def trial_chance(first_sides: int, second_sides: int, target: int) -> float:
    pools = (DicePool(Dice(1, first_sides)), DicePool(Dice(1, second_sides)))
    return chance_of(Roll(RollKind.TRIAL, pools), target)


def resisting(dc: int) -> list[float]:
    """The chance that each attribute tier resists, which is an attribute trial against the DC."""
    return [trial_chance(tier.sides, tier.sides, dc) for tier in TIERS.values()]
