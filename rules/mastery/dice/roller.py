"""Throwing the dice. The randomness is passed in."""

from random import Random
from typing import NamedTuple

from rules.mastery.dice.roll import Handful, Throw


class Die(NamedTuple):
    sides: int
    faces: tuple[int, ...]  # Each but the last exploded.
    dropped: bool


class Result(NamedTuple):
    pools: tuple[tuple[Die, ...], ...]
    total: int
    natural_minimum: bool
    success: bool | None


def throw_dice(throw: Throw, random: Random) -> Result:
    pools = tuple(_throw_handful(handful, random) for handful in throw.handfuls)
    dice_total = sum(sum(die.faces) for pool in pools for die in pool if not die.dropped)
    return Result(
        pools, throw.total(dice_total), throw.is_natural_minimum(dice_total), throw.succeeds(dice_total)
    )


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
