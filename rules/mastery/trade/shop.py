"""All that has a price, finding it, and what a used thing sells for."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules.mastery.creatures.bestiary import bestiary, prices
from rules.mastery.creatures.creature import Creature
from rules.mastery.equipment.catalog import (
    CATALOG,
    Ammunition,
    Armor,
    Container,
    Listed,
    ListedKit,
    ListedWeapon,
    Shield,
)
from rules.mastery.equipment.kit import Entry, Item, Weapon
from rules.mastery.items.entries import price_of_one
from rules.mastery.items.lines import line_of
from rules.mastery.trade import money
from rules.matching import is_found, words_in

ANIMALS = "Animal"
_USED = Fraction(1, 2)
_BROKEN = Fraction(1, 20)


class Ware(NamedTuple):
    """It is a `listed` thing, or else the `animal` with that key in the bestiary."""

    name: str
    group: str
    farthings: int
    listed: Listed | None = None
    animal: str = ""

    @property
    def searched(self) -> str:
        more = [self.listed.type, *self.listed.grips] if isinstance(self.listed, ListedWeapon) else []
        if isinstance(self.listed, ListedKit):
            more = [name for name, _ in self.listed.parts]
        if isinstance(self.listed, Ammunition):  # Arrows are named for their heads.
            more = [line_of(self.listed)]
        return " ".join([self.name, self.group, *more])


@cache
def wares() -> Mapping[str, Ware]:
    """By name. It is made on first use, because it reads the bestiary."""
    found = [Ware(name, each.group, each.farthings, each) for name, each in CATALOG.items() if each.farthings]
    for key, price in prices().items():
        found.append(Ware(bestiary()[key].name, ANIMALS, money.worth(money.parse(price)), animal=key))
    return {each.name: each for each in found}


def found(search: str) -> list[Ware]:
    """Matches in the name come first: all of it, whole words, the starts of words, then any other part."""
    typed = words_in(search)

    def closeness(ware: Ware) -> tuple[bool, ...]:
        name = words_in(ware.name)
        starts = all(any(word.startswith(each) for word in name) for each in typed)
        return typed == name, set(typed) <= set(name), starts, is_found(search, ware.name)

    matches = (each for each in wares().values() if is_found(search, each.searched))
    return sorted(matches, key=closeness, reverse=True)


def entries_of(listed: Listed, lots: int = 1) -> list[Entry]:
    """What a buyer gets. A kit's parts come packed, but for its containers."""
    if isinstance(listed, ListedKit):
        return [
            Item.named(name, count * lots, packed=not isinstance(CATALOG[name], Container))
            for name, count in listed.parts
        ]
    if isinstance(listed, ListedWeapon):
        return [Weapon(listed.type, listed.grips[0], name=listed.name, count=listed.sold_in * lots)]
    return [Item.named(listed.name, listed.sold_in * lots)]


def _rounded(farthings: Fraction) -> int:
    """Values round to a farthing, and are at least 1."""
    return max(1, int(farthings + Fraction(1, 2))) if farthings else 0


def full_price(entry: Entry) -> int:
    return _rounded(price_of_one(entry) * entry.count)


def selling_price(entry: Entry) -> int:
    """Treasure sells at its value, and used gear at half, times the share of its durability that is left."""
    share = _USED
    if isinstance(entry, Item) and entry.listed is None and entry.details.value is not None:
        share = Fraction(1)
    elif isinstance(entry, Item) and isinstance(entry.listed, Armor | Shield) and entry.wear:
        left = 1 - Fraction(entry.wear, entry.listed.durability)
        share = _USED * left if left > 0 else _BROKEN
    new = price_of_one(entry) * entry.count
    # One sling stone costs a twelfth of a farthing, so rounding up would sell it for more than it cost.
    return min(_rounded(new * share), int(new))


def is_animal(creature: Creature) -> bool:
    return creature.kind == "Beast"


def animal_selling_price(creature: Creature) -> int:
    """Half of what the shop asks for its sort, or nothing for one that the shop does not sell."""
    ware = wares().get(creature.name)
    return _rounded(ware.farthings * _USED) if ware and ware.animal else 0
