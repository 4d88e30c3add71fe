"""The Play page, and the forms that change the state of play."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.accounts.guests import user_of
from characters.core import limits, rolls
from characters.core import play as core_play
from characters.core.games.values import PlayChange
from characters.core.operations import Notice
from characters.core.play import PlayOutcome
from characters.games.mastery.form_views import View, one_of
from characters.games.mastery.own_characters import level_asked, own
from characters.games.mastery.play import casting, keeping, operations, page
from characters.games.mastery.play.drawers import CLOSED, Drawer, HitForm, drawer_named
from characters.games.mastery.play.storage import play_of
from characters.games.mastery.rolling.results import action_result, shown
from characters.games.mastery.state import MasteryState
from characters.web.fields import OneLine, WholeNumber
from characters.web.form_handling import checked, read_only, request_id
from characters.web.pages import is_for_the_drawer, is_live
from rules.mastery.all_actions import action_named
from rules.mastery.dice.roll import LARGEST_NUMBER, Modifier
from rules.mastery.equipment.catalog import COINS
from rules.mastery.play import gauges, hits, uses
from rules.mastery.play.catalog import CONDITIONS, RESTS
from rules.problem import Refused


@read_only
def sheet(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    level = level_asked(request, state.evaluation)
    drawer = None
    if "drawer" in request.GET or not is_live(request):
        try:
            drawer = drawer_named(state, request.GET.get("drawer", ""), request.GET)
        except Refused as refusal:
            messages.error(request, str(refusal))
            drawer = CLOSED
    if is_for_the_drawer(request):
        return page.only_parts(request, state, {"drawer": drawer, "with_notices": drawer == CLOSED})
    drawer = drawer if level == state.choices.level and not is_live(request) else None
    return page.whole_page(request, state, level, {"drawer": drawer})


def perform(request: HttpRequest, slug: str, operation: Callable[[MasteryState], PlayChange]) -> PlayOutcome:
    return core_play.apply(user_of(request), slug, "mastery", operation, request_id(request))


def refused(request: HttpRequest, slug: str, why: str) -> HttpResponse:
    state = own.load(request, slug)
    outcome = PlayOutcome(state, state.character.play, [Notice(why, "error")], refused=True)
    return page.answer(request, outcome, _drawer_after(request, state))


def _mistake(form: forms.Form, typed: Iterable[str]) -> str:
    """In a field that the player types. Any other is a broken request."""
    for name in typed:
        if name in form.errors:
            return f"Not saved. {form[name].label}: {form.errors[name][0]}"
    checked(form)
    return ""


def _drawer_after(request: HttpRequest, state: MasteryState) -> Drawer | None:
    """A form in a drawer names the one to show next."""
    name = request.POST.get("drawer")
    try:
        return None if name is None else drawer_named(state, name, {})
    except Refused:
        return CLOSED


def step_view(
    operation: Callable[..., PlayChange], *, rolls_dice: bool = False, **fields: forms.Field
) -> View:
    """A field with a label is one that the player types."""
    typed = [name for name, field in fields.items() if field.label]
    form_class = type("StepForm", (forms.Form,), fields)

    @require_POST
    def view(request: HttpRequest, slug: str) -> HttpResponse:
        form = form_class(request.POST)
        if mistake := _mistake(form, typed):
            return refused(request, slug, mistake)
        wanted = form.cleaned_data | ({"random": rolls.dice()} if rolls_dice else {})
        outcome = perform(request, slug, lambda state: operation(state.evaluation, play_of(state), **wanted))
        return page.answer(request, outcome, _drawer_after(request, outcome.state))

    return view


@require_POST
def work_out_hit(request: HttpRequest, slug: str) -> HttpResponse:
    """Rolls the defense, if there is one. Nothing is taken yet."""
    form = HitForm(request.POST)
    if mistake := _mistake(form, ["attack"]):
        return refused(request, slug, mistake)
    asked = form.cleaned_data

    def defend(state: MasteryState) -> PlayChange:
        evaluation = state.in_play
        defense = action_named(evaluation, state.choices.level, f"defense:{asked['hit_type']}")
        if not (defense and "defend" in request.POST):
            return PlayChange(state.character.play)
        defense = replace(defense, roll=replace(defense.roll, target=asked["attack"]))
        result = action_result(evaluation, defense, rolls.dice())
        return PlayChange(state.character.play, rolls=[(defense.name, result)])

    outcome = perform(request, slug, defend)
    total = next((each.result.get("total") for each in outcome.rolled), None)
    drawer = drawer_named(outcome.state, "hit", asked | {"defense": total})
    return page.answer(request, outcome, drawer._replace(context=drawer.context | {"rolled": outcome.rolled}))


@require_POST
def cast(request: HttpRequest, slug: str) -> HttpResponse:
    """A tap on the sheet casts at once, unless there is something to ask. A yes holds for what was shown."""
    sent = request.POST.dict()
    name = sent["spell"] = sent.get("spell") or sent.get("name", "")
    is_done = True

    def operation(state: MasteryState) -> PlayChange:
        nonlocal is_done
        play = play_of(state)
        plan = casting.plan(state.evaluation, play, name, sent)
        is_done = sent.get("confirmed") == plan.stakes or ("name" in sent and not plan.needs_asking)
        if not (is_done and plan.cast):
            is_done = False
            return PlayChange(state.character.play)
        return casting.cast_spell(state.evaluation, play, plan, plan.cast, rolls.dice())

    outcome = perform(request, slug, operation)
    if outcome.refused or (is_done and not outcome.rolled):
        return page.answer(request, outcome, CLOSED)
    if not is_done:
        return page.answer(request, outcome, drawer_named(outcome.state, "cast", sent))
    return page.answer(request, outcome, Drawer("rolled", shown(outcome.rolled) | {"spell": name}))


class _TakeBackForm(forms.Form):
    change = forms.IntegerField(min_value=0, max_value=2**62)


@require_POST
def take_back(request: HttpRequest, slug: str) -> HttpResponse:
    step_id = checked(_TakeBackForm(request.POST)).cleaned_data["change"]
    outcome = core_play.take_back(user_of(request), slug, "mastery", step_id, request_id(request))
    return page.answer(request, outcome, _drawer_after(request, outcome.state))


def _number(label: str, most: int = LARGEST_NUMBER, least: int = 0, required: bool = True) -> WholeNumber:
    return WholeNumber(least, most, required=required, label=label)


def _text(most: int = limits.NAME_LENGTH, **options: Any) -> forms.CharField:
    return forms.CharField(max_length=most, strip=False, **options)


def _by() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(choices=[(1, "1"), (-1, "-1")], coerce=int)


_HOW = ("lose", "regain", "set")
_LINE_ID = 4 * limits.NAME_LENGTH
STEPS = {
    "change_gauge": step_view(
        operations.change_gauge, gauge=one_of(gauges.NAMES), how=one_of(_HOW), amount=_number("Amount")
    ),
    "take_hit": step_view(
        operations.take_hit,
        hit_type=one_of(hits.HIT_TYPES),
        to_armor=_number("To the armor", required=False),
        to_health=_number("To health"),
    ),
    "stabilise": step_view(operations.stabilise),
    "gain_condition": step_view(operations.gain_condition, name=one_of(CONDITIONS), tiers=WholeNumber(1, 3)),
    "ease_condition": step_view(operations.ease_condition, name=one_of(CONDITIONS)),
    "end_condition": step_view(operations.end_condition, name=one_of(CONDITIONS)),
    "hold_condition": step_view(
        operations.hold_condition, name=one_of(CONDITIONS), held=forms.BooleanField(required=False)
    ),
    "next_round": step_view(operations.next_round),
    "end_fight": step_view(operations.end_fight),
    "rest": step_view(
        operations.rest, rolls_dice=True, name=one_of(RESTS), is_safe=forms.BooleanField(required=False)
    ),
    "use_ability": step_view(operations.use_ability, name=_text()),
    "count_use": step_view(keeping.count_use, name=_text(), by=_by()),
    "change_xp": step_view(
        keeping.change_xp, how=one_of(_HOW), amount=_number("Experience", limits.PLAY_COUNT)
    ),
    "change_purse": step_view(
        keeping.change_purse, coin=one_of(COINS), how=one_of(_HOW), amount=_number("Coins", limits.PLAY_COUNT)
    ),
    "add_counter": step_view(
        keeping.add_counter,
        name=OneLine(max_length=limits.PLAY_NAME_LENGTH, label="Name"),
        most=_number("Maximum", limits.PLAY_COUNT, 1, required=False),
        refills=one_of(uses.REFILLS, required=False),
    ),
    "count_own": step_view(keeping.count_own, name=_text(), by=_by()),
    "remove_counter": step_view(keeping.remove_counter, name=_text()),
    "set_modifier": step_view(
        keeping.set_modifier, on=one_of(Modifier, required=False), off=one_of(Modifier, required=False)
    ),
    "add_bonus": step_view(
        keeping.add_bonus,
        source=OneLine(max_length=limits.PLAY_NAME_LENGTH, required=False, label="Source"),
        amount=_number("Bonus", least=-LARGEST_NUMBER),
    ),
    "remove_bonus": step_view(keeping.remove_bonus, source=_text()),
    "set_pin": step_view(
        keeping.set_pin, pin=_text(_LINE_ID, required=False), unpin=_text(_LINE_ID, required=False)
    ),
    "forget_roll": step_view(keeping.forget_roll, name=_text()),
}
