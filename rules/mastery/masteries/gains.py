"""What the next rank of a mastery buys this character."""

from functools import lru_cache

from rules.mastery import actions
from rules.mastery.dice.odds import odds_of
from rules.mastery.dice.roll import Roll, resolve
from rules.mastery.dice.trials import DIFFICULTIES, trial_chance
from rules.mastery.equipment.kit import SINGLE_WEAPON
from rules.mastery.evaluation import Evaluation
from rules.mastery.masteries.ranks import Rank
from rules.mastery.masteries.standing import Standing
from rules.mastery.rulebook import Kind, Pool
from rules.words import percent

# The yardstick is a Difficult trial, or the hardest easier one that the new rank makes worth trying.
YARDSTICKS = (8, 6, 4)
WORTH_TRYING = 0.25


def next_rank_buys(evaluation: Evaluation, level: int, standing: Standing) -> str:
    mastery = standing.mastery
    now = standing.rank
    then = standing.next_rank
    if then is None or mastery.archived:
        return ""
    if mastery.kind == Kind.WEAPON_TYPE:
        return _better_attack(evaluation, level, mastery.key, now, then)
    if mastery.key == SINGLE_WEAPON:
        return f"d{now.sides} → d{then.sides}: damage +{now.number} → +{then.number}"
    if mastery.is_style:
        return f"d{now.sides} → d{then.sides}: attack dice stay the same"
    if mastery.pool == Pool.SPELL and not standing.points:
        return f"d{now.sides} → d{then.sides}: can be cast"
    tier = evaluation.choices.tier(actions.paired_attribute(evaluation, mastery))
    return _better_trial(tier.sides, now.sides, then.sides)


def yardstick(tier: int, rank: int) -> int:
    """The difficulty by which to judge a trial with dice of these sizes."""
    return next(
        (each for each in YARDSTICKS if trial_chance(tier, rank, each) >= WORTH_TRYING), YARDSTICKS[-1]
    )


@lru_cache
def _better_trial(tier: int, now: int, then: int) -> str:
    target = yardstick(tier, then)
    before, after = (percent(trial_chance(tier, sides, target)) for sides in (now, then))
    return f"d{now} → d{then}: {DIFFICULTIES[target]} trials {before} → {after}"


def _better_attack(evaluation: Evaluation, level: int, key: str, now: Rank, then: Rank) -> str:
    for weapon in evaluation.choices.kit.weapons:
        if weapon.type == key and not actions.cannot_wield(evaluation.character_class, weapon.grip):
            return _compared(
                *(actions.attack_action(evaluation, level, weapon, rank).roll for rank in (now, then))
            )
    return f"d{now.sides} → d{then.sides}: attack dice a step up, DC +1"


@lru_cache(maxsize=1024)
def _compared(*attacks: Roll) -> str:
    dice = " → ".join(attack.pools[-1].dice.short for attack in attacks)
    before, after = (f"{odds_of(resolve(attack)).mean:.1f}" for attack in attacks)
    # An exploding d2 and d3 both average 3.
    return (
        f"{dice}: same average attack, DC +1"
        if before == after
        else f"{dice}: average attack {before} → {after}"
    )
