"""The rolls that change a character."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from rules.percentile.choices import Choices
from rules.percentile.evaluation import Evaluation
from rules.percentile.rulebook import ATTRIBUTES
from rules.real_dice import one_die


def roll_attributes(random: Random) -> dict[str, list[int]]:
    return {name: [random.randint(1, 6) for _ in range(each.dice)] for name, each in ATTRIBUTES.items()}


class Attempt(NamedTuple):
    name: str
    roll: int
    base: int
    ml: int
    at_cap: bool

    @property
    def improves(self) -> bool:
        return self.roll + self.base > self.ml and not self.at_cap


def improve(evaluation: Evaluation, random: Random) -> tuple[Choices, list[Attempt]]:
    """One roll for each flagged skill. The flag clears either way."""
    skills = dict(evaluation.choices.skills)
    attempts = []
    for key, standing in evaluation.standings.items():
        if standing.flagged:
            at_cap = standing.cap is not None and standing.ml >= standing.cap
            attempts.append(
                Attempt(standing.skill.name, one_die(random, 100), standing.base or 0, standing.ml, at_cap)
            )
            if attempts[-1].improves:
                skills[key] = standing.ml + 1
    return replace(evaluation.choices, skills=skills, flagged=frozenset()), attempts
