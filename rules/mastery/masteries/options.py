"""What can be done with each mastery at one level, and why not."""

from typing import NamedTuple

from rules.mastery.evaluation import Evaluation
from rules.mastery.masteries import access
from rules.mastery.masteries.budget import Account
from rules.mastery.masteries.standing import Standing
from rules.mastery.rulebook import Mastery, Pool


class Option(NamedTuple):
    standing: Standing
    taken: bool  # it has this level's point
    free: bool  # that point cost nothing, or would
    off: str  # why it cannot take the point


def why_not(evaluation: Evaluation, level: int, key: str, account: Account | None = None) -> str:
    """Why a new point is illegal at its own level, or nothing. What it breaks later is flagged instead."""
    rulebook = evaluation.rulebook
    if key not in rulebook.masteries:
        return f"The rulebook has no mastery called “{key}”"
    if key in evaluation.closed:
        return evaluation.closed[key]
    if level > rulebook.house_rules.max_level:
        return f"The last level is {rulebook.house_rules.max_level}"
    mastery, points, cap, _ = evaluation.standing(key, level)
    if mastery.archived:
        return access.archived_reason(mastery)
    if points >= cap:
        return access.cap_reason(mastery, evaluation.character_class)
    if not (account or evaluation.accounts[mastery.pool][level]).affords(mastery):
        return f"No {mastery.pool} points left at level {level}"
    return ""


def has_a_place(evaluation: Evaluation, pool: Pool, level: int) -> bool:
    """Whether any mastery of the pool could take a point at that level."""
    account = evaluation.accounts[pool][level]
    if not (account.left or account.free_styles_left or account.free_types_left):
        return False
    return any(
        not why_not(evaluation, level, key)
        for key, levels in evaluation.counted.items()
        if level not in levels and evaluation.rulebook.masteries[key].pool == pool
    )


def open_levels(evaluation: Evaluation, mastery: Mastery) -> tuple[bool, ...]:
    """For each level, whether `why_not` would have nothing to say: a row of the grid at once."""
    taken = evaluation.counted[mastery.key]
    cap = access.cap_on(mastery, evaluation.character_class)
    last = evaluation.rulebook.house_rules.max_level
    if len(taken) >= cap:
        last = min(last, taken[cap - 1] - 1)
    accounts = evaluation.accounts[mastery.pool].items()
    return tuple(
        level <= last and not mastery.archived and account.affords(mastery) for level, account in accounts
    )


def options_at(evaluation: Evaluation, level: int, pool: Pool | None = None) -> list[Option]:
    taken = evaluation.choices.by_level.get(level, ())
    free_styles = evaluation.accounts[Pool.WEAPON][level].free
    options = []
    for standing in evaluation.standings(level, pool):
        mastery = standing.mastery
        if mastery.key in taken and not standing.granted:
            free = mastery.is_style and free_styles > 0
            free_styles -= free
            options.append(Option(standing, taken=True, free=free, off=""))
        else:
            off = why_not(evaluation, level, mastery.key)
            free = not off and evaluation.accounts[mastery.pool][level].is_free(mastery)
            options.append(Option(standing, taken=False, free=free, off=off))
    return options


def same_as_last_level(evaluation: Evaluation, level: int) -> tuple[list[str], dict[str, str]]:
    """The last level's masteries that fit again at `level`, and the reason for each that does not.

    When points are short, the masteries with the most points go first.
    """
    by_level = evaluation.choices.by_level
    wanted = evaluation.rulebook.in_order(set(by_level.get(level - 1, ())) - set(by_level.get(level, ())))
    wanted.sort(key=lambda key: -sum(each < level for each in evaluation.counted.get(key, ())))
    accounts = {pool: evaluation.accounts[pool][level] for pool in Pool}
    placed = []
    skipped = {}
    for key in wanted:
        mastery = evaluation.rulebook.masteries.get(key)
        reason = why_not(evaluation, level, key, accounts[mastery.pool] if mastery else None)
        if reason or mastery is None:
            skipped[key] = reason
        else:
            placed.append(key)
            accounts[mastery.pool] = accounts[mastery.pool].with_point(mastery)
    return placed, skipped
