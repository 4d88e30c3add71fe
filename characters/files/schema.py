"""Checking the shape of a character file, with messages that name the place and the cause."""

import json
from collections.abc import Iterator
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    StringConstraints,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails

from characters.core import limits
from rules.words import did_you_mean, folded, quoted

T = TypeVar("T")


class Unreadable(Exception):
    """A file that gives no answer. Its text is one line, for the person who sent it."""


def _no_null(text: str) -> str:
    if "\0" in text:
        raise ValueError("holds a null character")
    return text


def _one_line(text: str) -> str:
    return _no_null(" ".join(text.splitlines()))


Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME_LENGTH),
    AfterValidator(_one_line),
]
Reason = Annotated[str, StringConstraints(max_length=limits.REASON_LENGTH), AfterValidator(_one_line)]
Concept = Annotated[str, StringConstraints(max_length=limits.CONCEPT_LENGTH), AfterValidator(_one_line)]
Id = Annotated[str, StringConstraints(pattern="^[A-Za-z0-9_-]{0,64}$")]
Text = Annotated[str, AfterValidator(_no_null)]
Notes = Annotated[str, StringConstraints(max_length=limits.NOTES_LENGTH), AfterValidator(_no_null)]


def fold_keys(data: dict[str, Any]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, value in data.items():
        if folded(key) in result:
            raise Unreadable(f"The key {quoted(key)} is there twice.")
        result[folded(key)] = value
    return result


def by_level(data: dict[str, T], key: str, last: int) -> dict[int, T]:
    """The object under `key`, whose own keys are levels."""
    levels: dict[int, T] = {}
    for text, value in data.items():
        digits = text.strip()
        if not (digits.isdecimal() and len(digits) < 20 and 1 <= int(digits) <= last):
            shown = digits[:20] if digits.isdecimal() else quoted(text)
            raise Unreadable(f"A level in “{key}” must be from 1 to {last}, not {shown}.")
        if int(digits) in levels:
            raise Unreadable(f"Level {int(digits)} is in “{key}” twice.")
        levels[int(digits)] = value
    return levels


class Part(BaseModel):
    """An object in a file. Its keys match in any letter case, and unknown ones are set aside."""

    model_config = ConfigDict(strict=True, extra="allow", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _fold(cls, data: Any) -> Any:
        return fold_keys(data) if isinstance(data, dict) else data

    def unknown_keys(self, place: str = "") -> Iterator[str]:
        known = [field.alias or name for name, field in type(self).model_fields.items()]
        return unknown_keys(list(self.model_extra or ()), known, place)


def unknown_keys(keys: list[str], known: list[str], place: str = "") -> Iterator[str]:
    where = f" in {place}" if place else ""
    for key in keys[:20]:
        yield f"The key {quoted(key)}{where} is unknown and was left out.{did_you_mean(key[:100], known)}"
    if len(keys) > 20:
        yield f"{len(keys) - 20} more unknown keys{where} were left out."


P = TypeVar("P", bound=Part)

_CAUSES = {
    "missing": "is missing",
    "int_type": "must be a whole number, not {input}",
    "string_type": "must be text, not {input}",
    "bool_type": "must be true or false, not {input}",
    "list_type": "must be a list, not {input}",
    "dict_type": "must be an object, not {input}",
    "model_type": "must be an object, not {input}",
    "string_too_short": "is empty",
    "string_too_long": "is longer than {max_length:,} characters",
    "too_long": "has more than {max_length:,} entries",
    "greater_than_equal": "must be at least {ge}, not {input}",
    "less_than_equal": "must be at most {le}, not {input}",
    "value_error": "{error}",
}


def parse(part: type[P], data: object) -> P:
    try:
        return part.model_validate(data)
    except ValidationError as error:
        raise Unreadable(_explain(error.errors()[0])) from error


def _explain(error: ErrorDetails) -> str:
    steps = (
        f"entry {step + 1}" if isinstance(step, int) else "its name" if step == "[key]" else quoted(step)
        for step in error["loc"]
    )
    place = " → ".join(steps) or "The file"
    if error["type"] not in _CAUSES:
        return f"{place}: {error['msg']}."
    cause = _CAUSES[error["type"]].format(input=_shown(error["input"]), **error.get("ctx", {}))
    return f"{place} {cause}."


def _shown(value: object) -> str:
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    return f"the text {quoted(value)}" if isinstance(value, str) else json.dumps(value)[:60]
