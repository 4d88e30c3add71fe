"""Each change to a tracker that a form can ask for, by the last part of its address."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from django.http import Http404

from characters.core import limits
from characters.core.games.values import Json, PlayChange
from characters.core.playing import tracker
from characters.web.fields import OneLine, WholeNumber
from characters.web.play_forms import counter_maximum, new_name, step_for


def _listed_name() -> forms.CharField:
    return forms.CharField(max_length=limits.NAME_LENGTH, strip=False)


STEPS = {
    "add-counter": step_for(tracker.add_counter, name=new_name(), most=counter_maximum()),
    "change-counter": step_for(
        tracker.change_counter,
        name=_listed_name(),
        how=forms.ChoiceField(choices=[(each, each) for each in ("add", "subtract", "set")]),
        amount=WholeNumber(0, limits.PLAY_COUNT, required=True, label="Amount"),
    ),
    "set-maximum": step_for(tracker.set_maximum, name=_listed_name(), most=counter_maximum()),
    "remove-counter": step_for(tracker.remove_counter, name=_listed_name()),
    "add-item": step_for(
        tracker.add_item,
        name=new_name(),
        note=OneLine(max_length=limits.REASON_LENGTH, required=False, label="Note"),
    ),
    "remove-item": step_for(tracker.remove_item, name=_listed_name()),
    "roll": step_for(
        tracker.roll,
        rolls_dice=True,
        dice=forms.CharField(required=False, label="Dice"),
        secret=forms.BooleanField(required=False),
    ),
}


def read(step: str, data: Mapping[str, Any]) -> tuple[str, Callable[[Json], PlayChange]]:
    """The user's mistake, if any, and the operation on a stored state of play."""
    if step not in STEPS:
        raise Http404
    mistake, operation = STEPS[step].read(data)
    return mistake, lambda stored: operation(tracker.from_json(stored))
