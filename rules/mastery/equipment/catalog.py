"""The listed weapons, armor, shields and gear."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.mastery.data_files import data_file

DAMAGE_TYPES = ("Cutting", "Crushing", "Cleaving", "Piercing", "Puncturing")
ARMOR_WEIGHTS = ("None", "Light", "Medium", "Heavy")


@dataclass(frozen=True, slots=True, kw_only=True)
class Listed:
    name: str
    price: str  # A number and a coin's code.
    enc: int
    stack: int = 1

    @property
    def farthings(self) -> int:
        number, code = self.price.split()
        return int(number) * COINS[code].farthings


@dataclass(frozen=True, slots=True, kw_only=True)
class ListedWeapon(Listed):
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

    @property
    def takes_ammunition(self) -> bool:
        return "Ammunition" in self.damage


@dataclass(frozen=True, slots=True, kw_only=True)
class Armor(Listed):
    weight: str
    durability: int
    resistances: tuple[int, ...]  # By damage type.


@dataclass(frozen=True, slots=True, kw_only=True)
class Shield(Listed):
    defense: int = 0
    cover: int = 0  # The resistance behind it, for one that is stood up and not held.


@dataclass(frozen=True, slots=True)
class Burden:
    name: str
    over: int
    penalty: int


class Coin(NamedTuple):
    name: str
    farthings: int


_DATA = data_file("mastery-equipment")
WEAPONS = {each["name"]: ListedWeapon(**each) for each in _DATA["weapons"]}
ARMOR = {each["name"]: Armor(**each) for each in _DATA["armor"]}
SHIELDS = {each["name"]: Shield(**each) for each in _DATA["shields"]}
GEAR = {each["name"]: Listed(**each) for each in _DATA["gear"]}
BURDENS = tuple(Burden(**each) for each in _DATA["burdens"])
COINS = {code: Coin(*each) for code, each in _DATA["coins"].items()}
