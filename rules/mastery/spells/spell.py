"""A spell's parameters, its cost and speed, and the sample spells."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.mastery.data_files import data_file

_DATA = data_file("mastery-spells")
COMMANDS = ("Divine", "Enchant", "Evoke", "Exorcise", "Formulate", "Obliterate", "Preservate", "Transmute")
REACHES: dict[str, int] = _DATA["reach"]
SCALES: dict[str, int] = _DATA["scale"]
COMPONENTS: dict[str, int] = _DATA["omitted"]
DURATIONS: dict[str, int] = _DATA["duration"]
CONDITION_TIERS: dict[int, int] = dict(enumerate(_DATA["condition_tier"], 1))
DAMAGE_AGES: dict[str, int] = _DATA["damage_age"]
TRAUMAS: dict[str, int] = _DATA["trauma"]
MATERIALS: dict[str, int] = _DATA["material"]
_SPEEDS = {7: "Slow", 4: "Moderate", 1: "Fast"}  # From each cost.
_TWO_AP_FROM = 12


def speed_at(cost: int) -> str:
    return next(speed for least, speed in _SPEEDS.items() if cost >= least)


def ap_at(cost: int) -> int:
    return 2 if cost >= _TWO_AP_FROM else 1


@dataclass(frozen=True, slots=True)
class Spell:
    name: str
    form: str
    command: str = ""
    reach: str = "Touch"
    scale: str = "Personal"
    duration: str = "Instantaneous"
    condition_tier: int = 1
    effects: int = 1
    omitted: tuple[str, ...] = ()

    @property
    def cost_by_formula(self) -> int:
        base = 1 + REACHES[self.reach] + SCALES[self.scale] + sum(COMPONENTS[each] for each in self.omitted)
        return base * DURATIONS[self.duration] * CONDITION_TIERS[self.condition_tier] * self.effects

    @property
    def sample(self) -> "Sample | None":
        """With any parameter changed, it is the player's own and only shares the name."""
        found = SAMPLES.get(self.name)
        return found if found and found.spell == self else None

    @property
    def cost(self) -> int | None:
        """None where it is only known at the casting."""
        return self.sample.cost if self.sample else self.cost_by_formula

    @property
    def cost_in_words(self) -> str:
        if self.cost is None:
            return "cost varies"
        return (
            f"{self.cost} magan or more" if self.sample and self.sample.varies_with else f"{self.cost} magan"
        )

    @property
    def speed(self) -> str | None:
        return None if self.cost is None else speed_at(self.cost)

    @property
    def takes_two_ap(self) -> bool:
        return ap_at(self.cost or 0) == 2

    @property
    def kind(self) -> str:
        """One of "damage", "aura" and "heal", or nothing."""
        return self.sample.kind if self.sample else "damage" if self.command == "Obliterate" else ""


class Sample(NamedTuple):
    spell: Spell
    cost: int | None
    resisted_by: tuple[str, ...]
    kind: str
    varies_with: str
    asks: tuple[str, ...]  # Of "age" and "trauma", those that multiply its cost.
    gives: str  # A condition.
    cures: str  # A condition, by one tier.
    wards: str  # The form, or "mundane", against which it makes a pool.


def _sample(
    cost: int | None = None,
    resisted_by: tuple[str, ...] = (),
    kind: str = "",
    varies_with: str = "",
    asks: tuple[str, ...] = (),
    gives: str = "",
    cures: str = "",
    wards: str = "",
    **spell: Any,
) -> Sample:
    return Sample(Spell(**spell), cost, resisted_by, kind, varies_with, asks, gives, cures, wards)


SAMPLES = {each["name"]: _sample(**each) for each in _DATA["samples"]}
