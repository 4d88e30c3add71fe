"""Trials, difficulties and DCs."""

from functools import lru_cache

from rules.mastery.attributes.tiers import TIERS, Tier
from rules.mastery.dice.chart import Dice
from rules.mastery.dice.odds import odds_of
from rules.mastery.dice.roll import DicePool, Roll, RollKind, resolve
from rules.mastery.masteries.ranks import Rank

DIFFICULTIES = {
    0: "Effortless",
    2: "Easy",
    4: "Straightforward",
    6: "Tricky",
    8: "Difficult",
    9: "Intricate",
    10: "Sophisticated",
    12: "Challenging",
    14: "Ambitious",
    16: "Heroic",
    18: "Unfathomable",
    20: "Immeasurable",
    21: "Impossible",
}
HALLMARK_TIER_LEVELS = (1, 4, 8, 12, 16, 20, 24)
LOWEST_MISCAST_DC = 2


def tier_pool(attribute: str, tier: Tier) -> DicePool:
    return DicePool(Dice(1, tier.sides), attribute)


def attribute_trial(attribute: str, tier: Tier) -> Roll:
    """Two pools of one die, so that Dominance steps each of them."""
    return Roll(RollKind.TRIAL, (tier_pool(attribute, tier),) * 2)


def mastery_trial(attribute: str, tier: Tier, mastery: str, rank: Rank) -> Roll:
    return Roll(RollKind.TRIAL, (tier_pool(attribute, tier), DicePool(Dice(1, rank.sides), mastery)))


def miscast_dc(cost: int, cost_before: int = 0) -> int:
    """The magan cost of a new spell, or the change in cost of a modified one."""
    return max(LOWEST_MISCAST_DC, abs(cost - cost_before))


def mastery_dc(rank: Rank, tier: Tier) -> int:
    return rank.number + tier.number


def hallmark_tier(level: int) -> int:
    return sum(level >= start for start in HALLMARK_TIER_LEVELS)


def hallmark_dc(level: int, tier: Tier) -> int:
    return hallmark_tier(level) + tier.number


@lru_cache(maxsize=1024)
def trial_chance(first_sides: int, second_sides: int, target: int) -> float:
    pools = (DicePool(Dice(1, first_sides)), DicePool(Dice(1, second_sides)))
    return odds_of(resolve(Roll(RollKind.TRIAL, pools, target=target))).chance or 0.0


def resisting(dc: int) -> list[float]:
    """The chance that each attribute tier resists, which is an attribute trial against the DC."""
    return [trial_chance(tier.sides, tier.sides, dc) for tier in TIERS.values()]
