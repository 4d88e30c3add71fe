"""Changing a character's level. Each operation is idempotent."""

from dataclasses import replace

from characters.core.choices.operations import Change, Notice, warning_first
from characters.core.fingerprint import fingerprint
from characters.core.games.values import Link
from characters.games.mastery.masteries.operations import repeated
from characters.games.mastery.state import MasteryState
from rules.mastery.choices import Choices, Spending
from rules.mastery.evaluation import evaluate
from rules.mastery.levels import require_level
from rules.mastery.planning.goals import describe
from rules.mastery.planning.reach import Horizon
from rules.mastery.rulebook import Pool
from rules.problem import Problem, Refused
from rules.words import count, listed


def plan_fingerprint(planned: Spending) -> str:
    return fingerprint([sorted(part) for part in planned])


class PlanNotSeen(Exception):
    """The way to a level leads through planned points that the player has not been shown."""


def set_level(
    state: MasteryState, level: int, points: str = "", plan_seen: str = "", up: bool = False
) -> Change[Choices]:
    """`points` says what the new levels hold: "planned", "none", or the "same" as the last one.

    Going down keeps the later levels as a plan. Going up into planned points needs `plan_seen`, the
    fingerprint of the points that the player was shown. With `up`, a stale page cannot lower the level.
    """
    choices = state.choices
    was = state.choices.level
    if level == was:
        return Change(choices, f"{state.character.name} is at level {level}")
    if level < was:
        if up:
            raise Refused(f"{state.character.name} has reached level {was} meanwhile.")
        kept = Notice(f"Back at level {level}. The later levels are kept as a plan.")
        return Change(choices.back_at(level), f"Went back from level {was} to {level}", [kept])
    require_level(state.rulebook, level)
    if planned := choices.planned_up_to(level):
        if plan_seen != plan_fingerprint(planned):
            raise PlanNotSeen
        if points in ("none", "same"):
            choices = choices.with_spending(choices.spending.minus(planned))

    choices = replace(choices, level=level)
    summary = f"Levelled up to {level}"
    notices = [Notice(f"{summary}.")]
    if points == "same":
        choices, more = repeated(evaluate(state.rulebook, choices), level)
        summary = f"{summary}, the same as level {level - 1}"
        notices = notices + more
    before = Horizon(state.evaluation, was)
    after = Horizon(evaluate(state.rulebook, choices), level)
    with_the_past = Horizon(after.evaluation, level, fill_past=True)
    for goal in choices.goals:
        if before.can_meet(goal) and not after.can_meet(goal):
            loss = (
                "now needs a point at an earlier level"
                if with_the_past.can_meet(goal)
                else "is now out of reach"
            )
            notices.append(Notice(f"{describe(state.rulebook, goal)} {loss}. Undo to go back.", "warning"))
    if was == 1:
        notices += _starting_points_reminder(state)
    change = Change(choices, summary, notices)
    return warning_first(state, change, "Level up anyway") if planned else change


def settle_unconfirmed(state: MasteryState, level: int, *, take: bool) -> Change[Choices]:
    spending = state.choices.spending
    points = state.choices.waiting.at([level])
    choices = state.choices.with_spending(
        spending.plus(points) if take else spending, state.choices.waiting.minus(points)
    )
    change = Change(choices, f"{'Took' if take else 'Let go of'} the planned points of level {level}")
    return warning_first(state, change, "Take them anyway")


def _starting_points_reminder(state: MasteryState) -> list[Notice]:
    lefts = {pool: state.evaluation.accounts[pool][1].left for pool in Pool}
    if not any(lefts.values()):
        return []
    unspent = listed(count(left, f"{pool} point") for pool, left in lefts.items() if left)
    link: Link = state.game.pages.where_to_fix(state.character, Problem("unspent", "", 1))
    return [Notice(f"Level 1 still has {unspent}. Starting points can be spent only there.", "warning", link)]
