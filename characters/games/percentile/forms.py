from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django import forms

from characters.core import limits
from characters.web.fields import Checkboxes, OneLine, WholeNumber
from characters.web.homebrew_forms import EntryForm
from rules.percentile.evaluation import CAP_MULTIPLE, Evaluation
from rules.percentile.rulebook import ATTRIBUTES, CAMPAIGN_CATEGORY, Rulebook, Skill

ROWS = 6  # Of modifiers, and of helpers that are typed in.
KINDS = {"success": "Success test", "value": "Success Value test", "opposed": "Opposed test"}


SCORE = WholeNumber(0, limits.SCORE)
ML = WholeNumber(0, limits.ML)


class NewCharacterForm(forms.Form):
    name = forms.CharField(max_length=limits.NAME_LENGTH, required=False, help_text="You can decide later.")


class SkillForm(forms.Form):
    """A skill of the player's own, or of the campaign's."""

    name = OneLine(label="Skill name", max_length=limits.HOMEBREW_NAME_LENGTH)
    primary = forms.ChoiceField(label="Primary attribute", choices=[(name, name) for name in ATTRIBUTES])
    others = forms.MultipleChoiceField(
        label="Further attributes",
        choices=[(name, name) for name in ATTRIBUTES],
        required=False,
        widget=Checkboxes,
    )
    multiple = WholeNumber(
        0, CAP_MULTIPLE, required=True, initial=1, help_text="It opens at its Skill Base times this."
    )

    @property
    def attributes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([self.cleaned_data["primary"], *self.cleaned_data["others"]]))


class CampaignSkillForm(SkillForm, EntryForm):
    def initial_for(self, entry: Skill) -> dict[str, Any]:
        return asdict(entry) | {"primary": entry.attributes[0], "others": entry.attributes[1:]}

    def build(self, key: str, archived: bool) -> Skill:
        values = self.cleaned_data
        return Skill(key, values["name"], self.attributes, values["multiple"], CAMPAIGN_CATEGORY, archived)


def subjects(evaluation: Evaluation) -> dict[str, tuple[str, int]]:
    """All that the character can test, each with its name and ML."""
    skills = {f"skill:{key}": (each.skill.name, each.ml) for key, each in evaluation.standings.items()}
    return skills | {f"attribute:{name}": (name, evaluation.attribute_ml(name)) for name in ATTRIBUTES}


def ml_in(evaluation: Evaluation, subject: str) -> int:
    kind, _, key = subject.partition(":")
    return evaluation.skill_ml(key) if kind == "skill" else evaluation.attribute_ml(key)


class TestForm(forms.Form):
    """The circumstances of one test. Its values are also the page's address."""

    kind = forms.ChoiceField(label="Kind of test", choices=KINDS.items(), required=False)
    allowed = forms.BooleanField(label="The GM allows a test at ML 0", required=False)
    opponent = forms.CharField(max_length=60, required=False)
    opponent_ml = WholeNumber(0, limits.ML, label="Their ML")
    opponent_modifier = WholeNumber(-limits.ML, limits.ML, label="Their modifier")
    tiebreak = forms.BooleanField(label="Break a tie between successes", required=False)

    def __init__(
        self, data: Mapping[str, Any], secondaries: Mapping[str, str], party: Mapping[str, str]
    ) -> None:
        super().__init__(data)
        self.fields["secondary"] = forms.ChoiceField(
            label="Secondary skill", choices=[("", "None"), *secondaries.items()], required=False
        )
        self.fields["party"] = forms.MultipleChoiceField(
            label="From the party", choices=party.items(), required=False, widget=Checkboxes
        )
        self.modifier_rows = self._rows("source", "Source", "modifier", "+ or −", -limits.ML)
        self.helper_rows = self._rows("helper", "Helper", "helper_ml", "Their ML", 0)

    def _rows(
        self, text: str, text_label: str, amount: str, amount_label: str, least: int
    ) -> list[tuple[str, str]]:
        """The rows in use, and two more, so that typing need not wait for the next to appear."""
        rows = [(f"{text}{row}", f"{amount}{row}") for row in range(ROWS)]
        used = [place for place, row in enumerate(rows) if any(self.data.get(name) for name in row)]
        rows = rows[: max(used, default=-1) + 3]
        for name, number_name in rows:
            self.fields[name] = forms.CharField(label=text_label, max_length=60, required=False)
            self.fields[number_name] = WholeNumber(least, limits.ML, label=amount_label)
        return rows


class TrialForm(forms.Form):
    """A GM's test for the party."""

    trial = forms.ChoiceField()
    modifier = WholeNumber(-limits.ML, limits.ML)
    kind = forms.ChoiceField(choices=[(kind, KINDS[kind]) for kind in ("success", "value")])

    def __init__(self, rulebook: Rulebook, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        skills = sorted(
            ((f"skill:{key}", each.name) for key, each in rulebook.skills.items()), key=lambda each: each[1]
        )
        attributes = [(f"attribute:{name}", name) for name in ATTRIBUTES]
        self.fields["trial"] = forms.ChoiceField(
            label="Test", choices=[("Skills", skills), ("Attributes", attributes)]
        )
