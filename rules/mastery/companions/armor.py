"""Barding for an animal, and ordinary armor for a humanoid Agathion."""

from collections.abc import Mapping
from dataclasses import replace

from rules.mastery.companions.bonds import Bond
from rules.mastery.creatures.creature import BARDING, Creature
from rules.mastery.data_files import data_file
from rules.mastery.equipment.catalog import ARMOR, DAMAGE_TYPES

Armors = Mapping[str, tuple[int, tuple[int, ...]]]  # The durability and the resistances, by name.

_DURABILITY = data_file("mastery-companions")["barding_durability"]
_BARDING: Armors = {name: (_DURABILITY[name], resistances) for name, resistances in BARDING.items()}
_ARMOR: Armors = {name: (each.durability, each.resistances) for name, each in ARMOR.items()}
ARMOR_NAMES = (*_BARDING, *_ARMOR)


def wearable(creature: Creature, bond: Bond | None) -> Armors:
    if bond:
        return _ARMOR if bond.is_humanoid else {}
    return _BARDING if creature.kind == "Beast" and not (creature.durability or creature.is_group) else {}


def wearing(creature: Creature, bond: Bond | None, name: str) -> Creature:
    """Armor that it cannot wear changes nothing."""
    if (armor := wearable(creature, bond).get(name)) is None:
        return creature
    durability, added = armor
    resistances = dict(creature.resistances)
    for damage_type, amount in zip(DAMAGE_TYPES, added, strict=True):
        resistances[damage_type] = resistances.get(damage_type, 0) + amount
    return replace(creature, armor=name, durability=durability, resistances=resistances)
