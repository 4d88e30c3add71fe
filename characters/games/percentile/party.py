"""What a GM does with a party: compare it, review it and roll for it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from characters.core.games.parts import Party, Review
from characters.core.games.values import Cell, Figure, Json, MatrixRow, Trial
from characters.games.percentile import forms, results
from characters.web.tracker.meters import counter_meters
from rules.percentile.choices import Choices
from rules.percentile.eml import Named, work_out
from rules.percentile.evaluation import Evaluation
from rules.percentile.rulebook import ATTRIBUTES, Rulebook
from rules.percentile.success import chance_of_success
from rules.words import signed


def matrix(rulebook: Rulebook, party: Sequence[Evaluation], difficulty: int) -> Iterator[MatrixRow]:
    def cell(ml: int) -> Cell:
        eml = work_out(ml, [Named("", difficulty)], clamp=rulebook.clamp_eml).eml
        return Cell(f"ML {ml}", (ml,), chance_of_success(eml) if ml else None)

    held = {key: each.skill for evaluation in party for key, each in evaluation.standings.items()}
    for key, skill in {**held, **rulebook.skills}.items():
        if key in held or not skill.archived:
            cells = [cell(each.skill_ml(key)) if key in each.standings else None for each in party]
            yield MatrixRow(skill.category.capitalize(), skill.name, cells)
    for name in ATTRIBUTES:
        yield MatrixRow(
            "Attributes", name, [cell(each.attribute_ml(name)) for each in party], is_training=False
        )


def trial(evaluation: Evaluation, values: Json) -> Trial:
    """A test at ML 0 needs the GM's permission, and here it is the GM who rolls."""
    name = evaluation.choices.name_of(evaluation.rulebook, values["trial"].partition(":")[2])
    modifiers = [Named("GM", values["modifier"])] if values["modifier"] else []
    working = work_out(
        forms.ml_in(evaluation, values["trial"]), modifiers, clamp=evaluation.rulebook.clamp_eml
    )
    throw = partial(results.success_test, working, for_value=values["kind"] == "value")
    against = f"ML {signed(values['modifier'])}" if values["modifier"] else ""
    return Trial(f"{name} test", throw, chance_of_success(working.eml), against)


def as_played(_: Rulebook, choices: Choices) -> Choices:
    """A flag is a note of what was used in play, and changes no figure."""
    return replace(choices, flagged=frozenset())


def figures(evaluation: Evaluation) -> Mapping[str, Figure]:
    def tested_at(ml: int) -> str:
        eml = work_out(ml, [], clamp=evaluation.rulebook.clamp_eml).eml
        return f"ML {ml}" if eml == ml else f"ML {ml}, tested at {eml}"

    return {
        key: Figure(name, tested_at(ml))
        for key, (name, ml) in forms.subjects(evaluation).items()
        if ml or key.startswith("skill:")
    }


PARTY = Party[Rulebook, Evaluation](
    matrix=matrix,
    meters=counter_meters,
    difficulties=lambda _: {
        change: f"ML {signed(change)}" if change else "Plain ML" for change in range(30, -41, -10)
    },
    trial_title="Ask for a test",
    trial_form=forms.TrialForm,
    trial=trial,
    outcome=lambda result: f"{result['figure']} ({result['verdict']})",
)
REVIEW = Review[Rulebook, Choices, Evaluation](as_played=as_played, figures=figures)
