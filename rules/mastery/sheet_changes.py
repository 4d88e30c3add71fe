"""What a choice would change on a sheet, found by working the sheet out with and without it."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.mastery import actions
from rules.mastery.dice.odds import odds_of
from rules.mastery.dice.roll import Roll, resolve
from rules.mastery.equipment.attacks import attack_action, weapon_name, wielded
from rules.mastery.equipment.defense import defense_action, resistances
from rules.mastery.evaluation import Evaluation
from rules.mastery.rulebook import Pool
from rules.mastery.vitals.figures import health, magan, speed

Figures = Mapping[str, int | Roll]


class SheetChange(NamedTuple):
    text: str  # Such as "speed 6 → 8".
    is_better: bool | None  # None for a figure that stays as it is.


def figures_of(evaluation: Evaluation, level: int) -> Figures:
    """The figures that an ability or a piece of equipment can change, by name."""
    figures: dict[str, int | Roll] = {}
    for name, maximum in (("health", health(evaluation, level)), ("magan", magan(evaluation, level))):
        if maximum.so_far is not None:
            figures[name] = maximum.so_far
    figures["speed"] = speed(evaluation, level)
    for weapon in wielded(evaluation):
        figures.setdefault(
            weapon_name(evaluation.rulebook, weapon), attack_action(evaluation, level, weapon).roll
        )
    figures["defense"] = defense_action(evaluation, level).roll
    if evaluation.choices.kit.worn_armor:
        figures["armor’s lowest resistance"] = min(resistances(evaluation, level).values())
    for standing in evaluation.standings(level, Pool.SKILL):
        if standing.points and actions.has_a_trial(standing.mastery):
            figures[f"{standing.mastery.name} DC"] = actions.mastery_dc(evaluation, level, standing)
    return figures


def _text_and_size(figure: int | Roll) -> tuple[str, float]:
    if isinstance(figure, int):
        return str(figure), figure
    throw = resolve(figure)
    return str(throw), odds_of(throw).mean


def sheet_changes(before: Figures, after: Figures) -> list[SheetChange]:
    changes = []
    for name, figure in after.items():
        if before.get(name, figure) != figure:
            (old, old_size), (new, new_size) = _text_and_size(before[name]), _text_and_size(figure)
            if old != new:
                changes.append(SheetChange(f"{name} {old} → {new}", new_size >= old_size))
    return changes
