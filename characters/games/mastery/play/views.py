"""The Play page, and the forms that change the state of play."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST
from django_htmx.http import retarget

from characters.accounts.guests import user_of
from characters.core import access
from characters.core.addresses import address
from characters.core.choices.operations import Notice
from characters.core.games.values import PlayChange
from characters.core.playing import play as core_play
from characters.core.playing import play_undo
from characters.core.playing.play import PlayOutcome
from characters.games.mastery.form_views import View
from characters.games.mastery.own_characters import level_asked, own
from characters.games.mastery.play import casting, page, taking_hits
from characters.games.mastery.play.drawers import CLOSED, Drawer, drawer_named
from characters.games.mastery.play.steps import STEPS
from characters.games.mastery.play.storage import play_of
from characters.games.mastery.rolling.results import shown
from characters.games.mastery.state import MasteryState
from characters.web.form_handling import agreed, checked, read_only, request_id
from characters.web.pages import is_for_the_drawer, is_live
from characters.web.play_forms import Step, UndoForm, dice_for, mistake_in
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
    if is_for_the_drawer(request) and drawer and drawer.name:
        return page.drawer_only(request, state, drawer)
    if level != state.choices.level:
        drawer = None
    here = address("mastery:sheet", slug) if is_live(request) and "drawer" in request.GET else ""
    return retarget(page.whole_page(request, state, level, {"drawer": drawer}, here), "#page")


def perform(
    request: HttpRequest, slug: str, operation: Callable[[MasteryState], PlayChange]
) -> tuple[MasteryState, PlayOutcome]:
    return core_play.apply(user_of(request), slug, "mastery", operation, request_id(request))


def refused(request: HttpRequest, slug: str, why: str) -> HttpResponse:
    state = own.load(request, slug)
    outcome = PlayOutcome([Notice(why, "error")], refused=True)
    return page.answer(request, state, outcome, _drawer_after(request, state))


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

        def change(state: MasteryState) -> PlayChange:
            if step in (STEPS["next_round"], STEPS["end_fight"]) and access.is_in_a_fight(state.character):
                raise Refused("Your GM moves the round while the campaign’s fight is under way.")
            return operation(state.evaluation, play_of(state))

        state, outcome = perform(request, slug, change)
        if (dice := shown(outcome.rolled))["rolled"]:
            return page.answer(request, state, outcome, Drawer("rolled", dice))
        return page.answer(request, state, outcome, _drawer_after(request, state))

    return view


@require_POST
def work_out_hit(request: HttpRequest, slug: str) -> HttpResponse:
    """Rolls the defense, if there is one. Nothing is taken yet."""
    form = taking_hits.AnswerForm(request.POST)
    if mistake := mistake_in(form, taking_hits.TYPED):
        return refused(request, slug, mistake)
    asked, random = form.cleaned_data, dice_for(request.POST)
    state, outcome = perform(
        request, slug, lambda state: taking_hits.answered(state.evaluation, play_of(state), asked, random)
    )
    result = next((each.result for each in outcome.rolled), None)
    drawer = drawer_named(state, "hit", taking_hits.with_result(asked, result))
    return page.answer(
        request, state, outcome, drawer._replace(context=drawer.context | {"rolled": outcome.rolled})
    )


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
        is_done = plan.stakes in (sent.get("confirmed"), sent.get("declared")) or (
            "name" in sent and not plan.needs_asking
        )
        if not (is_done and plan.cast):
            is_done = False
            return PlayChange(state.character.play)
        if "declared" in sent:
            return casting.declare_spell(state.evaluation, play, plan, plan.cast)
        return casting.cast_spell(state.evaluation, play, plan, plan.cast, dice_for(request.POST))

    state, outcome = perform(request, slug, operation)
    if outcome.refused or (is_done and not outcome.rolled):
        return page.answer(request, state, outcome, CLOSED)
    if not is_done:
        return page.answer(request, state, outcome, drawer_named(state, "cast", sent))
    again = {"spell": name, "cost_again": _cost_again(state, name)}
    return page.answer(request, state, outcome, Drawer("rolled", shown(outcome.rolled) | again))


def _cost_again(state: MasteryState, name: str) -> int | None:
    """What one more tap would pay, with no material. It is None when the tap would ask first."""
    try:
        plan = casting.plan(state.evaluation, play_of(state), name, {})
    except Refused:
        return None
    return plan.cast.paid if plan.cast and not plan.needs_asking else None


@require_POST
def undo(request: HttpRequest, slug: str) -> HttpResponse:
    step_id = checked(UndoForm(request.POST)).cleaned_data["change"]
    try:
        notice = play_undo.undo_own(user_of(request), slug, "mastery", step_id, agreed(request))
    except Refused as refusal:
        return refused(request, slug, str(refusal))
    state = own.load(request, slug)
    return page.answer(request, state, PlayOutcome([notice]), _drawer_after(request, state))
