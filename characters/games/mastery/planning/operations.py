"""The operations of the plan page."""

from collections.abc import Sequence
from dataclasses import replace

from characters.core.operations import Change, Notice
from characters.games.mastery.state import MasteryState
from rules.mastery.choices import Choices, Goal, Point
from rules.mastery.planning.goals import MOST_GOALS, describe
from rules.mastery.planning.planner import without_plan
from rules.mastery.rulebook import Rulebook
from rules.problem import Refused
from rules.words import listed, sentence


def set_goals(state: MasteryState, goals: Sequence[Goal], *, is_typed: bool = False) -> Change[Choices]:
    """A goal takes the place of one for the same rank in the same mastery."""
    kept = {(goal.key, goal.rank): goal for goal in (*state.choices.goals, *goals)}
    if len(kept) > MOST_GOALS:
        raise Refused(f"A character can have at most {MOST_GOALS} goals.")
    names = listed(describe(state.rulebook, goal) for goal in goals)
    as_read = [Notice(f"Read as {names}.")] if is_typed else []
    return Change(replace(state.choices, goals=tuple(kept.values())), f"Aimed for {names}", as_read)


def describe_moves(rulebook: Rulebook, moves: Sequence[Goal]) -> str:
    """A move with no level drops its goal."""
    names = [(f"{rulebook.name_of(each.key)} {each.rank}", each.level) for each in moves]
    moved = listed(f"{name} to level {level}" for name, level in names if level)
    dropped = listed(name for name, level in names if not level)
    return sentence(", and ".join([f"move {moved}"] * bool(moved) + [f"drop {dropped}"] * bool(dropped)))


def move_goals(state: MasteryState, moves: Sequence[Goal]) -> Change[Choices]:
    levels = {(each.key, each.rank): each.level for each in moves}
    goals = tuple(
        replace(each, level=levels.get((each.key, each.rank), each.level))
        for each in state.choices.goals
        if levels.get((each.key, each.rank), True)
    )
    return Change(
        replace(state.choices, goals=goals), f"Took the remedy: {describe_moves(state.rulebook, moves)}"
    )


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
        if planned.new_faults(played):
            raise Refused("That plan no longer fits the rules. Ask for a new one.")
    return Change(planned.choices, "Accepted the planner’s schedule")
