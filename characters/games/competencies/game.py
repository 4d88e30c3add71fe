"""Weapon Competencies, as the common code sees it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.forms import Form
from pydantic import TypeAdapter

from characters.core.addresses import address
from characters.core.games import Cell, Figure, FileChoices, Json, Link, MatrixRow, Summary, Trial
from characters.core.house_rules import HouseRule, HouseRuleValues
from characters.core.json_storage import StoredAsJson
from characters.core.operations import Change
from characters.games.competencies import file_homebrew, files, forms, operations, results, sheet
from characters.games.competencies.models import CompetenciesBuild
from characters.models import Character
from characters.web.homebrew_forms import EditablePart
from rules.competencies.choices import Choices
from rules.competencies.difference import differences
from rules.competencies.evaluation import Evaluation
from rules.competencies.maneuvers import TRAINABLE
from rules.competencies.names import distinct, spelled
from rules.competencies.options import todos
from rules.competencies.rulebook import ABILITIES, LAST_LEVEL, UNSCHOOLED, CharacterClass, Rulebook, on_offer
from rules.problem import Problem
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


class CompetenciesGame(StoredAsJson[Rulebook, Choices, Evaluation]):
    id = "competencies"
    name = "Weapon Competencies"
    credit = "Weapon Competencies is from “A Heartbreaker of My Very Own” (talesnewkingdoms.blogspot.com)."
    has_levels = True
    build_model, adapter = CompetenciesBuild, TypeAdapter(Choices)
    house_rules = (COLUMN_COSTS, MANEUVER_BONUS)
    welcome_template = "competencies/welcome.html"
    details_template = "competencies/details.html"
    sheet_template = "competencies/sheet_body.html"
    # Nothing is deleted, so every step of a character's history finds the entries that it names.
    homebrew_parts = {
        "classes": EditablePart(forms.CampaignClassForm, can_delete=False),
        "backgrounds": EditablePart(forms.CampaignBackgroundForm, can_delete=False),
    }
    reference_route = "competencies:reference"
    trial_title = "Roll for a maneuver"

    def under(self, rulebook: Rulebook, house_rules: HouseRuleValues) -> Rulebook:
        return replace(
            rulebook,
            column_costs=str(COLUMN_COSTS.value_in(house_rules)),
            maneuver_bonus=str(MANEUVER_BONUS.value_in(house_rules)),
        )

    def evaluate(self, rulebook: Rulebook, choices: Choices) -> Evaluation:
        return Evaluation(rulebook, choices)

    def title(self, evaluation: Evaluation) -> str:
        return f"{evaluation.character_class.name} {evaluation.choices.level}"

    def summarise(self, evaluation: Evaluation) -> Summary:
        weapons = sorted(evaluation.weapons_now, key=lambda each: (-each.column.number, -each.points))[:2]
        maneuvers = sorted(evaluation.maneuvers_now.values(), key=lambda each: -each.points)[
            : 3 - len(weapons)
        ]
        best = [f"{each.weapon.name} {each.column.name}" for each in weapons]
        best += [f"{each.maneuver.name} {signed(each.bonus)}" for each in maneuvers if each.points]
        facts = {"class": evaluation.character_class.name, "level": evaluation.choices.level}
        return Summary(
            self.title(evaluation),
            facts,
            best,
            list(dict.fromkeys(each.message for each in todos(evaluation))),
        )

    def differences(self, rulebook: Rulebook, before: Choices, after: Choices) -> Iterable[tuple[str, str]]:
        return differences(rulebook, before, after)

    def read_file(self, rulebook: Rulebook, data: Json) -> FileChoices[Rulebook, Choices]:
        return files.read(rulebook, data)

    def write_file(self, rulebook: Rulebook, choices: Choices) -> Json:
        return files.write(rulebook, choices)

    def report(self, evaluation: Evaluation) -> Json:
        return files.report(evaluation)

    def report_lines(self, evaluation: Evaluation) -> Iterable[str]:
        return files.report_lines(evaluation)

    def sheet_lines(self, evaluation: Evaluation) -> Iterable[str]:
        return sheet.sheet_lines(evaluation)

    def write_homebrew(self, rulebook: Rulebook) -> Json:
        return file_homebrew.write(rulebook)

    def read_homebrew(self, data: Json) -> Rulebook:
        return file_homebrew.read(data)

    def roster_headings(self, rulebook: Rulebook) -> Sequence[str]:
        return ["Class", "Level", "Group", "Column", *ABILITIES, *TRAINABLE]

    def roster_cells(self, evaluation: Evaluation) -> Mapping[str, str | int]:
        return sheet.roster_cells(evaluation)

    def as_played(self, choices: Choices) -> Choices:
        return choices.as_played()

    def unmade(self, choices: Choices) -> Choices:
        """With no class, so that a first review shows the group and column."""
        return Choices(CharacterClass("", "", "Warrior", UNSCHOOLED.name))

    def without_equipment(self, choices: Choices) -> Choices:
        return replace(choices, shield=0)

    def figures(self, evaluation: Evaluation) -> Mapping[str, Figure]:
        return sheet.figures(evaluation)

    def level_of(self, choices: Choices) -> int:
        return choices.level

    def last_level(self, evaluation: Evaluation) -> int:
        return LAST_LEVEL

    def at_level(self, choices: Choices, level: int) -> Choices:
        return choices.back_at(level)

    def matrix(self, rulebook: Rulebook, party: Sequence[Evaluation], difficulty: int) -> Iterator[MatrixRow]:
        held = [{spelled(each.weapon.name): each.column for each in member.weapons_now} for member in party]
        for name in distinct(each.weapon.name for member in party for each in member.weapons_now):
            columns = [each.get(spelled(name), UNSCHOOLED) for each in held]
            merits = [
                (column.attack_bonus(each.choices.level), column.number)
                for column, each in zip(columns, party, strict=True)
            ]
            # By level alone, someone Unschooled may have a better bonus than someone who is not.
            best = max(merits) if any(column.number for column in columns) else None
            cells = [
                Cell(
                    f"{signed(merit[0])} {column.name}",
                    merit if column.number or merit == best else (0,),
                )
                for column, merit in zip(columns, merits, strict=True)
            ]
            yield MatrixRow("Weapons", name, cells)
        for name in TRAINABLE:
            standings = [each.maneuvers_now[name] for each in party]
            cells = [Cell(f"{signed(each.bonus)} {each.rank.name}", (each.points,)) for each in standings]
            yield MatrixRow("Maneuvers", name, cells)

    def level_up(self, state: operations.CompetenciesState) -> Change[Choices]:
        return operations.level_up_by_gm(state)

    def trial_form(self, rulebook: Rulebook, data: Mapping[str, Any] | None) -> Form:
        return forms.TrialForm(data)

    def trial(self, evaluation: Evaluation, values: Json) -> Trial:
        return results.roll_for(evaluation, values["trial"])

    def outcome(self, result: Json) -> str:
        return str(result["verdict"])

    def pages(self, character: Character) -> Sequence[Link]:
        tabs = (("Build", "open"), ("Sheet", "sheet"))
        return [Link(label, address(f"competencies:{route}", character.slug)) for label, route in tabs]

    def where_to_mend(self, character: Character, problem: Problem) -> Link:
        if problem.code == "foreign_class":
            return Link("Class", address("details", character.slug, fragment="class"))
        if problem.level is None:
            return Link("Weapons", address("competencies:open", character.slug, fragment="weapons"))
        return Link(f"Level {problem.level}", address("competencies:build", character.slug, problem.level))

    def welcome_context(self, rulebook: Rulebook) -> Json:
        return {"classes": on_offer(rulebook.classes)}

    def sheet_context(self, evaluation: Evaluation) -> Json:
        return sheet.sheet_context(evaluation)

    def details_context(self, evaluation: Evaluation) -> Json:
        return forms.details_context(evaluation)
