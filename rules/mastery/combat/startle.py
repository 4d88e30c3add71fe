"""Startle: the trial of those who are caught unawares before the first round."""

from dataclasses import replace

from rules.mastery.actions import Action, mastery_dc
from rules.mastery.affected import affected
from rules.mastery.combat.combatant import Combatant, with_modifier
from rules.mastery.creatures.rolls import attribute_tier, step
from rules.mastery.dice.roll import DicePool, Modifier, Roll, RollKind
from rules.mastery.dice.roller import Result
from rules.mastery.dice.trials import tier_pool
from rules.mastery.picks.amounts import bonuses_to
from rules.mastery.play import conditions
from rules.mastery.play.catalog import IMPAIRED
from rules.mastery.play.state import Play

USUAL_DC = 6  # When neither side saw it coming.


def ambush_dc(leader: Combatant) -> int:
    if creature := leader.creature:
        return creature.division + 1 if creature.division else creature.dc or USUAL_DC
    return mastery_dc(leader.now, leader.level, leader.now.standing("Stealth", leader.level))


def _die(who: Combatant, attribute: str) -> DicePool:
    if who.creature is None:
        return tier_pool(attribute, who.now.tier(attribute, who.level))
    score = who.creature.attributes.get(attribute)
    return DicePool(step(who.creature.tier if score is None else attribute_tier(score)), attribute)


def startle_trial(who: Combatant, dc: int) -> Action:
    roll = Roll(RollKind.TRIAL, (_die(who, "Agility"), _die(who, "Perception")), target=dc)
    action = affected(who.now, Action("startle", "Startle", "Perception", roll))
    for ability, effect in who.abilities_on("Startle"):
        action = with_modifier(action, Modifier(effect.modifier), ability.name)
    return action


def startled(who: Combatant, dc: int, result: Result) -> Play:
    """Each 2 short of the DC is a tier of Impaired, and all ones is at least one."""
    limits = (each.amount for each in bonuses_to(who.evaluation, who.level, "Startle at most"))
    tiers = min([max((dc - result.total + 1) // 2, int(result.natural_minimum)), 3, *limits])
    play = conditions.gained(who.play, IMPAIRED, tiers, is_new=False) if tiers else who.play
    if (active := play.active(IMPAIRED)) is None:
        return play
    added = active.tier - who.play.tier_of(IMPAIRED)
    return conditions.with_active(play, replace(active, startled=active.startled + added))
