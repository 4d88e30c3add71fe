"""How many more points a weapon or maneuver can take at one level, and what stops the next."""

from typing import NamedTuple

from rules.competencies.choices import OTHER_SKILLS
from rules.competencies.evaluation import Evaluation
from rules.competencies.maneuvers import MANEUVERS, most_at_one_level, most_in_all
from rules.competencies.names import spelled
from rules.competencies.rulebook import LAST_LEVEL
from rules.problem import Mark, Problem
from rules.words import count


class Room(NamedTuple):
    points: int
    limit: str  # What stops one more than that.


def room(evaluation: Evaluation, level: int, name: str, held: int) -> Room:
    """`held` is its points in all, at that level. Later levels are not asked: they would be flagged."""
    account = evaluation.accounts[level]
    if level in evaluation.choices.unconfirmed:
        return Room(0, "First take this level’s planned points, or let them go")
    left = account.general_left if name == OTHER_SKILLS else account.left
    kind = "general point" if name == OTHER_SKILLS else "point"
    rooms = [Room(left, f"Only {count(left, kind)} left" if left else f"No {kind}s left at level {level}")]
    if name in MANEUVERS:
        if why := MANEUVERS[name].takes_no_points:
            return Room(0, f"{name} takes no points. {why}")
        at_once = most_at_one_level(level)
        in_all = most_in_all(level)
        here = evaluation.counted.get(level, {}).get(name, 0)
        rooms[:0] = [
            Room(max(0, in_all - held), f"It can hold at most {in_all} at level {level} (level + 3)"),
            Room(max(0, at_once - here), f"It can take at most {at_once} at level {level} (level + 1)"),
        ]
    elif name != OTHER_SKILLS:
        cap = evaluation.weapons[spelled(name)].cap
        reason = f"It is Mastered with {cap} points" if cap else "It starts on Mastered"
        rooms[:0] = [Room(max(0, cap - held), f"{reason}, the last column")]
    return min(rooms, key=lambda each: each.points)


def spent_later(evaluation: Evaluation, level: int) -> int:
    """How many of the points left at a played level are used by the levels since."""
    lefts = [evaluation.accounts[each].left for each in range(level, evaluation.choices.level + 1)]
    return lefts[0] - min(lefts) if lefts else 0


def todos(evaluation: Evaluation) -> list[Problem]:
    choices = evaluation.choices
    found = [
        Problem("unconfirmed", "Planned points wait for a yes.", at) for at in sorted(choices.unconfirmed)
    ]
    now = evaluation.accounts[choices.level]
    for left, kind in ((now.combat_left, "combat point"), (now.general_left, "general point")):
        if left:
            found.append(Problem("unspent", f"{count(left, kind)} to spend or carry forward.", choices.level))
    return found


def marks(evaluation: Evaluation) -> dict[int, Mark]:
    choices = evaluation.choices
    faulty = {fault.level for fault in evaluation.faults}
    waiting = {todo.level for todo in todos(evaluation)}

    def mark(level: int) -> Mark:
        if level in faulty:
            return "faulty"
        if level > choices.level:
            return "planned" if level in choices.points else "unreached"
        is_untouched = level not in choices.points and evaluation.accounts[level].left > spent_later(
            evaluation, level
        )
        return "unspent" if level in waiting or is_untouched else "done"

    return {level: mark(level) for level in range(1, LAST_LEVEL + 1)}
