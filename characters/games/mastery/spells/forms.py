from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django import forms

from characters.core import limits
from characters.games.mastery.form_views import one_of
from characters.games.mastery.forms import key_field
from characters.web.fields import Checkboxes, OneLine, WholeNumber
from rules.mastery.evaluation import Evaluation
from rules.mastery.rulebook import Pool
from rules.mastery.spells.spell import (
    COMMANDS,
    COMPONENTS,
    CONDITION_TIERS,
    DURATIONS,
    REACHES,
    SCALES,
    Spell,
)


def _costed(costs: Mapping[Any, int], sign: str) -> list[tuple[Any, str]]:
    neutral = int(sign == "×")
    return [
        (name, f"{name}" if cost == neutral else f"{name} ({sign}{cost})") for name, cost in costs.items()
    ]


class SpellForm(forms.Form):
    replaces = key_field(required=False, widget=forms.HiddenInput)
    name = OneLine(max_length=limits.NAME_LENGTH)
    form = forms.ChoiceField()  # Holds its place in the order; its choices come from the character.
    command = one_of(COMMANDS, label="What it does")
    reach = forms.ChoiceField(choices=_costed(REACHES, "+"))
    scale = forms.ChoiceField(label="Area", choices=_costed(SCALES, "+"))
    duration = forms.ChoiceField(choices=_costed(DURATIONS, "×"))
    condition_tier = forms.TypedChoiceField(
        label="Tier of its condition", choices=_costed(CONDITION_TIERS, "×"), coerce=int
    )
    effects = WholeNumber(1, limits.SPELL_EFFECTS, required=True, label="Number of effects")
    omitted = forms.MultipleChoiceField(
        label="Components left out",
        help_text="A spell needs a focus, words (verbal) and gestures (somatic), unless left out.",
        choices=_costed(COMPONENTS, "+"),
        required=False,
        widget=Checkboxes,
    )

    def __init__(self, evaluation: Evaluation, data: Mapping[str, Any] | None, edited: Spell | None) -> None:
        level = evaluation.choices.level
        known = [each for each in evaluation.rulebook.masteries.values() if each.pool == Pool.SPELL]
        standings = sorted(
            (evaluation.standing(each.key, level) for each in known), key=lambda each: -each.points
        )
        self.start = edited or Spell("", standings[0].mastery.key, "Obliterate")
        super().__init__(data, initial=asdict(self.start) | {"replaces": self.start.name})
        self.fields["form"] = forms.ChoiceField(
            choices=[(each.mastery.key, f"{each.mastery.name} ({each.rank.name})") for each in standings]
        )

    def spell(self) -> Spell | None:
        """As it stands, with or without a name. None while a parameter is wrong."""
        if not self.is_bound:
            return self.start
        if self.errors.keys() - {"name"}:
            return None
        values = dict(self.cleaned_data, name=self.cleaned_data.get("name", ""))
        del values["replaces"]
        values["omitted"] = tuple(each for each in COMPONENTS if each in values["omitted"])
        return Spell(**values)
