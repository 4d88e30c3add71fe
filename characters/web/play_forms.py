"""The forms that change a state of play, in any game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, QueryDict

from characters.accounts.guests import user_or_new_guest
from characters.core import limits, rolls
from characters.core.games.values import Json, PlayChange
from characters.models import Character, LoggedRoll
from characters.web.fields import OneLine, WholeNumber
from characters.web.form_handling import checked, request_id
from rules.problem import Refused
from rules.real_dice import RealDice


def totals_in(data: Mapping[str, Any], whose: str = "") -> list[str]:
    """What is in a form's real-dice boxes. Where it rolls for several characters, `whose` is one's slug."""
    name = f"total-{whose}" if whose else "total"
    return data.getlist(name) if isinstance(data, QueryDict) else [data.get(name, "")]


def dice_for(data: Mapping[str, Any], whose: str = "") -> Random:
    """The dice for a form's rolls: the totals in its real-dice boxes, or the app's where those are blank."""
    return RealDice(totals_in(data, whose), rolls.dice())


def roll_and_log(
    request: HttpRequest,
    game: str,
    label: str,
    throw: Callable[[Random], Json],
    character: Character | None = None,
) -> list[LoggedRoll]:
    """Makes one roll, or says why its typed total is impossible and makes none."""
    roller = user_or_new_guest(request)
    try:
        return [
            rolls.make(roller, request_id(request), game, label, throw, character, dice_for(request.POST))
        ]
    except Refused as refusal:
        messages.error(request, str(refusal))
        return []


def mistake_in(form: forms.Form, typed: Iterable[str]) -> str:
    """Why a field that the user types is wrong. A mistake in any other field is a broken request."""
    for name in typed:
        if name in form.errors:
            return f"Not saved. {form[name].label}: {form.errors[name][0]}"
    checked(form)
    return ""


@dataclass(frozen=True)
class Step:
    operation: Callable[..., PlayChange]
    form: type[forms.Form]
    rolls_dice: bool

    def read(self, data: Mapping[str, Any]) -> tuple[str, Callable[..., PlayChange]]:
        """The user's mistake, if any, and the operation. A field with a label is one that they type."""
        form = self.form(data)
        mistake = mistake_in(form, [name for name, field in form.fields.items() if field.label])
        dice = {"random": dice_for(data)} if self.rolls_dice else {}
        return mistake, partial(self.operation, **form.cleaned_data, **dice)


def step_for(
    operation: Callable[..., PlayChange], *, rolls_dice: bool = False, **fields: forms.Field
) -> Step:
    return Step(operation, type("StepForm", (forms.Form,), fields), rolls_dice)


def new_name() -> OneLine:
    return OneLine(max_length=limits.PLAY_NAME_LENGTH, label="Name")


def counter_maximum() -> WholeNumber:
    return WholeNumber(1, limits.PLAY_COUNT, label="Maximum")


class UndoForm(forms.Form):
    change = forms.IntegerField(min_value=0, max_value=2**62)
