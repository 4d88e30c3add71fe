"""The figures by which two characters, or one at two levels, are compared."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.mastery import actions
from rules.mastery.actions import Action
from rules.mastery.all_actions import action_named
from rules.mastery.attributes.tiers import ATTRIBUTES, TIERS
from rules.mastery.dice.odds import odds_of
from rules.mastery.dice.roll import resolve
from rules.mastery.dice.trials import TARGETS, chance_of
from rules.mastery.equipment.attacks import attack_action, wielded
from rules.mastery.equipment.defense import resistances
from rules.mastery.evaluation import Evaluation
from rules.mastery.rulebook import Pool
from rules.mastery.vitals.figures import Maximum, health, magan, speed
from rules.words import percent

BEST_ATTACK = "attack"
YARDSTICK = "Difficult"


class Figure(NamedTuple):
    group: str
    name: str
    value: float  # Higher is better.
    text: str
    detail: str = ""
    roll: str = ""  # The id of the roll behind it, if it can be charted.


def mean_of(action: Action | None) -> float | None:
    return None if action is None or action.off else odds_of(resolve(action.roll)).mean


def rolled(evaluation: Evaluation, level: int, roll: str) -> Action | None:
    if roll != BEST_ATTACK:
        return action_named(evaluation, level, roll)
    attacks = (attack_action(evaluation, level, each) for each in wielded(evaluation))
    return max(attacks, key=lambda each: mean_of(each) or 0, default=None)


def _maximum(name: str, maximum: Maximum) -> Figure:
    """A die that is still to be rolled counts as its mean."""
    expected = sum(
        sum(pool.results) + sum((TIERS[tier].sides + 1) / 2 for tier in pool.missing)
        for pool in maximum.pools
    )
    value = expected + sum(amount for amount, _ in maximum.extras)
    return Figure(
        "Vitals", name, value, f"about {value:.0f}" if maximum.value is None else str(maximum.value)
    )


def _dice(action: Action) -> str:
    return ", ".join([str(resolve(action.roll)), *([f"DC {action.dc}"] if action.dc is not None else [])])


def _combat(evaluation: Evaluation, level: int) -> Iterator[Figure]:
    for name, roll in (("Best attack", BEST_ATTACK), ("Defense", "defense")):
        if (action := rolled(evaluation, level, roll)) and (mean := mean_of(action)) is not None:
            weapon = f"{action.roll.pools[-1].label}: " * (roll == BEST_ATTACK)
            yield Figure("Combat", name, mean, f"mean {mean:.1f}", weapon + _dice(action), roll)
    values = resistances(evaluation, level).values()
    if any(values):
        low, high = min(values), max(values)
        yield Figure("Combat", "Resistance", sum(values), f"{low} to {high}" if low < high else str(low))


def figures(evaluation: Evaluation, level: int, trained: set[str]) -> Iterator[Figure]:
    """`trained` are the masteries that either side has."""
    yield _maximum("Health", health(evaluation, level))
    if evaluation.character_class.casts:
        yield _maximum("Magan", magan(evaluation, level))
    yield Figure("Vitals", "Speed", speed(evaluation, level), str(speed(evaluation, level)))
    yield from _combat(evaluation, level)
    target = TARGETS[evaluation.rulebook.house_rules.printing][YARDSTICK]
    for standing in evaluation.standings(level):
        mastery = standing.mastery
        rank = standing.rank
        if mastery.key not in trained:
            continue
        if not actions.has_a_trial(mastery):
            group = "Weapons" if mastery.pool == Pool.WEAPON else "Skills"
            yield Figure(group, mastery.name, rank.number, rank.name, f"d{rank.sides}")
        elif mastery.pool == Pool.SKILL:
            action = actions.trial_action(evaluation, level, standing)
            chance = chance_of(action.roll, target)
            yield Figure(
                "Skills", mastery.name, chance, percent(chance), f"{rank.name}: {_dice(action)}", action.id
            )
        elif mean := mean_of(action := actions.spell_damage_action(evaluation, level, standing)):
            yield Figure(
                "Forms", mastery.name, mean, f"mean {mean:.1f}", f"{rank.name}: {_dice(action)}", action.id
            )
    for name in ATTRIBUTES:
        attribute = evaluation.attribute(name, level)
        text = f"tier {attribute.tier.number}" if attribute.known_by == "tier" else str(attribute.score)
        yield Figure(
            "Attributes", name, attribute.score, text, f"2d{attribute.tier.sides}", f"attribute:{name}"
        )
