"""The step in which attributes are rolled, typed and raised, with the dice of health and magan."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.core import limits
from characters.core.addresses import address
from characters.core.choices.operations import Change, Outcome
from characters.core.games.values import Json
from characters.games.mastery.attributes import operations, panel
from characters.games.mastery.building.page import StepPage
from characters.games.mastery.building.path import with_part
from characters.games.mastery.form_views import View, form_view, one_of
from characters.games.mastery.own_characters import known_level, own
from characters.games.mastery.state import MasteryState
from characters.games.mastery.vitals import operations as vitals
from characters.web.fields import WholeNumber
from characters.web.form_handling import checked, pressed, read_only
from characters.web.own_characters import Wrong
from characters.web.pages import is_live
from rules.mastery.attributes import dice_sets
from rules.mastery.attributes.scores import HIGHEST_SCORE
from rules.mastery.attributes.tiers import ATTRIBUTES, TIERS
from rules.mastery.choices import Choices
from rules.mastery.evaluation import Evaluation
from rules.mastery.lines.lines import attribute_line
from rules.mastery.vitals.figures import health, magan
from rules.mastery.vitals.pools import POOLS

PAGE = "mastery:attributes"
_ATTRIBUTE = one_of(ATTRIBUTES)
_TIER = forms.IntegerField(min_value=min(TIERS), max_value=max(TIERS))
_POOL = one_of(POOLS)
_TIER_OPTIONS = {number: f"Tier {number} · {tier.scores}" for number, tier in TIERS.items()}


def _dice_context(evaluation: Evaluation) -> Json:
    choices = evaluation.choices
    suggested = dice_sets.suggested_sets(choices.class_key)
    sets = {sides: f"{dice_sets.set_name(sides)}, costs {cost}" for sides, cost in dice_sets.COSTS.items()}
    return {
        "attributes": [evaluation.attribute(name, choices.level) for name in ATTRIBUTES],
        "sets": {"": "No dice"} | sets,
        "budget": dice_sets.BUDGET,
        "cost": dice_sets.cost_of(choices.attribute_dice),
        "can_take_suggested": not choices.attribute_rolls and choices.attribute_dice != suggested,
        "can_roll": choices.attribute_dice.keys() - choices.attribute_rolls.keys(),
    }


def _page(
    request: HttpRequest, state: MasteryState, level: int, part: str, wrong: Wrong, status: int = 200
) -> HttpResponse:
    page = StepPage(request, state, "attributes", level, "scores", part)
    evaluation = state.evaluation
    today = state.choices.level
    context: Json = {"tiers": TIERS, "wrong": wrong, "attribute_line": attribute_line}
    if page.part == "dice":
        context |= _dice_context(evaluation)
    elif page.part == "pairings":
        context |= panel.pairings_context(evaluation)
    elif page.part == "health":
        context["maximums"] = {"Health": health(evaluation, today), "Magan": magan(evaluation, today)}
    else:
        context |= {
            "points": panel.panel(evaluation, page.level),
            "tiles": panel.tiles(evaluation, page.level),
            "tier_options": _TIER_OPTIONS,
        }
    here = with_part(address(PAGE, state.character.slug, level), page.part)
    return page.render(f"mastery/attributes/{page.part}.html", context, here=here, status=status)


@read_only
def attributes(request: HttpRequest, slug: str, level: int | None = None) -> HttpResponse:
    state = own.load(request, slug)
    return _page(request, state, state.choices.level if level is None else known_level(level), "", {})


def _after_points(request: HttpRequest, outcome: Outcome, level: int) -> HttpResponse:
    if is_live(request):
        return _page(request, outcome.state, level, "scores", {}, 409 if outcome.refused else 200)
    return redirect(with_part(address(PAGE, outcome.state.character.slug, level), "scores"))


class PointsForm(forms.Form):
    attribute = _ATTRIBUTE
    value = WholeNumber(0, limits.ATTRIBUTE_POINTS)


@require_POST
def set_points(request: HttpRequest, slug: str, level: int) -> HttpResponse:
    level = known_level(level)
    form = PointsForm(request.POST)
    if "value" in form.errors:
        own.load(request, slug)
        messages.error(request, f"Not saved. {form.errors['value'][0]}")
        return redirect(with_part(address(PAGE, slug, level), "scores"))
    name, points = checked(form).cleaned_data["attribute"], form.cleaned_data["value"] or 0
    outcome = own.perform(request, slug, lambda state: operations.set_points(state, level, name, points))
    return _after_points(request, outcome, level)


@require_POST
def step(request: HttpRequest, slug: str, level: int) -> HttpResponse:
    """The builder's stepper. Each tap moves one score from the stored one, so that quick taps all count."""
    level = known_level(level)
    button, name = pressed(request, ["raise", "lower"])
    if name not in ATTRIBUTES:
        raise BadRequest("The form must name an attribute.")

    def operation(state: MasteryState) -> Change[Choices]:
        tile = panel.tile(state.evaluation, level, name)
        # With no point left to spend, asking for one more gets the refusal that says so.
        points = max(tile.more, tile.points + 1) if button == "raise" else tile.fewer
        return operations.set_points(state, level, name, points)

    return _after_points(request, own.perform(request, slug, operation, once=True), level)


def _number_view(
    part: str, what: str, operation: Callable[..., Any], field: WholeNumber, **fields: forms.Field
) -> View:
    """For a box that saves itself. The operation takes the other fields in order, and then its number."""
    form = type("TargetForm", (forms.Form,), fields)

    @require_POST
    def view(request: HttpRequest, slug: str) -> HttpResponse:
        target = list(checked(form(request.POST)).cleaned_data.values())
        place = "-".join([what, *map(str, target)])
        state, wrong = own.set_number(
            request, slug, place, field, lambda state, number: operation(state, *target, number)
        )
        if wrong:
            return _page(request, state, state.choices.level, part, wrong, 422)
        return redirect(with_part(address(PAGE, slug), part))

    return view


def _buy_suggested(state: MasteryState) -> Change[Choices]:
    return operations.buy_dice(state, dice_sets.suggested_sets(state.choices.class_key))


_view = partial(form_view, PAGE)
_ANY_RESULT = WholeNumber(0, limits.ATTRIBUTE_POINTS)  # The rules say which its dice can roll.

set_tier = _view(operations.set_tier, attribute=_ATTRIBUTE, tier=_TIER)
set_score = _number_view(
    "dice", "score", operations.set_score, WholeNumber(1, HIGHEST_SCORE), attribute=_ATTRIBUTE
)
buy_dice = _view(
    lambda state, attribute, sides: operations.buy_dice(state, {attribute: sides}),
    attribute=_ATTRIBUTE,
    sides=forms.TypedChoiceField(
        choices=[(each, each) for each in dice_sets.COSTS], coerce=int, empty_value=None, required=False
    ),
)
buy_suggested = _view(_buy_suggested)
roll = _view(operations.roll, rolls_dice=True)
type_roll = _number_view("dice", "roll", operations.type_roll, _ANY_RESULT, attribute=_ATTRIBUTE)
reroll = _view(operations.reroll, rolls_dice=True, attribute=_ATTRIBUTE)
swap = _view(operations.swap, once=True, attribute=_ATTRIBUTE, other=_ATTRIBUTE)
start_over = _view(operations.start_over, as_shown=True)
roll_pools = _view(vitals.roll_missing, rolls_dice=True)
reroll_die = _view(vitals.reroll, rolls_dice=True, pool=_POOL, tier=_TIER)
type_die = _number_view("health", "die", vitals.type_result, _ANY_RESULT, pool=_POOL, tier=_TIER)
