from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.db.models import QuerySet

from characters import limits
from characters.games import GAMES
from characters.house_rules import HouseRule, HouseRuleValues, Value
from characters.models import Character, Membership
from characters.texts import NotesField
from rules.words import matching


class NewCampaignForm(forms.Form):
    name = forms.CharField(label="Campaign name", max_length=limits.NAME_LENGTH)
    game = forms.ChoiceField(choices=lambda: [(game.id, game.name) for game in GAMES.values()])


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
        name: str = self.cleaned_data["name"]
        if matching(name, self.others.values_list("name", flat=True)):
            raise forms.ValidationError("Someone at this table goes by that name. Add an initial, perhaps.")
        return name


class SettingsForm(forms.Form):
    name = forms.CharField(label="Campaign name", max_length=limits.NAME_LENGTH)
    open_sheets = forms.BooleanField(label="Players see each other’s full sheets", required=False)


class SeenForm(forms.Form):
    """Which state of a character, under which rules, the GM had in front of them."""

    seen = forms.IntegerField(min_value=1, max_value=2**62, widget=forms.HiddenInput)
    revision = forms.CharField(widget=forms.HiddenInput)


class CommentForm(forms.Form):
    comment = NotesField(
        label="What should change",
        max_length=limits.COMMENT_LENGTH,
        help_text="The player sees this on the character.",
        widget=forms.Textarea({"rows": 3}),
    )


class WhoForm(forms.Form):
    def __init__(
        self, party: Sequence[Character], data: Mapping[str, Any] | None, name: str, ticked: Sequence[str]
    ) -> None:
        super().__init__(data, auto_id=f"{name}-%s")
        self.party = party
        self.fields["who"] = forms.MultipleChoiceField(
            choices=[
                (each.slug, f"{each.name} (hidden)" if each.seat and each.seat.hidden else each.name)
                for each in party
            ],
            initial=ticked,
            widget=forms.CheckboxSelectMultiple,
            error_messages={
                "required": "Tick at least one character.",
                "invalid_choice": "One of those characters has left the party. Tick again.",
            },
        )

    @property
    def chosen(self) -> list[Character]:
        return [each for each in self.party if each.slug in self.cleaned_data["who"]]


class HouseRulesForm(forms.Form):
    def __init__(
        self, rules: Sequence[HouseRule], values: HouseRuleValues, data: Mapping[str, Any] | None
    ) -> None:
        super().__init__(data)
        self.rules = rules
        for rule in rules:
            self.fields[rule.key] = rule.field(initial=str(rule.value_in(values)))

    @property
    def values(self) -> dict[str, Value]:
        return {
            rule.key: value for rule in self.rules if (value := self.cleaned_data[rule.key]) != rule.default
        }
