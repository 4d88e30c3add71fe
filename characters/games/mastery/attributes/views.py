"""The page on which attributes are bought, rolled or typed, with the dice of health and magan."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.core import limits
from characters.core.addresses import address
from characters.core.operations import Change
from characters.games.mastery.attributes import operations
from characters.games.mastery.form_views import View, form_view, one_of
from characters.games.mastery.own_characters import own
from characters.games.mastery.state import MasteryState
from characters.games.mastery.vitals import operations as vitals
from characters.web.fields import WholeNumber
from characters.web.form_handling import checked, read_only
from characters.web.own_characters import Wrong
from characters.web.pages import character_page, flags
from rules.mastery.attributes import dice_sets
from rules.mastery.attributes.scores import HIGHEST_SCORE
from rules.mastery.attributes.tiers import ATTRIBUTES, TIERS
from rules.mastery.choices import Choices
from rules.mastery.vitals.figures import health, magan
from rules.mastery.vitals.pools import POOLS

PAGE = "mastery:attributes"
FIXED_HERE = ("attribute_dice", "impossible_roll", "roll_attributes")
_ATTRIBUTE = one_of(ATTRIBUTES)
_TIER = forms.IntegerField(min_value=min(TIERS), max_value=max(TIERS))
_POOL = one_of(POOLS)


def _page(request: HttpRequest, state: MasteryState, wrong: Wrong) -> HttpResponse:
    evaluation = state.evaluation
    choices = state.choices
    suggested = dice_sets.suggested_sets(choices.class_key)
    context = {
        "attributes": [evaluation.attribute(name, choices.level) for name in ATTRIBUTES],
        "sets": {"": "No dice"}
        | {sides: f"{dice_sets.set_name(sides)} ({cost})" for sides, cost in dice_sets.COSTS.items()},
        "budget": dice_sets.BUDGET,
        "cost": dice_sets.cost_of(choices.attribute_dice),
        "can_take_suggested": not choices.attribute_rolls and choices.attribute_dice != suggested,
        "can_roll": choices.attribute_dice.keys() - choices.attribute_rolls.keys(),
        "to_spend": evaluation.attributes.to_spend(choices.level, choices.level),
        "maximums": {"Health": health(evaluation, choices.level), "Magan": magan(evaluation, choices.level)},
        "tiers": TIERS,
        "problems": flags(state, [each for each in evaluation.problems if each.code in FIXED_HERE]),
        "wrong": wrong,
    }
    here = address(PAGE, state.character.slug)
    status = 422 if wrong else 200
    return character_page(
        request, state, "Attributes and health", "mastery/attributes.html", context, here=here, status=status
    )


@read_only
def attributes(request: HttpRequest, slug: str) -> HttpResponse:
    return _page(request, own.load(request, slug), {})


def _number_view(what: str, operation: Callable[..., Any], field: WholeNumber, **fields: forms.Field) -> View:
    """For a box that saves itself. The operation takes the other fields in order, and then its number."""
    form = type("TargetForm", (forms.Form,), fields)

    @require_POST
    def view(request: HttpRequest, slug: str) -> HttpResponse:
        target = list(checked(form(request.POST)).cleaned_data.values())
        place = "-".join([what, *map(str, target)])
        state, wrong = own.set_number(
            request, slug, place, field, lambda state, number: operation(state, *target, number)
        )
        return _page(request, state, wrong) if wrong else redirect(PAGE, slug)

    return view


def _buy_suggested(state: MasteryState) -> Change[Choices]:
    return operations.buy_dice(state, dice_sets.suggested_sets(state.choices.class_key))


_view = partial(form_view, PAGE)
_ANY_RESULT = WholeNumber(0, limits.ATTRIBUTE_POINTS)  # The rules say which its dice can roll.

set_tier = _view(operations.set_tier, attribute=_ATTRIBUTE, tier=_TIER)
set_score = _number_view("score", operations.set_score, WholeNumber(1, HIGHEST_SCORE), attribute=_ATTRIBUTE)
buy_dice = _view(
    lambda state, attribute, sides: operations.buy_dice(state, {attribute: sides}),
    attribute=_ATTRIBUTE,
    sides=forms.TypedChoiceField(
        choices=[(each, each) for each in dice_sets.COSTS], coerce=int, empty_value=None, required=False
    ),
)
buy_suggested = _view(_buy_suggested)
roll = _view(operations.roll, rolls_dice=True)
type_roll = _number_view("roll", operations.type_roll, _ANY_RESULT, attribute=_ATTRIBUTE)
reroll = _view(operations.reroll, rolls_dice=True, attribute=_ATTRIBUTE)
swap = _view(operations.swap, once=True, attribute=_ATTRIBUTE, other=_ATTRIBUTE)
start_over = _view(operations.start_over, as_shown=True)
roll_pools = _view(vitals.roll_missing, rolls_dice=True)
reroll_die = _view(vitals.reroll, rolls_dice=True, pool=_POOL, tier=_TIER)
type_die = _number_view("die", vitals.type_result, _ANY_RESULT, pool=_POOL, tier=_TIER)
