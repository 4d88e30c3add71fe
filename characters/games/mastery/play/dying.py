"""The steps of a character at 0 health: the Endurance trial, Traumas and being stabilized."""

from dataclasses import replace
from random import Random

from characters.core import rolls
from characters.core.games.values import PlayChange
from characters.games.mastery.play.operations import step
from characters.games.mastery.rolling.results import rolled
from rules import real_dice
from rules.mastery.combat import dying
from rules.mastery.combat.combatant import Combatant
from rules.mastery.evaluation import Evaluation
from rules.mastery.play import conditions
from rules.mastery.play.state import Play
from rules.problem import Refused


def roll_endurance(evaluation: Evaluation, play: Play, random: Random) -> PlayChange:
    who = Combatant(evaluation, play)
    if (trial := dying.trial_due(who)) is None:
        raise Refused("No Endurance trial is due.")
    result, logged = rolled(who.now, trial, random)
    after = who.after(dying.after_trial(who, result))
    if result.success:
        news = "you can fight on"
    else:
        news = "dead, unless the GM rules otherwise" if after.is_dead else "Unconscious"
    return step(after.play, f"{trial.name} at 0 health", [news], [(trial.name, logged)])


def roll_trauma(_: Evaluation, play: Play, random: Random) -> PlayChange:
    face = real_dice.one_die(random, dying.TRAUMA_DIE)
    name = dying.trauma_at(face)
    result = rolls.plain_result(face, name or "No Trauma", [dying.TRAUMA_LINES[name]] if name else [])
    after = dying.after_trauma_roll(play, face)
    return step(
        after, f"Rolled {face} for a Trauma", [name or "none"], [("Trauma", result | real_dice.mark(random))]
    )


def remove_trauma(_: Evaluation, play: Play, name: str) -> PlayChange:
    if name not in play.traumas:
        raise Refused("The character no longer has that Trauma.")
    traumas = list(play.traumas)
    traumas.remove(name)
    return step(replace(play, traumas=tuple(traumas)), f"Removed the Trauma {name}")


def stabilise(evaluation: Evaluation, play: Play) -> PlayChange:
    after = dying.stabilized(Combatant(evaluation, play))
    return step(after, "Stabilized, and no longer dying", conditions.changes(play, after))
