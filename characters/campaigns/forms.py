from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from characters.core import limits
from characters.core.games.registry import GAMES
from characters.core.house_rules import HouseRule
from characters.models import Character, Membership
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


class WhoForm(forms.Form):
    """The party is ticked, and the GM's own characters are not."""

    def __init__(self, party: Sequence[Character], data: Mapping[str, Any] | None, name: str) -> None:
        super().__init__(data, auto_id=f"{name}-%s")
        self.party = party
        self.fields["who"] = forms.MultipleChoiceField(
            choices=[
                (each.slug, f"{each.label} (hidden)" if each.seat and each.seat.hidden else each.label)
                for each in party
            ],
            initial=[each.slug for each in party if each.seat and not each.seat.is_apart],
            widget=Checkboxes,
            error_messages={
                "required": "Tick at least one character.",
                "invalid_choice": "One of those characters has left the party. Tick again.",
            },
        )

    @property
    def chosen(self) -> list[Character]:
        return [each for each in self.party if each.slug in self.cleaned_data["who"]]


class HouseRulesForm(forms.Form):
    """Only the rules that were sent, so that a stale page cannot put the others back."""

    def __init__(self, rules: Sequence[HouseRule], data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.fields = {rule.key: house_rule_field(rule) for rule in rules if rule.key in data}
