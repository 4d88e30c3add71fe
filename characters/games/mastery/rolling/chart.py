"""The chart of a roll's totals, as SVG paths and as a table that says the same."""

from collections import defaultdict
from typing import NamedTuple

from rules.mastery.dice.odds import odds_of
from rules.mastery.dice.roll import Throw
from rules.words import percent

WIDTH, HEIGHT = 320, 90
SHOWN = 0.998  # Exploding dice have no highest total, so the chart ends where this much has been drawn.
MOST_LABELS = 12


class Chart(NamedTuple):
    mean: float
    chance: str  # Empty with no target.
    successes: str
    others: str
    labels: list[tuple[float, int]]
    target_at: float | None
    rows: list[tuple[int, str, str]]  # total, chance of exactly that, chance of that or more
    goes_on: bool


def chart_of(throw: Throw) -> Chart:
    odds = odds_of(throw)
    explodes = any(handful.explodes_on for handful in throw.handfuls)
    chances: dict[int, float] = defaultdict(float)
    winning = set()
    drawn = 0.0
    for dice_total, chance in odds.by_dice_total:
        if explodes and drawn >= SHOWN:
            break
        chances[throw.total(dice_total)] += chance
        drawn += chance
        if throw.succeeds(dice_total):
            winning.add(throw.total(dice_total))

    totals = range(min(chances), max(chances) + 1)
    step = WIDTH / len(totals)
    tallest = max(chances.values())

    def bars(wanted: set[int]) -> str:
        heights = {total: max(0.6, HEIGHT * chances[total] / tallest) for total in sorted(wanted)}
        return "".join(
            f"M{(total - totals[0] + 0.08) * step:.1f} {HEIGHT}v{-height:.1f}h{step * 0.84:.1f}V{HEIGHT}z"
            for total, height in heights.items()
        )

    every = next(gap for gap in (1, 2, 5, 10, 20, 50, 100) if len(totals) / gap <= MOST_LABELS)
    labels = [(round((total - totals[0] + 0.5) * step, 1), total) for total in totals if total % every == 0]
    rows = []
    below = 0.0
    for total, chance in chances.items():
        rows.append((total, percent(chance), percent(1 - below)))
        below += chance
    target_at = round((min(winning) - totals[0]) * step, 1) if winning else None
    # However far off the target is, exploding dice can reach it.
    chance_text = "" if odds.chance is None else percent(odds.chance or explodes * 1e-9)
    others = bars(set(chances) - winning)
    return Chart(odds.mean, chance_text, bars(winning), others, labels, target_at, rows, explodes)
