"""What the state of play does to a character's figures. A rested character has none of it."""

from typing import NamedTuple

from rules.mastery.dice.roll import Modifier
from rules.mastery.items.bonuses import Granted


class Influence(NamedTuple):
    """A modifier or a bonus, on the rolls of some kinds."""

    source: str  # Empty for a modifier that the player turned on.
    on: frozenset[str]
    modifier: Modifier | None = None
    bonus: int = 0


class Circumstances(NamedTuple):
    influences: tuple[Influence, ...] = ()
    raised: tuple[tuple[str, str], ...] = ()  # Each attribute that is a tier higher, and by what.
    dc: int = 0  # Added to every Mastery DC.
    is_armor_broken: bool = False
    is_shield_broken: bool = False
    is_helpless: bool = False
    resistances: tuple[tuple[str, int], ...] = ()  # What conditions add, each with its type of damage.
    granted: tuple[Granted, ...] = ()  # The standing bonuses that are limited as an item's are.


RESTED = Circumstances()
