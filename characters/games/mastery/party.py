"""What a GM does with a Mastery party: compare it, review it and roll for it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from django import forms

from characters.core.games.parts import Party, Review
from characters.core.games.values import Cell, Json, MatrixRow, Trial
from characters.games.mastery.classes.cards import POOL_TITLES
from characters.games.mastery.rolling.results import in_brief, result_of
from characters.games.mastery.sheet.figures import sheet_figures, unused_figures
from rules.mastery import actions
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.choices import Choices
from rules.mastery.dice.roll import Modifier
from rules.mastery.dice.trials import DIFFICULTIES, trial_chance
from rules.mastery.equipment.kit import Kit
from rules.mastery.evaluation import Evaluation
from rules.mastery.rulebook import Kind, Mastery, Pool, Rulebook
from rules.problem import Refused


def matrix(rulebook: Rulebook, party: Sequence[Evaluation], difficulty: int) -> Iterator[MatrixRow]:
    for pool in (Pool.SKILL, Pool.SPELL, Pool.WEAPON):
        for mastery in rulebook.masteries.values():
            if mastery.pool == pool:
                cells = [_cell(each, mastery, difficulty) for each in party]
                if any(cells) or not mastery.archived:
                    yield MatrixRow(POOL_TITLES[pool], mastery.name, cells)
    for attribute in ATTRIBUTES:
        tiers = [each.choices.tier(attribute) for each in party]
        cells = [
            Cell(f"Tier {tier.number}", (tier.number,), trial_chance(tier.sides, tier.sides, difficulty))
            for tier in tiers
        ]
        yield MatrixRow("Attributes", attribute, cells)


def _cell(evaluation: Evaluation, mastery: Mastery, difficulty: int) -> Cell | None:
    standing = evaluation.standing(mastery.key, evaluation.choices.level)
    if mastery.key in evaluation.closed and not standing.granted:
        return None
    rank = standing.rank
    chance = None
    if mastery.pool == Pool.SKILL or (mastery.pool == Pool.SPELL and standing.points):
        tier = evaluation.choices.tier(actions.paired_attribute(evaluation, mastery))
        chance = trial_chance(tier.sides, rank.sides, difficulty)
    return Cell(rank.name, (rank.number - 1, chance or 0) if standing.points else (0,), chance)


class TrialForm(forms.Form):
    trial = forms.ChoiceField()
    difficulty = forms.TypedChoiceField(
        choices=[("", "None"), *((number, f"{name} ({number})") for number, name in DIFFICULTIES.items())],
        coerce=int,
        empty_value=None,
        required=False,
    )
    modifier = forms.ChoiceField(
        choices=[
            ("", "None"),
            *((each.value, each.title()) for each in (Modifier.DOMINANCE, Modifier.IMPOTENCE)),
        ],
        required=False,
    )

    def __init__(self, rulebook: Rulebook, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        rolled = [each for each in rulebook.masteries.values() if each.pool != Pool.WEAPON]
        self.fields["trial"] = forms.ChoiceField(
            choices=[
                ("Skills", [(f"trial:{each.key}", each.name) for each in rolled if each.kind == Kind.SKILL]),
                ("Attributes", [(f"attribute:{name}", name) for name in ATTRIBUTES]),
                (
                    "Miscast",
                    [(f"miscast:{each.key}", each.name) for each in rolled if each.kind != Kind.SKILL],
                ),
            ]
        )


def trial(evaluation: Evaluation, values: Json) -> Trial:
    action = actions.all_actions(evaluation, evaluation.choices.level).get(values["trial"])
    if action is None or action.off:
        key = values["trial"].partition(":")[2]
        raise Refused(f"{action.off if action else evaluation.closed.get(key, 'No such trial')}.")
    modifiers = frozenset([Modifier(values["modifier"])] if values["modifier"] else [])
    return Trial(
        action.name,
        partial(result_of, replace(action.roll, modifiers=modifiers, target=values["difficulty"])),
    )


PARTY = Party[Rulebook, Evaluation](
    matrix=matrix,
    difficulties={number: f"{name} ({number})" for number, name in DIFFICULTIES.items()},
    usual_difficulty=8,
    trial_title="Roll a trial",
    trial_form=TrialForm,
    trial=trial,
    outcome=in_brief,
)
REVIEW = Review[Choices, Evaluation](
    as_played=Choices.as_played,
    without_equipment=lambda choices: replace(choices, kit=Kit()),
    blank=lambda choices: Choices(choices.class_key),
    figures=sheet_figures,
    unused_figures=unused_figures,
)
