"""Casting a spell: the magan, a miscast trial if one is due, and then its damage or healing."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from django import forms

from characters.core.games.values import Json, PlayChange
from characters.games.mastery.play.operations import gauge_news, step
from characters.games.mastery.rolling.results import action_result
from characters.web.fields import WholeNumber
from rules.mastery.actions import Action
from rules.mastery.all_actions import action_named
from rules.mastery.dice.roll import LARGEST_NUMBER
from rules.mastery.evaluation import Evaluation
from rules.mastery.play import conditions, gauges
from rules.mastery.play.casting import Cast, cast_for, recorded_cost
from rules.mastery.play.state import Play
from rules.mastery.rulebook import Pool
from rules.mastery.spells.casting import casting
from rules.mastery.spells.spell import DAMAGE_AGES, MATERIALS, TRAUMAS, Spell
from rules.problem import Refused

_ROLLS = {"damage": "spell", "heal": "healing"}


def _menu(label: str, options: Mapping[str, str]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=list(options.items()), required=False)


class CastForm(forms.Form):
    """With no spell, for one that is made up on the spot."""

    def __init__(self, evaluation: Evaluation, spell: Spell | None, data: Mapping[str, Any]) -> None:
        super().__init__(data, auto_id="cast-%s")
        asks = spell.sample.asks if spell and spell.sample else ()
        if spell is None:
            known = evaluation.standings(evaluation.choices.level, Pool.SPELL)
            self.fields["form"] = _menu(
                "Form", {each.mastery.key: each.mastery.name for each in known if each.points}
            )
            self.fields["kind"] = _menu("It rolls", {"": "Nothing", "damage": "Damage", "heal": "Healing"})
        if "age" in asks:
            self.fields["age"] = _menu("Hurt in", {each: each for each in DAMAGE_AGES})
        if "trauma" in asks:
            self.fields["trauma"] = _menu("How grave", {each: each for each in TRAUMAS})
        is_priced = spell and recorded_cost(spell) is not None
        self.fields["cost"] = WholeNumber(1, LARGEST_NUMBER, label="Cost if changed" if is_priced else "Cost")
        materials = {name: f"{name}, −{less}" for name, less in MATERIALS.items()}
        self.fields["material"] = _menu("Material", {"": "None", **materials})


@dataclass(frozen=True)
class Plan:
    """One casting, worked out and not yet done."""

    form: CastForm
    spell: Spell
    cast: Cast | None  # None while its cost is missing or wrong.
    trial: Action | None
    roll: Action | None
    magan: gauges.Gauge

    @property
    def is_short(self) -> bool:
        return bool(self.cast and self.magan.left is not None and self.cast.paid > self.magan.left)

    @property
    def stakes(self) -> str:
        """What the player must have been told of, before a yes counts."""
        return f"trial {bool(self.trial)}, short {self.is_short}"

    @property
    def needs_asking(self) -> bool:
        return bool(self.trial or self.is_short or not self.cast or "age" in self.form.fields)


def plan(rested: Evaluation, play: Play, name: str, data: Mapping[str, Any]) -> Plan:
    """Raises `Refused` for a spell that cannot be cast."""
    evaluation = conditions.in_play(rested, play)
    level = evaluation.choices.level
    known = next((each for each in evaluation.choices.spells if each.name == name), None)
    if name and not known:
        raise Refused("The character no longer has that spell.")
    form = CastForm(evaluation, known, data)
    is_valid = form.is_valid()
    asked = form.cleaned_data
    trained = [each.mastery.key for each in evaluation.standings(level, Pool.SPELL) if each.points]
    if not (known or trained):
        raise Refused("Casting needs a form at Untrained or better.")
    spell = known or Spell("A new spell", asked.get("form") or trained[0])
    if off := casting(evaluation, level, spell).off:
        raise Refused(f"{spell.name} cannot be cast. {off}.")
    recorded = recorded_cost(known, asked.get("age", ""), asked.get("trauma", "")) if known else None
    if known and recorded is None:  # Its cost is whatever the player says.
        recorded = asked.get("cost")
    cost = asked.get("cost") or recorded
    worked = cast_for(play, cost, recorded, asked["material"]) if is_valid and cost else None
    trial = action_named(evaluation, level, f"miscast:{spell.form}") if worked and worked.miscast_dc else None
    if trial and worked:
        trial = replace(trial, roll=replace(trial.roll, target=worked.miscast_dc))
    kind = _ROLLS.get(known.kind if known else asked.get("kind", ""))
    roll = action_named(evaluation, level, f"{kind}:{spell.form}") if kind else None
    return Plan(form, spell, worked, trial, roll, gauges.magan(rested, play))


def cast_spell(evaluation: Evaluation, play: Play, planned: Plan, worked: Cast, random: Random) -> PlayChange:
    """The magan is paid whether or not it goes wrong."""
    name = planned.spell.name
    rolled: list[tuple[str, Json]] = []
    if planned.trial:
        rolled.append((f"{name}: miscast trial", action_result(evaluation, planned.trial, random)))
    is_miscast = any(not result["success"] for _, result in rolled)
    if planned.roll and not is_miscast:
        rolled.append((name, action_result(evaluation, planned.roll, random)))
    after = gauges.paid(evaluation, play, worked.paid)
    what = f"{'Miscast' if is_miscast else 'Cast'} {name} for {worked.paid}"
    return step(after, what, gauge_news(evaluation, play, after), rolled)
