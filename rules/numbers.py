"""Whole numbers as people and spreadsheet programs write them."""

import re

from rules.words import folded

# Not "1.000", which is a thousand in half of the world.
_NUMBER = re.compile(r"[+-]?\d{1,6}(?:[.,](?:\d{0,2}|\d{4,20}))?(?:e[+-]\d\d?)?")
_LEVEL = re.compile(r"(?:(?:level|lvl|lv|l)\.? ?)?(.*?)(?:(?<=\d)(?:st|nd|rd|th))?(?:[ -](?:level|lvl))?")
_ROUNDING = 1e-9  # What a formula's arithmetic can leave over.


def whole_number(text: str) -> int | None:
    plain = folded(text[:100]).replace("−", "-").replace("–", "-")
    if not _NUMBER.fullmatch(plain):
        return None
    number = float(plain.replace(",", "."))
    return round(number) if abs(number - round(number)) < _ROUNDING else None


def level_number(text: str) -> int | None:
    """Also "6th" and "Level 6"."""
    match = _LEVEL.fullmatch(folded(text[:100]))
    return whole_number(match[1]) if match else None
