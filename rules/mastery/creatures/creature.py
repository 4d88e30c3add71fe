"""A creature's stat block. Its field names are stored data, and the keys in a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.mastery.equipment.catalog import DAMAGE_TYPES

RANKS = ("Minion", "Adept", "Leader", "Champion", "Master", "Epic", "Legendary")
SIZES = ("Small", "Average", "Large", "Massive", "Enormous", "Immense")
KINDS = ("Folk", "Beast", "Primordial", "Daeva", "Fae", "Morphon", "Asura")
PHASES = ("Fast", "Moderate", "Slow")
WEARING_TYPES = ("Sea", "Stone", "Primal", "Profane")  # They ignore the armor's resistance, but wear it.
PASSING_TYPES = ("Fire", "Sky", "Sacred", "Void")
HIT_TYPES = (*DAMAGE_TYPES, *WEARING_TYPES, *PASSING_TYPES)
NO_DEFENSE = "none"
CREATURE_ARMOR = "armor"  # Its wear is kept under this name, so renaming the armor does not repair it.
CREATURE_SHIELD = "shield"
HIGHEST_TIER = 7
# What each barding adds against Cutting, Crushing, Cleaving, Piercing and Puncturing.
BARDING = {
    "Boiled Leather Barding": (5, 3, 2, 4, 1),
    "Gambeson Barding": (2, 5, 2, 5, 1),
    "Chain Barding": (12, 3, 4, 4, 7),
    "Scale Barding": (11, 5, 4, 4, 7),
    "Plate and Mail Barding": (12, 9, 8, 10, 10),
    "Full Plate Barding": (12, 12, 8, 12, 8),
}
# The lowest and highest level of a party that each tier suits. The last tier has no highest.
LEVELS_BY_TIER = {1: (1, 2), 2: (3, 5), 3: (4, 8), 4: (7, 12), 5: (10, 15), 6: (15, 25), 7: (20, 0)}
USUAL_HEADS = (6, 12, 16)
MOST_HEADS = 40
EXPERIENCE = (2, 4, 6, 10, 20, 30, 40, 60, 80, 100, 150, 200, 250)  # By Division.


@dataclass(frozen=True, slots=True)
class Attack:
    """A weapon in one grip. A minion's dice are those of one head."""

    name: str
    dice: str  # With any bonus, as in "d10 + 2d6 + 4".
    damage: str  # Its type.
    grip: str = ""
    phase: str = ""
    reach: int = 0  # In feet.
    range: str = ""  # In feet, as in "30/60/90". An attack that has one is a missile.
    defense: str = ""  # The creature's dice while it is armed so, if not its usual ones; or NO_DEFENSE.
    note: str = ""


@dataclass(frozen=True, slots=True)
class Trait:
    """Traits are text for the GM to rule on, and change no figure."""

    name: str
    line: str
    kind: str = ""  # Such as "reaction".
    ap: int = 0


@dataclass(frozen=True)
class Creature:
    name: str
    health: int  # For a group of minions, it is the number of heads.
    defense: str  # Its dice and any bonus, without the resistance. It is empty if it never defends.
    trial: str  # The die that joins an attribute's. With no attributes, it is the whole trial.
    tier: int = 0  # The tier is 0, and the rank empty, for a creature that is only figures.
    rank: str = ""
    kind: str = ""
    size: str = "Average"
    attributes: Mapping[str, int] = field(default_factory=dict)
    health_dice: str = ""  # `health` is their mean.
    armor: str = ""
    durability: int = 0
    shield: str = ""
    shield_durability: int = 0
    resistances: Mapping[str, int] = field(default_factory=dict)  # By damage type. Those of 0 are left out.
    connected: str = ""  # The only form that can charm, control, summon or banish it.
    immune: str = ""
    vulnerable: str = ""
    dc: int = 0
    ap: int = 2  # In each of its `phases`, if it has any.
    phases: tuple[str, ...] = ()
    speed: int = 0
    fly: int = 0
    swim: int = 0
    climbs: bool = False
    senses: str = ""
    attacks: tuple[Attack, ...] = ()
    traits: tuple[Trait, ...] = ()
    page: str = ""  # The game's page about it.

    @property
    def is_group(self) -> bool:
        return self.rank == "Minion"

    @property
    def division(self) -> int:
        """It measures danger, from 1 to 13. It is 0 without a tier and a rank."""
        return self.tier + RANKS.index(self.rank) if self.tier and self.rank else 0

    @property
    def experience(self) -> int:
        return EXPERIENCE[self.division - 1] if self.division else 0

    @property
    def title(self) -> str:
        return f"Tier {self.tier} {self.rank}" if self.division else "No tier or rank"

    def against_weapons(self, is_armor_broken: bool) -> dict[str, int]:
        """Broken armor takes these resistances to 0, except that an animal loses only its barding's."""
        found = {name: self.resistances.get(name, 0) for name in DAMAGE_TYPES}
        if not is_armor_broken:
            return found
        barding = BARDING.get(self.armor.removesuffix(" (part)"), tuple(found.values()))
        return {name: max(0, found[name] - lost) for name, lost in zip(DAMAGE_TYPES, barding, strict=True)}

    def dc_with(self, heads: int) -> int:
        """A group's DC follows the heads that are left."""
        if not self.is_group:
            return self.dc
        return self.tier + sum(2 for least in (4, 8, 16) if heads >= least)
