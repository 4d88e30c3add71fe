"""What a GM does with a Mastery party: compare it, level it up, award it points and roll for it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from django import forms

from characters.core.games import Award, Cell, Json, MatrixRow, Trial
from characters.core.operations import Change, Notice
from characters.games.mastery.class_cards import POOL_TITLES
from characters.games.mastery.forms import AdjustmentForm
from characters.games.mastery.operations import MasteryState, add_adjustment, planned_up_to
from characters.games.mastery.rolling.results import result_of
from rules.mastery import actions
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.choices import Adjustment, Choices
from rules.mastery.dice.roll import Modifier
from rules.mastery.dice.trials import DIFFICULTIES, trial_chance
from rules.mastery.difference import describe_adjustment
from rules.mastery.evaluation import Evaluation
from rules.mastery.rulebook import HIGHEST_LEVEL, Kind, Mastery, Pool, Rulebook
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
    rank, chance = standing.rank, None
    if mastery.pool == Pool.SKILL or (mastery.pool == Pool.SPELL and standing.points):
        tier = evaluation.choices.tier(actions.paired_attribute(evaluation, mastery))
        chance = trial_chance(tier.sides, rank.sides, difficulty)
    return Cell(rank.name, (rank.number - 1, chance or 0) if standing.points else (0,), chance)


def level_up(state: MasteryState) -> Change[Choices]:
    name, level = state.character.label, state.choices.level + 1
    if level > state.rulebook.house_rules.max_level:
        raise Refused("Already at the last level.")
    planned = planned_up_to(state.choices, level)
    choices = replace(
        state.choices.without(planned), level=level, unconfirmed=state.choices.unconfirmed.union(planned)
    )
    news = f"{name} is level {level}{', with planned points to confirm' if planned else ''}."
    return Change(choices, f"Levelled up to {level} by the GM", [Notice(news)])


def award_form(data: Mapping[str, Any] | None) -> forms.Form:
    """An adjustment without a level: each character gets it at their own."""
    form = AdjustmentForm(data, last_level=HIGHEST_LEVEL, initial={"pool": Pool.SKILL, "points": 1})
    del form.fields["level"]
    return form


def award(state: MasteryState, values: Json, campaign: str, award_id: str) -> Change[Choices]:
    adjustment = Adjustment(
        state.choices.level,
        Pool(values["pool"]),
        values["points"],
        " ".join(values["reason"].splitlines()),
        campaign,
        award_id,
    )
    described = describe_adjustment(adjustment)
    news = Notice(f"{state.character.label} gets {described}.")
    return Change(add_adjustment(state, adjustment).choices, f"Awarded by the GM: {described}", [news])


def as_award(adjustment: Adjustment) -> Award:
    terms = (adjustment.award_id, adjustment.level, adjustment.pool, adjustment.points, adjustment.reason)
    return Award("|".join(map(str, terms)), describe_adjustment(adjustment), adjustment.awarded_in)


def without_award(choices: Choices, key: str) -> Choices:
    kept = list(choices.adjustments)
    if found := [each for each in kept if as_award(each).key == key]:
        kept.remove(found[0])
    return replace(choices, adjustments=tuple(kept))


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
