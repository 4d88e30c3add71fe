"""The Play page, and the forms that change the state of play."""

from collections.abc import Callable
from dataclasses import replace

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.accounts.guests import user_of
from characters.core import play as core_play
from characters.core import rolls
from characters.core.games.values import PlayChange
from characters.core.operations import Notice
from characters.core.play import PlayOutcome
from characters.games.mastery.form_views import View
from characters.games.mastery.own_characters import level_asked, own
from characters.games.mastery.play import casting, page
from characters.games.mastery.play.drawers import CLOSED, Drawer, HitForm, drawer_named
from characters.games.mastery.play.steps import Step, mistake_in
from characters.games.mastery.play.storage import play_of
from characters.games.mastery.rolling.results import action_result, shown
from characters.games.mastery.state import MasteryState
from characters.web.form_handling import checked, read_only, request_id
from characters.web.pages import is_for_the_drawer, is_live
from rules.mastery.all_actions import action_named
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


def _drawer_after(request: HttpRequest, state: MasteryState) -> Drawer | None:
    """A form in a drawer names the one to show next."""
    name = request.POST.get("drawer")
    try:
        return None if name is None else drawer_named(state, name, {})
    except Refused:
        return CLOSED


def step_view(step: Step) -> View:
    @require_POST
    def view(request: HttpRequest, slug: str) -> HttpResponse:
        mistake, operation = step.read(request.POST)
        if mistake:
            return refused(request, slug, mistake)
        outcome = perform(request, slug, lambda state: operation(state.evaluation, play_of(state)))
        return page.answer(request, outcome, _drawer_after(request, outcome.state))

    return view


@require_POST
def work_out_hit(request: HttpRequest, slug: str) -> HttpResponse:
    """Rolls the defense, if there is one. Nothing is taken yet."""
    form = HitForm(request.POST)
    if mistake := mistake_in(form, ["attack"]):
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
    outcome = core_play.take_back(user_of(request), slug, "mastery", step_id)
    return page.answer(request, outcome, _drawer_after(request, outcome.state))
