"""The game's rules, as common code asks about them."""

from dataclasses import replace

from characters.core.games.house_rules import HouseRule, HouseRuleValues
from characters.core.games.parts import (
    Rules,
)
from characters.core.games.values import Summary
from rules.percentile.choices import Choices
from rules.percentile.difference import differences
from rules.percentile.evaluation import Evaluation, evaluate
from rules.percentile.rulebook import Rulebook
from rules.words import count

CLAMP = HouseRule(
    "clamp_eml", "Effective ML", True, {True: "Is held to 5–95", False: "Has no limits"}, "true or false"
)


def under(rulebook: Rulebook, house_rules: HouseRuleValues) -> Rulebook:
    return replace(rulebook, clamp_eml=bool(CLAMP.value_in(house_rules))) if house_rules else rulebook


def title(evaluation: Evaluation) -> str:
    return f"d100, {count(len(evaluation.standings), 'skill')}"


def summarise(evaluation: Evaluation) -> Summary:
    choices = evaluation.choices
    best = sorted(evaluation.standings.values(), key=lambda each: -each.ml)[:3]
    todos = [] if choices.attributes else ["The attributes are still to enter or roll."]
    if choices.flagged:
        todos.append(f"{count(len(choices.flagged), 'flagged skill')} to roll improvement for.")
    skills = [(each.skill.name, str(each.ml)) for each in best]
    return Summary(title(evaluation), {}, skills, todos, todo_title="Has rolls still to make")


RULES = Rules[Rulebook, Choices, Evaluation](
    house_rules=(CLAMP,),
    under=under,
    evaluate=evaluate,
    title=title,
    summarise=summarise,
    differences=differences,
)
