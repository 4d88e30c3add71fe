"""A character kept on paper has totals and no history. This places its points."""

from collections.abc import Mapping
from dataclasses import replace

from rules.competencies.choices import Choices
from rules.competencies.evaluation import Evaluation
from rules.competencies.maneuvers import MANEUVERS, most_at_one_level
from rules.competencies.rulebook import Rulebook


def with_history(rulebook: Rulebook, sheet: Choices, totals: Mapping[str, int]) -> Evaluation:
    """Keeps the points of `sheet` where they are, if that is legal. If the result is not, no history is."""
    keeping = Evaluation(rulebook, _placed(sheet, totals))
    if not keeping.problems:
        return keeping
    return Evaluation(rulebook, _placed(sheet.without_levels(range(sheet.level + 1)), totals))


def _placed(sheet: Choices, totals: Mapping[str, int]) -> Choices:
    """New points go as late as they can: points carry over, so that never costs more."""
    levels = range(1, sheet.level + 1)
    placed = replace(sheet.without_levels([*levels]), unconfirmed=frozenset())
    for name, total in totals.items():
        points = {}
        for level in levels:
            points[level] = 0 if level in sheet.unconfirmed else min(total, sheet.points_at(level, name))
            total -= points[level]
        for level in reversed(levels):
            room = most_at_one_level(level) - points[level] if name in MANEUVERS and level > 1 else total
            more = max(0, min(total, room))
            total -= more
            if points[level] + more:
                placed = placed.with_points(level, name, points[level] + more)
    return placed
