"""Masteries, ranks and totals as people type them."""

import re
from collections.abc import Collection

from rules.mastery.equipment.catalog import WEAPONS
from rules.mastery.masteries.ranks import RANK_NAMED, RANKS, Rank, rank_for
from rules.mastery.rulebook import Mastery, Rulebook
from rules.matching import Names
from rules.numbers import whole_number
from rules.problem import Refused
from rules.words import count, did_you_mean

ALSO_CALLED = {
    "bow": "Projectiles",
    "archery": "Projectiles",
    "mace": "Bludgeons",
    "polearm": "Pole Weapons",
    "dual wield": "Two-Weapon",
    "dual wielding": "Two-Weapon",
    "sword and shield": "Weapon and Shield",
    "sword and board": "Weapon and Shield",
    "2H": "Two-Handed Weapon",
    "2-handed": "Two-Handed Weapon",
}
_WEAPONS = Names(WEAPONS)
_RANKS = Names(RANK_NAMED, {"GM": RANKS[-1].name})
_DIE = re.compile(r"(?<!\w)1?d(\d{1,2})(?!\w)", re.IGNORECASE)
_POINTS = re.compile(r"(?<=\d) ?(?:points?|pts?)\b\.?", re.IGNORECASE)
_BETWEEN_PARTS = re.compile(r"[()\[\]/:;=·]|,(?!\d)|(?<!\d),|\s[-–—]\s|\s")


def masteries_meant(rulebook: Rulebook, text: str, fillers: Collection[str] = ()) -> list[Mastery]:
    """By its name or, failing that, by a weapon of its type."""
    by_name = {each.name: each for each in rulebook.masteries.values()}
    return [by_name[name] for name in Names(tuple(by_name), ALSO_CALLED).meant(text, fillers)] or [
        rulebook.masteries[WEAPONS[name].type]
        for name in _WEAPONS.spelled_out(" ".join(word for word in text.split() if word not in fillers))
    ]


def rank_meant(text: str, fillers: Collection[str] = ()) -> Rank | None:
    found = _RANKS.meant(text, fillers)
    return RANK_NAMED[found[0]] if len(found) == 1 else None


def parts_of(text: str) -> tuple[str, list[int], list[int]]:
    """The words, the numbers and the sides of the dice in "Skilled (6, d6)"."""
    text = _POINTS.sub("", text[:100])
    parts = [(each, whole_number(each)) for each in _BETWEEN_PARTS.split(_DIE.sub(" ", text)) if each]
    return (
        " ".join(each for each, number in parts if number is None),
        [number for _, number in parts if number is not None],
        [int(sides) for sides in _DIE.findall(text)],
    )


def total_meant(text: str) -> Rank | int:
    """A rank, points, a die, or several that agree. A refusal's words follow the quoted text."""
    words, numbers, dice = parts_of(text)
    rank = rank_meant(words)
    if (
        (words and not rank)
        or len(numbers) > 1
        or min(numbers, default=0) < 0
        or not (rank or numbers or dice)
    ):
        raise Refused(f"is neither a rank nor a whole number of points.{did_you_mean(words, RANK_NAMED)}")
    if rank and numbers and rank_for(numbers[0]) != rank:
        raise Refused(
            f"disagrees with itself: {count(numbers[0], 'point')} is {rank_for(numbers[0]).name}. Keep one."
        )
    rank = rank_for(numbers[0]) if numbers else rank or next((r for r in RANKS if r.sides == dice[0]), None)
    if rank is None:
        raise Refused("is the die of no rank.")
    if set(dice) - {rank.sides}:
        raise Refused(f"disagrees with itself: {rank.name} rolls a d{rank.sides}. Keep one.")
    return numbers[0] if numbers else rank
