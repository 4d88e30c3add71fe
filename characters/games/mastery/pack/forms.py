from typing import Any

from django import forms

from characters.core import limits
from characters.web.fields import WholeNumber
from rules.mastery.trade import money
from rules.problem import Refused


class Amount(forms.CharField):
    """Coins, as people type them. Its value is None when it is left empty."""

    def __init__(self, label: str = "Amount", *, can_be_nothing: bool = False, **options: Any) -> None:
        messages = {"required": "Type an amount such as 120, or 3 gs 4 sp."}
        widget = forms.TextInput({"autocomplete": "off", "autocapitalize": "none"})
        super().__init__(label=label, max_length=100, error_messages=messages, widget=widget, **options)
        self.can_be_nothing = can_be_nothing

    def clean(self, value: Any) -> money.Coins | None:
        text = super().clean(value)
        if not text:
            return None
        try:
            coins = money.parse(text)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        if not (coins or self.can_be_nothing):
            raise forms.ValidationError("Type an amount above 0.")
        if any(number > limits.PLAY_COUNT for number in coins.values()):
            raise forms.ValidationError(
                f"At most {limits.PLAY_COUNT:,} of one coin can change hands at once."
            )
        return coins


def id_field() -> forms.CharField:
    return forms.CharField(max_length=4 * limits.NAME_LENGTH, strip=False)


def agreed_field() -> forms.CharField:
    """The answer to the operation's question, if it has asked one."""
    return forms.CharField(required=False)


def count_field() -> WholeNumber:
    return WholeNumber(1, limits.ITEM_COUNT, label="How many")


def price_field() -> Amount:
    """Left empty, it means the suggested price."""
    return Amount("Price", can_be_nothing=True, required=False)
