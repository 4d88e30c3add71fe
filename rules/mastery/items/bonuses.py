"""A bonus that an item, an own ability or a standing effect gives, and how it is put into words."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.mastery.dice.chart import chart_entry
from rules.mastery.equipment.catalog import DAMAGE_TYPES
from rules.words import signed

FORMS = ("Fire", "Sea", "Sky", "Stone", "Sacred", "Profane", "Primal", "Void")
ALL_TYPES = (*DAMAGE_TYPES, *FORMS)
FIGURES = ("attack", "dc", "defense", "speed", "health", "magan", "resistance")
# A standing bonus can also be on these kinds of roll, each with its name in `affected.kinds_of`.
KINDS_OF_ROLL = {"": "all", **{kind: kind for kind in ("spell damage", "mental trial", "physical trial")}}
_IN_WORDS = {
    "dc": "DC",
    "health": "maximum health",
    "magan": "maximum magan",
    "": "every roll",
    "mental trial": "mental trials",
    "physical trial": "physical trials",
}


@dataclass(frozen=True, slots=True)
class ItemBonus:
    """It has exactly one of `add`, `die` (with its `type`) and `modifier`."""

    on: str  # One of FIGURES, "resistance:TYPE" or "trial:NAME".
    add: int = 0
    die: str = ""  # Such as "1d4". It is a second hit, of `type`.
    type: str = ""
    modifier: str = ""  # One of the four dice modifiers.

    def __str__(self) -> str:
        if self.die:
            return f"+{chart_entry(self.die).short} {self.type}"
        if self.modifier:
            return f"{self.modifier.title()} on {target_in_words(self.on)}"
        if self.on in KINDS_OF_ROLL or self.on.startswith("trial:"):
            return f"{signed(self.add)} on {target_in_words(self.on)}"
        return f"{signed(self.add)} {target_in_words(self.on)}"


@dataclass(frozen=True, slots=True)
class Granted:
    """A bonus that a character has, and the name of the item, ability or effect that gives it."""

    source: str
    bonus: ItemBonus
    weapon: str = ""  # The name of the only weapon that it is for, as with the Enchant spell.
    skips_armor: bool = False  # Its die goes straight to health.

    def adds_to(self, figure: str) -> bool:
        """The figures are named as abilities' effects name them, such as "Fire resistance"."""
        on, _, name = self.bonus.on.partition(":")
        if on == "resistance":
            return figure in [f"{each} resistance" for each in ([name] if name else DAMAGE_TYPES)]
        return self.bonus.on == figure


def reasons(granted: Iterable[Granted]) -> tuple[str, ...]:
    """Such as "Emberfang: +2 attack, +d4 Fire", for each source."""
    by_source: dict[str, list[str]] = {}
    for each in granted:
        by_source.setdefault(each.source, []).append(str(each.bonus))
    return tuple(f"{source}: {', '.join(words)}" for source, words in by_source.items())


def reasons_for(granted: Iterable[Granted], figure: str) -> str:
    """Such as "Ring of the Mere +1", to go beside a figure."""
    adding = (each for each in granted if each.adds_to(figure) and each.bonus.add)
    return ", ".join(f"{each.source} {signed(each.bonus.add)}" for each in adding)


def target_in_words(on: str) -> str:
    figure, _, name = on.partition(":")
    if figure == "resistance":
        return f"resistance to {name or 'weapons'}"
    return f"{name} trials" if figure == "trial" else _IN_WORDS.get(figure, figure)


def in_words(bonuses: Iterable[ItemBonus]) -> str:
    return " · ".join(map(str, bonuses))
