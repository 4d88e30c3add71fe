"""Each change of play that a form can ask for, with its fields."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

from django import forms

from characters.core import limits, rolls
from characters.core.games.values import PlayChange
from characters.games.mastery.form_views import one_of
from characters.games.mastery.play import keeping, operations
from characters.web.fields import OneLine, WholeNumber
from characters.web.form_handling import checked
from rules.mastery.dice.roll import LARGEST_NUMBER, Modifier
from rules.mastery.equipment.catalog import COINS
from rules.mastery.evaluation import Evaluation
from rules.mastery.play import gauges, hits, uses
from rules.mastery.play.catalog import CONDITIONS, RESTS
from rules.mastery.play.state import Play


def mistake_in(form: forms.Form, typed: Iterable[str]) -> str:
    """In a field that the user types. Any other is a broken request."""
    for name in typed:
        if name in form.errors:
            return f"Not saved. {form[name].label}: {form.errors[name][0]}"
    checked(form)
    return ""


class Step(NamedTuple):
    operation: Callable[..., PlayChange]
    form: type[forms.Form]
    rolls_dice: bool

    def read(self, data: Mapping[str, Any]) -> tuple[str, Callable[[Evaluation, Play], PlayChange]]:
        """The user's mistake, if any, and the operation. A field with a label is one that they type."""
        form = self.form(data)
        mistake = mistake_in(form, [name for name, field in form.fields.items() if field.label])
        dice = {"random": rolls.dice()} if self.rolls_dice else {}
        return mistake, partial(self.operation, **form.cleaned_data, **dice)


def _step(operation: Callable[..., PlayChange], *, rolls_dice: bool = False, **fields: forms.Field) -> Step:
    return Step(operation, type("StepForm", (forms.Form,), fields), rolls_dice)


def _number(label: str, most: int = LARGEST_NUMBER, least: int = 0, required: bool = True) -> WholeNumber:
    return WholeNumber(least, most, required=required, label=label)


def _text(most: int = limits.NAME_LENGTH, **options: Any) -> forms.CharField:
    return forms.CharField(max_length=most, strip=False, **options)


def _by() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(choices=[(1, "1"), (-1, "-1")], coerce=int)


_HOW = ("lose", "regain", "set")
_LINE_ID = 4 * limits.NAME_LENGTH
STEPS = {
    "change_gauge": _step(
        operations.change_gauge, gauge=one_of(gauges.NAMES), how=one_of(_HOW), amount=_number("Amount")
    ),
    "take_hit": _step(
        operations.take_hit,
        hit_type=one_of(hits.HIT_TYPES),
        to_armor=_number("To the armor", required=False),
        to_health=_number("To health"),
    ),
    "stabilise": _step(operations.stabilise),
    "gain_condition": _step(operations.gain_condition, name=one_of(CONDITIONS), tiers=WholeNumber(1, 3)),
    "ease_condition": _step(operations.ease_condition, name=one_of(CONDITIONS)),
    "end_condition": _step(operations.end_condition, name=one_of(CONDITIONS)),
    "hold_condition": _step(
        operations.hold_condition, name=one_of(CONDITIONS), held=forms.BooleanField(required=False)
    ),
    "next_round": _step(operations.next_round),
    "end_fight": _step(operations.end_fight),
    "rest": _step(
        operations.rest, rolls_dice=True, name=one_of(RESTS), is_safe=forms.BooleanField(required=False)
    ),
    "use_ability": _step(operations.use_ability, name=_text()),
    "count_use": _step(keeping.count_use, name=_text(), by=_by()),
    "change_xp": _step(keeping.change_xp, how=one_of(_HOW), amount=_number("Experience", limits.PLAY_COUNT)),
    "change_purse": _step(
        keeping.change_purse, coin=one_of(COINS), how=one_of(_HOW), amount=_number("Coins", limits.PLAY_COUNT)
    ),
    "add_counter": _step(
        keeping.add_counter,
        name=OneLine(max_length=limits.PLAY_NAME_LENGTH, label="Name"),
        most=_number("Maximum", limits.PLAY_COUNT, 1, required=False),
        refills=one_of(uses.REFILLS, required=False),
    ),
    "count_own": _step(keeping.count_own, name=_text(), by=_by()),
    "remove_counter": _step(keeping.remove_counter, name=_text()),
    "set_modifier": _step(
        keeping.set_modifier, on=one_of(Modifier, required=False), off=one_of(Modifier, required=False)
    ),
    "add_bonus": _step(
        keeping.add_bonus,
        source=OneLine(max_length=limits.PLAY_NAME_LENGTH, required=False, label="Source"),
        amount=_number("Bonus", least=-LARGEST_NUMBER),
    ),
    "remove_bonus": _step(keeping.remove_bonus, source=_text()),
    "set_pin": _step(
        keeping.set_pin, pin=_text(_LINE_ID, required=False), unpin=_text(_LINE_ID, required=False)
    ),
    "forget_roll": _step(keeping.forget_roll, name=_text()),
}
