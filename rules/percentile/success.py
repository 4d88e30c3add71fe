"""Success tests, Success Value and opposed tests."""

from collections import Counter
from random import Random
from typing import NamedTuple

from rules.percentile.eml import Working
from rules.percentile.evaluation import index_of
from rules.real_dice import one_die

LEVELS = {2: "Critical success", 1: "Marginal success", 0: "Marginal failure", -1: "Critical failure"}
MOST_DIAMONDS = 5


def needs_permission(ml: int) -> bool:
    """Whether something unlearned may be tried at all is the GM's call."""
    return ml == 0


def success_level(roll: int, eml: int) -> int:
    is_critical = roll % 5 == 0
    if roll <= eml:
        return 2 if is_critical else 1
    return -1 if is_critical else 0


def chances(eml: int) -> dict[int, float]:
    counted = Counter(success_level(roll, eml) for roll in range(1, 101))
    return {level: counted[level] / 100 for level in LEVELS}


def chance_of_success(eml: int) -> float:
    return max(0, min(100, eml)) / 100


def success_value(ml: int, level: int) -> int:
    """From the ML, not the EML: modifiers never move an Index."""
    return index_of(ml) + level - 1


def worth(value: int) -> str:
    if value <= 4:
        return "no value" if value <= 0 else "little value" if value <= 2 else "base value"
    return f"bonus value {'◆' * min(MOST_DIAMONDS, value - 4)}"


class Contest(NamedTuple):
    rolls: tuple[int, int]
    levels: tuple[int, int]
    victor: int | None  # 0 or 1.
    stars: int
    broken_by: str = ""


def victor_by_level(levels: tuple[int, int]) -> int | None:
    """A victor must succeed, however badly the other fails."""
    return levels.index(max(levels)) if max(levels) > 0 and levels[0] != levels[1] else None


def oppose(first: Working, second: Working, random: Random, *, tiebreak: bool = False) -> Contest:
    rolls = (one_die(random, 100), one_die(random, 100))
    levels = (success_level(rolls[0], first.eml), success_level(rolls[1], second.eml))
    victor = victor_by_level(levels)
    if victor is not None:
        return Contest(rolls, levels, victor, abs(levels[0] - levels[1]))
    if not tiebreak or max(levels) <= 0:
        return Contest(rolls, levels, None, 0)
    measure = rolls
    why = "the higher roll"
    if measure[0] == measure[1]:
        measure = (first.ml, second.ml)
        why = "the higher ML"
    while measure[0] == measure[1]:
        measure = (random.randint(1, 10), random.randint(1, 10))
        why = f"a d10 each, {measure[0]} against {measure[1]}"
    return Contest(rolls, levels, measure.index(max(measure)), 1, why)


def contest_chances(first_eml: int, second_eml: int) -> dict[int | None, float]:
    """The chance of each victor, and of none, before any tiebreak."""
    found: dict[int | None, float] = {0: 0, None: 0, 1: 0}
    for first, chance in chances(first_eml).items():
        for second, other in chances(second_eml).items():
            found[victor_by_level((first, second))] += chance * other
    return found
