from django import forms

from characters.core import limits
from characters.games.mastery.forms import level_field


class NewCharacterForm(forms.Form):
    name = forms.CharField(max_length=limits.NAME_LENGTH, required=False, help_text="You can decide later.")
    level = forms.IntegerField()  # Holds its place in the order; its range comes from the rulebook.
    hidden = forms.BooleanField(label="Hidden from players", required=False, initial=True)

    def __init__(self, data: dict[str, str] | None, last_level: int, can_hide: bool) -> None:
        super().__init__(data)
        self.fields["level"] = level_field(last_level, "Starting level", initial=1)
        if not can_hide:
            del self.fields["hidden"]
