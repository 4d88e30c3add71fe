"""Form fields that every game uses."""

from typing import Any

from django import forms

from characters.core.house_rules import HouseRule
from characters.web.element_ids import id_for


class WholeNumber(forms.IntegerField):
    """Typed as text: a browser sends a mistyped number field empty, and the form would go ahead."""

    def __init__(self, least: int, most: int, *, required: bool = False, **options: Any) -> None:
        wrong = f"Enter a whole number from {least} to {most}.".replace("-", "−")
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
        """The pages print a true minus sign, so it comes back in what people copy."""
        return super().to_python(value.strip().replace("−", "-") if isinstance(value, str) else value)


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
