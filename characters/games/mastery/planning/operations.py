"""The operations of the plan page."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from characters.core.choices.operations import Change, Notice
from characters.games.mastery.state import MasteryState
from rules.mastery.choices import AnyGoal, AttributePoints, Choices, Point, Spending
from rules.mastery.masteries.access import choosing_forms
from rules.mastery.planning.attributes import adding, without_attribute_plan
from rules.mastery.planning.goals import MOST_GOALS, describe
from rules.mastery.planning.planner import without_plan
from rules.mastery.rulebook import Rulebook
from rules.problem import Refused
from rules.words import listed, sentence


class Move(NamedTuple):
    """A new level for the goal with that key and aim. With no level, the goal is dropped."""

    key: str
    aim: str
    level: int | None


def set_goals(state: MasteryState, goals: Sequence[AnyGoal], *, is_typed: bool = False) -> Change[Choices]:
    """A goal takes the place of one for the same rank in a mastery, or the same score in an attribute."""
    kept = {(goal.key, goal.aim): goal for goal in (*state.choices.all_goals, *goals)}
    if len(kept) > MOST_GOALS:
        raise Refused(f"A character can have at most {MOST_GOALS} goals.")
    names = listed(describe(state.rulebook, goal) for goal in goals)
    as_read = [Notice(f"Read as {names}.")] if is_typed else []
    return Change(state.choices.with_goals(kept.values()), f"Aimed for {names}", as_read)


def describe_moves(rulebook: Rulebook, moves: Sequence[Move]) -> str:
    names = [(f"{rulebook.name_of(each.key)} {each.aim}", each.level) for each in moves]
    parts = []
    if moved := listed(f"{name} to level {level}" for name, level in names if level):
        parts.append(f"move {moved}")
    if dropped := listed(name for name, level in names if not level):
        parts.append(f"drop {dropped}")
    return sentence(", and ".join(parts))


def move_goals(state: MasteryState, moves: Sequence[Move]) -> Change[Choices]:
    levels = {(each.key, each.aim): each.level for each in moves}
    goals = []
    for goal in state.choices.all_goals:
        if (goal.key, goal.aim) not in levels:
            goals.append(goal)
        elif level := levels[goal.key, goal.aim]:
            goals.append(replace(goal, level=level))
    return Change(
        state.choices.with_goals(goals), f"Took the remedy: {describe_moves(state.rulebook, moves)}"
    )


def drop_goal(state: MasteryState, key: str, aim: str) -> Change[Choices]:
    goals = [goal for goal in state.choices.all_goals if (goal.key, goal.aim) != (key, aim)]
    return Change(state.choices.with_goals(goals), f"Dropped the goal {state.rulebook.name_of(key)} {aim}")


def accept(
    state: MasteryState,
    points: Sequence[Point],
    attribute_points: Sequence[AttributePoints] | None,
    based_on: int,
) -> Change[Choices]:
    """Exactly the proposed points, in place of the plan, unless the character has changed since.

    `attribute_points` are all of the character's. With None, they stay as they are.
    """
    played = without_plan(state.choices)
    choices = choosing_forms(state.rulebook, played.adding(points), {key for _, key in points})
    if attribute_points is not None:
        played = without_attribute_plan(played)
        proposed = Spending(attribute_points=frozenset(attribute_points))
        choices = adding(replace(choices, attribute_points=frozenset()), proposed)
    if choices != state.choices:
        if based_on != state.character.cursor_id:
            raise Refused("The character has changed since that plan was made. Ask for a new one.")
        if state.with_choices(choices).new_faults(state.with_choices(played)):
            raise Refused("That plan no longer fits the rules. Ask for a new one.")
    return Change(choices, "Accepted the planner’s schedule")
