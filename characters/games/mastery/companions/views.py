"""The pages on which a player takes a companion, changes it or removes it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.http import retarget

from characters.accounts.decorators import require_form
from characters.accounts.guests import user_of
from characters.core import limits, rolls
from characters.core.addresses import address
from characters.core.fingerprint import fingerprint
from characters.core.games.values import PlayChange
from characters.core.playing import play as core_play
from characters.core.playing.play import PlayOutcome
from characters.games.mastery.companions import operations
from characters.games.mastery.companions.forms import CompanionForm
from characters.games.mastery.creatures.editor import Editor
from characters.games.mastery.creatures.forms import FilterForm
from characters.games.mastery.own_characters import own
from characters.games.mastery.pack.layout import purse_context
from characters.games.mastery.play import page
from characters.games.mastery.play.drawers import CLOSED
from characters.games.mastery.play.storage import from_json, play_of
from characters.games.mastery.play.views import perform
from characters.games.mastery.state import MasteryState
from characters.web.form_handling import agreed, announce, read_only, request_id
from characters.web.pages import character_page, is_live
from rules.mastery.companions.active import (
    ActiveCompanion,
    active_companion,
    active_companions,
    bond_on_offer,
)
from rules.mastery.companions.bonds import bond_of
from rules.mastery.creatures.bestiary import bestiary, prices
from rules.mastery.trade import money
from rules.problem import Refused


def active_in(state: MasteryState, companion_id: str) -> ActiveCompanion:
    return active_companion(state.evaluation, play_of(state), companion_id)


def with_companion(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives the view the state and the companion. A page whose companion has gone gets Play, and is told."""

    @wraps(view)
    def found(request: HttpRequest, slug: str, companion: str, **more: Any) -> HttpResponse:
        state = own.load(request, slug)
        try:
            return view(request, state, active_in(state, companion), **more)
        except Refused as refusal:
            messages.error(request, str(refusal))
        if not is_live(request):
            return redirect("mastery:sheet", slug)
        return retarget(page.answer(request, own.load(request, slug), PlayOutcome(), CLOSED), "#page")

    return found


def perform_on(
    request: HttpRequest,
    state: MasteryState,
    active: ActiveCompanion,
    operation: Callable[[ActiveCompanion], PlayChange],
) -> tuple[MasteryState, PlayOutcome]:
    """The operation gets the companion as it is under the lock."""
    return perform(request, state.character.slug, lambda now: operation(active_in(now, active.companion.id)))


@read_only
def companions(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    play, form = play_of(state), FilterForm(request.GET)
    for_sale = {key: money.in_pennies(money.worth(money.parse(text))) for key, text in prices().items()}
    found = {key: each for key, each in bestiary().items() if form.keeps(each)}
    context = purse_context(state) | {
        "held": play.companions,
        "active": {each.companion.id: each for each in active_companions(state.evaluation, play)},
        "bond": bond_on_offer(state.evaluation, play),
        "most": limits.COMPANIONS,
        "form": form,
        "prices": for_sale,
        "animals": {key: each for key, each in found.items() if key in for_sale},
        "others": {key: each for key, each in found.items() if key not in for_sale},
    }
    return character_page(request, state, "Play", "mastery/companions/list.html", context)


@require_POST
def add(request: HttpRequest, slug: str) -> HttpResponse:
    """With no `creature`, it adds the class's own companion. The page that opens next names and shapes it."""
    state = own.load(request, slug)
    key = request.POST.get("creature", "")
    if key and key not in bestiary():
        raise BadRequest("The bestiary has no such creature.")
    # The id comes from the request, so that a repeat of the request leads to the same page.
    sent = fingerprint((request_id(request), key))
    new_id = sent[: limits.COMPANION_ID_LENGTH]
    if not key and (bond := bond_of(state.evaluation, state.choices.level)):
        new_id = bond.name.lower()  # With one id for every Puca, undoing a removal cannot make two.

    def operation(state: MasteryState) -> PlayChange:
        return operations.add(state.evaluation, play_of(state), new_id, bestiary().get(key))

    _, outcome = core_play.apply(user_of(request), slug, "mastery", operation, sent)
    announce(request, outcome.notices)
    if outcome.refused:
        return redirect("mastery:companions", slug)
    return redirect("mastery:companion", slug, new_id)


@require_POST
def remove(request: HttpRequest, slug: str, companion: str) -> HttpResponse:
    state, outcome = perform(request, slug, lambda state: operations.remove(play_of(state), companion))
    return page.answer(request, state, outcome, CLOSED)


@require_form
@with_companion
def companion(request: HttpRequest, state: MasteryState, active: ActiveCompanion) -> HttpResponse:
    form = CompanionForm(active, request.POST or None)
    here = address("mastery:companion", state.character.slug, active.companion.id)
    status = 422 if form.errors else 200
    if form.is_valid():

        def operation(now: ActiveCompanion) -> PlayChange:
            changed = operations.change(now, **form.chosen)
            if "roll" not in request.POST:
                return changed
            return operations.roll_health(
                active_companion(now.owner, from_json(changed.play), now.companion.id), rolls.dice()
            )

        state, outcome = perform_on(request, state, active, operation)
        announce(request, outcome.notices)
        active = active_in(state, active.companion.id)
        if outcome.refused:
            status = 422
        elif is_live(request):
            form = CompanionForm(active)
        else:
            return redirect(here)
    are_rolled = [bool(form.initial[name]) for name in form.fields if name.startswith("health")]
    context = {"active": active, "form": form, "are_rolled": are_rolled}
    return character_page(
        request, state, "Play", "mastery/companions/one.html", context, here=here, status=status
    )


@require_form
@with_companion
def figures(request: HttpRequest, state: MasteryState, active: ActiveCompanion) -> HttpResponse:
    slug, companion_id = state.character.slug, active.companion.id
    if active.bond:
        return redirect("mastery:companion", slug, companion_id)
    editor = Editor(request.POST or None, active.unarmored)
    status = 422 if editor.is_saving else 200
    if editor.is_saving and (creature := editor.creature):
        editor.ask_before_overwriting(agreed(request))
        _, outcome = perform_on(request, state, active, lambda now: operations.change(now, creature=creature))
        announce(request, outcome.notices)
        if not outcome.refused:
            return redirect("mastery:companion", slug, companion_id)
    context = {"active": active, "editor": editor, "follows_changes": False}
    return character_page(request, state, "Play", "mastery/companions/figures.html", context, status=status)
