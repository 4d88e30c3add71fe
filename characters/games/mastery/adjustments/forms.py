from collections.abc import Mapping
from typing import Any

from django import forms

from characters.core import limits
from characters.games.mastery.forms import level_field
from characters.web.fields import WholeNumber
from rules.mastery.choices import Adjustment
from rules.mastery.rulebook import HIGHEST_LEVEL, Pool


class AdjustmentForm(forms.Form):
    level = level_field(HIGHEST_LEVEL)
    pool = forms.ChoiceField(choices=[(pool.value, pool.title()) for pool in Pool])
    points = WholeNumber(
        -limits.ADJUSTMENT_POINTS, limits.ADJUSTMENT_POINTS, required=True, help_text="Negative takes away."
    )
    reason = forms.CharField(max_length=limits.REASON_LENGTH)

    def __init__(self, data: Mapping[str, Any] | None = None, *, last_level: int, **options: Any) -> None:
        super().__init__(data, auto_id="adjustment-%s", **options)
        self.fields["level"] = level_field(last_level)

    def clean_points(self) -> int:
        if not self.cleaned_data["points"]:
            raise forms.ValidationError("Enter a number other than 0.")
        return int(self.cleaned_data["points"])

    @property
    def adjustment(self) -> Adjustment:
        data = self.cleaned_data
        return Adjustment(
            data["level"], Pool(data["pool"]), data["points"], " ".join(data["reason"].splitlines())
        )
