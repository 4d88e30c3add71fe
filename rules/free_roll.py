"""Dice as people type them, such as "d20+3", "2d6" or "d%"."""

import re
from random import Random
from typing import NamedTuple

from rules.problem import Refused
from rules.real_dice import possible, typed_total
from rules.words import folded, quoted

LONGEST = 60
MOST_DICE = 100
MOST_SIDES = 1000
LARGEST_NUMBER = 9999

_HOW = "Type dice such as d20+3, 2d6 or d100."
_MINUS_SIGNS = str.maketrans("−–—‐", "----")
_TERM = re.compile(r" ?([+-]) ?(?:([0-9]*) ?d ?([0-9]+|%)|([0-9]+))")


class Term(NamedTuple):
    sign: int
    number: int  # How many dice or, with no sides, a plain number.
    sides: int = 0

    def __str__(self) -> str:
        if not self.sides:
            return str(self.number)
        return f"d{self.sides}" if self.number == 1 else f"{self.number}d{self.sides}"


def _as_a_sum(parts: list[tuple[int, str]]) -> str:
    text = " ".join(f"{'+' if sign > 0 else '−'} {part}" for sign, part in parts)
    return "−" + text[2:] if text.startswith("−") else text[2:]


class Thrown(NamedTuple):
    total: int
    working: str  # Each die and number, such as "4 + 2 + 1". It is empty for real dice.


class FreeRoll(NamedTuple):
    terms: tuple[Term, ...]

    def __str__(self) -> str:
        return _as_a_sum([(each.sign, str(each)) for each in self.terms])

    def throw(self, random: Random) -> Thrown:
        if (typed := typed_total(random)) is not None:
            ends = [(sign * number, sign * number * (sides or 1)) for sign, number, sides in self.terms]
            return Thrown(possible(typed, str(self), sum(map(min, ends)), sum(map(max, ends))), "")
        numbers: list[tuple[int, int]] = []
        for sign, number, sides in self.terms:
            faces = [random.randint(1, sides) for _ in range(number)] if sides else [number]
            numbers += [(sign, face) for face in faces]
        total = sum(sign * number for sign, number in numbers)
        return Thrown(total, _as_a_sum([(sign, str(number)) for sign, number in numbers]))


def die_with_bonus(sides: int, bonus: int) -> FreeRoll:
    die = Term(1, 1, sides)
    return FreeRoll((die, Term(1 if bonus > 0 else -1, abs(bonus))) if bonus else (die,))


def _term(sign: str, dice: str, sides: str, number: str) -> Term:
    direction = 1 if sign == "+" else -1
    if number:
        if int(number) > LARGEST_NUMBER:
            raise Refused(f"A roll can add or subtract at most {LARGEST_NUMBER:,}.")
        return Term(direction, int(number))
    term = Term(direction, int(dice or 1), 100 if sides == "%" else int(sides))
    if not 2 <= term.sides <= MOST_SIDES:
        raise Refused(f"A die has from 2 to {MOST_SIDES:,} sides.")
    if not term.number:
        raise Refused(f"{term} is no dice at all. {_HOW}")
    return term


def parse(typed: str) -> FreeRoll:
    """Raises `Refused`, with a message for the one who typed it."""
    text = folded(typed).translate(_MINUS_SIGNS)
    if not text:
        raise Refused(_HOW)
    if len(text) > LONGEST:
        raise Refused(f"A roll can have at most {LONGEST} characters.")
    if text[0] not in "+-":
        text = f"+{text}"
    if _TERM.sub("", text):
        raise Refused(f"{quoted(typed.strip())} cannot be rolled. {_HOW}")
    terms = tuple(_term(*each) for each in _TERM.findall(text))
    dice = sum(each.number for each in terms if each.sides)
    if not dice:
        raise Refused(f"{quoted(typed.strip())} has no dice. {_HOW}")
    if dice > MOST_DICE:
        raise Refused(f"A roll can have at most {MOST_DICE} dice.")
    return FreeRoll(terms)
