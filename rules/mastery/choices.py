"""All that a player decides. Everything else is derived."""

from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.equipment.kit import Kit
from rules.mastery.picks.catalog import OwnAbility
from rules.mastery.rulebook import Pool, Rulebook
from rules.mastery.spells.spell import Spell
from rules.problem import Problem

Point = tuple[int, str]  # (level, mastery key)
AttributePoints = tuple[
    int, str, int
]  # (level, attribute, how many), at most one for each level and attribute


class Spending(NamedTuple):
    """The points of some levels."""

    points: frozenset[Point] = frozenset()
    attribute_points: frozenset[AttributePoints] = frozenset()

    def __bool__(self) -> bool:
        return any(self)

    def at(self, levels: Container[int]) -> "Spending":
        return Spending(
            frozenset(each for each in self.points if each[0] in levels),
            frozenset(each for each in self.attribute_points if each[0] in levels),
        )

    def plus(self, other: "Spending") -> "Spending":
        """Where both have points in an attribute at one level, the larger number holds."""
        both = sorted(self.attribute_points | other.attribute_points)
        return Spending(self.points | other.points, frozenset({each[:2]: each for each in both}.values()))

    def minus(self, other: "Spending") -> "Spending":
        return Spending(self.points - other.points, self.attribute_points - other.attribute_points)

    @property
    def levels(self) -> list[int]:
        return sorted({each[0] for part in self for each in part})

    def names(self, rulebook: Rulebook) -> list[str]:
        attributes = sorted(self.attribute_points, key=lambda each: ATTRIBUTES.index(each[1]))
        masteries = rulebook.names(key for _, key in self.points)
        return [*masteries, *(f"{name} +{points}" for _, name, points in attributes)]


@dataclass(frozen=True, slots=True)
class Adjustment:
    level: int
    pool: Pool
    points: int
    reason: str = ""
    awarded_in: str = ""  # The campaign whose GM gave it. Empty when the player entered it.
    award_id: str = ""  # Tells two awards of the same points apart.
    extra_pick: str = ""  # A list of abilities in which it gives one more pick.


@dataclass(frozen=True, slots=True)
class Goal:
    key: str
    rank: str
    level: int | None = None  # None for as soon as possible.

    @property
    def aim(self) -> str:
        """With its key, this tells a goal from the character's others."""
        return self.rank


@dataclass(frozen=True, slots=True)
class AttributeGoal:
    key: str  # The attribute's name.
    score: int
    level: int | None = None

    @property
    def aim(self) -> str:
        return str(self.score)


AnyGoal = Goal | AttributeGoal


@dataclass(frozen=True)
class Choices:
    class_key: str
    level: int = 1
    # Being a set is what holds "one point per mastery per level". Points above `level` are the plan.
    ledger: frozenset[Point] = frozenset()
    attributes: Mapping[str, int] = field(
        default_factory=dict
    )  # Typed tiers, of those with no score or roll.
    entropic_forms: tuple[str, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    kit: Kit = field(default_factory=Kit)
    # Planned points at levels that a GM has since granted. They count for nothing until the player says yes.
    unconfirmed: frozenset[Point] = frozenset()
    goals: tuple[Goal, ...] = ()
    attribute_scores: Mapping[str, int] = field(default_factory=dict)  # Typed.
    attribute_dice: Mapping[str, int] = field(default_factory=dict)  # The sides of each set.
    attribute_rolls: Mapping[str, int] = field(default_factory=dict)  # An attribute with one is built.
    second_chance: str = ""  # "swap" or "reroll", once it is used.
    attribute_points: frozenset[AttributePoints] = frozenset()
    unconfirmed_attribute_points: frozenset[AttributePoints] = frozenset()
    pool_dice: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    alignment: str = ""
    picks: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # By list, in order.
    own_abilities: tuple[OwnAbility, ...] = ()
    spells: tuple[Spell, ...] = ()
    attribute_goals: tuple[AttributeGoal, ...] = ()

    @property
    def all_goals(self) -> tuple[AnyGoal, ...]:
        return (*self.goals, *self.attribute_goals)

    def with_goals(self, goals: Collection[AnyGoal]) -> "Choices":
        return replace(
            self,
            goals=tuple(each for each in goals if isinstance(each, Goal)),
            attribute_goals=tuple(each for each in goals if isinstance(each, AttributeGoal)),
        )

    @property
    def has_attributes(self) -> bool:
        return bool(self.attributes or self.attribute_scores or self.attribute_rolls)

    @property
    def is_whole(self) -> bool:
        """Whether the player has begun anything that a group which wants only masteries would skip."""
        has_listed_weapon = any(each.name for each in self.kit.weapons)
        parts = (self.attribute_dice, self.attribute_scores, self.pool_dice, self.picks, self.spells)
        return has_listed_weapon or any(parts)

    @property
    def spending(self) -> Spending:
        return Spending(self.ledger, self.attribute_points)

    @property
    def waiting(self) -> Spending:
        """For the player's yes."""
        return Spending(self.unconfirmed, self.unconfirmed_attribute_points)

    def with_spending(self, spending: Spending, waiting: Spending | None = None) -> "Choices":
        points, attribute_points = self.waiting if waiting is None else waiting
        return replace(
            self,
            ledger=spending.points,
            attribute_points=spending.attribute_points,
            unconfirmed=points,
            unconfirmed_attribute_points=attribute_points,
        )

    def planned_up_to(self, level: int) -> Spending:
        return self.spending.at(range(self.level + 1, level + 1))

    def as_played(self) -> "Choices":
        """Without the planned points."""
        return replace(
            self.with_spending(self.spending.at(range(self.level + 1)), Spending()),
            adjustments=tuple(each for each in self.adjustments if each.level <= self.level),
            goals=(),
            attribute_goals=(),
        )

    def back_at(self, level: int) -> "Choices":
        """The later levels become a plan, with any points there that waited for a yes."""
        still_waiting = self.waiting.at(range(level + 1))
        replanned = self.waiting.minus(still_waiting)
        return replace(self.with_spending(self.spending.plus(replanned), still_waiting), level=level)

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
            spells=tuple(replace(spell, form=new(spell.form)) for spell in self.spells),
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
            *(spell.form for spell in self.spells),
        }

    def adding(self, points: Iterable[Point]) -> "Choices":
        return replace(self, ledger=self.ledger.union(points))

    def without(self, points: Iterable[Point]) -> "Choices":
        return replace(self, ledger=self.ledger.difference(points))

    @cached_property
    def by_level(self) -> Mapping[int, Sequence[str]]:
        """The masteries of each level that has points, lowest level first."""
        return _by_level(self.ledger)

    @cached_property
    def levels_in_use(self) -> set[int]:
        return {
            self.level,
            *self.by_level,
            *(adjustment.level for adjustment in self.adjustments),
            *(level for level, _, _ in self.attribute_points),
        }

    @property
    def highest_level(self) -> int:
        return max(self.levels_in_use)


def _by_level(ledger: frozenset[Point]) -> Mapping[int, Sequence[str]]:
    levels: dict[int, list[str]] = {}
    for level, key in sorted(ledger):
        levels.setdefault(level, []).append(key)
    return levels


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
