"""The conditions and the rests."""

from dataclasses import dataclass
from typing import Any

from rules.mastery.creatures.creature import PASSING_TYPES, WEARING_TYPES
from rules.mastery.data_files import data_file
from rules.mastery.dice.roll import Modifier

EXHAUSTED = "Exhausted"
INJURED = "Injured"
IMPAIRED = "Impaired"
UNCONSCIOUS = "Unconscious"
ATTRITION = "Attrition"
MUNDANE = "mundane"  # A ward or a resistance against all five mundane types of damage.
MAGIC = "magic"  # A resistance against all eight forms.
WARD_TYPES = (MUNDANE, *WEARING_TYPES, *PASSING_TYPES)
MOST_STACKED = 999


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
    miscasts_with: str = ""  # A spell with this component needs a miscast trial.
    bars_component: str = ""
    bars_casting: bool = False
    health_a_turn: int = 0  # Gained or lost when one's turn ends.
    resistance: int = 0
    resists: tuple[str, ...] = ()  # Types of damage, MUNDANE or MAGIC.
    is_helpless: bool = False
    is_catatonic: bool = False
    bars_attacking: bool = False
    bars_maneuvers: bool = False
    bars_defense: bool = False
    most_ap: int | None = None
    more_ap: int = 0
    phases: int = 0  # How many phases later one acts. A negative number is sooner.
    aiming: int = 0  # Added to the DC of aiming at its bearer.
    bars_aiming: bool = False
    also: str = ""  # The rest of the effect, in words.

    @property
    def modifiers(self) -> dict[Modifier, tuple[str, ...]]:
        return {each: kinds for each in Modifier if (kinds := getattr(self, each.value))}


@dataclass(frozen=True, slots=True)
class Condition:
    name: str
    tiers: tuple[Effect, ...]
    kind: str = "simple"  # Or "negative", "positive" or "neutral", which have three tiers.
    opposites: tuple[str, ...] = ()
    falls_by_trial: bool = False  # It stays while its source is seen, and then a trial sheds it.
    stays: bool = False
    stacks: bool = False  # Its one effect counts any number of times.
    bears_on_rests: bool = False  # A rest reminds the player of it.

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
