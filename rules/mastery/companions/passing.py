"""Rounds, fights and rests pass for a character's companions as they do for the character."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from rules.mastery.combat import timing
from rules.mastery.combat.combatant import Combatant
from rules.mastery.companions.active import ActiveCompanion, active_companions
from rules.mastery.creatures.rolls import attribute_tier, step
from rules.mastery.dice.chart import Dice
from rules.mastery.evaluation import Evaluation
from rules.mastery.play import gauges, rests
from rules.mastery.play.catalog import Rest
from rules.mastery.play.fights import Passed
from rules.mastery.play.rests import Rested
from rules.mastery.play.state import Play


def _for_all(owner: Evaluation, play: Play, passing: Callable[[Combatant], Passed]) -> Passed:
    play, news = passing(Combatant(owner, play))
    for each in active_companions(owner, play):
        after, its_news = passing(Combatant(each.evaluation, each.play))
        play = play.with_companion(each.after(after))
        if each.shares_health:
            play = gauges.moved(owner, play, "health", each.play.health_lost - after.health_lost)
        news = [*news, *(f"{each.name}: {line}" for line in its_news)]
    return Passed(play, news)


def next_round(owner: Evaluation, play: Play, number: int) -> Passed:
    """Ends a round on a lone sheet, and begins the one with that number."""
    play, news = _for_all(owner, play, timing.whole_round_passes)
    return Passed(replace(play, round=number - 1), news)


def end_of_fight(owner: Evaluation, play: Play) -> Passed:
    return _for_all(owner, play, timing.fight_ends)


def _its_rest(active: ActiveCompanion, rest: Rest) -> Rest:
    """It rolls its own Endurance die or, with no attributes, its owner's. A rest brings back no heads."""
    creature, level = active.creature, active.owner.choices.level
    if active.shares_health or creature.is_group:
        return replace(rest, is_a_rest=False)
    if active.bond and active.bond.is_whole_at_dawn:
        return replace(rest, dice=0, flat=creature.health, is_a_rest=True, heals_the_fallen=True)
    if rest.sides:
        die = Dice(1, rest.sides)
    elif creature.attributes:
        die = step(attribute_tier(creature.attributes["Endurance"]))
    else:
        die = Dice(1, active.owner.tier("Endurance", level).sides)
    flat = rest.flat + level if rest.adds_level else rest.flat
    return replace(rest, dice=rest.dice * die.number, sides=die.sides, flat=flat, adds_level=False)


def rolls_of_a_rest(owner: Evaluation, play: Play) -> list[str]:
    """The totals that `rested` takes from real dice, in its order."""
    own = ["Health", "Magan"] if owner.character_class.casts else ["Health"]
    return [*own, *(each.name for each in active_companions(owner, play))]


def rested(owner: Evaluation, play: Play, rest: Rest, random: Random) -> Rested:
    play, news, rolled = rests.rested(owner, play, rest, random)
    for each in active_companions(owner, play):
        its = rests.rested(each.evaluation, each.play, _its_rest(each, rest), random)
        play = play.with_companion(each.after(its.play))
        news += (f"{each.name}: {line}" for line in its.news)
        rolled += (f"{each.name} · {line}" for line in its.rolled)
    return Rested(play, news, rolled)
