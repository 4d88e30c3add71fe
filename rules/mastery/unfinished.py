"""To-dos beside the masteries. A part that a character has not begun has none."""

from collections.abc import Iterator

from rules.mastery.attributes.tiers import ATTRIBUTES, TIERS
from rules.mastery.evaluation import Evaluation
from rules.mastery.vitals.figures import pools_of
from rules.problem import Problem
from rules.words import count, listed


def unfinished(evaluation: Evaluation) -> Iterator[Problem]:
    choices = evaluation.choices
    level = choices.level
    if unrolled := [
        name for name in ATTRIBUTES if name in choices.attribute_dice.keys() - choices.attribute_rolls
    ]:
        which = "the attributes" if len(unrolled) > 2 else listed(unrolled)
        yield Problem("roll_attributes", f"Roll the dice that were bought for {which}.")
    if points := evaluation.attributes.to_spend(level, level):
        yield Problem("attribute_points", f"{count(points, 'attribute point')} to spend.", level)
    for pool in pools_of(evaluation, level) if choices.pool_dice else ():
        if pool.missing:
            dice = listed(f"d{TIERS[tier].sides}" for tier in pool.missing)
            yield Problem("pool_die", f"Roll the {pool.name} {dice}.", level)
    if choices.picks and (left := sum(each.left for each in evaluation.picks(level).earned.values())):
        yield Problem("picks", f"{count(left, 'pick')} to make.", level)
