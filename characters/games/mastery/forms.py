from typing import Any

from django import forms

from characters.core import limits


def level_field(last: int, label: str = "Level", **options: Any) -> forms.IntegerField:
    wrong = f"Enter a level from 1 to {last}."
    errors = dict.fromkeys(["required", "invalid", "min_value", "max_value"], wrong)
    return forms.IntegerField(label=label, min_value=1, max_value=last, error_messages=errors, **options)


def key_field(**options: Any) -> forms.CharField:
    return forms.CharField(max_length=limits.NAME_LENGTH, **options)


class ToggleForm(forms.Form):
    """An idempotent button: it names the mastery to add, or to remove."""

    add = key_field(required=False)
    remove = key_field(required=False)

    def clean(self) -> dict[str, Any]:
        if not self.errors and bool(self.cleaned_data["add"]) == bool(self.cleaned_data["remove"]):
            raise forms.ValidationError({"add": "It must name one mastery to add or to remove."})
        return self.cleaned_data
