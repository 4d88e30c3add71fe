"""How a character uses its masteries: grips, armor and pairings. None of it is bought with points."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.mastery.dice.chart import Dice
from rules.mastery.masteries.ranks import Rank

SINGLE_WEAPON, TWO_WEAPON, TWO_HANDED, RANGED = "Single Weapon", "Two-Weapon", "Two-Handed Weapon", "Ranged"
DEFENSE_ATTRIBUTES = ("Strength", "Physique")


@dataclass(frozen=True, slots=True)
class Grip:
    name: str
    unskilled: Dice
    attribute: str
    usual_style: str
    two_handed: bool = False

    def dice(self, rank: Rank) -> Dice:
        return self.unskilled.stepped(rank.number - 1)


GRIPS = {
    grip.name: grip
    for grip in (
        Grip("Light one-handed", Dice(1, 1), "Physique", SINGLE_WEAPON),
        Grip("Heavy one-handed", Dice(1, 2), "Strength", SINGLE_WEAPON),
        Grip("Versatile in one hand", Dice(1, 2), "Strength", SINGLE_WEAPON),
        Grip("Versatile in two hands", Dice(1, 4), "Strength", TWO_HANDED, two_handed=True),
        Grip("Two-handed", Dice(1, 6), "Strength", TWO_HANDED, two_handed=True),
        Grip("Light thrown", Dice(1, 1), "Physique", RANGED),
        Grip("Heavy thrown", Dice(1, 2), "Strength", RANGED),
        Grip("Light projectile", Dice(1, 1), "Physique", RANGED),
        Grip("Heavy projectile", Dice(1, 4), "Physique", RANGED),
    )
}


@dataclass(frozen=True, slots=True)
class Weapon:
    """A weapon type in one grip. A character has each such pair at most once."""

    type: str
    grip: str
    style: str = ""  # Empty for none.
    attribute: str = ""  # Empty for the grip's own.


@dataclass(frozen=True)
class Kit:
    weapons: tuple[Weapon, ...] = ()
    pairings: Mapping[str, str] = field(
        default_factory=dict
    )  # mastery key: attribute, where not the usual one
    hallmark_attribute: str = ""
    defense_attribute: str = ""  # Empty for the better of the two.
    armor: int = 0
    shield: int = 0

    def weapon(self, weapon_type: str, grip: str) -> Weapon | None:
        return next((each for each in self.weapons if (each.type, each.grip) == (weapon_type, grip)), None)
