"""Attribute points: what each level grants, where they went, and the scores that come of it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from rules.mastery.attributes.scores import HIGHEST_SCORE, MOST_POINTS, Attribute, tier_for
from rules.mastery.attributes.tiers import ATTRIBUTES, DEFAULT_TIER, TIERS
from rules.mastery.choices import AttributePoints, Choices
from rules.mastery.rulebook import HIGHEST_LEVEL
from rules.problem import Problem
from rules.words import count

_LEVELS = range(HIGHEST_LEVEL + 1)
GRANTS = (0, 3, *(min(level, 10) for level in _LEVELS[2:]))  # By level.
EARNED = tuple(accumulate(GRANTS))


@dataclass(frozen=True)
class AttributeLedger:
    """Points always carry, whatever the house rules. Those in an attribute that is not built cost nothing."""

    typed: Mapping[str, Attribute]
    held: Mapping[str, tuple[int, ...]]  # Each built attribute: the points in it, by level.
    spent: tuple[int, ...]  # So far, by level.

    def attribute(self, name: str, level: int) -> Attribute:
        return self.typed.get(name) or Attribute.built(name, self.held[name][level])

    def spent_on(self, name: str, level: int) -> int:
        return self.held[name][level] - self.held[name][level - 1]

    def left(self, level: int) -> int:
        """Negative when overspent."""
        return EARNED[level] - self.spent[level]

    def room(self, name: str, level: int) -> int:
        """How many more points the attribute can take at that level."""
        return max(0, min(self.left(level), MOST_POINTS - self.held[name][level]))

    def to_spend(self, level: int, today: int) -> int:
        """Without those that the levels up to today use, or that no attribute has room for."""
        last = max(level, today)
        places = sum(max(0, MOST_POINTS - points[last]) for points in self.held.values())
        return max(0, min(places, *map(self.left, range(level, last + 1))))

    def same_as_last_level(self, level: int) -> Iterator[AttributePoints]:
        """When points are short, the attributes that got the most go first."""
        left = self.left(level)
        for name in sorted(self.held, key=lambda name: -self.spent_on(name, level - 1)):
            points = min(self.spent_on(name, level - 1), self.room(name, level), left)
            if points > 0 and not self.spent_on(name, level):
                left -= points
                yield level, name, points

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        return (*self._over_budget(), *self._over_cap())

    def _over_budget(self) -> Iterator[Problem]:
        """Only at the levels that make it worse, so one mistake is reported once."""
        for level in _LEVELS[1:]:
            if self.left(level) < min(0, self.left(level - 1)):
                spent = count(self.spent[level], "attribute point")
                message = f"By level {level}, {spent} are spent, and only {EARNED[level]} granted."
                yield Problem("attribute_over_budget", message, level)

    def _over_cap(self) -> Iterator[Problem]:
        for name, points in self.held.items():
            if points[-1] > MOST_POINTS:
                level = next(level for level in _LEVELS[1:] if points[level] > MOST_POINTS)
                message = (
                    f"An attribute stops at score {HIGHEST_SCORE} ({MOST_POINTS} points), "
                    f"and {name} passes that at level {level}."
                )
                yield Problem("attribute_over_cap", message, level, subject=name)


def attribute_ledger(choices: Choices) -> AttributeLedger:
    typed = {}
    gains = {}
    for name in ATTRIBUTES:
        roll, score = choices.attribute_rolls.get(name), choices.attribute_scores.get(name)
        if roll is not None:
            gains[name] = [roll] + [0] * HIGHEST_LEVEL
        elif score:
            typed[name] = Attribute(name, score, tier_for(score), "score")
        else:
            tier = TIERS[choices.attributes.get(name) or DEFAULT_TIER]
            typed[name] = Attribute(name, tier.least_score, tier, "tier")
    spending = [0] * len(_LEVELS)
    for level, name, number in choices.attribute_points:
        if name in gains:
            gains[name][level] += number
            spending[level] += number
    held = {name: tuple(accumulate(each)) for name, each in gains.items()}
    return AttributeLedger(typed, held, tuple(accumulate(spending)))
