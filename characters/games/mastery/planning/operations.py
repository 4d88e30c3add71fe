"""The operations of the plan page."""

from collections.abc import Sequence
from dataclasses import replace

from characters.core.operations import Change, Notice
from characters.games.mastery.state import MasteryState
from rules.mastery.choices import Choices, Goal, Point
from rules.mastery.planning.goals import MOST_GOALS, describe
from rules.mastery.planning.planner import without_plan
from rules.problem import Refused
from rules.words import listed


def set_goals(state: MasteryState, goals: Sequence[Goal]) -> Change[Choices]:
    """A goal takes the place of one for the same rank in the same mastery."""
    kept = {(goal.key, goal.rank): goal for goal in (*state.choices.goals, *goals)}
    if len(kept) > MOST_GOALS:
        raise Refused(f"A character can have at most {MOST_GOALS} goals.")
    summary = f"Aimed for {listed(describe(state.rulebook, goal) for goal in goals)}"
    in_brief = [Notice(f"Set {len(goals)} goals.")] if len(goals) > 1 else []
    return Change(replace(state.choices, goals=tuple(kept.values())), summary, in_brief)


def drop_goal(state: MasteryState, key: str, rank: str) -> Change[Choices]:
    goals = tuple(goal for goal in state.choices.goals if (goal.key, goal.rank) != (key, rank))
    return Change(
        replace(state.choices, goals=goals), f"Dropped the goal {state.rulebook.name_of(key)} {rank}"
    )


def accept(state: MasteryState, points: Sequence[Point], based_on: int) -> Change[Choices]:
    """Exactly the proposed points, in place of the plan, unless the character has changed since."""
    played = state.with_choices(without_plan(state.choices))
    planned = played.with_choices(played.choices.adding(points))
    if planned.choices != state.choices:
        if based_on != state.character.cursor_id:
            raise Refused("The character has changed since that plan was made. Ask for a new one.")
        if any(level < state.choices.level for level, _ in points) or planned.new_faults(played):
            raise Refused("That plan no longer fits the rules. Ask for a new one.")
    return Change(planned.choices, "Accepted the planner’s schedule")
