"""Names and notes. They are outside the history, so a save must not overwrite text that was not seen."""

from typing import Any

from django import forms
from django.db import transaction

from characters import limits
from characters.fingerprint import fingerprint
from characters.locks import for_update
from characters.models import Character, Seat

LABELS = {"name": "Name", "notes": "Notes", "private_notes": "Private notes", "gm_notes": "GM notes"}
OWNERS_TEXTS = ("name", "notes", "private_notes")
_READERS = {
    "notes": "Shown to whoever sees the sheet.",
    "private_notes": "Only you ever see these.",
    "gm_notes": "Only the GMs of this campaign see these.",
}


class NotesField(forms.CharField):
    def to_python(self, value: Any) -> str:
        # A browser sends each line end as two characters, but counts it as one.
        return (super().to_python(value) or "").replace("\r\n", "\n")


def _field(name: str) -> forms.CharField:
    if name == "name":
        return forms.CharField(label=LABELS[name], max_length=limits.NAME_LENGTH)
    return NotesField(
        label=LABELS[name],
        help_text=_READERS[name],
        max_length=limits.NOTES_LENGTH,
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6}),
    )


class TextForm(forms.Form):
    """One of the texts, with the revision that the writer started from."""

    revision = forms.CharField(widget=forms.HiddenInput, error_messages={"required": "Reload and try again."})

    def __init__(self, holder: Character | Seat, name: str, data: dict[str, str] | None = None) -> None:
        text = getattr(holder, name)
        super().__init__(data, initial={"text": text, "revision": fingerprint(text)}, auto_id=f"{name}-%s")
        self.fields["text"] = _field(name)
        self.holder, self.name = holder, name
        self.saved_elsewhere: str | None = None

    @transaction.atomic
    def save(self) -> bool:
        row = type(self.holder).objects.filter(pk=self.holder.pk)
        stored, text = (
            for_update(row).values_list(self.name, flat=True).get(),
            self.cleaned_data["text"],
        )
        if text != stored and self.cleaned_data["revision"] != fingerprint(stored):
            self.saved_elsewhere = stored
            self.data = {"text": text, "revision": fingerprint(stored)}
            self.add_error(
                "text", "This was changed elsewhere. Take what you need from that version and save again."
            )
            return False
        row.update(**{self.name: text})
        return True
