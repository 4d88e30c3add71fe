"""Everything that the game lists: weapons, armor, shields, gear and kits."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rules.mastery.data_files import data_file

DAMAGE_TYPES = ("Cutting", "Crushing", "Cleaving", "Piercing", "Puncturing")
ARMOR_WEIGHTS = ("None", "Light", "Medium", "Heavy")


@dataclass(frozen=True, slots=True, kw_only=True)
class Listed:
    name: str
    price: str = ""  # A number and a coin's code. Empty for a thing that is not for sale.
    enc: int
    stack: int = 1
    sold_in: int = 1  # How many the price buys.
    group: str = "Gear"

    @property
    def farthings(self) -> int:
        if not self.price:
            return 0
        number, code = self.price.split()
        return int(number) * COINS[code].farthings


@dataclass(frozen=True, slots=True, kw_only=True)
class ListedWeapon(Listed):
    group: str = "Weapon"
    type: str
    grips: tuple[str, ...]
    speed: str
    damage: tuple[str, ...]
    fixed_dice: str = ""
    reach: int = 0
    ranges: tuple[int, ...] = ()
    reload_ap: int = 0
    strength_tier: int = 0
    attack_bonus: int = 0
    defense_bonus: int = 0
    is_for_riders: bool = False
    # The last three are explained to the player, and change no roll on the sheet.
    properties: tuple[str, ...] = ()
    lends: tuple[str, ...] = ()  # Maneuvers of other weapon types.
    improves: tuple[tuple[str, str, int], ...] = ()  # A maneuver, which of its numbers, and by how much.

    @property
    def takes_ammunition(self) -> bool:
        return "Ammunition" in self.damage


@dataclass(frozen=True, slots=True, kw_only=True)
class Armor(Listed):
    group: str = "Armor"
    enc_carried: int  # As a spare. `enc` is its load when worn.
    weight: str
    durability: int
    resistances: tuple[int, ...]  # By damage type.


@dataclass(frozen=True, slots=True, kw_only=True)
class Shield(Listed):
    group: str = "Shield"
    enc_carried: int
    durability: int
    defense: int = 0
    cover: int = 0  # The resistance behind it, for one that is stood up and not held.


@dataclass(frozen=True, slots=True, kw_only=True)
class Container(Listed):
    group: str = "Container"
    capacity: int = 0  # In load.
    quick: int = 0  # Places for one dose, component or supply each.
    only: str = ""  # What a special container holds, in words.


@dataclass(frozen=True, slots=True, kw_only=True)
class Ammunition(Listed):
    group: str = "Ammunition"
    stack: int = 24
    sold_in: int = 24
    fits: tuple[str, ...]
    damage: str
    attack_bonus: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Concoction(Listed):
    """The game gives a dose no load, so it has that of its glass vial."""

    group: str = "Concoction"
    enc: int = 1
    stack: int = 20
    substance: str  # The name without the potency.
    category: str
    potency: int


@dataclass(frozen=True, slots=True, kw_only=True)
class ListedKit(Listed):
    """Several items at one price. A character owns the parts, and never the kit."""

    group: str = "Kit"
    enc: int = 0
    parts: tuple[tuple[str, int], ...]  # An item's name, and how many.


@dataclass(frozen=True, slots=True)
class Burden:
    name: str
    over: int
    penalty: int


class Coin(NamedTuple):
    name: str
    farthings: int


def _potencies(name: str, category: str, prices: tuple[str, ...]) -> Iterator[Concoction]:
    for potency, price in enumerate(prices, 1):
        full_name = f"{name} (potency {potency})" if len(prices) > 1 else name
        yield Concoction(name=full_name, price=price, substance=name, category=category, potency=potency)


_DATA = data_file("mastery-equipment")
WEAPONS = {each["name"]: ListedWeapon(**each) for each in _DATA["weapons"]}
ARMOR = {each["name"]: Armor(**each) for each in _DATA["armor"]}
SHIELDS = {each["name"]: Shield(**each) for each in _DATA["shields"]}
GEAR = {each["name"]: Listed(**each) for each in _DATA["gear"]}
MEALS = {each["name"]: Listed(**each, group="Food") for each in _DATA["meals"]}
CONTAINERS = {each["name"]: Container(**each) for each in _DATA["containers"]}
AMMUNITION = {each["name"]: Ammunition(**each) for each in _DATA["ammunition"]}
CONCOCTIONS = {dose.name: dose for each in _DATA["concoctions"] for dose in _potencies(**each)}
KITS = {each["name"]: ListedKit(**each) for each in _DATA["kits"]}
# All that can be an entry of a character's gear. Armor and shields are there as spares.
ITEMS: dict[str, Listed] = {**GEAR, **MEALS, **CONTAINERS, **AMMUNITION, **CONCOCTIONS, **ARMOR, **SHIELDS}
CATALOG: dict[str, Listed] = {**WEAPONS, **ITEMS, **KITS}
GOODS: dict[str, list[Listed]] = {  # As the rulebook's tables have them.
    "Gear": [*GEAR.values(), *MEALS.values()],
    "Containers": [*CONTAINERS.values()],
    "Ammunition": [*AMMUNITION.values()],
    "Concoctions": [*CONCOCTIONS.values()],
}
BURDENS = tuple(Burden(**each) for each in _DATA["burdens"])
COINS = {code: Coin(*each) for code, each in _DATA["coins"].items()}
