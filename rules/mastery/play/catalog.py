"""The conditions and the rests."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rules.mastery.data_files import data_file
from rules.mastery.dice.roll import Modifier
from rules.words import listed, signed

EXHAUSTED = "Exhausted"
INJURED = "Injured"
MOST_STACKED = 999
_PLURALS = {"all": "all rolls", "physical": "physical rolls", "mental": "mental rolls"}


def _rolls(kinds: tuple[str, ...]) -> str:
    return listed(_PLURALS.get(each, each if each.endswith("damage") else f"{each}s") for each in kinds)


@dataclass(frozen=True, slots=True)
class Effect:
    """One tier of a condition. The modifiers and `to` list kinds of roll, as `affected.kinds_of` has them."""

    name: str = ""
    dominance: tuple[str, ...] = ()
    impotence: tuple[str, ...] = ()
    superiority: tuple[str, ...] = ()
    inferiority: tuple[str, ...] = ()
    bonus: int = 0
    to: tuple[str, ...] = ()
    speed: int = 0
    halves_speed: bool = False
    top_speed: int | None = None
    raises: str = ""  # An attribute, by one tier.
    dc: int = 0
    always_miscasts: bool = False
    health_a_turn: int = 0  # This and `also` are named, and left to the table.
    also: str = ""

    @property
    def modifiers(self) -> dict[Modifier, tuple[str, ...]]:
        return {each: kinds for each in Modifier if (kinds := getattr(self, each.value))}

    def _parts(self) -> Iterator[str]:
        yield from (f"{each.title()} on {_rolls(kinds)}" for each, kinds in self.modifiers.items())
        if self.bonus:
            yield f"{signed(self.bonus)} to {_rolls(self.to)}"
        yield f"speed {signed(self.speed)}" * bool(self.speed)
        yield "half speed" * self.halves_speed
        yield f"speed {self.top_speed}" * (self.top_speed is not None)
        yield f"{self.raises} a tier higher" * bool(self.raises)
        yield f"{signed(self.dc)} to Mastery DCs" * bool(self.dc)
        yield "a miscast trial for every spell" * self.always_miscasts
        yield f"{signed(self.health_a_turn)} health a turn" * bool(self.health_a_turn)
        yield self.also

    @property
    def words(self) -> str:
        return "; ".join(filter(None, self._parts()))


@dataclass(frozen=True, slots=True)
class Condition:
    name: str
    tiers: tuple[Effect, ...]
    kind: str = "simple"  # Or "negative", "positive" or "neutral", which have three tiers.
    opposites: tuple[str, ...] = ()
    starts_held: bool = False
    stays: bool = False
    stacks: bool = False  # Its one effect counts any number of times.
    # Whether what it leaves to the table is worth a reminder there.
    bears_on_hits: bool = False
    bears_on_rests: bool = False

    @property
    def most(self) -> int:
        return MOST_STACKED if self.stacks else len(self.tiers)

    @property
    def can_fall(self) -> bool:
        return self.kind != "simple" and not self.stays


@dataclass(frozen=True, slots=True)
class Rest:
    name: str
    dice: int = 0
    sides: int = 0  # 0 for the die of the attribute's tier.
    flat: int = 0
    adds_level: bool = False
    exhausted: int = 0
    least_exhausted: int = 0
    is_a_rest: bool = True
    heals_the_fallen: bool = True
    when_safe: str = ""  # The rest that it becomes, for a class that is at home outdoors.


def _condition(tiers: tuple[dict[str, Any], ...], **rest: Any) -> Condition:
    return Condition(tiers=tuple(Effect(**each) for each in tiers), **rest)


_DATA = data_file("mastery-play")
CONDITIONS = {each["name"]: _condition(**each) for each in _DATA["conditions"]}
RESTS = {each["name"]: Rest(**each) for each in _DATA["rests"]}
