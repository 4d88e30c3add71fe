"""To-dos beside the masteries: attributes, health, picks, spells and a weapon."""

from collections.abc import Iterator

from rules.mastery.attributes.building import unrolled
from rules.mastery.attributes.tiers import TIERS
from rules.mastery.evaluation import Evaluation
from rules.mastery.picks.places import has_an_alignment
from rules.mastery.spells.casting import spells_given
from rules.mastery.vitals.figures import pools_of
from rules.problem import Problem
from rules.words import count, listed


def unfinished(evaluation: Evaluation, *, unbegun: bool = False) -> Iterator[Problem]:
    """A part that the character has not begun has no to-do, unless `unbegun` asks for those too.

    Under the house rule that asks only for masteries, there are none at all.
    """
    if evaluation.rulebook.house_rules.only_masteries:
        return
    choices = evaluation.choices
    level = choices.level
    if names := unrolled(choices):
        which = "the attributes" if len(names) > 2 else listed(names)
        yield Problem("roll_attributes", f"Roll the dice that were bought for {which}.")
    elif unbegun and not choices.has_attributes:
        yield Problem("set_attributes", "Set your attributes.")
    if points := evaluation.attributes.to_spend(level, level):
        yield Problem("attribute_points", f"{count(points, 'attribute point')} to spend.", level)
    if choices.pool_dice or (unbegun and choices.has_attributes):
        for pool in pools_of(evaluation, level):
            if pool.missing:
                dice = listed(f"d{TIERS[tier].sides}" for tier in pool.missing)
                yield Problem("pool_die", f"Roll the {pool.name} {dice}.", level)
    if unbegun and has_an_alignment(choices.class_key) and not choices.alignment:
        yield Problem("alignment", "Choose an alignment.")
    if (choices.picks or unbegun) and (left := picks_to_make(evaluation, level)):
        yield Problem("picks", f"{count(left, 'pick')} to make.", level)
    if (choices.spells or unbegun) and (left := spells_to_learn(evaluation)):
        yield Problem("spells", f"{count(left, 'spell')} to learn.", level)
    if unbegun and not choices.kit.weapons:
        yield Problem("weapon", "Choose a weapon.")


def picks_to_make(evaluation: Evaluation, level: int) -> int:
    return sum(each.left for each in evaluation.picks(level).earned.values())


def spells_to_learn(evaluation: Evaluation) -> int:
    choices = evaluation.choices
    return max(0, spells_given(evaluation, choices.level) - len(choices.spells))
