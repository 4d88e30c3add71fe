"""What a character carries and wears, and its pairings. None of it is bought with points."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from rules.mastery.equipment.catalog import ARMOR, GEAR, SHIELDS, WEAPONS, Armor, ListedWeapon, Shield

DEFENSE_ATTRIBUTES = ("Strength", "Physique")


@dataclass(frozen=True, slots=True)
class Weapon:
    """A weapon in one grip."""

    type: str  # Empty for the Unarmed grip.
    grip: str
    style: str = ""  # Empty for none.
    attribute: str = ""  # Empty for the grip's own.
    name: str = ""  # Empty for one that goes by its type.
    count: int = 1
    enc: int | None = None  # None for the listed figure, or nothing when it is made up.
    fixed_dice: str = ""  # Of a made-up fixed projectile.
    copy: int = 0  # Tells apart those of one name and grip.

    @property
    def id(self) -> str:
        """A character has no two alike. Addresses of rolls hold it."""
        named = f"{self.grip}:{self.type}:{self.name}" if self.name else f"{self.grip}:{self.type}"
        return f"{self.copy}:{named}" if self.copy else named

    @property
    def listed(self) -> ListedWeapon | None:
        """With another type or grip than the list's, it is made up and only shares the name."""
        found = WEAPONS.get(self.name)
        return found if found and found.type == self.type and self.grip in found.grips else None


@dataclass(frozen=True, slots=True)
class Item:
    name: str
    count: int = 1
    packed: bool = False
    enc: int | None = None  # Of one stack. None for the listed figure.

    @property
    def id(self) -> str:
        return f"{'packed' if self.packed else 'carried'}:{self.name}"

    @classmethod
    def named(cls, name: str, count: int = 1, packed: bool = False, enc: int | None = None) -> "Item":
        """An unlisted item has a load of 1 unless it says otherwise."""
        if name in GEAR:
            return cls(name, count, packed, None if enc == GEAR[name].enc else enc)
        return cls(name, count, packed, 1 if enc is None else enc)


def stacked(items: Iterable[Item]) -> tuple[Item, ...]:
    """Items that are alike, counted together in the place of the first."""
    found: dict[str, Item] = {}
    for item in items:
        first = found.get(item.id)
        found[item.id] = replace(first, count=first.count + item.count) if first else item
    return tuple(found.values())


@dataclass(frozen=True)
class Kit:
    weapons: tuple[Weapon, ...] = ()
    pairings: Mapping[str, str] = field(default_factory=dict)  # By mastery, where not the usual attribute.
    hallmark_attribute: str = ""
    defense_attribute: str = ""  # Empty for the first melee weapon's.
    armor: int = 0  # The typed figures count only where nothing is named.
    shield: int = 0
    armor_name: str = ""
    shield_name: str = ""
    gear: tuple[Item, ...] = ()

    def weapon(self, weapon_id: str) -> Weapon | None:
        return next((each for each in self.weapons if each.id == weapon_id), None)

    def item(self, item_id: str) -> Item | None:
        return next((each for each in self.gear if each.id == item_id), None)

    @property
    def worn_armor(self) -> Armor | None:
        return ARMOR.get(self.armor_name)

    @property
    def held_shield(self) -> Shield | None:
        return SHIELDS.get(self.shield_name)

    @property
    def shield_defense(self) -> int:
        return self.held_shield.defense if self.held_shield else self.shield
