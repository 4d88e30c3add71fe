"""One level of the builder, laid out for its page. It decides nothing: it words what the rules say."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from characters.core.addresses import address
from characters.core.games.values import Link
from characters.games.mastery.classes.cards import POOL_TITLES
from characters.games.mastery.looks import icon_of
from characters.games.mastery.state import MasteryState
from characters.web.rendering import cached_fragment
from rules.mastery.choices import Spending
from rules.mastery.evaluation import Evaluation
from rules.mastery.masteries.gains import next_rank_buys
from rules.mastery.masteries.options import Option, has_a_place, options_at
from rules.mastery.masteries.ranks import RANKS
from rules.mastery.masteries.todos import spent_later
from rules.mastery.planning.reach import Horizon
from rules.mastery.rulebook import Kind, Pool, Rulebook
from rules.problem import Problem
from rules.words import count

_row = cached_fragment("mastery/builder/row.html", 768)
_chip = cached_fragment("mastery/builder/chip.html", 512)


class Panel(NamedTuple):
    pool: Pool
    title: str
    to_spend: int  # With the free points, and without those that later levels use or nothing can take.
    to_spend_in_words: list[str]  # By kind: "1 weapon point", "1 free style".
    left: str  # In words, with those that later levels use.
    status: str
    is_overspent: bool
    rows: list[str]
    chips: dict[Kind, list[str]]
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


def panels(horizon: Horizon, last_chances: Sequence[Problem], only: Collection[str]) -> list[Panel]:
    """With `only`, the other pools have their figures but no rows."""
    warnings = {each.mastery: each.message for each in last_chances}
    found = []
    for pool in pools_in_play(horizon.evaluation, horizon.level):
        panel = _panel(horizon.evaluation, pool, horizon.level)
        if not only or pool in only:
            _fill(panel, horizon, warnings)
        found.append(panel)
    return found


def _fill(panel: Panel, horizon: Horizon, warnings: Mapping[str | None, str]) -> None:
    """Rows and chips go by the earlier levels, so that no click here moves either."""
    evaluation = horizon.evaluation
    goals = {goal.key for goal in evaluation.choices.goals}
    for option in sorted(
        options_at(evaluation, horizon.level, panel.pool), key=lambda each: each.standing.granted
    ):
        standing = option.standing
        mastery = standing.mastery
        if standing.points > option.taken or standing.granted or mastery.key in goals:
            panel.rows.append(
                _drawn_row(horizon, option, warnings.get(mastery.name, ""), mastery.key in goals)
            )
        else:
            panel.chips.setdefault(mastery.kind, []).append(_chip(option=option, icon=icon_of(mastery)))


def _drawn_row(horizon: Horizon, option: Option, warning: str, is_goal: bool) -> str:
    standing = option.standing
    before = horizon.evaluation.standing(standing.mastery.key, horizon.level - 1)
    rank_ahead = (
        before.next_rank if before.next_rank and before.next_rank.points == before.points + 1 else None
    )
    if standing.granted and not before.points:
        rank_ahead = None  # Nobody is congratulated on the first point of a granted skill.
    return _row(
        option=option,
        icon=icon_of(standing.mastery),
        ranks=RANKS,
        rank_ahead=rank_ahead,
        rank_gain=rank_ahead and next_rank_buys(horizon.evaluation, horizon.level, before),
        next_gain=next_rank_buys(horizon.evaluation, horizon.level, standing),
        is_stopped=not standing.granted and (before.points >= before.cap or standing.mastery.archived),
        best=horizon.best_rank(standing).name,
        warning=warning,
        is_goal=is_goal,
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
    counts = [f"{account.left} left"] * bool(account.left) + free_counts
    if account.over_budget:
        counts = [f"{account.cost - account.available} overspent"]
    can_place = has_a_place(evaluation, pool, level)
    if not account.left and not free:
        status = f"No {pool} points left at level {level}."
    elif not can_place:
        status = "Nothing here can take another point."
    elif later:
        status = f"Later levels use {later} of these."
    elif account.carried:
        status = f"{account.carried} carried in from earlier levels."
    else:
        status = "Starting points do not carry over." if level == 1 else "Each takes one point a level."
    to_spend = account.left - later + free if can_place else 0
    steps = _counts({f"{pool} point": account.left - later}) + free_counts if can_place else []
    words = " + ".join(counts) or "All spent"
    return Panel(pool, POOL_TITLES[pool], to_spend, steps, words, status, account.over_budget, [], {}, closed)


def _counts(numbers: Mapping[str, int]) -> list[str]:
    return [count(number, noun) for noun, number in numbers.items() if number]


def names_by_level(rulebook: Rulebook, spending: Spending) -> list[tuple[int, list[str]]]:
    return [(level, spending.at([level]).names(rulebook)) for level in spending.levels]


def strays(evaluation: Evaluation, level: int) -> list[Stray]:
    name_of = evaluation.rulebook.name_of
    return [
        Stray(key, name_of(key), len(levels), level in levels) for key, levels in evaluation.uncounted.items()
    ]


def missing_steps(state: MasteryState) -> list[Link]:
    """What a sheet needs besides points. Neither is a fault, or anything that a GM is told of."""
    slug = state.character.slug
    steps = []
    if not state.choices.has_attributes:
        steps.append(Link("Set your attributes", address("mastery:attributes", slug)))
    if not state.choices.kit.weapons:
        steps.append(Link("Pick a weapon", address("mastery:equipment", slug)))
    return steps


def opening_level(evaluation: Evaluation) -> int:
    """Today's level, unless the character is still being built up to it."""
    choices = evaluation.choices
    last_filled = max((level for level in choices.by_level if level <= choices.level), default=0)
    return min(choices.level, last_filled + 1)
