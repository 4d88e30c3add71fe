"""Mastery's rules and levels, as common code asks about them."""

from dataclasses import replace

from characters.core.games.house_rules import HouseRule, HouseRuleValues
from characters.core.games.parts import (
    Levels,
    Rules,
)
from characters.core.games.values import Summary
from characters.games.mastery.sheet.text import vitals_line
from rules.mastery.choices import Choices
from rules.mastery.difference import differences
from rules.mastery.evaluation import Evaluation, evaluate
from rules.mastery.levels import why_no_level
from rules.mastery.masteries.todos import outlook
from rules.mastery.rulebook import HIGHEST_LEVEL, HouseRules, Rulebook
from rules.problem import Refused

_DEFAULTS = HouseRules()
HOUSE_RULES = (
    HouseRule(
        "banking",
        "Unspent points",
        _DEFAULTS.banking,
        {True: "Carry forward", False: "Are lost"},
        "true or false",
    ),
    HouseRule(
        "max_level",
        "Last level",
        _DEFAULTS.max_level,
        {level: str(level) for level in range(1, HIGHEST_LEVEL + 1)},
        f"a whole number from 1 to {HIGHEST_LEVEL}",
    ),
    HouseRule(
        "d2_explodes",
        "Whether a d2 explodes",
        None,
        {None: "By rules version", True: "Always explodes", False: "Never explodes"},
        "true or false",
    ),
    HouseRule(
        "printing",
        "Rules version",
        _DEFAULTS.printing,
        {"chapter": "Original", "later": "Revised"},
        '"chapter" or "later"',
    ),
    HouseRule(
        "only_masteries",
        "Build asks for",
        _DEFAULTS.only_masteries,
        {False: "The whole character", True: "Only masteries"},
        "true or false",
    ),
)


def under(rulebook: Rulebook, house_rules: HouseRuleValues) -> Rulebook:
    return replace(rulebook, house_rules=HouseRules.of(house_rules)) if house_rules else rulebook


def title(evaluation: Evaluation) -> str:
    return f"{evaluation.character_class.name} {evaluation.choices.level}"


def summarise(evaluation: Evaluation) -> Summary:
    standings = [each for each in evaluation.standings(evaluation.choices.level) if each.points]
    best = sorted(standings, key=lambda each: (-each.points, each.granted))[:3]
    names = [(each.mastery.name, each.rank.name) for each in best]
    facts = {"class": evaluation.character_class.name, "level": evaluation.choices.level}
    todos = dict.fromkeys(todo.message for todo in outlook(evaluation).waiting)
    return Summary(title(evaluation), facts, names, list(todos), vitals_line(evaluation))


def raised(rulebook: Rulebook, choices: Choices) -> Choices:
    level = choices.level + 1
    if why_no_level(rulebook, level):
        raise Refused("Already at the last level.")
    planned = choices.planned_up_to(level)
    return replace(
        choices.with_spending(choices.spending.minus(planned), choices.waiting.plus(planned)), level=level
    )


RULES = Rules[Rulebook, Choices, Evaluation](
    house_rules=HOUSE_RULES,
    under=under,
    evaluate=evaluate,
    title=title,
    summarise=summarise,
    differences=differences,
)
LEVELS = Levels[Rulebook, Choices, Evaluation](
    current=lambda choices: choices.level,
    last=lambda evaluation: evaluation.last_level,
    highest=lambda rulebook: rulebook.house_rules.max_level,
    at=Choices.back_at,
    raised=raised,
    awaits_confirmation=lambda choices: choices.level in choices.waiting.levels,
)
