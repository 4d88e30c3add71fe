"""Odds that nothing has prepared: each roll is the first of a new process."""

import subprocess
import sys
import time

from rules.mastery.dice.chart import chart_entry
from rules.mastery.dice.odds import odds_of
from rules.mastery.dice.roll import DicePool, Modifier, Roll, RollKind, resolve

ROUNDS = 9


def pool(dice, **more):
    return DicePool(chart_entry(dice), **more)


COSTLY = {
    "1d3 + two-handed 2d12": [pool("1d3"), pool("2d12", two_handed=True)],
    "1d3 + two-handed 4d12, 2 extra each": [
        pool("1d3", extra_dice=2),
        pool("4d12", two_handed=True, extra_dice=2),
    ],
    "Two such 4d12, and such a d3: 16 dice": [
        *[pool("4d12", two_handed=True, extra_dice=2)] * 2,
        pool("1d3", two_handed=True),
    ],
}


def run(bench):
    def cold(name):
        return float(
            subprocess.run([sys.executable, "-m", __name__, name], capture_output=True, check=True).stdout
        )

    for name in COSTLY:
        times = [cold(name) for _ in range(ROUNDS)]
        bench.report(name, times, f"max {max(times):.0f} ms (under 300 ms)", max(times) < 300)


if __name__ == "__main__":
    throw = resolve(Roll(RollKind.ATTACK, tuple(COSTLY[sys.argv[1]]), frozenset({Modifier.SUPERIORITY})))
    start = time.perf_counter()
    odds_of(throw)
    print((time.perf_counter() - start) * 1000)
