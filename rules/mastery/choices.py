"""All that a player decides. Everything else is derived."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from rules.mastery.attributes.tiers import DEFAULT_TIER, TIERS, Tier
from rules.mastery.equipment.kit import Kit
from rules.mastery.rulebook import Pool, Rulebook
from rules.problem import Problem

Point = tuple[int, str]  # (level, mastery key)


@dataclass(frozen=True, slots=True)
class Adjustment:
    level: int
    pool: Pool
    points: int
    reason: str = ""
    awarded_in: str = ""  # The campaign whose GM gave it. Empty when the player entered it.
    award_id: str = ""  # Tells two awards of the same points apart.


@dataclass(frozen=True, slots=True)
class Goal:
    key: str
    rank: str
    level: int | None = None  # None for as soon as possible.


@dataclass(frozen=True)
class Choices:
    class_key: str
    level: int = 1
    # Being a set is what holds "one point per mastery per level". Points above `level` are the plan.
    ledger: frozenset[Point] = frozenset()
    attributes: Mapping[str, int] = field(default_factory=dict)
    entropic_forms: tuple[str, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    kit: Kit = field(default_factory=Kit)
    # Planned points at levels that a GM has since granted. They count for nothing until the player says yes.
    unconfirmed: frozenset[Point] = frozenset()
    goals: tuple[Goal, ...] = ()

    def as_played(self) -> "Choices":
        """Without the plan."""
        return replace(
            self,
            ledger=frozenset(point for point in self.ledger if point[0] <= self.level),
            adjustments=tuple(each for each in self.adjustments if each.level <= self.level),
            unconfirmed=frozenset(),
            goals=(),
        )

    def back_at(self, level: int) -> "Choices":
        """The later levels become a plan, with any points there that waited for a yes."""
        replanned = {point for point in self.unconfirmed if point[0] > level}
        return replace(self.adding(replanned), level=level, unconfirmed=self.unconfirmed - replanned)

    def rekeyed(self, keys: Mapping[str, str]) -> "Choices":
        """The same choices, with the masteries in `keys` going by other keys."""

        def new(key: str) -> str:
            return keys.get(key, key)

        weapons = tuple(
            replace(each, type=new(each.type), style=new(each.style)) for each in self.kit.weapons
        )
        pairings = {new(key): attribute for key, attribute in self.kit.pairings.items()}
        return replace(
            self,
            ledger=frozenset((level, new(key)) for level, key in self.ledger),
            unconfirmed=frozenset((level, new(key)) for level, key in self.unconfirmed),
            entropic_forms=tuple(dict.fromkeys(map(new, self.entropic_forms))),
            goals=tuple(replace(goal, key=new(goal.key)) for goal in self.goals),
            kit=replace(self.kit, weapons=weapons, pairings=pairings),
        )

    @property
    def masteries_named(self) -> set[str]:
        """The key of every mastery that some choice refers to."""
        carried = (key for each in self.kit.weapons for key in (each.type, each.style) if key)
        return {
            *(key for _, key in self.ledger | self.unconfirmed),
            *self.entropic_forms,
            *self.kit.pairings,
            *(goal.key for goal in self.goals),
            *carried,
        }

    def tier(self, attribute: str) -> Tier:
        return TIERS[self.attributes.get(attribute, DEFAULT_TIER)]

    def adding(self, points: Iterable[Point]) -> "Choices":
        return replace(self, ledger=self.ledger.union(points))

    def without(self, points: Iterable[Point]) -> "Choices":
        return replace(self, ledger=self.ledger.difference(points))

    @cached_property
    def by_level(self) -> dict[int, list[str]]:
        """The masteries of each level that has points, lowest level first."""
        levels: dict[int, list[str]] = {}
        for level, key in sorted(self.ledger):
            levels.setdefault(level, []).append(key)
        return levels

    @property
    def highest_level(self) -> int:
        """The last level that any choice touches."""
        return max([self.level, *self.by_level, *(adjustment.level for adjustment in self.adjustments)])


def one_point_per_mastery_per_level(
    rulebook: Rulebook, points: Iterable[Point]
) -> tuple[frozenset[Point], list[Problem]]:
    """The ledger that a list of points makes, and a problem for each point listed more than once."""
    ledger: set[Point] = set()
    repeats: dict[Point, Problem] = {}
    for level, key in points:
        if (level, key) in ledger:
            name = rulebook.name_of(key)
            message = f"{name} is listed more than once at level {level}, and counts once: that is the limit."
            repeats[level, key] = Problem("twice_in_level", message, level, name)
        ledger.add((level, key))
    return frozenset(ledger), list(repeats.values())
