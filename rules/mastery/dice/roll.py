"""What is asked for, a `Roll`, and what that comes to under the rules, a `Throw`."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rules.mastery.dice.chart import Dice
from rules.problem import Refused
from rules.words import folded

MOST_POOLS = 6
MOST_DICE = 16
LARGEST_NUMBER = 1000


class RollKind(StrEnum):
    TRIAL = "trial"
    ATTACK = "attack"
    DAMAGE = "damage"
    DEFENSE = "defense"


class Modifier(StrEnum):
    DOMINANCE = "dominance"
    IMPOTENCE = "impotence"
    SUPERIORITY = "superiority"
    INFERIORITY = "inferiority"


class DicePool(NamedTuple):
    dice: Dice
    label: str = ""
    two_handed: bool = False
    replacement: Dice | None = None
    extra_dice: int = 0
    is_fixed: bool = False  # Off the chart: nothing steps or replaces it.


class Bonus(NamedTuple):
    """A penalty is a negative one."""

    amount: int
    source: str = ""
    stacks: bool = False


@dataclass(frozen=True)
class Roll:
    kind: RollKind
    pools: tuple[DicePool, ...]
    modifiers: frozenset[Modifier] = frozenset()  # A set: a creature has one instance of each at most.
    bonuses: tuple[Bonus, ...] = ()
    target: int | None = None
    d2_explodes: bool = True
    most_dice: int = MOST_DICE


class Handful(NamedTuple):
    """One pool, ready to throw."""

    entry: Dice  # Its place on the chart, before any extra die.
    kept: int
    dropped: int
    explodes_on: tuple[int, ...]

    @property
    def thrown(self) -> Dice:
        return Dice(self.kept + self.dropped, self.entry.sides)

    def __str__(self) -> str:
        if self.dropped and self.entry.sides > 1:
            return f"({self.thrown} keep {self.kept})"
        return Dice(self.kept, self.entry.sides).short


@dataclass(frozen=True)
class Throw:
    handfuls: tuple[Handful, ...]
    bonus: int
    target: int | None
    is_trial: bool  # and so fails on a natural minimum
    is_damage: bool  # and so is never below 0

    def total(self, dice_total: int) -> int:
        return max(0, dice_total + self.bonus) if self.is_damage else dice_total + self.bonus

    @property
    def highest(self) -> int:
        """The total when every die shows its highest face and none explodes."""
        return self.total(sum(each.kept * each.entry.sides for each in self.handfuls))

    def is_natural_minimum(self, dice_total: int) -> bool:
        """Only when every die shows 1 do the kept dice add up to their number."""
        return self.is_trial and dice_total == sum(handful.kept for handful in self.handfuls)

    def succeeds(self, dice_total: int) -> bool | None:
        """None when there is no telling without a target."""
        if self.is_natural_minimum(dice_total):
            return False
        return None if self.target is None else self.total(dice_total) >= self.target

    def __str__(self) -> str:
        bonus = f" {'−' if self.bonus < 0 else '+'} {abs(self.bonus)}" if self.bonus else ""
        return " + ".join(map(str, self.handfuls)) + bonus


def resolve(roll: Roll) -> Throw:
    """Cancel the modifiers, replace pools, step them along the chart, then add dice."""
    if not 1 <= len(roll.pools) <= MOST_POOLS:
        raise Refused(f"A roll has from 1 to {MOST_POOLS} pools, not {len(roll.pools)}.")
    if any(
        abs(number) > LARGEST_NUMBER for number in (roll.target or 0, *(each.amount for each in roll.bonuses))
    ):
        raise Refused(f"A target, bonus or penalty can be at most {LARGEST_NUMBER:,} in size.")
    steps = _net(roll, Modifier.DOMINANCE, Modifier.IMPOTENCE)
    handfuls = []
    for pool in roll.pools:
        entry = pool.dice if pool.is_fixed else replaced(pool).stepped(steps)
        handfuls.append(
            Handful(entry, entry.number + pool.extra_dice, pool.two_handed, _explodes_on(roll, entry))
        )
    if (dice := sum(handful.thrown.number for handful in handfuls)) > roll.most_dice:
        raise Refused(f"That is {dice} dice. A roll can have at most {roll.most_dice}.")
    bonus = sum(
        each.amount for each, applies in zip(roll.bonuses, applying(roll.bonuses), strict=True) if applies
    )
    is_damage = roll.kind in (RollKind.ATTACK, RollKind.DAMAGE)  # An attack's total is its damage.
    return Throw(tuple(handfuls), bonus, roll.target, roll.kind == RollKind.TRIAL, is_damage)


def _net(roll: Roll, up: Modifier, down: Modifier) -> int:
    return (up in roll.modifiers) - (down in roll.modifiers)


def replaced(pool: DicePool) -> Dice:
    """A replacement takes the place only of a pool that is lower on the chart."""
    return pool.replacement if pool.replacement and pool.dice.is_below(pool.replacement) else pool.dice


def _explodes_on(roll: Roll, dice: Dice) -> tuple[int, ...]:
    if roll.kind == RollKind.TRIAL or (dice.sides == 2 and not roll.d2_explodes):
        return ()
    faces = 1 + _net(roll, Modifier.SUPERIORITY, Modifier.INFERIORITY)
    # A 1 never explodes, which is what makes every roll end.
    return tuple(range(max(2, dice.sides - faces + 1), dice.sides + 1))


def applying(bonuses: Sequence[Bonus]) -> list[bool]:
    """Which count: of one named source the largest bonus and the largest penalty, unless it stacks."""
    stacking = {folded(each.source) for each in bonuses if each.stacks} | {""}
    largest: dict[tuple[str, bool], int] = {}
    for position, bonus in sorted(enumerate(bonuses), key=lambda pair: -abs(pair[1].amount)):
        largest.setdefault((folded(bonus.source), bonus.amount < 0), position)
    return [
        folded(each.source) in stacking or position in largest.values()
        for position, each in enumerate(bonuses)
    ]


def remarks(roll: Roll) -> list[str]:
    """Why something that was asked for makes no difference."""
    found = [
        f"{up.title()} and {down.title()} cancel."
        for up, down in (
            (Modifier.DOMINANCE, Modifier.IMPOTENCE),
            (Modifier.SUPERIORITY, Modifier.INFERIORITY),
        )
        if {up, down} <= roll.modifiers
    ]
    if roll.kind == RollKind.TRIAL and (net := _net(roll, Modifier.SUPERIORITY, Modifier.INFERIORITY)):
        found.append(
            f"Trial dice never explode, so {'Superiority' if net > 0 else 'Inferiority'} does nothing."
        )
    for pool in roll.pools:
        if pool.is_fixed and (pool.replacement or _net(roll, Modifier.DOMINANCE, Modifier.IMPOTENCE)):
            found.append(f"The {pool.dice} of {pool.label} is fixed, so it stays.")
        elif pool.replacement and not pool.dice.is_below(pool.replacement):
            found.append(f"{pool.replacement} replaces only a lower pool, so {pool.dice} stays.")
    left_out = (
        each for each, applies in zip(roll.bonuses, applying(roll.bonuses), strict=True) if not applies
    )
    found += dict.fromkeys(f"{each.source} does not stack, so only its largest counts." for each in left_out)
    return found
