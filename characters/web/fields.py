"""Form fields that every game uses."""

import re
from typing import Any

from django import forms

from characters.core.games.house_rules import HouseRule
from characters.web.element_ids import id_for
from rules.words import folded

# Digits, plain or in groups of three. "2.000" is refused, because it is 2 or 2,000 depending on the country.
_WHOLE_NUMBER = re.compile(r"[+-]?(\d+|[1-9]\d{0,2}([, ]\d{3})+)")


class WholeNumber(forms.IntegerField):
    """A text input, because browsers submit a mistyped `type=number` input as empty."""

    def __init__(self, least: int, most: int, *, required: bool = False, **options: Any) -> None:
        wrong = f"Enter a whole number from {least:,} to {most:,}.".replace("-", "−")
        super().__init__(
            min_value=least,
            max_value=most,
            required=required,
            error_messages=dict.fromkeys(["required", "invalid", "min_value", "max_value"], wrong),
            # A phone's number pad has no minus.
            widget=forms.TextInput({"inputmode": "numeric" if least >= 0 else "text", "autocomplete": "off"}),
            **options,
        )

    def to_python(self, value: Any) -> int | None:
        """Accepts a number as the pages print it: "2,350", "+2", or with a true minus sign."""
        if isinstance(value, str):
            value = folded(value).replace("−", "-")
            if value and not _WHOLE_NUMBER.fullmatch(value):
                raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
            value = value.replace(",", "").replace(" ", "")
        return super().to_python(value)


class Checkboxes(forms.CheckboxSelectMultiple):
    """Each with an id made from its value. Django's are numbered, and a redraw would move a tick."""

    def create_option(self, name: str, value: Any, *args: Any, **options: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **options)
        if numbered := option["attrs"].get("id"):
            option["attrs"]["id"] = f"{numbered.rpartition('_')[0]}-{id_for(str(value))}"
        return option


class OneLine(forms.CharField):
    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


def house_rule_field(rule: HouseRule) -> forms.TypedChoiceField:
    values = {str(value): value for value in rule.options}
    choices = [(text, rule.option_label(value)) for text, value in values.items()]
    return forms.TypedChoiceField(label=rule.label, choices=choices, coerce=values.get)
