"""The forms for names and notes, which save themselves."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from django import forms
from django.db.models import Model, QuerySet
from django.http import QueryDict

from characters.core import limits
from characters.core.db.texts import combined, revision, save_text


class NotesField(forms.CharField):
    def to_python(self, value: Any) -> str:
        # Browsers send each line end as CRLF, which would count twice towards the limit.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class Text(NamedTuple):
    column: str
    label: str
    most: int
    field: Callable[..., forms.CharField] = forms.CharField
    hint: str = ""
    is_markdown: bool = False


def _notes(rows: int) -> Callable[..., forms.CharField]:
    return partial(NotesField, required=False, strip=False, widget=forms.Textarea({"rows": rows}))


_LONG = (limits.NOTES_LENGTH, _notes(6))
TEXTS: Mapping[str, Text] = {
    "name": Text("name", "Name", limits.NAME_LENGTH),
    "concept": Text(
        "concept",
        "Concept",
        limits.CONCEPT_LENGTH,
        partial(forms.CharField, required=False),
        "Who they are, in a line.",
    ),
    "notes": Text("notes", "Notes", *_LONG, "Shown to whoever sees the sheet.", is_markdown=True),
    "private_notes": Text(
        "private_notes", "Private notes", *_LONG, "Only you ever see these.", is_markdown=True
    ),
    "gm_notes": Text(
        "gm_notes", "GM notes", *_LONG, "Only the GMs of this campaign see these.", is_markdown=True
    ),
    "comment": Text(
        "comment_draft",
        "What should change",
        limits.COMMENT_LENGTH,
        _notes(3),
        "The player sees it once you ask.",
    ),
    "encounter_name": Text("name", "Name", limits.NAME_LENGTH),
    "encounter_notes": Text(
        "notes",
        "Notes",
        limits.ENCOUNTER_NOTES_LENGTH,
        _notes(4),
        "Only GMs see these, also at the Table.",
        is_markdown=True,
    ),
    "epitaph": Text(
        "epitaph",
        "Epitaph",
        limits.NAME_LENGTH,
        partial(forms.CharField, required=False),
        "How they fell, or what they are remembered for. It is shown under Party.",
    ),
    "entry_title": Text("title", "Title", limits.NAME_LENGTH, partial(forms.CharField, required=False)),
    "entry_text": Text("text", "Entry", limits.JOURNAL_LENGTH, _notes(14), is_markdown=True),
    "campaign_name": Text("name", "Campaign name", limits.NAME_LENGTH),
    "member_name": Text(
        "name", "Your name", limits.MEMBER_NAME_LENGTH, hint="What the others at the table call you."
    ),
}
OWNERS_TEXTS = ("name", "concept", "notes", "private_notes")


class TextForm(forms.Form):
    """One text. Its data has the `revision` of each version that the writer has seen or sent."""

    def __init__(self, holder: Model, name: str, data: QueryDict | None = None) -> None:
        self.name = name
        self.text = TEXTS[name]
        stored = getattr(holder, self.text.column)
        if data and "keep_both" in data:
            data = data.copy()
            data["text"] = combined(stored, data.get("text", "").replace("\r\n", "\n"))
            data["revision"] = revision(stored)
        super().__init__(data, initial={"text": stored}, auto_id=f"{name}-%s")
        # Handing a character over joins two notes, so the stored text may already be over the limit.
        most = max(self.text.most, len(stored))
        too_long = f"Not saved, because this is over {most:,} characters. Shorten it."
        self.fields["text"] = self.text.field(
            label=self.text.label,
            help_text=self.text.hint,
            max_length=most,
            error_messages={"max_length": too_long},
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
        self.saved_elsewhere = save_text(row, self.text.column, self.cleaned_data["text"], self.seen)
        if self.saved_elsewhere is not None:
            self.add_error("text", "Not saved, because this was changed elsewhere.")
        return not self.errors
