"""What the listed supplies, meals and concoctions do."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.mastery.data_files import data_file
from rules.mastery.dice.chart import Dice
from rules.mastery.equipment.catalog import CONCOCTIONS
from rules.mastery.masteries.ranks import RANK_NAMED, Rank

REPAIR_KIT = "Repair Kit"
HAMMER = "Hammer"
# A number, one for each potency, or "potency", "-potency" or "rank" (the maker's).
Amount = int | tuple[int, ...] | str


class Grade(NamedTuple):
    tier: int
    name: str
    dc: int  # Of the trial to use a thing of this grade without `rank`.
    rank: Rank
    healing: Dice
    scrolls_from: int  # The least magan of a scroll of this grade.


class Meal(NamedTuple):
    """It gives back the attribute's tier `tiers` times, or `dice` of its die."""

    tiers: int = 0
    dice: int = 0
    note: str = ""


class Potency(NamedTuple):
    number: int
    dc: int
    damage: Dice
    rank: int  # The maker's.
    grade: Grade  # Its rank in Alchemist, or its trial, is needed to apply or throw the dose.

    def of(self, amount: Amount) -> int:
        if isinstance(amount, str):
            return {"potency": self.number, "-potency": -self.number, "rank": self.rank}[amount]
        return amount if isinstance(amount, int) else amount[self.number - 1]


@dataclass(frozen=True, slots=True)
class Substance:
    """What a concoction does to whoever takes it. Its line says the rest."""

    name: str
    line: str
    by_potency: tuple[str, ...] = ()  # A sentence more for each potency.
    is_for_foes: bool = False
    delivery: tuple[str, ...] = ("swallowed",)  # Or "breathed", "touch", "wound" and "thrown".
    damage: str = ""  # Its type.
    resisted_by: str = "Endurance"
    gains: Mapping[str, Amount] = field(default_factory=dict)  # Tiers by condition, for a fight.
    eases: Mapping[str, Amount] = field(default_factory=dict)
    stops: str | None = None  # One Attrition of this form, or of none for bleeding.
    heals: Amount = 0
    healing_dice_from: int = 0  # The potency from which it heals by its dice.
    wakes: bool = False
    dulls: Amount = 0  # How much of the penalty for Injuries is ignored.
    bonuses: tuple[Mapping[str, Any], ...] = ()  # The fields of standing bonuses.
    lasts_half_a_day: bool = False  # Otherwise its standing bonuses end with the fight.
    uses: int = 1  # 0 for one that is never used up.


class Dose(NamedTuple):
    substance: Substance
    potency: Potency


_DATA = data_file("mastery-items")
LINES: dict[str, str] = _DATA["lines"]
GRADES = tuple(
    Grade(
        tier, each["name"], each["dc"], RANK_NAMED[each["rank"]], Dice(*each["healing"]), each["scrolls_from"]
    )
    for tier, each in enumerate(_DATA["grades"], 1)
)
_GRADE_NAMED = {each.name: each for each in GRADES}
SUPPLIES = {f"Healing Supplies ({grade.name})": grade for grade in GRADES}
FOOD = {name: Meal(**each) for name, each in _DATA["meals"].items()}
POTENCIES = tuple(
    Potency(number, each["dc"], Dice(*each["damage"]), each["rank"], _GRADE_NAMED[each["grade"]])
    for number, each in enumerate(_DATA["potencies"], 1)
)
SUBSTANCES = {name: Substance(name, **each) for name, each in _DATA["concoctions"].items()}
DOSES = {
    name: Dose(SUBSTANCES[each.substance], POTENCIES[each.potency - 1]) for name, each in CONCOCTIONS.items()
} | {"Bezoar": Dose(SUBSTANCES["Bezoar"], POTENCIES[0])}


def grade_of_scroll(magan: int) -> Grade:
    return next(each for each in reversed(GRADES) if magan >= each.scrolls_from)
