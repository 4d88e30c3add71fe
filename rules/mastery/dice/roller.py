"""Throwing the dice. The randomness is passed in."""

from random import Random
from typing import NamedTuple

from rules.mastery.dice.roll import Handful, Throw
from rules.problem import Refused
from rules.real_dice import typed_total


class Die(NamedTuple):
    sides: int
    faces: tuple[int, ...]  # Each but the last exploded.
    dropped: bool


class Result(NamedTuple):
    pools: tuple[tuple[Die, ...], ...]  # Empty for real dice, of which only the total is known.
    total: int
    natural_minimum: bool
    success: bool | None

    @property
    def dice(self) -> int:
        """How many dice were kept, explosions included. Each can kill one minion."""
        return sum(len(die.faces) for pool in self.pools for die in pool if not die.dropped)


def throw_dice(throw: Throw, random: Random) -> Result:
    if (total := typed_total(random)) is not None:
        return typed_result(throw, total)
    pools = tuple(_throw_handful(handful, random) for handful in throw.handfuls)
    dice_total = sum(sum(die.faces) for pool in pools for die in pool if not die.dropped)
    return Result(
        pools, throw.total(dice_total), throw.is_natural_minimum(dice_total), throw.succeeds(dice_total)
    )


def typed_result(throw: Throw, total: int) -> Result:
    """The result of real dice, whose total includes the bonus. Raises `Refused` for an impossible total."""
    least = sum(handful.kept for handful in throw.handfuls)
    if total < throw.total(least):
        raise Refused(f"{throw} cannot come to {total}. The least is {throw.total(least)}.")
    dice_total = least if total == throw.total(least) else total - throw.bonus
    sums = _possible_sums(throw, dice_total)
    if dice_total not in sums:
        if any(handful.explodes_on for handful in throw.handfuls):
            raise Refused(f"{throw} cannot come to {total}. A die that explodes is rolled again and added.")
        raise Refused(f"{throw} cannot come to {total}. The most is {throw.total(max(sums))}.")
    return Result((), total, throw.is_natural_minimum(dice_total), throw.succeeds(dice_total))


def _possible_sums(throw: Throw, most: int) -> set[int]:
    """Every sum of the kept dice up to `most`. A dropped die changes none, since it can show 1."""
    sums = {0}
    for handful in throw.handfuls:
        last_faces = set(range(1, handful.entry.sides + 1)).difference(handful.explodes_on)
        for _ in range(handful.kept):
            for so_far in range(most):
                if so_far in sums:
                    sums.update(so_far + face for face in handful.explodes_on)
            sums = {so_far + face for so_far in sums for face in last_faces}
    return sums


def _throw_handful(handful: Handful, random: Random) -> tuple[Die, ...]:
    number, sides = handful.thrown
    chains = []
    for _ in range(number):
        faces = [random.randint(1, sides)]
        while faces[-1] in handful.explodes_on:
            faces.append(random.randint(1, sides))
        chains.append(tuple(faces))
    lowest = sorted(range(number), key=lambda position: sum(chains[position]))[: handful.dropped]
    return tuple(Die(sides, faces, position in lowest) for position, faces in enumerate(chains))
