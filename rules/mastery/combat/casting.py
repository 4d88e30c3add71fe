"""A spell from its declaration until it takes effect: keeping it, losing it, and forcing a miscast."""

from dataclasses import replace

from rules.mastery.actions import Action
from rules.mastery.combat.combatant import Combatant, against
from rules.mastery.dice.roller import Result
from rules.mastery.evaluation import Evaluation
from rules.mastery.play import conditions, gauges
from rules.mastery.play.catalog import EXHAUSTED
from rules.mastery.play.state import Declared, Play
from rules.problem import Refused


def declared(evaluation: Evaluation, play: Play, spell: Declared, magan: int) -> Play:
    """The magan is paid now. An earlier spell that has not taken effect is lost."""
    return replace(gauges.paid(evaluation, play, magan), declared=spell)


def trial_due(caster: Combatant) -> Action | None:
    """The next miscast trial that the declared spell needs: one for each loss of health, then its own."""
    spell = caster.play.declared
    if spell is None or spell.is_miscast or not (spell.losses or spell.miscast_dc):
        return None
    trial = caster.action(f"miscast:{spell.form}")
    return trial and against(trial, spell.losses[0] if spell.losses else spell.miscast_dc)


def after_trial(play: Play, result: Result) -> Play:
    """A failure loses the spell, unless it is an ordinary one, which the caster may still force."""
    spell = play.declared
    assert spell is not None
    if result.success:
        passed = replace(spell, losses=spell.losses[1:]) if spell.losses else replace(spell, miscast_dc=0)
        return replace(play, declared=passed)
    can_be_forced = not (spell.losses or result.natural_minimum)
    return replace(play, declared=replace(spell, miscast_dc=0, is_miscast=True) if can_be_forced else None)


def forced(play: Play) -> Play:
    """Turns a failed miscast trial into a pass, for a tier of Exhausted that outlasts the fight."""
    if not (play.declared and play.declared.is_miscast):
        raise Refused("There is no miscast to force.")
    play = replace(play, declared=replace(play.declared, is_miscast=False, losses=()))
    return conditions.gained(play, EXHAUSTED, held=True)


def finished(play: Play) -> Play:
    """The spell has taken effect, or was given up."""
    return replace(play, declared=None)
