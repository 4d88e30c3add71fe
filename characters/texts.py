"""A character's name and notes. They are outside the history, so a save must not overwrite unseen text."""

import hashlib
from typing import Any

from django import forms
from django.db import transaction
from django.utils import timezone

from characters import limits
from characters.models import Character
from characters.operations import locked

LABELS = {"name": "Name", "notes": "Notes", "private_notes": "Private notes"}


def revision_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class NotesField(forms.CharField):
    def to_python(self, value: Any) -> str:
        # A browser sends each line end as two characters, but counts it as one.
        return (super().to_python(value) or "").replace("\r\n", "\n")


def _field(name: str) -> forms.CharField:
    if name == "name":
        return forms.CharField(label=LABELS[name], max_length=limits.NAME_LENGTH)
    return NotesField(
        label=LABELS[name],
        help_text="Shown on the sheet." if name == "notes" else "Only you ever see these.",
        max_length=limits.NOTES_LENGTH,
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6}),
    )


class TextForm(forms.Form):
    """One of the texts, with the revision that the writer started from."""

    revision = forms.CharField(widget=forms.HiddenInput, error_messages={"required": "Reload and try again."})

    def __init__(self, character: Character, name: str, data: dict[str, str] | None = None) -> None:
        text = getattr(character, name)
        super().__init__(data, initial={"text": text, "revision": revision_of(text)}, auto_id=f"{name}-%s")
        self.fields["text"] = _field(name)
        self.character, self.name = character, name
        self.saved_elsewhere: str | None = None

    @transaction.atomic
    def save(self) -> bool:
        character = locked(self.character)
        stored, text = getattr(character, self.name), self.cleaned_data["text"]
        if text != stored and self.cleaned_data["revision"] != revision_of(stored):
            self.saved_elsewhere = stored
            self.data = {"text": text, "revision": revision_of(stored)}
            self.add_error(
                "text", "This was changed in another tab. Take what you need from it and save again."
            )
            return False
        setattr(character, self.name, text)
        character.changed = timezone.now()
        character.save(update_fields=[self.name, "changed"])
        return True
