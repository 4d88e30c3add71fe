import datetime
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from characters.core import limits
from characters.core.games.house_rules import HouseRule
from characters.core.games.registry import GAMES
from characters.models import Character, JournalEntry, Membership
from characters.web.fields import Checkboxes, house_rule_field
from characters.web.notes_forms import TextForm
from rules.words import matching


class NewCampaignForm(forms.Form):
    name = forms.CharField(label="Campaign name", max_length=limits.NAME_LENGTH)
    game = forms.ChoiceField(choices=lambda: [(game.id, game.name) for game in GAMES.values()])


def _unused(name: str, others: QuerySet[Membership]) -> str:
    if matching(name, others.values_list("name", flat=True)):
        raise forms.ValidationError("Someone at this table goes by that name. Add an initial, perhaps.")
    return name


class MemberNameForm(forms.Form):
    name = forms.CharField(
        label="Your name",
        max_length=limits.MEMBER_NAME_LENGTH,
        help_text="What the others at the table call you.",
    )

    def __init__(
        self, others: QuerySet[Membership], data: Mapping[str, Any] | None = None, **options: Any
    ) -> None:
        super().__init__(data, **options)
        self.others = others

    def clean_name(self) -> str:
        return _unused(self.cleaned_data["name"], self.others)


class MemberRenameForm(TextForm):
    def __init__(self, me: Membership, data: QueryDict | None = None) -> None:
        super().__init__(me, "member_name", data)
        self.others = me.campaign.members.exclude(pk=me.pk)

    def clean_text(self) -> str:
        return _unused(self.cleaned_data["text"], self.others)


class SeenForm(forms.Form):
    """Which state of a character, under which rules, the GM had in front of them."""

    seen = forms.IntegerField(min_value=1, max_value=2**62, widget=forms.HiddenInput)
    rules = forms.CharField(widget=forms.HiddenInput)


class AnswerForm(forms.Form):
    ask = forms.IntegerField(min_value=0, max_value=2**62)


class GivingForm(forms.Form):
    newest_grant = forms.IntegerField(min_value=0, max_value=2**62, required=False)


class WhoForm(forms.Form):
    """Which characters something is for. The party starts ticked, and foes do not."""

    def __init__(self, party: Sequence[Character], data: Mapping[str, Any] | None, name: str) -> None:
        super().__init__(data, auto_id=f"{name}-%s")
        self.party = party
        self.fields["who"] = forms.MultipleChoiceField(
            choices=[
                (each.slug, f"{each.label} (hidden)" if each.seat and each.seat.hidden else each.label)
                for each in party
            ],
            initial=[each.slug for each in party if each.seat and each.seat.in_party],
            widget=Checkboxes,
            error_messages={
                "required": "Tick at least one character.",
                "invalid_choice": "One of those characters has left the party. Tick again.",
            },
        )


class HouseRulesForm(forms.Form):
    """Only the rules that were sent, so that a stale page cannot put the others back."""

    def __init__(self, rules: Sequence[HouseRule], data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.fields = {rule.key: house_rule_field(rule) for rule in rules if rule.key in data}


def _date_field() -> forms.DateField:
    message = "The date was not saved. Give a whole date, such as 2027-01-31."
    return forms.DateField(
        input_formats=["%Y-%m-%d"], error_messages={"required": message, "invalid": message}
    )


class TodayForm(forms.Form):
    """The browser's date. The server's is in UTC, where an American evening is already tomorrow."""

    today = _date_field()

    @property
    def date(self) -> datetime.date | None:
        return self.cleaned_data["today"] if self.is_valid() else None


class EntryDetailsForm(forms.Form):
    """Only the fields that were sent, so that a stale page cannot put the other one back."""

    date = _date_field()
    audience = forms.ChoiceField(choices=JournalEntry.Audience.choices)

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.fields = {name: field for name, field in self.fields.items() if name in data}
