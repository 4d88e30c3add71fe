"""What a GM does with a Mastery party: compare it, review it and roll for it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from statistics import median_low
from typing import Any

from django import forms

from characters.core.games.parts import Party, Review
from characters.core.games.values import Cell, Json, MatrixRow, Meter, Trial
from characters.games.mastery.classes.cards import POOL_TITLES
from characters.games.mastery.play.storage import from_json
from characters.games.mastery.rolling.results import action_result, in_brief
from characters.games.mastery.sheet.figures import sheet_figures, unused_figures
from rules.mastery import actions
from rules.mastery.all_actions import action_named
from rules.mastery.attributes.scores import Attribute
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.choices import Choices
from rules.mastery.dice.roll import Modifier
from rules.mastery.dice.trials import TARGETS, chance_of, trial_chance
from rules.mastery.equipment.kit import Kit
from rules.mastery.evaluation import Evaluation
from rules.mastery.items.granted import bonuses_in_words
from rules.mastery.lines.lines import entries_of
from rules.mastery.play import gauges
from rules.mastery.played import as_played
from rules.mastery.rulebook import Kind, Mastery, Pool, Rulebook
from rules.mastery.vitals.figures import known_vitals
from rules.problem import Refused


def matrix(rulebook: Rulebook, party: Sequence[Evaluation], difficulty: int) -> Iterator[MatrixRow]:
    for pool in (Pool.SKILL, Pool.SPELL, Pool.WEAPON):
        for mastery in rulebook.masteries.values():
            if mastery.pool == pool:
                cells = [_cell(each, mastery, difficulty) for each in party]
                if any(cells) or not mastery.archived:
                    yield MatrixRow(POOL_TITLES[pool], mastery.name, cells)
    for name in ATTRIBUTES:
        cells = [_attribute_cell(each.attribute(name, each.choices.level), difficulty) for each in party]
        yield MatrixRow("Attributes", name, cells, is_training=False)
    vitals = [known_vitals(each, each.choices.level) for each in party]
    for name in dict.fromkeys(name for each in vitals for name in each):
        yield MatrixRow(
            "Vitals",
            name,
            [Cell(str(each[name]), (each[name],)) if name in each else None for each in vitals],
            is_training=False,
        )


def _attribute_cell(attribute: Attribute, difficulty: int) -> Cell:
    tier = attribute.tier
    text = f"Tier {tier.number}" if attribute.known_by == "tier" else f"{attribute.score}, tier {tier.number}"
    return Cell(text, (tier.number,), trial_chance(tier.sides, tier.sides, difficulty))


def _cell(evaluation: Evaluation, mastery: Mastery, difficulty: int) -> Cell | None:
    level = evaluation.choices.level
    standing = evaluation.standing(mastery.key, level)
    if mastery.key in evaluation.closed and not standing.granted:
        return None
    rank = standing.rank
    chance = None
    if actions.has_a_trial(mastery) and (mastery.pool == Pool.SKILL or standing.points):
        chance = chance_of(actions.trial_roll(evaluation, level, standing), difficulty)
    return Cell(rank.name, (rank.number - 1, chance or 0) if standing.points else (0,), chance)


def meters(evaluation: Evaluation, stored: Json) -> Iterator[Meter]:
    play = from_json(stored)
    for name, gauge in (
        ("Health", gauges.health(evaluation, play)),
        ("Magan", gauges.magan(evaluation, play)),
    ):
        if gauge.most and gauge.left is not None:
            yield Meter(name, gauge.left, gauge.most)


def difficulties(rulebook: Rulebook) -> dict[int, str]:
    return {number: f"{name} ({number})" for name, number in TARGETS[rulebook.house_rules.printing].items()}


def usual_difficulty(rulebook: Rulebook, party: Sequence[Evaluation]) -> int:
    """One that the trained pass more often than not, at the party's middle level."""
    level = median_low([each.choices.level for each in party] or [1])
    name = "Straightforward" if level < 8 else "Tricky" if level < 16 else "Difficult"
    return TARGETS[rulebook.house_rules.printing][name]


class TrialForm(forms.Form):
    trial = forms.ChoiceField()
    difficulty = forms.ChoiceField()  # Both hold their places in the order, and come from the rulebook.
    modifier = forms.ChoiceField(
        choices=[
            ("", "None"),
            *((each.value, each.title()) for each in (Modifier.DOMINANCE, Modifier.IMPOTENCE)),
        ],
        required=False,
    )

    def __init__(self, rulebook: Rulebook, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        self.fields["difficulty"] = forms.TypedChoiceField(
            choices=[("", "None"), *difficulties(rulebook).items()],
            coerce=int,
            empty_value=None,
            required=False,
        )
        rolled = [each for each in rulebook.masteries.values() if actions.has_a_trial(each)]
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
    action = action_named(evaluation, evaluation.choices.level, values["trial"])
    if action is None or action.off:
        key = values["trial"].partition(":")[2]
        raise Refused(f"{action.off if action else evaluation.closed.get(key, 'No such trial')}.")
    modifiers = frozenset([Modifier(values["modifier"])] if values["modifier"] else [])
    roll = replace(action.roll, modifiers=action.roll.modifiers | modifiers, target=values["difficulty"])
    target = values["difficulty"]
    against = "" if target is None else difficulties(evaluation.rulebook).get(target, str(target))
    chance = None if target is None else chance_of(roll, target)
    return Trial(action.name, partial(action_result, evaluation, replace(action, roll=roll)), chance, against)


def unjudged(result: Json) -> Json | None:
    if "total" not in result:  # It is a rest or a new die, whose lines state the roller's health.
        return None
    if result["target"] is None:
        return result
    if result["natural_minimum"]:  # That fails whatever the difficulty, so it gives nothing away.
        return result | {"target": None, "difficulty": ""}
    return result | {"target": None, "difficulty": "", "success": None, "meaning": "For the GM to judge"}


PARTY = Party[Rulebook, Evaluation](
    matrix=matrix,
    meters=meters,
    conditions=lambda stored: map(str, from_json(stored).conditions),
    difficulties=difficulties,
    usual_difficulty=usual_difficulty,
    trial_title="Ask for a trial",
    trial_form=TrialForm,
    trial=trial,
    outcome=in_brief,
    unjudged=unjudged,
)
REVIEW = Review[Rulebook, Choices, Evaluation](
    as_played=as_played,
    without_equipment=lambda choices: replace(choices, kit=Kit(), spells=()),
    abilities=lambda evaluation: {
        each.name: each.line for each in entries_of(evaluation, evaluation.choices.level)
    },
    bonuses=lambda evaluation: bonuses_in_words(evaluation.choices),
    figures=sheet_figures,
    unused_figures=unused_figures,
)
