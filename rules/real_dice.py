"""Real dice: totals that a player typed, which take the place of the app's own rolls in any game."""

import re
from collections.abc import Iterable
from random import Random

from rules.problem import Refused
from rules.words import folded, quoted

HIGHEST_TOTAL = 1000


class RealDice(Random):
    """Holds what was typed for each roll of one request, in order. `random` makes the rolls left blank."""

    def __init__(self, typed: Iterable[str], random: Random) -> None:
        super().__init__()
        self.typed, self.for_blanks, self.is_used = iter(typed), random, False

    def randint(self, a: int, b: int) -> int:
        return self.for_blanks.randint(a, b)


def typed_total(random: Random) -> int | None:
    """The total that was typed for the next roll, or None when the app is to roll it."""
    if not isinstance(random, RealDice) or not (text := folded(next(random.typed, "")).replace("−", "-")):
        return None
    if not re.fullmatch(r"[+-]?[0-9]{1,4}", text) or abs(int(text)) > HIGHEST_TOTAL:
        raise Refused(f"{quoted(text)} is not a total. Type one whole number, up to {HIGHEST_TOTAL:,}.")
    random.is_used = True
    return int(text)


def possible(total: int, dice: str, least: int, most: int) -> int:
    if not least <= total <= most:
        raise Refused(f"{dice} comes to between {least} and {most}, not {total}.".replace("-", "−"))
    return total


def one_die(random: Random, sides: int) -> int:
    """Percentile dice show 100 as 00."""
    total = typed_total(random)
    if total is None:
        return random.randint(1, sides)
    return 100 if (sides, total) == (100, 0) else possible(total, f"A d{sides}", 1, sides)


def mark(random: Random) -> dict[str, bool]:
    """What to add to a logged result, so that the log says when real dice gave it."""
    return {"real_dice": True} if isinstance(random, RealDice) and random.is_used else {}
