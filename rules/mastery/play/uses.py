"""Abilities that can be used only so often, or at a cost."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from rules.mastery.evaluation import Evaluation
from rules.mastery.picks.amounts import amount_of
from rules.mastery.picks.catalog import Ability
from rules.mastery.play import conditions, gauges
from rules.mastery.play.catalog import EXHAUSTED
from rules.mastery.play.state import Play, StandingBonus, with_count
from rules.problem import Refused

# The recharges that come round with each. Any other, such as a week's, is given back by hand.
EACH_ROUND = frozenset(["round"])
AFTER_A_FIGHT = EACH_ROUND | {"encounter", "creature and encounter"}
AT_DAWN = AFTER_A_FIGHT | {"dawn", "day"}
AT_A_REST = AT_DAWN | {"rest"}
REFILLS = {
    "": "Never",
    "encounter": "After a fight",
    "rest": "At a rest",
    "dawn": "At dawn",
}  # For own counters.


class Uses(NamedTuple):
    ability: Ability
    gauge: gauges.Gauge


def limited(evaluation: Evaluation, play: Play) -> dict[str, Uses]:
    level = evaluation.choices.level
    return {
        each.name: Uses(
            each, gauges.Gauge(amount_of(evaluation, level, each, each.uses), play.used.get(each.name, 0))
        )
        for each in evaluation.picks(level).abilities
        if each.uses
    }


def has_a_price(ability: Ability) -> bool:
    return bool(ability.uses or ability.shares or ability.magan or ability.exhausted)


def can_be_used(ability: Ability) -> bool:
    return has_a_price(ability) or any(each.when_used for each in ability.effects)


def used(evaluation: Evaluation, play: Play, ability: Ability) -> Play:
    """Pays all that it costs: a use, magan, and tiers of Exhausted. Any standing bonus of its own starts."""
    if uses := limited(evaluation, play).get(ability.shares or ability.name):
        name = uses.ability.name
        if not uses.gauge.left:
            raise Refused(f"No use of {name} is left.")
        play = replace(play, used=with_count(play.used, name, uses.gauge.losing(1)))
    play = gauges.paid(
        evaluation, play, amount_of(evaluation, evaluation.choices.level, ability, ability.magan)
    )
    for effect in ability.effects:
        if effect.when_used:
            amount = amount_of(evaluation, evaluation.choices.level, ability, effect.add)
            others = (each for each in play.bonuses if each.source != ability.name)
            play = replace(
                play, bonuses=(*others, StandingBonus(amount, ability.name, effect.on, for_fight=True))
            )
    return conditions.gained(play, EXHAUSTED, ability.exhausted)


def refilled(evaluation: Evaluation, play: Play, recharges: Collection[str]) -> tuple[Play, list[str]]:
    """With the names of all that came back, the player's own counters included."""
    back = [
        name
        for name, each in limited(evaluation, play).items()
        if each.gauge.lost and each.ability.recharge in recharges
    ]
    low = [each for each in play.counters if each.refills in recharges and each.value < (each.most or 0)]
    after = replace(
        play,
        used={name: number for name, number in play.used.items() if name not in back},
        counters=tuple(
            replace(each, value=each.most or 0) if each in low else each for each in play.counters
        ),
    )
    return after, [*back, *(each.name for each in low)]
