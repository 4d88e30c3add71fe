"""How much a character's containers hold, and how much is packed in them."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rules.mastery.equipment.catalog import AMMUNITION, COINS, CONCOCTIONS, Container
from rules.mastery.equipment.kit import Item, Kit
from rules.mastery.equipment.load import item_load
from rules.mastery.items.catalog import SUPPLIES

_COINS_IN_ONE = 3200
_SOVEREIGNS_IN_ONE = 160
_FREE = Fraction(1, 10)
_ARROWS = [name for name, each in AMMUNITION.items() if "bow" in each.fits]
_POTS = [name for name, each in CONCOCTIONS.items() if each.category == "Incendiary"]
_SCROLLS = "Scroll Case"
# What a special container takes, and how many.
_SPECIAL = {
    "Quiver": (_ARROWS, 24),
    "Quarrel Case": (_ARROWS, 24),
    "Ammunition Pouch": ([name for name in AMMUNITION if name not in _ARROWS], 24),
    "Latched Case": (_POTS, 2),
    "Field Kit": (list(CONCOCTIONS), 12),
}


class Room(NamedTuple):
    used: int  # With the coins.
    capacity: int
    coins: int

    @property
    def warning(self) -> str:
        if self.used <= self.capacity:
            return ""
        if self.capacity:
            return f"You have packed {self.used}, and your containers hold only {self.capacity}."
        what = "your coins" if self.used == self.coins else "what you have packed"
        return f"You need a backpack, a sack or a large pouch for {what}."


def room_for_coins(purse: Mapping[str, int]) -> int:
    """Copper and electrum take room by their number, and silver and gold by their worth."""
    room = Fraction(0)
    for code, number in purse.items():
        coin = COINS[code]
        if coin.name.startswith("Gold"):
            room += Fraction(number * coin.farthings, COINS["gs"].farthings * _SOVEREIGNS_IN_ONE)
        elif coin.name.startswith("Silver"):
            room += Fraction(number * coin.farthings, COINS["sp"].farthings * _COINS_IN_ONE)
        else:
            room += Fraction(number, _COINS_IN_ONE)
    return 0 if room <= _FREE else ceil(room)


def _places_taken(container: Container, item: Item) -> int:
    """By one of the item. It is 0 when the container has no place for it."""
    if container.name == _SCROLLS:
        return 1 if item.scroll else 0
    if container.name in _SPECIAL:
        return 1 if item.name in _SPECIAL[container.name][0] else 0
    if container.only:
        return 0
    if item.scroll or item.name in _POTS:
        return 2
    return 1 if item.name in CONCOCTIONS or item.name in SUPPLIES or "Spell Component" in item.name else 0


def room(kit: Kit, purse: Mapping[str, int]) -> Room:
    """Quivers, cases and quick places are filled first. A container that is itself packed holds nothing."""
    packed = [replace(each, packed=False) for each in kit.gear if each.packed]
    capacity = 0
    for owned in kit.gear:
        container = owned.listed
        if owned.packed or not isinstance(container, Container):
            continue
        capacity += container.capacity * owned.count
        places = owned.count * (_SPECIAL[owned.name][1] if owned.name in _SPECIAL else container.quick)
        for position, item in enumerate(packed):
            if each_takes := _places_taken(container, item):
                stowed = min(item.count, places // each_takes)
                packed[position] = replace(item, count=item.count - stowed)
                places -= stowed * each_takes
    coins = room_for_coins(purse)
    return Room(sum(map(item_load, packed)) + coins, capacity, coins)
