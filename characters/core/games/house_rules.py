"""House rules in any game: each is one choice among listed values."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

Value = bool | int | str | None
HouseRuleValues = Mapping[str, Value]


@dataclass(frozen=True)
class HouseRule:
    key: str
    label: str
    default: Value
    options: Mapping[Value, str]  # value: how a player reads it
    expected: str  # what a file may say, for the message when it says something else

    def allows(self, value: object) -> bool:
        return any(type(value) is type(each) and value == each for each in self.options)

    def option_label(self, value: Value) -> str:
        return f"{self.options[value]} (usual)" if value == self.default else self.options[value]

    @property
    def option_labels(self) -> dict[Value, str]:
        return {value: self.option_label(value) for value in self.options}

    def value_in(self, values: HouseRuleValues) -> Value:
        return values.get(self.key, self.default)

    def label_in(self, values: HouseRuleValues) -> str:
        return self.options[self.value_in(values)]

    def set_in(self, values: HouseRuleValues, value: Value) -> dict[str, Value]:
        """Defaults are left out, so equal rules are stored alike."""
        others = {key: each for key, each in values.items() if key != self.key}
        return others if value == self.default else others | {self.key: value}


def labels(rules: Iterable[HouseRule], values: HouseRuleValues) -> dict[str, str]:
    return {rule.label: rule.label_in(values) for rule in rules}
