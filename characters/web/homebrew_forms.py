"""What the forms for a campaign's homebrew have in common, in any game."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from django import forms
from django.http import QueryDict

from characters.core import limits
from characters.web.fields import OneLine
from rules.homebrew import Entry, new_key
from rules.words import folded


class EntryForm(forms.Form):
    """One entry. A field that was left as it was shown takes today's value, so two GMs' edits both count."""

    name = OneLine(max_length=limits.HOMEBREW_NAME_LENGTH)

    def __init__(
        self,
        rulebook: Any,
        entries: Mapping[str, Entry],
        entry: Entry | None,
        data: QueryDict | None,
        like: Entry | None = None,
    ) -> None:
        """`entries` are the rulebook's of this kind. A new entry can start out `like` another."""
        initial = self.initial_for(entry) if entry else self.initial_for(like) | {"name": ""} if like else {}
        super().__init__(data, initial=initial)
        self.rulebook = rulebook
        self.entries = entries
        self.entry = entry
        self.add_fields()
        if entry and data is not None:
            self.data = self._merged(data)

    def initial_for(self, entry: Entry) -> dict[str, Any]:
        return asdict(entry)

    def add_fields(self) -> None:
        pass

    def build(self, key: str, archived: bool) -> Entry:
        raise NotImplementedError

    def made(self) -> Entry:
        """Of a valid form."""
        if self.entry:
            return self.build(self.entry.key, self.entry.archived)
        return self.build(new_key(self.cleaned_data["name"]), False)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not any(letter.isalnum() for letter in name):
            raise forms.ValidationError("A name needs a letter or a digit.")
        if any(folded(each.name) == folded(name) and each != self.entry for each in self.entries.values()):
            raise forms.ValidationError("That name is in use.")
        return name

    @property
    def shown(self) -> str:
        return json.dumps({name: self._as_sent(name) for name in self.fields})

    def _as_sent(self, name: str) -> list[str]:
        """The field's stored value, as a browser would send it."""
        value = self.fields[name].prepare_value(self[name].initial)
        if isinstance(value, bool):
            return ["on"] if value else []
        values = value if isinstance(value, list | tuple) else ["" if value is None else value]
        return sorted(map(str, values))

    def _merged(self, data: QueryDict) -> QueryDict:
        merged = data.copy()
        with suppress(ValueError, TypeError, KeyError, RecursionError):
            shown = json.loads(data.get("shown", ""))
            for name in self.fields:
                if sorted(data.getlist(name)) == shown[name]:
                    merged.setlist(name, self._as_sent(name))
        return merged
