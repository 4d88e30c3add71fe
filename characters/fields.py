"""Form fields that every game uses."""

from typing import Any

from django import forms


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


class OneLine(forms.CharField):
    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())
