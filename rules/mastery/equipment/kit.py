"""What a character carries and wears, and its pairings. None of it is bought with points."""

from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass, field, replace
from hashlib import sha256
from typing import Literal

from rules.mastery.equipment.catalog import (
    ARMOR,
    ITEMS,
    SHIELDS,
    WEAPONS,
    Armor,
    Listed,
    ListedWeapon,
    Shield,
)
from rules.mastery.items.bonuses import ItemBonus
from rules.mastery.items.scrolls import Scroll

DEFENSE_ATTRIBUTES = ("Strength", "Physique")
Slot = Literal["armor", "shield"]
SLOTS: tuple[Slot, ...] = ("armor", "shield")


@dataclass(frozen=True, slots=True)
class Details:
    """What sets a magic or made-up item apart."""

    label: str = ""  # The name that its owner gave it.
    line: str = ""
    bonuses: tuple[ItemBonus, ...] = ()
    value: int | None = None  # Of one, in farthings. None for the listed price.


PLAIN = Details()


def _digest(*facts: object) -> str:
    """Ends an id, so that two things of one name which differ have different ids."""
    return sha256(ascii(facts).encode()).hexdigest()[:10]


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
    details: Details = PLAIN
    ammunition: str = ""  # The name of what it shoots. Empty for the first that fits.

    @property
    def id(self) -> str:
        """A character has no two alike. Addresses of rolls hold it."""
        named = f"{self.grip}:{self.type}:{self.name}" if self.name else f"{self.grip}:{self.type}"
        if self.details != PLAIN:
            named = f"{named}~{_digest(astuple(self.details))}"
        return f"{self.copy}:{named}" if self.copy else named

    @property
    def piece(self) -> tuple[str, str, int, Details]:
        """Entries that share this are one weapon, held in several grips."""
        return self.name, self.type, self.copy, self.details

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
    details: Details = PLAIN
    wear: int = 0  # The durability that a spare armor or shield has lost, or the uses gone from a Bezoar.
    scroll: Scroll | None = None

    def __post_init__(self) -> None:
        """The listed load is stored as None, also for an item that was made up before it was listed."""
        if self.listed and self.enc == stack_load(self.listed):
            object.__setattr__(self, "enc", None)

    @property
    def id(self) -> str:
        """Items with the same id are interchangeable, and are counted together."""
        named = f"{'packed' if self.packed else 'carried'}:{self.name}"
        if self.details == PLAIN and not self.wear and not self.scroll:
            return named
        return f"{named}~{_digest(astuple(self.details), self.wear, self.scroll and astuple(self.scroll))}"

    @property
    def listed(self) -> Listed | None:
        return ITEMS.get(self.name)

    @property
    def called(self) -> str:
        return self.details.label or self.name

    @property
    def slot(self) -> Slot | None:
        """Where a spare armor or shield would go."""
        if self.name in ARMOR:
            return "armor"
        return "shield" if self.name in SHIELDS else None

    @classmethod
    def named(cls, name: str, count: int = 1, packed: bool = False, enc: int | None = None) -> "Item":
        """An unlisted item has a load of 1 unless it says otherwise."""
        return cls(name, count, packed, 1 if enc is None and name not in ITEMS else enc)


Entry = Weapon | Item


def stack_load(listed: Listed) -> int:
    """The load of one stack that is carried, and not worn."""
    return listed.enc_carried if isinstance(listed, Armor | Shield) else listed.enc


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
    armor_details: Details = PLAIN
    shield_details: Details = PLAIN

    def weapon(self, weapon_id: str) -> Weapon | None:
        return next((each for each in self.weapons if each.id == weapon_id), None)

    def item(self, item_id: str) -> Item | None:
        return next((each for each in self.gear if each.id == item_id), None)

    @property
    def bonus_count(self) -> int:
        entries: list[Entry] = [*self.weapons, *self.gear]
        details = (self.armor_details, self.shield_details, *(each.details for each in entries))
        return sum(len(each.bonuses) for each in details)

    def using(self, item: Item) -> "Kit":
        """With one fewer of that item."""
        gear = (replace(each, count=each.count - 1) if each.id == item.id else each for each in self.gear)
        return replace(self, gear=tuple(each for each in gear if each.count))

    def worn(self, slot: Slot) -> Item | None:
        """The named armor or shield. Its wear is part of play, and is not here."""
        if slot == "armor":
            return Item(self.armor_name, details=self.armor_details) if self.armor_name else None
        return Item(self.shield_name, details=self.shield_details) if self.shield_name else None

    def wearing(self, slot: Slot, item: Item | None) -> "Kit":
        """A name and its details always change together."""
        name, details = (item.name, item.details) if item else ("", PLAIN)
        if slot == "armor":
            return replace(self, armor_name=name, armor_details=details)
        return replace(self, shield_name=name, shield_details=details)

    @property
    def worn_armor(self) -> Armor | None:
        return ARMOR.get(self.armor_name)

    @property
    def held_shield(self) -> Shield | None:
        return SHIELDS.get(self.shield_name)

    @property
    def shield_defense(self) -> int:
        return self.held_shield.defense if self.held_shield else self.shield
