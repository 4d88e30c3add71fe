"""The game's two rolls, as the log keeps them."""

from functools import partial
from random import Random

from characters.core.games.values import Json, Trial
from characters.core.rolls import plain_result
from rules.competencies import dice
from rules.competencies.evaluation import Evaluation
from rules.competencies.rulebook import Column
from rules.words import count

ROLLED = {"Stun": "Stun’s duration", "Injure": "The Injure table"}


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


def roll_for(evaluation: Evaluation, maneuver: str) -> Trial:
    throw = partial(_stun, evaluation.maneuvers_now["Stun"].rank) if maneuver == "Stun" else _injure
    return Trial(ROLLED[maneuver], throw)
