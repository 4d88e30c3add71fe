"""Coins: what they are worth, how people type them, and paying with change. Prices are in farthings."""

import re
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from rules.mastery.equipment.catalog import COINS
from rules.problem import Refused
from rules.words import folded, listed, quoted

Coins = Mapping[str, int]  # How many of each, by its code.

PENNY = COINS["sp"].farthings
_SMALLEST_FIRST = sorted(COINS, key=lambda code: COINS[code].farthings)
_CHANGE = ("gs", "ss", "sp", "cf")
_EXAMPLE = "Type an amount such as 120, or 3 gs 4 sp."
# A comma is a separator of thousands only between digits, and before exactly three more.
_AMOUNT = re.compile(
    r"[\s,;+&]*(?:and )?([1-9]\d{0,2}(?:,\d{3}){1,3}|\d{1,12})(\.\d\d?)?(?!\d|[.,]\d) ?([a-z ]*)"
)


def _plural(name: str) -> str:
    return f"{name[:-1]}ies" if name.endswith("y") else f"{name}s"


def _spellings() -> dict[str, str]:
    found = {"": "sp", "pence": "sp", "silver": "sp", "copper": "cf", "electrum": "ep"}
    for code in sorted(COINS, key=lambda code: code == "sp"):  # A plain "penny" is the silver one.
        name = COINS[code].name.lower()
        for each in (name, name.split()[-1]):
            found |= {each: code, _plural(each): code, code: code}
    return found


_SPELLINGS = _spellings()


def worth(coins: Coins) -> int:
    return sum(COINS[code].farthings * held for code, held in coins.items())


def in_pennies(farthings: int) -> str:
    """All prices are shown in silver pennies, so that they can be compared."""
    pennies, rest = divmod(farthings, PENNY)
    return f"{pennies:,}{f'{rest / PENNY:g}'[1:]} sp"


def in_words(coins: Coins) -> str:
    """Such as "2 Gold Nobles and 1 Silver Penny"."""
    held = [(coins[code], COINS[code].name) for code in reversed(_SMALLEST_FIRST) if coins.get(code)]
    return listed(f"{number:,} {name if number == 1 else _plural(name)}" for number, name in held)


def in_short(coins: Coins) -> str:
    """Such as "2 gn 1 sp"."""
    return " ".join(f"{coins[code]:,} {code}" for code in reversed(_SMALLEST_FIRST) if coins.get(code))


def as_change(farthings: int) -> Coins:
    change = {}
    for code in _CHANGE:
        change[code], farthings = divmod(farthings, COINS[code].farthings)
    return plus(change, {})


def as_pennies(farthings: int) -> Coins:
    return plus(dict(zip(("sp", "cf"), divmod(farthings, PENNY), strict=True)), {})


def plus(purse: Coins, coins: Coins) -> Coins:
    return dict(Counter(purse) + Counter(coins))


def parse(text: str) -> Coins:
    """A number with no coin is in silver pennies. A fraction of a coin is given as change."""
    text = folded(text).removesuffix(".")
    coins: Coins = {}
    place = 0
    while place < len(text) or not text:
        found = _AMOUNT.match(text, place)
        if found is None:
            raise Refused(f"{quoted(text)} is not an amount. {_EXAMPLE}" if text else _EXAMPLE)
        place = found.end()
        name = found[3].strip().removesuffix("and").strip()
        if name not in _SPELLINGS:
            raise Refused(f"No coin is called {quoted(name)}. The coins are {listed(_SMALLEST_FIRST)}.")
        if not name and place < len(text):
            raise Refused(f"Say which coin {found[1]} counts. {_EXAMPLE}")
        code = _SPELLINGS[name]
        part = Fraction(f"0{found[2] or ''}") * COINS[code].farthings
        if part.denominator != 1:
            raise Refused(f"{found[1]}{found[2]} {code} is no whole number of farthings. A penny is 4.")
        coins = plus(plus(coins, {code: int(found[1].replace(",", ""))}), as_change(int(part)))
    return coins


def paid(purse: Coins, price: int) -> Coins:
    """The purse after paying with the smallest coins that cover the price, and taking the change."""
    if price > worth(purse):
        raise Refused(f"There is only {in_pennies(worth(purse))}, and that takes {in_pennies(price)}.")
    handed: Counter[str] = Counter()
    over = -price
    for code in _SMALLEST_FIRST:
        if over < 0:
            handed[code] = min(purse.get(code, 0), -(over // COINS[code].farthings))
            over += handed[code] * COINS[code].farthings
    for code in reversed(_SMALLEST_FIRST):  # A large coin may have made some smaller ones needless.
        kept = min(handed[code], over // COINS[code].farthings)
        handed[code] -= kept
        over -= kept * COINS[code].farthings
    return plus(Counter(purse) - handed, as_change(over))


def without(purse: Coins, coins: Coins) -> Coins:
    """Those very coins leave the purse if it has them. Otherwise their worth does."""
    if Counter(coins) <= Counter(purse):
        return dict(Counter(purse) - Counter(coins))
    return paid(purse, worth(coins))


def split(purse: Coins, among: int) -> tuple[Coins, Coins]:
    """One equal share, and the remainder. Coins that do not divide are changed, down to farthings."""
    share = {code: held // among for code, held in purse.items()}
    each, remainder = divmod(worth(purse) - among * worth(share), among)
    return plus(share, as_change(each)), as_change(remainder)
