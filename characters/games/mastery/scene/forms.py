"""The forms of a fight. A field with a label is one that the user types."""

from dataclasses import fields
from typing import Any

from django import forms
from django.http import QueryDict

from characters.games.mastery.form_views import one_of
from characters.games.mastery.scene.attacks import Ruling
from characters.games.mastery.scene.rolling import Totals, Wishes
from characters.web.fields import WholeNumber
from characters.web.play_forms import mistake_in
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.creatures.creature import HIT_TYPES, PHASES
from rules.mastery.dice.roll import LARGEST_NUMBER, Modifier
from rules.mastery.play.catalog import CONDITIONS
from rules.mastery.play.fights import LAST_ROUND
from rules.problem import Refused

MOST_PARTS = 400  # Of one attack: a spell may reach everyone at the Table.
MOST_ALLIES = 8  # That many squares are next to one.
MOST_TOTALS = 100  # Of one kind in one attack, such as extra dice.


def _total(label: str, least: int = 0) -> WholeNumber:
    return WholeNumber(least, LARGEST_NUMBER, label=label)


class _Totals(WholeNumber):
    """Several boxes with one name."""

    def __init__(self, label: str, least: int = 0) -> None:
        super().__init__(least, LARGEST_NUMBER, label=label)
        self.widget = forms.MultipleHiddenInput()

    def clean(self, value: list[str]) -> Totals:
        return tuple(map(super().clean, value[:MOST_TOTALS]))


def _id(**options: Any) -> forms.CharField:
    return forms.CharField(max_length=1000, strip=False, **options)


def _flag() -> forms.BooleanField:
    return forms.BooleanField(required=False)


def read(form: forms.Form) -> dict[str, Any]:
    """Raises `Refused` for what was mistyped."""
    if mistake := mistake_in(form, [name for name, field in form.fields.items() if field.label]):
        raise Refused(mistake)
    return form.cleaned_data


class WishesForm(forms.Form):
    total = _total("The total", -LARGEST_NUMBER)
    second = _total("The second total", -LARGEST_NUMBER)
    extra = _Totals("The extra dice")
    aim = _Totals("The aim", -LARGEST_NUMBER)
    miscast = _Totals("The miscast trial", -LARGEST_NUMBER)
    dice = _Totals("The number of dice", 1)
    type = one_of(HIT_TYPES, required=False)
    bonus = _total("The bonus", -LARGEST_NUMBER)
    modifier = one_of(Modifier, required=False)
    range = WholeNumber(1, 3)
    allies = WholeNumber(0, MOST_ALLIES, label="Allies next to the target")
    force = _flag()
    trial = one_of(ATTRIBUTES, required=False)
    dc = _total("The DC")
    condition = one_of(CONDITIONS, required=False)


def wishes_in(values: dict[str, Any]) -> Wishes:
    return Wishes(**{each.name: values[each.name] for each in fields(Wishes)})


class MoveForm(WishesForm):
    move = _id()
    moment = _id(required=False)


class EntryForm(forms.Form):
    entry = forms.IntegerField(min_value=0, max_value=2**62)


class AnswerForm(EntryForm, WishesForm):
    part = _id(required=False)
    defend = _id(required=False)
    spare_shield = _flag()
    overrule = _flag()


class RuleForm(EntryForm):
    seen = _id(required=False)


class RulingForm(forms.Form):
    total = _total("The attack")
    type = one_of(HIT_TYPES, required=False)
    dice = _total("The number of dice", 1)
    defense = _total("The defense")
    trial = _total("The trial")
    second = _total("The second trial")
    no_defense = _flag()
    shield = _total("To the shield")
    armor = _total("To armor")
    health = _total("To health")


def rulings_in(sent: QueryDict) -> dict[str, Ruling]:
    """By part. Each part's fields begin with its id."""
    parts = sent.getlist("parts")[:MOST_PARTS]
    return {part: Ruling(**read(RulingForm(sent, prefix=part))) for part in parts}


class NumberedForm(forms.Form):
    number = WholeNumber(1, LAST_ROUND, required=True)


class RoundForm(NumberedForm):
    die = WholeNumber(1, 6, label="The d6")
    startled = forms.MultipleChoiceField(choices=[("party", ""), ("foes", "")], required=False)
    dc = _total("The DC of Startle", 1)


class TurnForm(NumberedForm):
    turn = _id()


class DeclareForm(forms.Form):
    using = _id(required=False)
    phase = one_of(PHASES, required=False)
    ap = forms.TypedChoiceField(choices=[(1, "1"), (-1, "-1")], coerce=int, required=False)
