"""Names and notes, which save themselves. They have no undo, so a save never overwrites unseen text."""

import zlib
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from django import forms
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import QueryDict

from characters.core import limits
from characters.core.locks import Gone, for_update


class NotesField(forms.CharField):
    def to_python(self, value: Any) -> str:
        # A browser sends each line end as two characters, but counts it as one.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class Text(NamedTuple):
    column: str
    label: str
    most: int
    field: Callable[..., forms.CharField] = forms.CharField
    hint: str = ""


def _notes(rows: int) -> Callable[..., forms.CharField]:
    return partial(NotesField, required=False, strip=False, widget=forms.Textarea({"rows": rows}))


_LONG = (limits.NOTES_LENGTH, _notes(6))
TEXTS: Mapping[str, Text] = {
    "name": Text("name", "Name", limits.NAME_LENGTH),
    "notes": Text("notes", "Notes", *_LONG, "Shown to whoever sees the sheet."),
    "private_notes": Text("private_notes", "Private notes", *_LONG, "Only you ever see these."),
    "gm_notes": Text("gm_notes", "GM notes", *_LONG, "Only the GMs of this campaign see these."),
    "comment": Text(
        "comment_draft",
        "What should change",
        limits.COMMENT_LENGTH,
        _notes(3),
        "The player sees it once you ask.",
    ),
    "campaign_name": Text("name", "Campaign name", limits.NAME_LENGTH),
    "member_name": Text(
        "name", "Your name", limits.MEMBER_NAME_LENGTH, hint="What the others at the table call you."
    ),
}
OWNERS_TEXTS = ("name", "notes", "private_notes")


def revision(text: str) -> str:
    """A checksum that `autosave.js` can work out too, for a text whose answer it never got."""
    return str(zlib.crc32(text.encode()))


class TextForm(forms.Form):
    """One text. Its data has the `revision` of each version that the writer has seen or sent."""

    def __init__(self, holder: Model, name: str, data: QueryDict | None = None) -> None:
        self.name, self.text = name, TEXTS[name]
        stored = getattr(holder, self.text.column)
        super().__init__(data, initial={"text": stored}, auto_id=f"{name}-%s")
        # A hand-over joins two notes into one, which may be over the limit.
        most = max(self.text.most, len(stored))
        self.fields["text"] = self.text.field(
            label=self.text.label, help_text=self.text.hint, max_length=most
        )
        self.seen = data.getlist("revision")[:100] if data else [revision(stored)]
        self.saved_elsewhere: str | None = None

    @property
    def other_revision(self) -> str:
        return revision(self.saved_elsewhere or "")

    def save(self, row: QuerySet[Any]) -> bool:
        """`row` finds the holder only while the user has the right to it. False if there are errors."""
        if "discard" in self.data:
            return True
        if not self.is_valid():
            return False
        with transaction.atomic():
            stored = for_update(row).values_list(self.text.column, flat=True).first()
            if stored is None:
                raise Gone("Not saved: what the text belongs to has been moved or deleted.")
            if stored == self.cleaned_data["text"] or revision(stored) in self.seen:
                row.update(**{self.text.column: self.cleaned_data["text"]})
                return True
        self.saved_elsewhere = stored
        self.add_error("text", "Not saved, because this was changed elsewhere.")
        return False
