"""What can be done with each mastery at one level, and why not."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from rules.mastery.choices import Goal
from rules.mastery.evaluation import Evaluation
from rules.mastery.levels import why_no_level
from rules.mastery.masteries import access
from rules.mastery.masteries.budget import Account
from rules.mastery.masteries.ranks import RANK_NAMED
from rules.mastery.masteries.standing import Standing
from rules.mastery.rulebook import Pool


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
    if reason := why_no_level(rulebook, level):
        return reason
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
    if pool == Pool.SPELL and evaluation.open_forms:
        return True
    return any(
        not why_not(evaluation, level, key)
        for key, levels in evaluation.counted.items()
        if level not in levels and evaluation.rulebook.masteries[key].pool == pool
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


def _has_reached(evaluation: Evaluation, goal: Goal, level: int) -> bool:
    return sum(each <= level for each in evaluation.counted.get(goal.key, ())) >= RANK_NAMED[goal.rank].points


def same_as_last_level(
    evaluation: Evaluation, level: int, suggested: Collection[str] = ()
) -> tuple[list[str], dict[str, str]]:
    """The last level's masteries that fit again at `level`, and the reason for each that does not.

    When points are short, what the character aims for or uses goes first, then what has the most points,
    and then what was `suggested`.
    """
    choices = evaluation.choices
    by_level = choices.by_level
    in_use = {
        *(goal.key for goal in choices.goals if not _has_reached(evaluation, goal, level - 1)),
        *(spell.form for spell in choices.spells),
        *(key for weapon in choices.kit.weapons for key in (weapon.type, weapon.style)),
    }
    spells = Counter(spell.form for spell in choices.spells)
    forms = access.entropic_forms(evaluation.character_class, choices)

    def merit(key: str) -> tuple[bool, int, int, bool, bool]:
        points = sum(each < level for each in evaluation.counted.get(key, ()))
        return key in in_use, points, spells[key], key in forms, key in suggested

    wanted = evaluation.rulebook.in_order(set(by_level.get(level - 1, ())) - set(by_level.get(level, ())))
    wanted.sort(key=merit, reverse=True)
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
