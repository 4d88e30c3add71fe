"""Mastery, as the common code sees it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, cast

from characters.addresses import address
from characters.games import FileChoices, Game, Json, Link, Summary
from characters.house_rules import HouseRule, HouseRuleValues
from characters.mastery import class_cards, files, forms, storage
from characters.models import Character
from rules import models as rule_models
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.choices import Choices
from rules.mastery.difference import differences
from rules.mastery.evaluation import Evaluation, evaluate
from rules.mastery.rulebook import HIGHEST_LEVEL, HouseRules, Rulebook
from rules.mastery.todos import outlook
from rules.problem import Problem
from rules.store import mastery_rulebook, official_rulebook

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
        "The d2",
        _DEFAULTS.d2_explodes,
        {True: "Explodes", False: "Never explodes"},
        "true or false",
    ),
)


class MasteryGame(Game[Rulebook, Choices, Evaluation]):
    id = "mastery"
    name = "Mastery"
    house_rules = HOUSE_RULES
    welcome_template = "mastery/classes.html"
    details_template = "mastery/details.html"
    roll_template = "mastery/rolling/result.html"
    site_links = (("Rules", "mastery:reference"), ("Dice", "mastery:dice"))

    def rulebook(self, row: rule_models.Rulebook | None, house_rules: HouseRuleValues) -> Rulebook:
        rulebook = mastery_rulebook(row) if row else bundled_rulebook()
        return (
            replace(rulebook, house_rules=HouseRules(**cast(Any, house_rules))) if house_rules else rulebook
        )

    def evaluate(self, rulebook: Rulebook, choices: Choices) -> Evaluation:
        return evaluate(rulebook, choices)

    def title(self, evaluation: Evaluation) -> str:
        return f"{evaluation.character_class.name} {evaluation.choices.level}"

    def summarise(self, evaluation: Evaluation) -> Summary:
        standings = [each for each in evaluation.standings(evaluation.choices.level) if each.points]
        best = sorted(standings, key=lambda each: (-each.points, each.granted))[:3]
        names = [f"{each.rank.name} in {each.mastery.name}" for each in best]
        return Summary(self.title(evaluation), names, outlook(evaluation).waiting)

    def differences(self, rulebook: Rulebook, before: Choices, after: Choices) -> Iterable[str]:
        return differences(rulebook, before, after)

    def load(self, characters: Sequence[Character]) -> dict[int, Choices]:
        return storage.load(characters)

    def save(self, character: Character, before: Choices | None, after: Choices) -> None:
        storage.save(character, before, after)

    def to_snapshot(self, choices: Choices) -> Json:
        return storage.to_json(choices)

    def from_snapshot(self, data: Json) -> Choices:
        return storage.from_json(data)

    def read_file(self, rulebook: Rulebook, data: Json) -> FileChoices[Choices]:
        return files.read(rulebook, data)

    def write_file(self, rulebook: Rulebook, choices: Choices) -> Json:
        return files.write(rulebook, choices)

    def report(self, evaluation: Evaluation) -> Json:
        return files.report(evaluation)

    def report_lines(self, evaluation: Evaluation) -> Iterable[str]:
        return files.report_lines(evaluation)

    def pages(self, character: Character) -> Sequence[Link]:
        return [
            Link("Build", address("mastery:open", character.slug)),
            Link("Sheet", address("mastery:sheet", character.slug)),
        ]

    def where_to_mend(self, character: Character, problem: Problem) -> Link:
        if problem.level is None:
            return Link("Entropic forms", address("mastery:open", character.slug, fragment="form-choices"))
        return Link(f"Level {problem.level}", address("mastery:build", character.slug, problem.level))

    def welcome_context(self) -> Json:
        return {"cards": class_cards.all_cards(mastery_rulebook(official_rulebook(self.id)))}

    def details_context(self, evaluation: Evaluation) -> Json:
        return forms.details_context(evaluation)
