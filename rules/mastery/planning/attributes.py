"""Planning attribute points. They always carry, so serving the earliest deadline first is exact."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rules.mastery.attributes.points import attribute_ledger
from rules.mastery.attributes.scores import HIGHEST_SCORE, MOST_POINTS, POINTS_FOR
from rules.mastery.choices import AttributeGoal, Choices, Spending
from rules.mastery.rulebook import HIGHEST_LEVEL, Rulebook
from rules.words import count, listed


def without_attribute_plan(choices: Choices) -> Choices:
    played = choices.spending.at(range(choices.level + 1))
    return replace(choices, attribute_points=played.attribute_points)


def adding(choices: Choices, added: Spending) -> Choices:
    """The attribute points of `added` go on top of those that each level has already."""
    spent = Counter[tuple[int, str]]()
    for level, name, points in (*choices.attribute_points, *added.attribute_points):
        spent[level, name] += points
    return replace(choices, attribute_points=frozenset((*place, points) for place, points in spent.items()))


class AttributePlanner:
    """Keeps every point in `choices`, and adds others from level `first` on."""

    def __init__(self, rulebook: Rulebook, choices: Choices, first: int = 1) -> None:
        self.ledger = attribute_ledger(choices)
        self.levels = range(first, rulebook.house_rules.max_level + 1)
        self.last_level = rulebook.house_rules.max_level
        # A level can spare only what no later level has spent.
        self.spare = {
            level: max(0, min(map(self.ledger.left, range(level, HIGHEST_LEVEL + 1))))
            for level in self.levels
        }

    def due(self, goal: AttributeGoal) -> int:
        return min(goal.level or self.last_level, self.last_level)

    def _missing(self, goal: AttributeGoal) -> int:
        """The points that the goal lacks at its level."""
        attribute = self.ledger.attribute(goal.key, self.due(goal))
        return 0 if attribute.score >= goal.score else POINTS_FOR[goal.score] - attribute.points

    def _placed(self, goals: Sequence[AttributeGoal]) -> Spending | None:
        added = Counter[tuple[int, str]]()
        given = Counter[str]()
        for goal in sorted(goals, key=self.due):
            missing = self._missing(goal) - given[goal.key]
            if missing <= 0:
                continue
            held = self.ledger.held.get(goal.key)
            if held is None or held[-1] + given[goal.key] + missing > MOST_POINTS:
                return None
            for level in range(self.levels.start, self.due(goal) + 1):
                if (points := min(missing, self.spare[level] - given.total())) > 0:
                    added[level, goal.key] += points
                    given[goal.key] += points
                    missing -= points
            if missing:
                return None
        return Spending(attribute_points=frozenset((*place, points) for place, points in added.items()))

    def can_meet(self, goals: Sequence[AttributeGoal]) -> bool:
        return self._placed(goals) is not None

    def earliest(self, goal: AttributeGoal, others: Sequence[AttributeGoal] = ()) -> int | None:
        """The first level by which the goal can be met together with the others."""
        levels = range(1, self.last_level + 1)
        return next((at for at in levels if self.can_meet([replace(goal, level=at), *others])), None)

    def schedule(self, goals: Sequence[AttributeGoal]) -> Spending | None:
        """The points to add, or None when there is no way. Goals without a level are hurried, in order."""
        dated = list(goals)
        for position, goal in enumerate(goals):
            if goal.level is None:
                others = dated[:position] + dated[position + 1 :]
                dated[position] = replace(goal, level=self.earliest(goal, others))
        return self._placed(dated)

    def smallest_clash(self, goals: Sequence[AttributeGoal]) -> list[int]:
        """The positions of goals that cannot all be met, though they can without any one of them."""
        kept = list(range(len(goals)))
        for position in reversed(range(len(goals))):
            if not self.can_meet([goals[each] for each in kept if each != position]):
                kept.remove(position)
        return kept

    def why_not(self, clashing: Sequence[AttributeGoal]) -> str:
        first = clashing[0]
        if first.key not in self.ledger.held:
            return f"{first.key} takes points only once its dice are rolled."
        level = max(map(self.due, clashing))
        missing = {goal.key: self._missing(goal) for goal in sorted(clashing, key=self._missing)}
        points = sum(missing.values())
        spare = self.spare.get(level, 0)
        if points <= spare:
            return f"With its points at later levels, {first.key} would pass score {HIGHEST_SCORE}."
        verb = "needs" if len(missing) == 1 else "need"
        wanted = count(points, "more attribute point")
        return f"By level {level}, {listed(missing)} {verb} {wanted}, and only {spare} can be spent."

    def remedy(self, goals: Sequence[AttributeGoal]) -> dict[int, int | None]:
        """By a goal's position, a later level that makes room for all, or None to drop the goal."""
        moves: dict[int, int | None] = {}
        kept: list[AttributeGoal] = []
        for position, goal in sorted(enumerate(goals), key=lambda each: self.due(each[1])):
            if self.can_meet([*kept, goal]):
                kept.append(goal)
                continue
            moves[position] = level = self.earliest(goal, kept)
            if level:
                kept.append(replace(goal, level=level))
        return moves
