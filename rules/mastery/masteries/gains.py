"""What the next rank of a mastery buys this character."""

from rules.mastery import actions
from rules.mastery.dice.odds import odds_of
from rules.mastery.dice.roll import Roll, resolve
from rules.mastery.dice.trials import TARGETS, chance_of
from rules.mastery.equipment.attacks import attack_action, weapon_name, wielded
from rules.mastery.equipment.grips import FIXED, SINGLE_WEAPON
from rules.mastery.evaluation import Evaluation
from rules.mastery.masteries.ranks import Rank
from rules.mastery.masteries.standing import Standing
from rules.mastery.masteries.unlocks import still_to_unlock
from rules.mastery.rulebook import Kind, Pool
from rules.words import percent

# The yardstick is a Difficult trial, or the hardest easier one that the new rank makes worth trying.
YARDSTICKS = ("Difficult", "Tricky", "Straightforward")
WORTH_TRYING = 0.25


def next_rank_brings(evaluation: Evaluation, level: int, standing: Standing) -> str:
    """Its figures, and what it unlocks beyond what the earlier levels gave."""
    figures = next_rank_buys(evaluation, level, standing)
    if not (figures and standing.next_rank):
        return ""
    unlocks = still_to_unlock(evaluation.picks(level - 1), standing.mastery, standing.next_rank)
    return f"{figures}; gives {unlocks}" if unlocks else figures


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
        return f"d{now.sides} → d{then.sides}"  # A style is trained for its maneuvers.
    if mastery.pool == Pool.SPELL and not standing.points:
        return f"d{now.sides} → d{then.sides}: can be cast"
    if not actions.has_a_trial(mastery):
        return f"d{now.sides} → d{then.sides}: a larger die to add to other rolls"
    before, after = (
        actions.trial_roll(evaluation, level, each)
        for each in (standing, standing._replace(points=then.points))
    )
    printing = evaluation.rulebook.house_rules.printing
    return f"d{now.sides} → d{then.sides}: {_better_trial(before, after, printing)}"


def yardstick(trial: Roll, printing: str) -> tuple[str, int]:
    """The difficulty by which to judge a trial, and its target."""
    targets = TARGETS[printing]
    name = next(
        (each for each in YARDSTICKS if chance_of(trial, targets[each]) >= WORTH_TRYING), YARDSTICKS[-1]
    )
    return name, targets[name]


def _better_trial(before: Roll, after: Roll, printing: str) -> str:
    name, target = yardstick(after, printing)
    return f"{name} trials {percent(chance_of(before, target))} → {percent(chance_of(after, target))}"


def _better_attack(evaluation: Evaluation, level: int, key: str, now: Rank, then: Rank) -> str:
    """A weapon rolls other dice than its rank's, so each die is named."""
    rank_die = f"rank d{now.sides} → d{then.sides}"
    for weapon in wielded(evaluation):
        if weapon.type == key:
            if weapon.grip == FIXED.name:
                return f"{rank_die}: same fixed dice, DC +1"
            attacks = (attack_action(evaluation, level, weapon, rank).roll for rank in (now, then))
            return f"{rank_die}, {weapon_name(evaluation.rulebook, weapon)} {_compared(*attacks)}"
    return f"{rank_die}: attack dice a step up, DC +1"


def _compared(*attacks: Roll) -> str:
    dice = " → ".join(attack.pools[-1].dice.short for attack in attacks)
    before, after = (f"{odds_of(resolve(attack)).mean:.1f}" for attack in attacks)
    # An exploding d2 and d3 both average 3.
    return (
        f"{dice}: same average attack, DC +1"
        if before == after
        else f"{dice}: average attack {before} → {after}"
    )
