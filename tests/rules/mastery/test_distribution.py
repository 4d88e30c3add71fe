"""Our floating-point odds against icepool's exact fractions."""

import math

import icepool
import pytest

from rules.mastery.dice import distribution
from rules.mastery.dice.chart import Dice
from rules.mastery.dice.roll import Handful


def exactly(handful):
    sides, faces = handful.entry.sides, handful.explodes_on
    die = icepool.d(sides)
    die = die.explode(faces, depth=math.ceil(math.log(1e-9, len(faces) / sides))) if faces else die
    return die.highest(handful.kept + handful.dropped, handful.kept)


@pytest.mark.parametrize(
    "pools",
    [
        [(1, 2, 1, ())],
        [(2, 1, 1, (2,)), (1, 1, 0, ())],
        [(3, 1, 0, (2, 3)), (6, 2, 1, (5, 6))],
        [(8, 4, 1, ()), (4, 3, 0, (4,))],
        [(12, 3, 1, (12,))],
    ],
)
def test_each_chance_and_the_mean_are_within_their_bounds(pools):
    handfuls = [Handful(Dice(1, sides), *rest) for sides, *rest in pools]
    ours, exact = distribution.of(handfuls), sum(map(exactly, handfuls))
    for total in range(len(ours) + 5):
        assert sum(ours[total:]) == pytest.approx(float(exact.probability(">=", total)), abs=1e-6)
    assert sum(total * chance for total, chance in enumerate(ours)) == pytest.approx(
        float(exact.mean()), abs=0.005
    )
