from collections.abc import Mapping
from typing import Any

from django import forms

from characters.core import limits
from characters.core.fingerprint import fingerprint
from characters.core.games import Json
from characters.games.mastery import class_cards
from rules.mastery.attributes.tiers import ATTRIBUTES, TIERS
from rules.mastery.choices import Adjustment
from rules.mastery.difference import describe_adjustment
from rules.mastery.evaluation import Evaluation
from rules.mastery.rulebook import HIGHEST_LEVEL, Pool


def level_field(last: int, label: str = "Level", **options: Any) -> forms.IntegerField:
    wrong = f"Enter a level from 1 to {last}."
    errors = dict.fromkeys(["required", "invalid", "min_value", "max_value"], wrong)
    return forms.IntegerField(label=label, min_value=1, max_value=last, error_messages=errors, **options)


def key_field(**options: Any) -> forms.CharField:
    return forms.CharField(max_length=limits.NAME_LENGTH, **options)


class NewCharacterForm(forms.Form):
    name = forms.CharField(max_length=limits.NAME_LENGTH, required=False, help_text="You can decide later.")
    level = forms.IntegerField()  # Holds its place in the order; its range comes from the rulebook.
    hidden = forms.BooleanField(label="Hidden from players", required=False)

    def __init__(self, data: dict[str, str] | None, last_level: int, can_hide: bool) -> None:
        super().__init__(data)
        self.fields["level"] = level_field(last_level, "Starting level", initial=1)
        if not can_hide:
            del self.fields["hidden"]


class ToggleForm(forms.Form):
    """A button that states a result: this mastery is to be in, or out."""

    add = key_field(required=False)
    remove = key_field(required=False)

    def clean(self) -> dict[str, Any]:
        if not self.errors and bool(self.cleaned_data["add"]) == bool(self.cleaned_data["remove"]):
            raise forms.ValidationError({"add": "It must name one mastery to add or to remove."})
        return self.cleaned_data


class KeyForm(forms.Form):
    key = key_field()


class LevelForm(forms.Form):
    level = level_field(HIGHEST_LEVEL)
    points = forms.ChoiceField(choices=[(each, each) for each in ("none", "same", "planned")], required=False)
    up = forms.BooleanField(required=False)
    plan_seen = forms.CharField(required=False)


class TierForm(forms.Form):
    attribute = forms.ChoiceField(choices=[(name, name) for name in ATTRIBUTES])
    tier = forms.IntegerField(min_value=min(TIERS), max_value=max(TIERS))


class AdjustmentForm(forms.Form):
    level = level_field(HIGHEST_LEVEL)
    pool = forms.ChoiceField(choices=[(pool.value, pool.title()) for pool in Pool])
    points = forms.IntegerField(
        min_value=-limits.ADJUSTMENT_POINTS,
        max_value=limits.ADJUSTMENT_POINTS,
        help_text="Negative takes away.",
    )
    reason = forms.CharField(max_length=limits.REASON_LENGTH)

    def __init__(self, data: Mapping[str, Any] | None = None, *, last_level: int, **options: Any) -> None:
        super().__init__(data, auto_id="adjustment-%s", **options)
        self.fields["level"] = level_field(last_level)

    def clean_points(self) -> int:
        if not self.cleaned_data["points"]:
            raise forms.ValidationError("Enter a number other than 0.")
        return int(self.cleaned_data["points"])

    @property
    def adjustment(self) -> Adjustment:
        data = self.cleaned_data
        return Adjustment(
            data["level"], Pool(data["pool"]), data["points"], " ".join(data["reason"].splitlines())
        )


def details_context(evaluation: Evaluation) -> Json:
    choices, rulebook = evaluation.choices, evaluation.rulebook
    max_level = rulebook.house_rules.max_level
    return {
        "card": class_cards.card(rulebook, evaluation.character_class),
        "classes": dict.fromkeys([*rulebook.classes_on_offer, evaluation.character_class]),
        "levels": range(1, max(max_level, choices.level) + 1),
        "attributes": [(name, choices.tier(name)) for name in ATTRIBUTES],
        "tiers": TIERS.values(),
        "form_choices": class_cards.form_choices(evaluation),
        "adjustments": [(describe_adjustment(each), fingerprint(each)) for each in choices.adjustments],
        "adjustment_form": AdjustmentForm(
            last_level=max_level,
            initial={"level": min(choices.level, max_level), "pool": Pool.SKILL, "points": 1},
        ),
    }
