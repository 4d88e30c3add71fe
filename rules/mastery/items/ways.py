"""A way of using an item: what is rolled for it, and what that does to whoever it is used on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from rules.mastery import actions
from rules.mastery.actions import Action, exploding
from rules.mastery.affected import affected
from rules.mastery.combat.combatant import Combatant
from rules.mastery.dice.chart import Dice
from rules.mastery.dice.roll import Bonus, DicePool, RollKind
from rules.mastery.items.catalog import Grade
from rules.mastery.play.state import Play
from rules.real_dice import possible, typed_total


class PlainRoll(NamedTuple):
    """Dice that are only added up. They never explode, and no condition changes them."""

    name: str
    dice: tuple[Dice, ...]

    def __str__(self) -> str:
        return " + ".join(each.short for each in self.dice)

    def rolled(self, random: Random) -> tuple[int, str]:
        """The total, and its working."""
        sides = [each.sides for each in self.dice for _ in range(each.number)]
        if (typed := typed_total(random)) is not None:
            return possible(typed, str(self), len(sides), sum(sides)), f"{self} with real dice"
        faces = [random.randint(1, each) for each in sides]
        return sum(faces), f"{self} rolled {', '.join(map(str, faces))}"


@dataclass(frozen=True)
class Way:
    id: str
    name: str
    note: str = ""
    trials: tuple[Action, ...] = ()  # Failing one uses the item up, and nothing comes of it.
    rolls: tuple[Action | PlainRoll, ...] = ()
    # The target's state of play afterwards, from the rolls' totals. None where the table applies it.
    effect: Callable[[Sequence[int]], Play] | None = None
    treats: str = ""  # The condition that it eases.
    asks_dc: bool = False  # Its last trial is against the DC of what it treats.


def trade_trial(user: Combatant, skill: str, dc: int | None, *bonuses: Bonus) -> Action:
    standing = user.now.standing(skill, user.level)
    roll = actions.trial_roll(user.now, user.level, standing)
    roll = replace(roll, target=dc, bonuses=(*roll.bonuses, *(each for each in bonuses if each.amount)))
    name = f"{standing.mastery.name} trial"
    return affected(user.now, Action(f"trial:{skill}", name, roll.pools[0].label, roll))


def is_trained_for(user: Combatant, skill: str, grade: Grade) -> bool:
    return user.now.standing(skill, user.level).rank.number >= grade.rank.number


def unless_trained(user: Combatant, skill: str, grade: Grade) -> tuple[Action, ...]:
    return () if is_trained_for(user, skill, grade) else (trade_trial(user, skill, grade.dc),)


def trade_dice(user: Combatant, skill: str) -> tuple[Dice, Dice]:
    """The trade's die and the Intelligence die."""
    sides = user.now.standing(skill, user.level).rank.sides
    return Dice(1, sides), Dice(1, user.now.tier("Intelligence", user.level).sides)


def makers_roll(user: Combatant, name: str, dice: Sequence[Dice], *, heals: bool = False) -> Action:
    """The damage or healing of a dose or a scroll. The dice are its maker's, so the user changes nothing."""
    roll = exploding(user.now, RollKind.DAMAGE, tuple(DicePool(each, is_fixed=True) for each in dice))
    return Action("healing:item" if heals else "damage:item", name, "", roll)
