"""The bookkeeping at the end of a round, and at the end of a fight."""

from dataclasses import replace
from typing import NamedTuple

from rules.mastery.evaluation import Evaluation
from rules.mastery.play import conditions, gauges, uses
from rules.mastery.play.state import Play
from rules.words import count, listed, signed

LAST_ROUND = 9999


class Passed(NamedTuple):
    play: Play
    news: list[str]


def news_of(before: Play, after: Play, back: list[str]) -> list[str]:
    return [*conditions.changes(before, after), *[f"{listed(back)} refilled"] * bool(back)]


def next_round(evaluation: Evaluation, play: Play) -> Passed:
    after, back = uses.refilled(evaluation, play, uses.EACH_ROUND)
    for each in play.conditions:
        after = conditions.eased(after, each.name) if each.falls else after
    news = news_of(play, after, back)
    if (dying := gauges.dying(evaluation, play)) and dying.rounds:
        after = replace(after, dying=replace(dying, rounds=dying.rounds - 1))
        news.append(f"{count(dying.rounds - 1, 'round')} left to live")
    news += (
        f"remember {signed(each.effect.health_a_turn)} health a turn from {each}"
        for each in after.conditions
        if each.effect.health_a_turn
    )
    return Passed(replace(after, round=min(play.round + 1, LAST_ROUND)), news)


def over(play: Play) -> Play:
    """Whatever falls by the round runs out."""
    return replace(play, round=0, conditions=tuple(each for each in play.conditions if not each.falls))


def end_of_fight(evaluation: Evaluation, play: Play) -> Passed:
    after, back = uses.refilled(evaluation, over(play), uses.AFTER_A_FIGHT)
    return Passed(after, news_of(play, after, back))
