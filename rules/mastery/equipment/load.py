"""What a character's equipment weighs, and what that costs it."""

from math import ceil
from typing import NamedTuple

from rules.mastery.equipment.catalog import BURDENS, Burden
from rules.mastery.equipment.kit import Entry, Item, Kit, stack_load


class Load(NamedTuple):
    total: int
    limit: int  # The Strength score.

    @property
    def burden(self) -> Burden:
        return next(each for each in reversed(BURDENS) if max(0, self.total - self.limit) >= each.over)


def _of_stacks(carried: Entry) -> int:
    """A part of a stack weighs as much as a whole one."""
    listed = carried.listed
    enc = (stack_load(listed) if listed else 0) if carried.enc is None else carried.enc
    return enc * ceil(carried.count / (listed.stack if listed else 1))


def item_load(item: Item) -> int:
    return 0 if item.packed else _of_stacks(item)


def worn_load(kit: Kit) -> int:
    return sum(each.enc for each in (kit.worn_armor, kit.held_shield) if each)


def load_of(kit: Kit) -> int:
    weapons: dict[object, int] = {}
    for weapon in kit.weapons:  # One that is held in two grips counts once.
        weapons[weapon.piece] = max(weapons.get(weapon.piece, 0), _of_stacks(weapon) if weapon.type else 0)
    return sum(weapons.values()) + sum(map(item_load, kit.gear)) + worn_load(kit)
