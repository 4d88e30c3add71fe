"""How a weapon is held or launched, which sets its dice and the styles that go with it."""

from dataclasses import dataclass

from rules.mastery.dice.chart import Dice
from rules.mastery.masteries.ranks import Rank

SINGLE_WEAPON = "Single Weapon"
WEAPON_AND_SHIELD = "Weapon and Shield"
TWO_WEAPON = "Two-Weapon"
TWO_HANDED = "Two-Handed Weapon"
RANGED = "Ranged"
_ONE_HANDED = (SINGLE_WEAPON, WEAPON_AND_SHIELD, TWO_WEAPON)
_NEEDS = dict.fromkeys(_ONE_HANDED, "a one-handed melee grip") | {
    TWO_HANDED: "a two-handed melee grip",
    RANGED: "a thrown or projectile grip",
}


@dataclass(frozen=True, slots=True)
class Grip:
    name: str
    unskilled: Dice | None  # None where rank gives no dice.
    attribute: str  # Empty for the better of Strength and Physique.
    styles: tuple[str, ...] = ()  # Those that fit, the usual one first.
    is_thrown: bool = False

    @property
    def two_handed(self) -> bool:
        return TWO_HANDED in self.styles

    @property
    def is_ranged(self) -> bool:
        return RANGED in self.styles

    @property
    def is_melee(self) -> bool:
        return bool(self.styles) and not self.is_ranged

    def dice(self, rank: Rank, steps: int = 0) -> Dice | None:
        return self.unskilled and self.unskilled.stepped(rank.number - 1 + steps)

    def needed_by(self, style: str) -> str:
        """The grip that the style needs, when this is not one. A homebrew style goes with any."""
        return "" if style in self.styles else _NEEDS.get(style, "")


FIXED = Grip("Fixed projectile", None, "Perception", (RANGED,))
UNARMED = Grip("Unarmed", None, "")
GRIPS = {
    grip.name: grip
    for grip in (
        Grip("Light one-handed", Dice(1, 1), "Physique", _ONE_HANDED),
        Grip("Heavy one-handed", Dice(1, 2), "Strength", _ONE_HANDED),
        Grip("Versatile in one hand", Dice(1, 2), "Strength", _ONE_HANDED),
        Grip("Versatile in two hands", Dice(1, 4), "Strength", (TWO_HANDED,)),
        Grip("Two-handed", Dice(1, 6), "Strength", (TWO_HANDED,)),
        Grip("Light thrown", Dice(1, 1), "Physique", (RANGED,), is_thrown=True),
        Grip("Heavy thrown", Dice(1, 2), "Strength", (RANGED,), is_thrown=True),
        Grip("Light projectile", Dice(1, 1), "Physique", (RANGED,)),
        Grip("Heavy projectile", Dice(1, 4), "Physique", (RANGED,)),
        FIXED,
        UNARMED,
    )
}
FIXED_DICE = {
    str(dice): dice for dice in (Dice(1, 1), *(Dice(3, sides) for sides in (2, 3, 4, 6, 8, 10, 12)))
}
USUAL_FIXED_DICE = "3d4"  # For a made-up weapon that names none.
