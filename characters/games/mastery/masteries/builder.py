"""One level of the builder, laid out for its page. It decides nothing: it words what the rules say."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from characters.games.mastery.classes.cards import POOL_TITLES
from characters.games.mastery.looks import icon_of
from rules.mastery.choices import Spending
from rules.mastery.evaluation import Evaluation
from rules.mastery.lines.lines import mastery_line
from rules.mastery.masteries.gains import next_rank_brings, next_rank_buys
from rules.mastery.masteries.options import Option, has_a_place, options_at
from rules.mastery.masteries.ranks import Rank
from rules.mastery.masteries.standing import Standing
from rules.mastery.masteries.todos import spent_later
from rules.mastery.masteries.unlocks import Unlocks, still_to_unlock, unlocked_at
from rules.mastery.planning.reach import Horizon
from rules.mastery.rulebook import Kind, Pool, Rulebook
from rules.words import count


class About(NamedTuple):
    """What a row shows once it is opened."""

    line: str
    best: str  # The best rank in reach.
    unlocked: Unlocks  # By the rank that it has.
    next_gain: str
    to_unlock: Unlocks | None  # By the next rank.


class Row(NamedTuple):
    """A mastery that has points from earlier levels, is granted, or is a goal."""

    option: Option
    icon: str
    rank_ahead: Rank | None  # The rank that one point at this level reaches.
    rank_gain: str
    is_stopped: bool
    warning: str
    is_goal: bool
    about: About | None  # Only the opened rows have it, because working it out for all slows each click.


class Chip(NamedTuple):
    """A mastery that could be begun."""

    option: Option
    icon: str
    line: str
    is_suggested: bool


class Panel(NamedTuple):
    pool: Pool
    title: str
    to_spend: int  # With the free points, and without those that later levels use or nothing can take.
    to_spend_in_words: list[str]  # By kind: "1 weapon point", "1 free style".
    left: str  # In words, with those that later levels use.
    status: str
    is_overspent: bool
    rows: list[Row]
    chips: dict[Kind, list[Chip]]
    closed: list[str]


class Stray(NamedTuple):
    """A mastery whose points count for nothing."""

    key: str
    name: str
    points: int
    here: bool


def pools_in_play(evaluation: Evaluation, level: int) -> list[Pool]:
    """A caster's forms come first when that is its larger pool."""
    character_class = evaluation.character_class
    if not (character_class.casts or evaluation.accounts[Pool.SPELL][level].available):
        return [Pool.WEAPON, Pool.SKILL]
    weapons, spells = (
        evaluation.rulebook.progression(character_class, pool) for pool in (Pool.WEAPON, Pool.SPELL)
    )
    if spells and (weapons is None or spells.total > weapons.total):
        return [Pool.SPELL, Pool.WEAPON, Pool.SKILL]
    return list(Pool)


def panels(evaluation: Evaluation, level: int) -> list[Panel]:
    """Each pool's count of points. Only the masteries step needs their rows and chips, which `fill` adds."""
    return [_panel(evaluation, pool, level) for pool in pools_in_play(evaluation, level)]


def fill(
    pools: Sequence[Panel],
    evaluation: Evaluation,
    level: int,
    suggested: Container[str],
    opened: Container[str],
) -> None:
    """Rows and chips go by the earlier levels, so that no click here moves either."""
    horizon = Horizon(evaluation, level, fill_past=True)
    warnings = {each.mastery: each.message for each in horizon.last_chances()}
    goals = {goal.key for goal in evaluation.choices.goals}
    for panel in pools:
        for option in sorted(
            options_at(evaluation, level, panel.pool), key=lambda each: each.standing.granted
        ):
            standing = option.standing
            mastery = standing.mastery
            if standing.points > option.taken or standing.granted or mastery.key in goals:
                row = _row(horizon, option, warnings.get(mastery.name, ""), mastery.key in goals)
                panel.rows.append(
                    row._replace(about=_about(horizon, standing)) if mastery.key in opened else row
                )
            else:
                chip = Chip(option, icon_of(mastery), mastery_line(mastery), mastery.key in suggested)
                panel.chips.setdefault(mastery.kind, []).append(chip)


