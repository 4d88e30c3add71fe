"""The figures by which two characters, or one at two levels, are compared."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.mastery import actions
from rules.mastery.actions import Action
from rules.mastery.attributes.tiers import ATTRIBUTES, TIERS
from rules.mastery.dice.odds import odds_of
from rules.mastery.dice.roll import resolve
from rules.mastery.dice.trials import chance_of
from rules.mastery.equipment.defense import defense_action, resistances
from rules.mastery.evaluation import Evaluation
from rules.mastery.masteries.gains import yardstick
from rules.mastery.rulebook import Pool
from rules.mastery.vitals.figures import Maximum, health, magan, speed
from rules.words import percent


class Figure(NamedTuple):
    group: str
    name: str
    value: float  # Higher is better.
    text: str
    detail: str = ""
    roll: str = ""  # The id of the roll behind it, if it can be charted.


def mean_of(action: Action | None) -> float | None:
    return None if action is None or action.off else odds_of(resolve(action.roll)).mean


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
    defense = defense_action(evaluation, level)
    if (mean := mean_of(defense)) is not None:
        yield Figure("Combat", "Defense", mean, f"mean {mean:.1f}", _dice(defense), defense.id)
    values = resistances(evaluation, level).values()
    if any(values):
        low, high = min(values), max(values)
        yield Figure("Combat", "Resistance", sum(values), f"{low} to {high}" if low < high else str(low))


def yardsticks(sides: Sequence[tuple[Evaluation, int]]) -> dict[str, tuple[str, int]]:
    """For each skill, a difficulty that suits the better side, with its target. A side has its level."""
    printing = sides[0][0].rulebook.house_rules.printing
    suited = [
        (each.mastery.key, yardstick(actions.trial_action(evaluation, level, each).roll, printing))
        for evaluation, level in sides
        for each in evaluation.standings(level, Pool.SKILL)
        if actions.has_a_trial(each.mastery)
    ]
    return dict(sorted(suited, key=lambda each: each[1][1]))  # The hardest comes last, and so is kept.


def figures(
    evaluation: Evaluation, level: int, trained: set[str], trials: Mapping[str, tuple[str, int]]
) -> Iterator[Figure]:
    """`trained` are the masteries that either side has, and `trials` come from `yardsticks`."""
    yield _maximum("Health", health(evaluation, level))
    if evaluation.character_class.casts:
        yield _maximum("Magan", magan(evaluation, level))
    yield Figure("Vitals", "Speed", speed(evaluation, level), str(speed(evaluation, level)))
    yield from _combat(evaluation, level)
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
            difficulty, target = trials[mastery.key]
            chance = chance_of(action.roll, target)
            yield Figure(
                "Skills",
                mastery.name,
                chance,
                f"{difficulty} {percent(chance)}",
                f"{rank.name}: {_dice(action)}",
                action.id,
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
