"""What runs out when a fight is over, whether someone ends it or a rest does."""

from dataclasses import replace
from typing import NamedTuple

from rules.mastery.play import conditions
from rules.mastery.play.state import Active, Play
from rules.words import listed

LAST_ROUND = 9999


class Passed(NamedTuple):
    play: Play
    news: list[str]


def news_of(before: Play, after: Play, back: list[str]) -> list[str]:
    return conditions.changes(before, after) + ([f"{listed(back)} refilled"] if back else [])


def over(play: Play) -> Play:
    """Wards end with a fight, and so does every tier that is not held from outside it."""
    for each in play.conditions:
        if each.condition.can_fall:
            kept = max(0, each.tiers_held - each.held_for_fight)
            play = conditions.with_active(play, Active(each.name, kept, held=True))
        elif each.doses:
            play = conditions.at_tier(play, each.name, 0)
    bonuses = tuple(each for each in play.bonuses if not each.for_fight)
    return replace(play, round=0, wards={}, declared=None, bonuses=bonuses)
