"""Mastery's part of the Table: its rows, its quick foes and what ends a session."""

import json
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from django import forms

from characters.core import limits
from characters.core.games.parts import Scene
from characters.core.games.values import Json, PlayChange
from characters.games.mastery.form_views import one_of
from characters.games.mastery.play import keeping, operations
from characters.games.mastery.play.storage import from_json
from characters.games.mastery.scene.combatants import Combatant
from characters.games.mastery.sheet.lines import dice_of
from characters.web.fields import WholeNumber
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.dice.roll import LARGEST_NUMBER, RollKind, resolve
from rules.mastery.evaluation import Evaluation
from rules.mastery.play import gauges
from rules.mastery.play.catalog import RESTS
from rules.mastery.play.foes import StatBlock, stand_in, typed_roll
from rules.mastery.play.hits import HIT_TYPES
from rules.mastery.play.state import Active, Dying
from rules.mastery.rulebook import HouseRules, Rulebook
from rules.problem import Refused


class Row(NamedTuple):
    health: gauges.Gauge
    magan: gauges.Gauge
    conditions: tuple[Active, ...]
    dying: Dying | None
    attack: str  # Its dice. Empty for one that has none.
    defense: str
    round: int


def _row(combatant: Combatant) -> Row:
    evaluation, play = combatant.evaluation, combatant.play
    attack, defense = (
        dice_of(each.roll) if each else "" for each in map(combatant.action, ("attack", "defense"))
    )
    dying = None if combatant.block else gauges.dying(evaluation, play)
    health, magan = gauges.health(evaluation, play), gauges.magan(evaluation, play)
    return Row(health, magan, play.conditions, dying, attack, defense, play.round)


@lru_cache(maxsize=256)  # Foes come in packs of the same.
def _foe_row(house_rules: HouseRules, block: StatBlock, play: str) -> Row:
    return _row(Combatant(stand_in(house_rules, block), from_json(json.loads(play)), block))


class _DiceField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=limits.PLAY_NAME_LENGTH, **options)

    def clean(self, value: Any) -> str:
        try:
            return str(resolve(typed_roll(RollKind.TRIAL, super().clean(value))))
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


class FoeForm(forms.Form):
    health = WholeNumber(1, LARGEST_NUMBER, required=True, initial=10)
    attack = _DiceField(initial="d6 + d6", help_text="Pools and a bonus, such as d6 + d8 + 2.")
    hit_type = one_of(HIT_TYPES, label="Its type")
    defense = _DiceField(initial="d6")
    resistance = WholeNumber(0, limits.ARMOR, required=True, initial=0)
    resist = _DiceField(label="Resists with", initial="d4 + d4")


class ClosingForm(forms.Form):
    xp = WholeNumber(0, limits.PLAY_COUNT, label="Experience for each")
    rest = forms.ChoiceField(choices=[("", "None"), *((each, each) for each in RESTS)], required=False)
    is_safe = forms.BooleanField(label="The camp is safe, if it is a Wilderness Rest", required=False)


def closing_words(values: Json) -> str:
    return ", ".join(filter(None, [values["xp"] and f"+{values['xp']:,} XP", values["rest"]]))


def close(values: Json, random: Random, evaluation: Evaluation, stored: Json) -> PlayChange:
    steps = [PlayChange(stored)]
    if values["xp"]:
        steps.append(keeping.change_xp(evaluation, from_json(steps[-1].play), "regain", values["xp"]))
    if values["rest"]:
        play = from_json(steps[-1].play)
        steps.append(operations.rest(evaluation, play, values["rest"], values["is_safe"], random))
    return steps[-1]._replace(summary=" ".join(each.summary for each in steps[1:]))


SCENE = Scene[Rulebook, Evaluation](
    row_template="mastery/scene/row.html",
    controls_template="mastery/scene/controls.html",
    resists=sorted(ATTRIBUTES, key=lambda name: name != "Endurance"),
    row=lambda evaluation, play: _row(Combatant(evaluation, from_json(play))),
    foe_row=lambda rulebook, stats, play: _foe_row(
        rulebook.house_rules, StatBlock(**stats), json.dumps(play)
    ),
    foe_form=FoeForm,
    closing_form=ClosingForm,
    closing_words=closing_words,
    close=close,
)
