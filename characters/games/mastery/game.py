"""Mastery, as the common code sees it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from django.forms import Form

from characters.core.addresses import address
from characters.core.games import Award, Figure, FileChoices, Game, Json, Link, MatrixRow, Summary, Trial
from characters.core.house_rules import HouseRule, HouseRuleValues
from characters.core.operations import Change
from characters.files.schema import parse
from characters.games.mastery import (
    class_cards,
    file_homebrew,
    files,
    forms,
    group,
    party_rows,
    samples,
    storage,
)
from characters.games.mastery.homebrew_forms import PARTS
from characters.games.mastery.operations import MasteryState
from characters.games.mastery.rolling.results import in_brief
from characters.games.mastery.sheet import sheet_context, sheet_figures, sheet_lines
from characters.models import Character
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.choices import Choices
from rules.mastery.dice.trials import DIFFICULTIES
from rules.mastery.difference import differences
from rules.mastery.equipment.kit import Kit
from rules.mastery.evaluation import Evaluation, evaluate
from rules.mastery.masteries.todos import outlook
from rules.mastery.rulebook import HIGHEST_LEVEL, HouseRules, Rulebook
from rules.problem import Problem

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
    credit = "Mastery is a game by DungeonBrew."
    has_levels = has_awards = True
    house_rules = HOUSE_RULES
    welcome_template = "mastery/classes.html"
    details_template = "mastery/details.html"
    sheet_template = "mastery/sheet/body.html"
    homebrew_parts = PARTS
    difficulties = {number: f"{name} ({number})" for number, name in DIFFICULTIES.items()}
    usual_difficulty = 8
    roll_template = "mastery/rolling/result.html"
    reference_route = "mastery:reference"
    campaign_reference_route = "mastery:campaign_reference"
    site_links = (("Dice", "mastery:dice"),)
    party_example = party_rows.EXAMPLE

    def under(self, rulebook: Rulebook, house_rules: HouseRuleValues) -> Rulebook:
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
        names = [f"{each.mastery.name} {each.rank.name}" for each in best]
        facts = {"class": evaluation.character_class.name, "level": evaluation.choices.level}
        todos = dict.fromkeys(todo.message for todo in outlook(evaluation).waiting)
        return Summary(self.title(evaluation), facts, names, list(todos))

    def differences(self, rulebook: Rulebook, before: Choices, after: Choices) -> Iterable[tuple[str, str]]:
        return differences(rulebook, before, after)

    def load(self, characters: Sequence[Character]) -> dict[int, Choices]:
        return storage.load(characters)

    def save(self, character: Character, before: Choices | None, after: Choices) -> None:
        storage.save(character, before, after)

    def to_snapshot(self, choices: Choices) -> Json:
        return storage.to_json(choices)

    def from_snapshot(self, data: Json) -> Choices:
        return storage.from_json(data)

    def read_file(self, rulebook: Rulebook, data: Json) -> FileChoices[Rulebook, Choices]:
        return files.read(rulebook, data)

    def write_file(self, rulebook: Rulebook, choices: Choices) -> Json:
        return files.write(rulebook, choices)

    def report(self, evaluation: Evaluation) -> Json:
        return files.report(evaluation)

    def report_lines(self, evaluation: Evaluation) -> Iterable[str]:
        return files.report_lines(evaluation)

    def sheet_lines(self, evaluation: Evaluation) -> Iterable[str]:
        return sheet_lines(evaluation)

    def write_homebrew(self, rulebook: Rulebook) -> Json:
        return file_homebrew.write_all(rulebook)

    def read_homebrew(self, data: Json) -> Rulebook:
        return file_homebrew.read(bundled_rulebook(), parse(file_homebrew.HomebrewPart, data))

    def roster_cells(self, evaluation: Evaluation) -> Mapping[str, str | int]:
        return party_rows.cells(evaluation)

    def roster_headings(self, rulebook: Rulebook) -> Sequence[str]:
        return party_rows.headings(rulebook)

    def read_party_row(self, rulebook: Rulebook, cells: Mapping[str, str]) -> Choices:
        return party_rows.read(rulebook, cells)

    def as_played(self, choices: Choices) -> Choices:
        return choices.as_played()

    def unmade(self, choices: Choices) -> Choices:
        return Choices(choices.class_key)

    def without_equipment(self, choices: Choices) -> Choices:
        return replace(choices, kit=Kit())

    def figures(self, evaluation: Evaluation) -> Mapping[str, Figure]:
        return sheet_figures(evaluation)

    def awards(self, choices: Choices) -> list[Award]:
        return [group.as_award(each) for each in choices.adjustments]

    def without_award(self, choices: Choices, key: str) -> Choices:
        return group.without_award(choices, key)

    def level_of(self, choices: Choices) -> int:
        return choices.level

    def last_level(self, evaluation: Evaluation) -> int:
        return evaluation.last_level

    def at_level(self, choices: Choices, level: int) -> Choices:
        return choices.back_at(level)

    def matrix(self, rulebook: Rulebook, party: Sequence[Evaluation], difficulty: int) -> Iterable[MatrixRow]:
        return group.matrix(rulebook, party, difficulty)

    def level_up(self, state: MasteryState) -> Change[Choices]:
        return group.level_up(state)

    def award_form(self, data: Mapping[str, Any] | None) -> Form:
        return group.award_form(data)

    def award(self, state: MasteryState, values: Json, campaign: str, award_id: str) -> Change[Choices]:
        return group.award(state, values, campaign, award_id)

    def trial_form(self, rulebook: Rulebook, data: Mapping[str, Any] | None) -> Form:
        return group.TrialForm(rulebook, data)

    def trial(self, evaluation: Evaluation, values: Json) -> Trial:
        return group.trial(evaluation, values)

    def outcome(self, result: Json) -> str:
        return in_brief(result)

    def sample_party(self) -> Sequence[tuple[str, Choices]]:
        return samples.party()

    def pages(self, character: Character) -> Sequence[Link]:
        return [
            Link("Build", address("mastery:open", character.slug)),
            Link("Plan", address("mastery:plan", character.slug)),
            Link("Sheet", address("mastery:sheet", character.slug)),
        ]

    def where_to_mend(self, character: Character, problem: Problem) -> Link:
        if problem.code == "foreign_class":
            return Link("Class", address("details", character.slug, fragment="class"))
        if problem.level is None:
            return Link("Entropic forms", address("mastery:open", character.slug, fragment="form-choices"))
        return Link(f"Level {problem.level}", address("mastery:build", character.slug, problem.level))

    def welcome_context(self, rulebook: Rulebook) -> Json:
        return {"cards": class_cards.all_cards(rulebook)}

    def sheet_context(self, evaluation: Evaluation) -> Json:
        return sheet_context(evaluation, evaluation.choices.level) | {"editable": False}

    def details_context(self, evaluation: Evaluation) -> Json:
        return forms.details_context(evaluation)
