"""Mastery Level (d100), as the common code sees it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from django.forms import Form
from pydantic import TypeAdapter

from characters.core.addresses import address
from characters.core.games import Cell, Figure, FileChoices, Json, Link, MatrixRow, Summary, Trial
from characters.core.house_rules import HouseRule, HouseRuleValues
from characters.core.json_storage import StoredAsJson
from characters.games.percentile import files, forms, foundry, results
from characters.games.percentile.models import PercentileBuild
from characters.models import Character
from characters.web.homebrew_forms import EditablePart
from rules.percentile.choices import Choices, differences
from rules.percentile.eml import Named, work_out
from rules.percentile.evaluation import Evaluation, evaluate, index_of
from rules.percentile.rulebook import ATTRIBUTES, Rulebook
from rules.percentile.success import chance_of_success
from rules.problem import Problem
from rules.words import count, signed

CLAMP = HouseRule(
    "clamp_eml", "Effective ML", True, {True: "Is held to 5–95", False: "Has no limits"}, "true or false"
)


class PercentileGame(StoredAsJson[Rulebook, Choices, Evaluation]):
    id = "percentile"
    name = "Mastery Level (d100)"
    credit = "Mastery Level (d100) is compatible with Song of Heroic Lands by Tom Rodriguez, CC BY-SA 4.0."
    build_model, adapter = PercentileBuild, TypeAdapter(Choices)
    house_rules = (CLAMP,)
    welcome_template = "percentile/welcome.html"
    sheet_template = "percentile/sheet_body.html"
    homebrew_parts = {"skills": EditablePart(forms.CampaignSkillForm, changes_official=False)}
    trial_title = "Roll a test"
    reference_route = "percentile:reference"
    difficulties = {
        change: f"ML {signed(change)}" if change else "Plain ML" for change in range(30, -41, -10)
    }

    def under(self, rulebook: Rulebook, house_rules: HouseRuleValues) -> Rulebook:
        return replace(rulebook, clamp_eml=bool(CLAMP.value_in(house_rules))) if house_rules else rulebook

    def evaluate(self, rulebook: Rulebook, choices: Choices) -> Evaluation:
        return evaluate(rulebook, choices)

    def title(self, evaluation: Evaluation) -> str:
        return f"d100, {count(len(evaluation.standings), 'skill')}"

    def summarise(self, evaluation: Evaluation) -> Summary:
        choices, best = (
            evaluation.choices,
            sorted(evaluation.standings.values(), key=lambda each: -each.ml)[:3],
        )
        todos = [] if choices.attributes else ["The attributes are still to enter or roll."]
        todos += (
            [f"{count(len(choices.flagged), 'flagged skill')} to roll improvement for."]
            if choices.flagged
            else []
        )
        return Summary(self.title(evaluation), {}, [f"{each.skill.name} {each.ml}" for each in best], todos)

    def differences(self, rulebook: Rulebook, before: Choices, after: Choices) -> Iterable[tuple[str, str]]:
        return differences(rulebook, before, after)

    def from_another_program(self, data: Json) -> tuple[Json, list[str]] | None:
        return foundry.to_character_file(data) if foundry.is_actor(data) else None

    def read_file(self, rulebook: Rulebook, data: Json) -> FileChoices[Rulebook, Choices]:
        return files.read(rulebook, data)

    def write_file(self, rulebook: Rulebook, choices: Choices) -> Json:
        return files.write(rulebook, choices)

    def report(self, evaluation: Evaluation) -> Json:
        return files.report(evaluation)

    def report_lines(self, evaluation: Evaluation) -> Iterable[str]:
        return files.report_lines(evaluation)

    def sheet_lines(self, evaluation: Evaluation) -> Iterator[str]:
        scores = evaluation.choices.attributes
        if scores:
            yield "Attributes: " + ", ".join(
                f"{name} {scores[name]}" for name in ATTRIBUTES if name in scores
            )
        if skills := [f"{each.skill.name} {each.ml}" for each in evaluation.standings.values()]:
            yield f"Mastery Levels: {', '.join(skills)}"

    def write_homebrew(self, rulebook: Rulebook) -> Json:
        return files.write_homebrew(rulebook)

    def read_homebrew(self, data: Json) -> Rulebook:
        return files.read_homebrew(data)

    def roster_headings(self, rulebook: Rulebook) -> Sequence[str]:
        return list(ATTRIBUTES)

    def roster_cells(self, evaluation: Evaluation) -> Mapping[str, str | int]:
        mls = {f"{each.skill.name} ML": each.ml for each in evaluation.standings.values()}
        return {**evaluation.choices.attributes, **mls}

    def as_played(self, choices: Choices) -> Choices:
        """A flag is a note of what was used in play, and changes no figure."""
        return replace(choices, flagged=frozenset())

    def unmade(self, choices: Choices) -> Choices:
        return Choices()

    def figures(self, evaluation: Evaluation) -> Mapping[str, Figure]:
        def tested_at(ml: int) -> str:
            eml = work_out(ml, [], clamp=evaluation.rulebook.clamp_eml).eml
            return f"ML {ml}" if eml == ml else f"ML {ml}, tested at {eml}"

        return {
            key: Figure(name, tested_at(ml))
            for key, (name, ml) in forms.subjects(evaluation).items()
            if ml or key.startswith("skill:")
        }

    def matrix(self, rulebook: Rulebook, party: Sequence[Evaluation], difficulty: int) -> Iterator[MatrixRow]:
        def cell(ml: int) -> Cell:
            eml = work_out(ml, [Named("", difficulty)], clamp=rulebook.clamp_eml).eml
            return Cell(f"ML {ml}", (ml,), chance_of_success(eml) if ml else None)

        held = {key: each.skill for evaluation in party for key, each in evaluation.standings.items()}
        for key, skill in {**held, **rulebook.skills}.items():
            if key in held or not skill.archived:
                cells = [cell(each.skill_ml(key)) if key in each.standings else None for each in party]
                yield MatrixRow(skill.category.capitalize(), skill.name, cells)
        for name in ATTRIBUTES:
            yield MatrixRow("Attributes", name, [cell(each.attribute_ml(name)) for each in party])

    def trial_form(self, rulebook: Rulebook, data: Mapping[str, Any] | None) -> Form:
        return forms.TrialForm(rulebook, data)

    def trial(self, evaluation: Evaluation, values: Json) -> Trial:
        """It is the GM who asks, so a test at ML 0 needs no leave."""
        name = evaluation.choices.name_of(evaluation.rulebook, values["trial"].partition(":")[2])
        modifiers = [Named("GM", values["modifier"])] if values["modifier"] else []
        working = work_out(
            forms.ml_in(evaluation, values["trial"]), modifiers, clamp=evaluation.rulebook.clamp_eml
        )
        return Trial(
            f"{name} test", partial(results.success_test, working, for_value=values["kind"] == "value")
        )

    def pages(self, character: Character) -> Sequence[Link]:
        tabs = (("Build", "build"), ("Skills", "skills"), ("Sheet", "sheet"))
        return [Link(label, address(f"percentile:{route}", character.slug)) for label, route in tabs]

    def where_to_mend(self, character: Character, problem: Problem) -> Link:
        return Link("Skills", address("percentile:build", character.slug, fragment="skills"))

    def sheet_context(self, evaluation: Evaluation) -> Json:
        scores = evaluation.choices.attributes
        mls = {name: evaluation.attribute_ml(name) for name in ATTRIBUTES}
        attributes = [(name, scores.get(name), ml, index_of(ml)) for name, ml in mls.items()]
        return {"attributes": attributes, "standings": evaluation.standings.values(), "editable": False}
