"""One character's state of play. Its field names are stored data, and the keys in a file.

It holds what is lost, and never what is left, so that a new maximum moves the current value exactly once.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rules.mastery.dice.roll import Modifier
from rules.mastery.play.catalog import CONDITIONS, Condition, Effect


@dataclass(frozen=True, slots=True)
class Active:
    """A condition that the character has."""

    name: str
    tier: int = 1  # Or how many, of one that stacks.
    held: bool = False

    @property
    def condition(self) -> Condition:
        return CONDITIONS[self.name]

    @property
    def effect(self) -> Effect:
        return self.condition.tiers[0 if self.condition.stacks else self.tier - 1]

    @property
    def falls(self) -> bool:
        return self.condition.can_fall and not self.held

    def __str__(self) -> str:
        return self.name if self.condition.most == 1 else f"{self.name} {self.tier}"


@dataclass(frozen=True, slots=True)
class Dying:
    target: int  # Of the Endurance trial.
    rounds: int | None = None  # Left to live. None for a class with no timer.


@dataclass(frozen=True, slots=True)
class StandingBonus:
    amount: int
    source: str


@dataclass(frozen=True, slots=True)
class Counter:
    """One of the player's own."""

    name: str
    value: int = 0
    most: int | None = None
    refills: str = ""  # "encounter", "rest" or "dawn", for one with a `most`.


@dataclass(frozen=True, slots=True)
class SavedRoll:
    name: str
    what: str  # An action's id.
    tuning: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Play:
    health_lost: int = 0
    magan_spent: int = 0
    armor_wear: Mapping[str, int] = field(default_factory=dict)  # By armor, so a spare one keeps its own.
    conditions: tuple[Active, ...] = ()
    dying: Dying | None = None
    round: int = 0  # 0 outside a fight, and in its first round.
    modifiers: tuple[Modifier, ...] = ()
    bonuses: tuple[StandingBonus, ...] = ()
    used: Mapping[str, int] = field(default_factory=dict)  # By ability.
    counters: tuple[Counter, ...] = ()
    xp: int = 0
    purse: Mapping[str, int] = field(default_factory=dict)  # By coin.
    pinned: tuple[str, ...] = ()  # The ids of lines to keep at hand, and of usual ones to leave out.
    unpinned: tuple[str, ...] = ()
    saved_rolls: tuple[SavedRoll, ...] = ()

    def tier_of(self, condition: str) -> int:
        return next((each.tier for each in self.conditions if each.name == condition), 0)

    def rested(self) -> "Play":
        """With only what no rest would change."""
        counters = tuple(
            replace(each, value=each.most or 0) if each.refills else each for each in self.counters
        )
        kept = ("xp", "purse", "pinned", "unpinned", "saved_rolls")
        return Play(counters=counters, **{name: getattr(self, name) for name in kept})


def with_count(counts: Mapping[str, int], name: str, number: int) -> dict[str, int]:
    """A count of 0 is left out."""
    return {key: value for key, value in {**counts, name: number}.items() if value > 0}
