"""House rules in any game: each is one choice among listed values."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms

Value = bool | int | str
HouseRuleValues = Mapping[str, Value]


@dataclass(frozen=True)
class HouseRule:
    key: str
    label: str
    default: Value
    options: Mapping[Value, str]  # value: how a player reads it
    expected: str  # what a file may say, for the message when it says something else

    def allows(self, value: object) -> bool:
        return type(value) is type(self.default) and value in self.options

    def field(self, **options: Any) -> forms.TypedChoiceField:
        values = {str(value): value for value in self.options}
        choices = [(text, self.option_label(value)) for text, value in values.items()]
        return forms.TypedChoiceField(label=self.label, choices=choices, coerce=values.get, **options)

    def option_label(self, value: Value) -> str:
        return f"{self.options[value]} (usual)" if value == self.default else self.options[value]

    def value_in(self, values: HouseRuleValues) -> Value:
        return values.get(self.key, self.default)

    def label_in(self, values: HouseRuleValues) -> str:
        return self.options[self.value_in(values)]

    def set_in(self, values: HouseRuleValues, value: Value) -> dict[str, Value]:
        """Defaults are left out, so equal rules are stored alike."""
        others = {key: each for key, each in values.items() if key != self.key}
        return others if value == self.default else others | {self.key: value}


def differences(
    rules: Iterable[HouseRule], before: HouseRuleValues, after: HouseRuleValues
) -> Iterator[tuple[str, str]]:
    for rule in rules:
        if rule.value_in(before) != rule.value_in(after):
            yield rule.label, f"{rule.label_in(before)} → {rule.label_in(after)}"
