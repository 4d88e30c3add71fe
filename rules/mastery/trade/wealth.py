"""What a new character has to spend: a fixed sum, or a roll."""

from dataclasses import replace
from math import ceil
from random import Random
from typing import NamedTuple

from rules.mastery.choices import Choices
from rules.mastery.data_files import data_file
from rules.mastery.equipment.kit import Kit
from rules.mastery.play.state import Play
from rules.mastery.trade import money
from rules.mastery.trade.holdings import holdings, worth_of
from rules.mastery.trade.money import PENNY

_USUAL = 400  # For a homebrew class.
_MEAN_OF_2D6 = 7


class Wealth(NamedTuple):
    """In silver pennies."""

    fixed: int

    @property
    def times(self) -> int:
        return 100 if self.fixed >= 1000 else 50

    @property
    def plus(self) -> int:
        """Each class's fixed sum is the mean of its roll."""
        return self.fixed - _MEAN_OF_2D6 * self.times

    @property
    def farthings(self) -> int:
        return self.fixed * PENNY

    @property
    def formula(self) -> str:
        return f"2d6 × {self.times} + {self.plus}"

    def rolled(self, random: Random) -> tuple[list[int], int]:
        """The dice, and the pennies that they give."""
        dice = [random.randint(1, 6) for _ in range(2)]
        return dice, sum(dice) * self.times + self.plus


def wealth_of(class_key: str) -> Wealth:
    return Wealth(data_file("mastery-classes").get(class_key, {}).get("wealth", _USUAL))


def with_wealth(play: Play, pennies: int) -> Play:
    return replace(play, purse=money.plus(play.purse, {"sp": pennies}), wealth_taken=True)


def is_unstarted(kit: Kit, play: Play) -> bool:
    """Whether the character has nothing at all. Only then does a purchase take its starting wealth for it."""
    return not (play.wealth_taken or play.purse or any(holdings(kit, play)))


def after_outfitting(play: Play, before: Choices, after: Choices) -> tuple[Play, int]:
    """The state of play after a quick build has bought equipment, and the farthings that it paid.

    A character with nothing takes the fixed starting wealth first. The game names no wealth for a higher
    level, so such a character may get more than it can pay for, and is then left with an empty purse.
    """
    if is_unstarted(before.kit, play):
        play = with_wealth(play, wealth_of(after.class_key).fixed)
    cost = min(max(0, ceil(worth_of(after.kit) - worth_of(before.kit))), money.worth(play.purse))
    return replace(play, purse=money.paid(play.purse, cost)), cost
