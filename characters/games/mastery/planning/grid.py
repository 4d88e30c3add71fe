"""The plan as a grid of masteries by levels, laid out for its page."""

from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from characters.games.mastery.classes.cards import POOL_TITLES
from characters.games.mastery.looks import icon_of
from characters.games.mastery.masteries.builder import pools_in_play
from rules.mastery.evaluation import Evaluation
from rules.mastery.masteries.budget import Account
from rules.mastery.masteries.options import why_not
from rules.mastery.masteries.ranks import Rank, rank_for
from rules.mastery.masteries.standing import Standing
from rules.mastery.planning.reach import Horizon
from rules.mastery.rulebook import Mastery, Pool


class Cell(NamedTuple):
    level: int
    taken: bool
    is_open: bool
    is_faulty: bool
    reaches: Rank | None
    is_due: bool


class Row(NamedTuple):
    mastery: Mastery
    icon: str
    cells: list[Cell]
    best: str  # The highest rank that is still in reach.
    is_trained: bool


class Section(NamedTuple):
    pool: Pool
    title: str
    accounts: list[Account]
    rows: list[Row]


def trained_keys(evaluation: Evaluation) -> list[str]:
    """The masteries with points or a goal."""
    goals = {goal.key for goal in evaluation.choices.goals}
    return [key for key, levels in evaluation.counted.items() if levels or key in goals]


def sections(evaluation: Evaluation, first: Collection[str]) -> list[Section]:
    """The masteries in `first` are listed before the others of their pool."""
    today = evaluation.choices.level
    horizon = Horizon(evaluation, today, fill_past=True)
    result = []
    for pool in pools_in_play(evaluation, today):
        mine = [each for each in evaluation.standings(today, pool) if not each.granted]
        rows = [_row(horizon, each) for each in sorted(mine, key=lambda each: each.mastery.key not in first)]
        if rows:
            result.append(Section(pool, POOL_TITLES[pool], list(evaluation.accounts[pool].values()), rows))
    return result


def _row(horizon: Horizon, standing: Standing) -> Row:
    evaluation, mastery, cap = horizon.evaluation, standing.mastery, standing.cap
    taken = evaluation.counted[mastery.key]
    due = [goal.level for goal in evaluation.choices.goals if goal.key == mastery.key]
    cells = []
    points = 0
    for level in range(1, evaluation.last_level + 1):
        can_take = not why_not(evaluation, level, mastery.key)
        is_taken = level in taken
        points += is_taken
        reaches = (
            rank_for(points) if is_taken and points <= cap and rank_for(points).points == points else None
        )
        cells.append(Cell(level, is_taken, can_take, is_taken and points > cap, reaches, level in due))
    return Row(mastery, icon_of(mastery), cells, horizon.best_rank(standing).name, bool(taken or due))


class AttributeRow(NamedTuple):
    name: str
    score: int  # At the last level.
    cells: list[tuple[int, int, int | None]]  # Each level, its points, and the sides of a new die.


def attribute_rows(evaluation: Evaluation) -> list[AttributeRow]:
    ledger = evaluation.attributes
    rows = []
    for name in ledger.held:
        tiers = [ledger.attribute(name, level).tier for level in range(evaluation.last_level + 1)]
        cells = [
            (level, ledger.spent_on(name, level), now.sides if now != before else None)
            for level, (before, now) in enumerate(pairwise(tiers), 1)
        ]
        rows.append(AttributeRow(name, ledger.attribute(name, evaluation.last_level).score, cells))
    return rows
