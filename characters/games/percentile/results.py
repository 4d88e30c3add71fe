"""The game's rolls, as the log keeps them."""

from collections.abc import Mapping, Sequence
from random import Random

from characters.core.games.values import Json
from characters.core.rolls import plain_result
from rules.percentile import success
from rules.percentile.advancement import Attempt
from rules.percentile.eml import Working
from rules.real_dice import one_die
from rules.words import count, signed


def _working(working: Working) -> str:
    steps = "".join(f"; {step.why}: {signed(step.change)}" for step in working.steps)
    return f"{working.eml} or less (ML {working.ml}{steps})" if steps else f"{working.eml} or less"


def success_test(working: Working, random: Random, *, for_value: bool = False) -> Json:
    roll = one_die(random, 100)
    level = success.success_level(roll, working.eml)
    verdict = success.LEVELS[level]
    if for_value:
        value = success.success_value(working.ml, level)
        verdict += f": Success Value {value}, {success.worth(value)}"
    return plain_result(roll, verdict, [f"Needed {_working(working)}"], level > 0)


def opposed(own: Working, opponent: str, theirs: Working, random: Random, *, tiebreak: bool) -> Json:
    contest = success.oppose(own, theirs, random, tiebreak=tiebreak)
    lines = [
        f"{who} {roll} and needed {_working(working)}: {success.LEVELS[level].lower()}"
        for who, working, roll, level in zip(
            ("Rolled", f"{opponent} rolled"), (own, theirs), contest.rolls, contest.levels, strict=True
        )
    ]
    if contest.victor is None:
        return plain_result(
            contest.rolls[0], "A tie" if len(set(contest.levels)) == 1 else "No victor: both fail", lines
        )
    margin = count(contest.stars, "Victory Star") + (f", by {contest.broken_by}" if contest.broken_by else "")
    verdict = f"{opponent} wins with {margin}" if contest.victor else f"Victory with {margin}"
    return plain_result(contest.rolls[0], verdict, lines, contest.victor == 0)


def attributes(rolled: Mapping[str, Sequence[int]]) -> Json:
    scores = (f"{name} {sum(dice)} ({'+'.join(map(str, dice))})" for name, dice in rolled.items() if dice)
    return plain_result("3d6", "Each in order", [", ".join(scores)])


def improvement(attempts: Sequence[Attempt]) -> Json:
    def line(each: Attempt) -> str:
        outcome = f"now {each.ml + 1}" if each.improves else "at its cap" if each.at_cap else "no change"
        return f"{each.name}: {each.roll} + {each.base} against ML {each.ml}, {outcome}"

    gained = sum(each.improves for each in attempts)
    return plain_result(
        f"+{gained}", f"{gained} of {len(attempts)} improved", [line(each) for each in attempts]
    )
