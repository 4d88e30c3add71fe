"""The points that a set of totals leaves, by arithmetic, for showing while they are typed."""

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from rules.mastery.rulebook import CharacterClass, Pool, Rulebook


class Tally(NamedTuple):
    earned: int
    left: int  # Negative by the points that are missing.


def tally(
    rulebook: Rulebook, character_class: CharacterClass, level: int, pool: Pool, totals: Mapping[str, int]
) -> Tally:
    """With the cheapest use of level 1. Whether a history exists is for `with_history` to say."""
    progression = rulebook.progression(character_class, pool)
    earned = progression.total_by(level) if progression else 0
    starting = progression.starting if progression else 0
    bought = [
        (rulebook.masteries[key].is_style, points)
        for key, points in totals.items()
        if points and rulebook.masteries[key].pool == pool and key not in character_class.granted_skills
    ]
    styles = [points for is_style, points in bought if is_style]
    others = [points for is_style, points in bought if not is_style]
    pays_the_larger = pool == Pool.WEAPON and character_class.free_styles

    def left(first_styles: int, first_others: int) -> int:
        rest = (sum(styles) - first_styles, sum(others) - first_others)
        later = earned - starting - (max(rest) if pays_the_larger else sum(rest))
        # A starting point that is left over cannot pay for a later level.
        return later if later < 0 else later + starting - first_styles - first_others

    splits = product(range(len(styles) + 1), range(len(others) + 1))
    return Tally(earned, max(left(*split) for split in splits if sum(split) <= starting))
