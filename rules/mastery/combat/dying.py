"""What a character at 0 health rolls, and being stabilized. `gauges.hurt` notes which rolls are due."""

from dataclasses import replace

from rules.mastery.actions import Action
from rules.mastery.combat.combatant import Combatant
from rules.mastery.data_files import data_file
from rules.mastery.dice.roll import Roll, RollKind
from rules.mastery.dice.roller import Result
from rules.mastery.dice.trials import tier_pool
from rules.mastery.play import conditions, gauges
from rules.mastery.play.catalog import UNCONSCIOUS
from rules.mastery.play.state import Play
from rules.problem import Refused

TRAUMA_DIE = 100
MOST_TRAUMAS = 50
HEALTH_A_LIMB = 5  # A Cursed loses a limb for each 5 below 0.
# The table of Traumas, in the order of the d100.
_TRAUMAS = data_file("mastery-traumas")["traumas"]
TRAUMA_LINES: dict[str, str] = {each["name"]: each["line"] for each in _TRAUMAS if "name" in each}


def trial_due(who: Combatant) -> Action | None:
    """The Endurance trial to stay awake. A Cursed instead rolls one Endurance die, and dies on a 1."""
    dying = gauges.dying(who.evaluation, who.play)
    if dying is None or not dying.trial_due or who.is_out:
        return None
    if gauges.has_a_dying_timer(who.evaluation):
        return who.trial("Endurance", dying.target)
    die = tier_pool("Endurance", who.now.tier("Endurance", who.level))
    return Action("survive", "Endurance die", "Endurance", Roll(RollKind.TRIAL, (die,), target=2))


def after_trial(who: Combatant, result: Result) -> Play:
    assert who.play.dying is not None
    dying = replace(who.play.dying, trial_due=False)
    if result.success:
        return replace(who.play, dying=dying)
    if gauges.has_a_dying_timer(who.evaluation):
        return conditions.gained(replace(who.play, dying=dying), UNCONSCIOUS)
    return replace(who.play, dying=replace(dying, rounds=0))


def limbs_lost(play: Play) -> int:
    return min(play.dying.below // HEALTH_A_LIMB, 4) if play.dying else 0


def trauma_at(d100: int) -> str:
    """The Trauma's name, or nothing for a roll that gives none."""
    return next(str(each.get("name", "")) for each in _TRAUMAS if d100 <= each["to"])


def after_trauma_roll(play: Play, d100: int) -> Play:
    if not (play.dying and play.dying.traumas_due):
        raise Refused("No Trauma is due.")
    name = trauma_at(d100)
    traumas = (*play.traumas, name)[-MOST_TRAUMAS:] if name else play.traumas
    return replace(play, traumas=traumas, dying=replace(play.dying, traumas_due=play.dying.traumas_due - 1))


def stabilized(who: Combatant) -> Play:
    """A neighbor's 2 AP stop the timer with no roll, and leave the character out cold at 0 health."""
    if gauges.dying(who.evaluation, who.play) is None:
        raise Refused("The character is not dying.")
    play = replace(who.play, dying=None)
    return conditions.gained(play, UNCONSCIOUS) if gauges.has_a_dying_timer(who.evaluation) else play
