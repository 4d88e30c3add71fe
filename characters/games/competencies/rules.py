"""The game's rules and levels, as common code asks about them."""

from dataclasses import replace

from characters.core.games.house_rules import HouseRule, HouseRuleValues
from characters.core.games.parts import (
    Levels,
    Rules,
)
from characters.core.games.values import Summary
from rules.competencies.choices import Choices
from rules.competencies.difference import differences
from rules.competencies.evaluation import Evaluation
from rules.competencies.options import todos
from rules.competencies.rulebook import LAST_LEVEL, Rulebook
from rules.problem import Refused
from rules.words import signed

COLUMN_COSTS = HouseRule(
    "column_costs",
    "Column costs",
    "per_step",
    {"per_step": "3, 10, 18, 25 for each shift", "total": "3, 10, 18, 25 points in all"},
    "“per_step” or “total”",
)
MANEUVER_BONUS = HouseRule(
    "maneuver_bonus",
    "A maneuver’s bonus",
    "points",
    {"points": "Its points; −3 with none", "from_unschooled": "Its points, less 3"},
    "“points” or “from_unschooled”",
)


def under(rulebook: Rulebook, house_rules: HouseRuleValues) -> Rulebook:
    return replace(
        rulebook,
        column_costs=str(COLUMN_COSTS.value_in(house_rules)),
        maneuver_bonus=str(MANEUVER_BONUS.value_in(house_rules)),
    )


def title(evaluation: Evaluation) -> str:
    return f"{evaluation.character_class.name} {evaluation.choices.level}"


def summarise(evaluation: Evaluation) -> Summary:
    weapons = evaluation.best_weapons[:2]
    maneuvers = sorted(evaluation.maneuvers_now.values(), key=lambda each: -each.points)[: 3 - len(weapons)]
    best = [(each.weapon.name, each.column.name) for each in weapons]
    best += [(each.maneuver.name, signed(each.bonus)) for each in maneuvers if each.points]
    facts = {"class": evaluation.character_class.name, "level": evaluation.choices.level}
    return Summary(
        title(evaluation),
        facts,
        best,
        list(dict.fromkeys(each.message for each in todos(evaluation))),
    )


def raised(rulebook: Rulebook, choices: Choices) -> Choices:
    level = choices.level + 1
    if level > LAST_LEVEL:
        raise Refused("Already at the last level.")
    return replace(choices, level=level, unconfirmed=choices.unconfirmed.union(choices.planned_up_to(level)))


RULES = Rules[Rulebook, Choices, Evaluation](
    house_rules=(COLUMN_COSTS, MANEUVER_BONUS),
    under=under,
    evaluate=Evaluation,
    title=title,
    summarise=summarise,
    differences=differences,
)
LEVELS = Levels[Rulebook, Choices, Evaluation](
    current=lambda choices: choices.level,
    last=lambda _: LAST_LEVEL,
    highest=lambda _: LAST_LEVEL,
    at=Choices.back_at,
    raised=raised,
    awaits_confirmation=lambda choices: choices.level in choices.unconfirmed,
)
