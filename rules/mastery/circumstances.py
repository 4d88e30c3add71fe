"""What the state of play does to a character's figures. A rested character has none of it."""

from typing import NamedTuple

from rules.mastery.dice.roll import Modifier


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


RESTED = Circumstances()
