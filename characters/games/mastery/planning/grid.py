"""The plan as a grid of masteries by levels, laid out for its page."""

from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from characters.games.mastery.classes.cards import POOL_TITLES
from rules.mastery.evaluation import Evaluation
from rules.mastery.masteries.budget import Account
from rules.mastery.masteries.options import open_levels
from rules.mastery.masteries.ranks import Rank, rank_for
from rules.mastery.planning.reach import Horizon
from rules.mastery.rulebook import Mastery, Pool


class Section(NamedTuple):
    pool: Pool
    title: str
    accounts: list[Account]
    rows: SafeString | None  # None when the page has them already.


class Cell(NamedTuple):
    level: int
    taken: bool
    is_open: bool
    is_faulty: bool
    reaches: Rank | None
    is_due: bool


def sections(evaluation: Evaluation, only: Pool | None = None) -> list[Section]:
    """A click changes one pool, so its answer needs `only` that one's rows."""
    today, result = evaluation.choices.level, []
    horizon, standings = Horizon(evaluation, today), evaluation.standings(today)
    for pool, title in POOL_TITLES.items():
        mine = [each for each in standings if each.mastery.pool == pool and not each.granted]
        if mine:
            rows = (
                _row(
                    each.mastery,
                    tuple(evaluation.counted[each.mastery.key]),
                    open_levels(evaluation, each.mastery),
                    tuple(goal.level for goal in evaluation.choices.goals if goal.key == each.mastery.key),
                    each.cap,
                    today,
                    horizon.best_rank(each).name,
                )
                for each in mine
            )
            drawn = mark_safe("".join(rows)) if only in (None, pool) else None
            result.append(Section(pool, title, list(evaluation.accounts[pool].values()), drawn))
    return result


@lru_cache(maxsize=1024)
def _row(
    mastery: Mastery,
    taken: tuple[int, ...],
    is_open: tuple[bool, ...],
    due: tuple[int | None, ...],
    cap: int,
    today: int,
    best: str,
) -> str:
    cells, points = [], 0
    for level, can_take in enumerate(is_open, 1):
        is_taken = level in taken
        points += is_taken
        reaches = (
            rank_for(points) if is_taken and points <= cap and rank_for(points).points == points else None
        )
        cells.append(Cell(level, is_taken, can_take, is_taken and points > cap, reaches, level in due))
    context = {"mastery": mastery, "cells": cells, "today": today, "best": best}
    return render_to_string("mastery/plan/row.html", context)
