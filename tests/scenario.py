"""Characters built in the game's words, with no database."""

import json
from dataclasses import replace
from pathlib import Path

from rules.mastery.bundled import bundled_rulebook
from rules.mastery.choices import Adjustment, Choices
from rules.mastery.evaluation import evaluate
from rules.mastery.masteries.options import why_not
from rules.mastery.rulebook import HouseRules, Pool

EXAMPLES = Path(__file__).parent / "examples"


def example(name):
    return json.loads((EXAMPLES / f"{name}.json").read_text())


def ledger(levels):
    """From {level: "Swords, Axes"}. A range of levels repeats its masteries."""
    return frozenset(
        (level, name)
        for at, names in (levels or {}).items()
        for level in (at if isinstance(at, range) else [at])
        for name in names.split(", ")
    )


def through(first, last):
    return range(first, last + 1)


def choices(class_name, level=1, levels=None, adjustments=(), **rest):
    adjusted = tuple(Adjustment(at, Pool(pool), points) for at, pool, points in adjustments)
    return Choices(class_name, level, ledger(levels), adjustments=adjusted, **rest)


def play(*args, house_rules=None, **kwargs):
    rulebook = replace(bundled_rulebook(), house_rules=HouseRules(**house_rules or {}))
    return evaluate(rulebook, choices(*args, **kwargs))


def faults(problems):
    return [(problem.code, problem.level, problem.mastery) for problem in problems]


def rank(evaluation, name, level=None):
    return evaluation.standing(name, level or evaluation.choices.level).rank.name


def left(evaluation, pool, level=None):
    return evaluation.totals(Pool(pool), level or evaluation.choices.level).left


def filled(class_name, level, **rest):
    """Choices with every point spent that has a legal place."""
    rulebook, made = bundled_rulebook(), choices(class_name, level, **rest)
    for at in through(1, level):
        for key in rulebook.masteries:
            if not why_not(evaluate(rulebook, made), at, key):
                made = made.adding([(at, key)])
    return made


class Loaded:
    """Dice that show the given faces, in order."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def randint(self, low, high):
        assert low <= self.faces[0] <= high
        return self.faces.pop(0)
