"""The Enchant spell on a weapon, and Imbue. Each adds a die to a weapon's hits for a fight."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.mastery.actions import hallmark
from rules.mastery.equipment.attacks import weapon_name, wielded
from rules.mastery.evaluation import Evaluation
from rules.mastery.items.bonuses import FORMS
from rules.mastery.play.state import StandingBonus

ENCHANT, IMBUE = "Enchant", "Imbue"
ENCHANT_MAGAN = 3


class Offer(NamedTuple):
    bonus: StandingBonus
    magan: int  # To turn it on. Imbue costs as much again each round.

    @property
    def id(self) -> str:
        return f"{self.bonus.source}:{self.bonus.type}:{self.bonus.weapon}"


def offers(evaluation: Evaluation) -> Iterator[Offer]:
    """Only Enchant goes straight to health. Imbue's die meets armor as its form does."""
    level = evaluation.choices.level
    forms = [each for each in evaluation.standings(level) if each.points and each.mastery.key in FORMS]
    mark = hallmark(evaluation, level)
    if mark and any(each.name == IMBUE for each in evaluation.picks(level).abilities):
        for form in forms:
            yield Offer(
                StandingBonus(0, IMBUE, "attack", f"1d{mark.sides}", form.mastery.key, for_fight=True), 1
            )
    names = dict.fromkeys(weapon_name(evaluation.rulebook, each) for each in wielded(evaluation) if each.type)
    for name in names:
        for form in forms:
            die = f"1d{form.rank.sides}"
            bonus = StandingBonus(
                0, ENCHANT, "attack", die, form.mastery.key, weapon=name, skips_armor=True, for_fight=True
            )
            yield Offer(bonus, ENCHANT_MAGAN)