def _row(horizon: Horizon, option: Option, warning: str, is_goal: bool) -> Row:
    standing = option.standing
    before = horizon.evaluation.standing(standing.mastery.key, horizon.level - 1)
    rank_ahead = (
        before.next_rank if before.next_rank and before.next_rank.points == before.points + 1 else None
    )
    if standing.granted and not before.points:
        rank_ahead = None  # Nobody is congratulated on the first point of a granted skill.
    return Row(
        option=option,
        icon=icon_of(standing.mastery),
        rank_ahead=rank_ahead,
        rank_gain=next_rank_brings(horizon.evaluation, horizon.level, before) if rank_ahead else "",
        is_stopped=not standing.granted and (before.points >= before.cap or standing.mastery.archived),
        warning=warning,
        is_goal=is_goal,
        about=None,
    )


def _about(horizon: Horizon, standing: Standing) -> About:
    picks = horizon.evaluation.picks(horizon.level)
    mastery, next_rank = standing.mastery, standing.next_rank
    return About(
        line=mastery_line(mastery),
        best=horizon.best_rank(standing).name,
        unlocked=unlocked_at(picks, mastery, standing.rank),
        next_gain=next_rank_buys(horizon.evaluation, horizon.level, standing),
        to_unlock=still_to_unlock(picks, mastery, next_rank) if next_rank else None,
    )


def _panel(evaluation: Evaluation, pool: Pool, level: int) -> Panel:
    account = evaluation.accounts[pool][level]
    character_class = evaluation.character_class
    shown_elsewhere = character_class.granted_skills + character_class.entropic_forms
    closed = [
        reason
        for key, reason in evaluation.closed.items()
        if evaluation.rulebook.masteries[key].pool == pool and key not in shown_elsewhere
    ]
    later = spent_later(evaluation, pool, level)
    free = account.free_styles_left + account.free_types_left
    free_counts = _counts({"free style": account.free_styles_left, "free type": account.free_types_left})
    counts = [f"{account.left} left", *free_counts] if account.left else free_counts
    if account.over_budget:
        counts = [f"{account.cost - account.available} overspent"]
    can_place = has_a_place(evaluation, pool, level)
    if not account.left and not free:
        status = f"No {pool} points left at level {level}."
    elif not can_place:
        status = "Nothing here can take another point."
    elif account.free_styles_left and not account.left:
        status = "Your point in a weapon type also pays for one in a combat style, at this level only."
    elif later:
        status = f"Later levels use {later} of these."
    elif account.carried:
        status = f"{account.carried} carried in from earlier levels."
    else:
        status = (
            "One point in each. These do not carry over." if level == 1 else "Each takes one point a level."
        )
    to_spend = account.left - later + free if can_place else 0
    steps = _counts({f"{pool} point": account.left - later}) + free_counts if can_place else []
    words = " + ".join(counts) or "All spent"
    title = "Spell forms" if pool == Pool.SPELL else POOL_TITLES[pool]  # "Spells" is a later step.
    return Panel(pool, title, to_spend, steps, words, status, account.over_budget, [], {}, closed)


def _counts(numbers: Mapping[str, int]) -> list[str]:
    return [count(number, noun) for noun, number in numbers.items() if number]


def names_by_level(rulebook: Rulebook, spending: Spending) -> list[tuple[int, list[str]]]:
    return [(level, spending.at([level]).names(rulebook)) for level in spending.levels]


def strays(evaluation: Evaluation, level: int) -> list[Stray]:
    name_of = evaluation.rulebook.name_of
    return [
        Stray(key, name_of(key), len(levels), level in levels) for key, levels in evaluation.uncounted.items()
    ]


def opening_level(evaluation: Evaluation) -> int:
    """Today's level, unless the character is still being built up to it."""
    choices = evaluation.choices
    last_filled = max((level for level in choices.by_level if level <= choices.level), default=0)
    return min(choices.level, last_filled + 1)
