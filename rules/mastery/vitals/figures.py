"""Health, magan and speed. All are of a rested character without conditions."""

from typing import NamedTuple

from rules.mastery.dice.trials import hallmark_tier
from rules.mastery.evaluation import Evaluation
from rules.mastery.picks.amounts import added_to, bonuses_to
from rules.mastery.vitals.pools import TierPool


class Maximum(NamedTuple):
    pools: tuple[TierPool, ...]
    extras: tuple[tuple[int, str], ...]  # Each with where it comes from.
    least: int = 0  # No penalty takes it lower.

    @property
    def value(self) -> int | None:
        """None while a die is missing."""
        return None if any(each.missing for each in self.pools) else self.so_far

    @property
    def so_far(self) -> int | None:
        """The maximum without any die that is still to be rolled. It is None until the first die is."""
        if self.pools and not self.pools[0].results:
            return None
        rolled = sum(sum(each.results) for each in self.pools)
        return max(self.least, rolled + sum(amount for amount, _ in self.extras))


def _pool(evaluation: Evaluation, name: str, grows_with: str, tier: int) -> TierPool:
    return TierPool(name, grows_with, tier, evaluation.choices.pool_dice.get(name, ()))


def _added(evaluation: Evaluation, level: int, figure: str) -> list[tuple[int, str]]:
    return [(each.amount, each.source) for each in bonuses_to(evaluation, level, figure)]


def health(evaluation: Evaluation, level: int) -> Maximum:
    pools = [_pool(evaluation, "health", "Endurance", evaluation.tier("Endurance", level).number)]
    for ability, effect in evaluation.picks(level).effects.get("health", ()):
        if effect.pool:
            pools.append(_pool(evaluation, effect.pool, ability.name, hallmark_tier(level)))
    from_levels = (evaluation.character_class.health_per_3_levels * (level // 3), "levels")
    return Maximum(tuple(pools), (from_levels, *_added(evaluation, level, "health")), least=1)


def magan(evaluation: Evaluation, level: int) -> Maximum:
    character_class = evaluation.character_class
    if not character_class.casts:
        return Maximum((), ())
    name, score, tier, *_ = evaluation.attribute(character_class.casting_attribute, level)
    bases = {
        "tier": (tier.number, f"{name} tier"),
        "half_score": (score // 2, f"half the {name} score"),
        "score": (score, f"{name} score"),
    }
    extras = (bases[character_class.magan_base], *_added(evaluation, level, "magan"))
    return Maximum((_pool(evaluation, "magan", name, tier.number),), extras)


def pools_of(evaluation: Evaluation, level: int) -> list[TierPool]:
    return [*health(evaluation, level).pools, *magan(evaluation, level).pools]


def speed(evaluation: Evaluation, level: int) -> int:
    base = 3 + evaluation.tier("Agility", level).number - evaluation.character_class.small
    return max(0, base + added_to(evaluation, level, "speed") - evaluation.load(level).burden.penalty)


def known_vitals(evaluation: Evaluation, level: int) -> dict[str, int]:
    """Nothing for a character that has only masteries."""
    choices = evaluation.choices
    if not (
        choices.pool_dice
        or choices.attribute_rolls
        or choices.attribute_scores
        or evaluation.load(level).total
    ):
        return {}
    maximums = {"Health": health(evaluation, level), "Magan": magan(evaluation, level)}
    known = {name: each.value for name, each in maximums.items() if each.pools and each.value is not None}
    return known | {"Speed": speed(evaluation, level)}
