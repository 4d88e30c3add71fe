"""Casting a spell: the magan, a miscast trial if one is due, and then its damage or healing."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

from django import forms

from characters.core.games.values import Json, PlayChange
from characters.games.mastery.play.operations import gauge_news, step, with_effect
from characters.games.mastery.rolling.results import action_result, rolled
from characters.web.fields import WholeNumber
from rules.mastery.actions import Action
from rules.mastery.all_actions import action_named
from rules.mastery.combat import casting as declaring
from rules.mastery.combat.combatant import Combatant
from rules.mastery.combat.magic import roll_id
from rules.mastery.dice.roll import LARGEST_NUMBER
from rules.mastery.evaluation import Evaluation
from rules.mastery.lines.lines import spell_line
from rules.mastery.play import conditions, gauges
from rules.mastery.play.casting import Cast, cast_for, recorded_cost, why_barred
from rules.mastery.play.state import Declared, Play
from rules.mastery.rulebook import Pool
from rules.mastery.spells.casting import casting
from rules.mastery.spells.spell import DAMAGE_AGES, MATERIALS, TRAUMAS, Spell
from rules.problem import Refused

_AGES_IN_WORDS = {
    "This half day": "Earlier in this half of the day",
    "The half day before": "In the half before that",
}
_MATERIAL_HINT = (
    "A Spell Component, which you buy as gear. Serf is its cheapest grade, and Royal its dearest."
)


def _menu(label: str, options: Mapping[str, str], hint: str = "") -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=list(options.items()), required=False, help_text=hint)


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
        if spell and "age" in asks:
            ages = {
                each: f"{_AGES_IN_WORDS.get(each, each)}: {recorded_cost(spell, each)} magan"
                for each in DAMAGE_AGES
            }
            self.fields["age"] = _menu("When the damage was done", ages)
        if "trauma" in asks:
            traumas = {each: f"{each}: ×{times}" for each, times in TRAUMAS.items()}
            self.fields["trauma"] = _menu("How grave", traumas)
        is_priced = spell and recorded_cost(spell) is not None
        self.fields["cost"] = WholeNumber(
            1, LARGEST_NUMBER, label="Magan, if you alter the spell" if is_priced else "Its cost in magan"
        )
        materials = {name: f"{name} grade: pay {less} less magan" for name, less in MATERIALS.items()}
        self.fields["material"] = _menu("Material to use up", {"": "None", **materials}, _MATERIAL_HINT)


@dataclass(frozen=True)
class Plan:
    """One casting, worked out and not yet done."""

    form: CastForm
    spell: Spell
    cast: Cast | None  # None while its cost is missing or wrong.
    trial: Action | None
    roll: Action | None
    magan: gauges.Gauge
    barred: str  # Why a condition forbids it.
    kind: str  # What `roll` is: "damage", "heal" or nothing.

    @property
    def is_short(self) -> bool:
        return bool(self.cast and self.magan.left is not None and self.cast.paid > self.magan.left)

    @property
    def stakes(self) -> str:
        """The warnings that the page shows. A yes counts only while they are the same."""
        return f"trial {bool(self.trial)}, short {self.is_short}, barred {bool(self.barred)}"

    @property
    def needs_asking(self) -> bool:
        return bool(self.trial or self.barred or self.is_short or not self.cast or "age" in self.form.fields)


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
    worked = cast_for(play, spell, cost, recorded, asked["material"]) if is_valid and cost else None
    trial = action_named(evaluation, level, f"miscast:{spell.form}") if worked and worked.miscast_dc else None
    if trial and worked:
        trial = replace(trial, roll=replace(trial.roll, target=worked.miscast_dc))
    kind = known.kind if known else asked.get("kind", "")
    roll = action_named(evaluation, level, roll_id(kind, spell.form))
    return Plan(
        form,
        spell,
        worked,
        trial,
        roll,
        gauges.magan(rested, play),
        why_barred(play, spell),
        kind if roll else "",
    )


def _declared(evaluation: Evaluation, play: Play, planned: Plan, worked: Cast) -> Play:
    spell = Declared(planned.spell.name, planned.spell.form, planned.kind, worked.miscast_dc or 0)
    return declaring.declared(evaluation, play, spell, worked.paid)


def _news(evaluation: Evaluation, before: Play, after: Play) -> list[str]:
    lost = [f"{before.declared.name} is lost"] if before.declared else []
    return [*gauge_news(evaluation, before, after), *lost]


def _with_its_line(change: PlayChange, caster: Combatant, name: str) -> PlayChange:
    spell = next((each for each in caster.evaluation.choices.spells if each.name == name), None)
    return with_effect(change, spell_line(spell, caster.now)) if spell else change


class _Attempt(NamedTuple):
    play: Play
    is_cast: bool
    rolls: list[tuple[str, Json]]


def _attempt(caster: Combatant, play: Play, random: Random) -> _Attempt:
    """Rolls for the spell that `play` has declared. `caster` is as it was before the casting's own costs."""
    spell = play.declared
    assert spell is not None
    rolls = []
    if trial := declaring.trial_due(caster.after(replace(caster.play, declared=spell))):
        result, logged = rolled(caster.now, trial, random)
        rolls.append((f"{spell.name}: miscast trial", logged))
        play = declaring.after_trial(play, result)
        if not result.success:
            return _Attempt(play, False, rolls)
    if roll := caster.action(roll_id(spell.kind, spell.form)):
        rolls.append((spell.name, action_result(caster.now, roll, random)))
    return _Attempt(declaring.finished(play), True, rolls)


def cast_spell(evaluation: Evaluation, play: Play, planned: Plan, worked: Cast, random: Random) -> PlayChange:
    """The magan is paid whether or not it goes wrong."""
    name, caster = planned.spell.name, Combatant(evaluation, play)
    after, is_cast, rolls = _attempt(caster, _declared(evaluation, play, planned, worked), random)
    what = f"{'Cast' if is_cast else 'Miscast'} {name} for {worked.paid}"
    change = step(after, what, _news(evaluation, play, after), rolls)
    return _with_its_line(change, caster, name) if is_cast else change


def declare_spell(evaluation: Evaluation, play: Play, planned: Plan, worked: Cast) -> PlayChange:
    after = _declared(evaluation, play, planned, worked)
    return step(after, f"Declared {planned.spell.name} for {worked.paid}", _news(evaluation, play, after))


def finish_spell(evaluation: Evaluation, play: Play, name: str, how: str, random: Random) -> PlayChange:
    """`how` is what the page offered for the declared spell: "cast", "keep", "force" or "drop"."""
    spell, caster = play.declared, Combatant(evaluation, play)
    if spell is None or spell.name != name:
        raise Refused("That spell has been cast or lost already.")
    if how == "drop":
        return step(declaring.finished(play), f"Let {name} go")
    if how != spell.next_step:
        raise Refused(f"Nothing was rolled, because something has happened to {name}. Look at it again.")
    if how == "keep":
        if (trial := declaring.trial_due(caster)) is None:
            raise Refused(f"The character can no longer cast {name}.")
        result, logged = rolled(caster.now, trial, random)
        what = f"{'Kept' if result.success else 'Lost'} {name}"
        return step(declaring.after_trial(play, result), what, rolled=[(f"Keeping {name}", logged)])
    after, is_cast, rolls = _attempt(caster, declaring.forced(play) if how == "force" else play, random)
    what = f"{'Forced' if how == 'force' else 'Cast' if is_cast else 'Miscast'} {name}"
    change = step(after, what, conditions.changes(play, after), rolls)
    return _with_its_line(change, caster, name) if is_cast else change
