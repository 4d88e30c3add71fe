"""The game's rolls, as the log keeps them."""

from functools import partial
from random import Random

from characters.core import limits
from characters.core.games.values import Json, Trial
from characters.core.rolls import plain_result
from rules.competencies import dice
from rules.competencies.evaluation import Evaluation
from rules.competencies.maneuvers import TRAINABLE
from rules.competencies.names import spelled
from rules.competencies.rulebook import UNSCHOOLED, Column
from rules.competencies.workings import Figure, working_of
from rules.free_roll import die_with_bonus
from rules.words import count, signed

ROLLED = {"Stun": "Stun’s duration", "Injure": "The Injure table"}
# What a GM can ask for. An open request stores its key.
TRIALS = {"attack": "Attack", **{f"maneuver:{name}": name for name in TRAINABLE}, **ROLLED}


def _stun(rank: Column, random: Random) -> Json:
    rounds = dice.stun_rounds(rank, random)
    return plain_result(
        rounds,
        f"Stunned for {count(rounds, 'round')}",
        [f"{rank.name}: {dice.stun_dice(rank) if rank.number else 'always 1'}"],
    )


def _injure(random: Random) -> Json:
    face, ability, loss = dice.injury(random)
    penalty = dice.INJURIES.get(ability, "The attacker also picks the penalty")
    verdict = f"−{loss} {ability or 'to an ability of the attacker’s choice'}"
    return plain_result(face, verdict, [f"{penalty}, for {count(loss, 'hour')}"])


def _d20(label: str, bonus: int, lines: list[str], modifier: int = 0) -> Trial:
    """The game publishes no targets, so the result is a total and the GM says what it does."""
    against = f"at {signed(modifier)}" if modifier else ""
    if modifier:
        lines = [*lines, f"From the GM: {signed(modifier)}"]

    def throw(random: Random) -> Json:
        total, working = die_with_bonus(20, bonus + modifier).throw(random)
        figure = str(total).replace("-", "−")
        return plain_result(
            figure, f"{working} = {figure}" if working not in ("", figure) else f"Rolled {figure}", lines
        )

    return Trial(label, throw, against=against)


def attack(evaluation: Evaluation, weapon: str, modifier: int = 0) -> Trial:
    """The character is Unschooled with any weapon that it has not learnt."""
    known = {spelled(each.weapon.name): (each.weapon.name, each.column) for each in evaluation.weapons_now}
    name, column = known.get(spelled(weapon), (weapon, UNSCHOOLED))
    bonus = column.attack_bonus(evaluation.choices.level)
    label = f"Attack with {name[: limits.HOMEBREW_NAME_LENGTH] or 'an unfamiliar weapon'}"
    return _d20(label, bonus, [f"A d20, with {signed(bonus)} for being {column.name}"], modifier)


def _maneuver(evaluation: Evaluation, name: str, modifier: int) -> Trial:
    standing = evaluation.maneuvers_now[name]
    lines = [f"A d20, with {signed(standing.bonus)} for being {standing.rank.name}"]
    if (missing := working_of(name).from_the_foe) and not modifier:
        lines.append(f"Not counted yet: {missing}")
    return _d20(name, standing.bonus, lines, modifier)


def worked_out(maneuver: str, figure: Figure, bonus: int) -> Trial:
    """One roll of a maneuver, with all that the player has entered about the foe."""
    return _d20(f"{maneuver} ({figure.label})", bonus, [f"A d20, with {figure.working or figure.value}"])


def roll_for(evaluation: Evaluation, trial: str, weapon: str = "", modifier: int = 0) -> Trial:
    """`trial` is a key of `TRIALS`. An attack that names no weapon is made with the best."""
    if trial == "attack":
        best = next((each.weapon.name for each in evaluation.best_weapons), "")
        return attack(evaluation, weapon or best, modifier)
    if trial not in ROLLED:
        return _maneuver(evaluation, trial.removeprefix("maneuver:"), modifier)
    throw = partial(_stun, evaluation.maneuvers_now["Stun"].rank) if trial == "Stun" else _injure
    return Trial(ROLLED[trial], throw)
