"""Each change of play that a form can ask for, with its fields."""

from typing import Any

from django import forms

from characters.core import limits
from characters.games.mastery.form_views import one_of
from characters.games.mastery.items import standing
from characters.games.mastery.play import casting, dying, keeping, operations, taking_hits
from characters.web.fields import OneLine, WholeNumber
from characters.web.play_forms import counter_maximum, new_name, step_for
from rules.mastery.creatures.creature import HIT_TYPES
from rules.mastery.dice.roll import LARGEST_NUMBER, Modifier
from rules.mastery.play import gauges, uses
from rules.mastery.play.catalog import CONDITIONS, RESTS, WARD_TYPES
from rules.mastery.play.fights import LAST_ROUND


def _number(label: str, most: int = LARGEST_NUMBER, least: int = 0, required: bool = True) -> WholeNumber:
    return WholeNumber(least, most, required=required, label=label)


def _text(most: int = limits.NAME_LENGTH, **options: Any) -> forms.CharField:
    return forms.CharField(max_length=most, strip=False, **options)


def _by() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(choices=[(1, "1"), (-1, "-1")], coerce=int)


_HOW = ("lose", "regain", "set")
_LINE_ID = 4 * limits.NAME_LENGTH
STEPS = {
    "change_gauge": step_for(
        operations.change_gauge, gauge=one_of(gauges.NAMES), how=one_of(_HOW), amount=_number("Amount")
    ),
    "take_hit": step_for(
        taking_hits.take_hit,
        to_armor=_number("To the armor", required=False),
        to_health=_number("To health"),
        to_shield=_number("To the shield", required=False),
        to_ward=_number("To the ward", required=False),
        hit_type=one_of(HIT_TYPES, required=False),
    ),
    "set_ward": step_for(operations.set_ward, against=one_of(WARD_TYPES), pool=_number("The pool")),
    "roll_endurance": step_for(dying.roll_endurance, rolls_dice=True),
    "roll_trauma": step_for(dying.roll_trauma, rolls_dice=True),
    "remove_trauma": step_for(dying.remove_trauma, name=_text()),
    "stabilise": step_for(dying.stabilise),
    "roll_startle": step_for(operations.roll_startle, rolls_dice=True, dc=_number("The DC")),
    "finish_spell": step_for(
        casting.finish_spell, rolls_dice=True, name=_text(), how=one_of(["cast", "keep", "force", "drop"])
    ),
    "gain_condition": step_for(
        operations.gain_condition,
        name=one_of(CONDITIONS),
        tiers=WholeNumber(1, 3),
        held=forms.BooleanField(required=False),
    ),
    "ease_condition": step_for(operations.ease_condition, name=one_of(CONDITIONS)),
    "end_condition": step_for(operations.end_condition, name=one_of(CONDITIONS)),
    "hold_condition": step_for(
        operations.hold_condition, name=one_of(CONDITIONS), held=forms.BooleanField(required=False)
    ),
    "next_round": step_for(operations.next_round, number=WholeNumber(2, LAST_ROUND, required=True)),
    "end_fight": step_for(operations.end_fight),
    "rest": step_for(
        operations.rest, rolls_dice=True, name=one_of(RESTS), is_safe=forms.BooleanField(required=False)
    ),
    "use_ability": step_for(operations.use_ability, name=_text()),
    "count_use": step_for(keeping.count_use, name=_text(), by=_by()),
    "change_xp": step_for(
        keeping.change_xp, how=one_of(_HOW), amount=_number("Experience", limits.PLAY_COUNT)
    ),
    "add_counter": step_for(
        keeping.add_counter,
        name=new_name(),
        most=counter_maximum(),
        refills=one_of(uses.REFILLS, required=False),
    ),
    "count_own": step_for(keeping.count_own, name=_text(), by=_by()),
    "remove_counter": step_for(keeping.remove_counter, name=_text()),
    "set_modifier": step_for(
        keeping.set_modifier, on=one_of(Modifier, required=False), off=one_of(Modifier, required=False)
    ),
    "add_bonus": step_for(
        standing.add_bonus,
        source=OneLine(max_length=limits.PLAY_NAME_LENGTH, required=False, label="Source"),
        on=_text(required=False),
        amount=OneLine(max_length=20, required=False, label="Bonus"),
    ),
    "remove_bonus": step_for(standing.remove_bonus, source=_text()),
    "enchant": step_for(standing.enchant, offer=_text(_LINE_ID)),
    "set_pin": step_for(
        keeping.set_pin, pin=_text(_LINE_ID, required=False), unpin=_text(_LINE_ID, required=False)
    ),
    "forget_roll": step_for(keeping.forget_roll, name=_text()),
}
# A character, a foe and a companion can all take these steps.
ON_ANYONE = (
    "change_gauge",
    "take_hit",
    "set_ward",
    "gain_condition",
    "ease_condition",
    "end_condition",
    "hold_condition",
)
