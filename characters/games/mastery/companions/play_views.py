"""A companion's rolls, health and conditions, in the drawer of its owner's Play page."""

from dataclasses import replace
from random import Random
from urllib.parse import urlencode

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST
from django_htmx.http import retarget

from characters.core.addresses import address
from characters.core.games.values import PlayChange
from characters.core.playing.play import PlayOutcome
from characters.games.mastery.companions.layout import Card
from characters.games.mastery.companions.operations import for_the_owner
from characters.games.mastery.companions.views import active_in, perform_on, with_companion
from characters.games.mastery.play import drawers, page, taking_hits
from characters.games.mastery.play.drawers import CLOSED, Asked, Drawer, damage_type_drawer
from characters.games.mastery.play.steps import ON_ANYONE, STEPS
from characters.games.mastery.play.storage import to_json
from characters.games.mastery.play.views import refused
from characters.games.mastery.rolling.results import action_result
from characters.games.mastery.state import MasteryState
from characters.web.form_handling import read_only
from characters.web.pages import is_for_the_drawer
from characters.web.play_forms import dice_for, mistake_in
from rules.mastery.actions import Action
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.companions.active import ActiveCompanion
from rules.mastery.creatures.checking import MOST_ATTACKS
from rules.mastery.dice.roll import Modifier
from rules.mastery.equipment.catalog import DAMAGE_TYPES
from rules.problem import Refused

_ROLLS = {
    "defense",
    *(f"defense:{name}" for name in DAMAGE_TYPES),
    *(f"attack:{number}" for number in range(MOST_ATTACKS)),
    *(f"attribute:{name}" for name in ATTRIBUTES),
}


def _base(state: MasteryState, active: ActiveCompanion) -> str:
    return address("mastery:companion_drawer", state.character.slug, active.companion.id)


def _drawer(state: MasteryState, active: ActiveCompanion, name: str, asked: Asked) -> Drawer:
    base = _base(state, active)
    given = {key: asked[key] for key in taking_hits.HitForm.base_fields if asked.get(key) not in (None, "")}
    if name in drawers.SHARED:
        context = drawers.SHARED[name](active.evaluation, active.play, given)
    elif name == "companion_trials":
        context = {"card": Card(active)}
    elif name == "damage_type":
        context = damage_type_drawer(
            active.now, 1, f"{base}roll/", {"what": "defense", "total": asked.get("total", "")}
        ).context
    else:
        return CLOSED
    context |= {"base": base, "whose": active.name, "play": active.play}
    return Drawer(name, context, f"{base}?{urlencode({'drawer': name} | given)}")


@read_only
@with_companion
def drawer(request: HttpRequest, state: MasteryState, active: ActiveCompanion) -> HttpResponse:
    found = _drawer(state, active, request.GET.get("drawer", ""), request.GET)
    if is_for_the_drawer(request) and found.name:
        return page.drawer_only(request, state, found)
    sheet = address("mastery:sheet", state.character.slug)
    return retarget(page.whole_page(request, state, state.choices.level, {"drawer": found}, sheet), "#page")


@require_POST
@with_companion
def step(request: HttpRequest, state: MasteryState, active: ActiveCompanion, step: str) -> HttpResponse:
    if (name := step.replace("-", "_")) not in ON_ANYONE:
        raise Http404
    mistake, operation = STEPS[name].read(request.POST)
    if mistake:
        return refused(request, state.character.slug, mistake)

    def changed(now: ActiveCompanion) -> PlayChange:
        return for_the_owner(
            now, operation(now.evaluation, now.play), lambda: operation(now.owner, now.owners_play)
        )

    state, outcome = perform_on(request, state, active, changed)
    wanted = request.POST.get("drawer")
    after = None if wanted is None else _drawer(state, active_in(state, active.companion.id), wanted, {})
    return page.answer(request, state, outcome, after)


def _rolling(active: ActiveCompanion, action: Action, random: Random) -> PlayChange:
    """An attack also arms it with that weapon, which its defense then follows."""
    kind, _, number = action.id.partition(":")
    after = replace(active.play, armed_with=int(number)) if kind == "attack" else active.play
    its = PlayChange(to_json(after), rolls=[(action.name, action_result(active.now, action, random))])
    return for_the_owner(active, its, lambda: its)


@require_POST
@with_companion
def roll(request: HttpRequest, state: MasteryState, active: ActiveCompanion) -> HttpResponse:
    what = request.POST.get("what", "")
    if what == "defense" and "damage_type" in request.POST:
        what += f":{request.POST['damage_type']}"
    if what not in _ROLLS:
        raise BadRequest("A companion rolls an attack, its defense or an attribute’s trial.")
    if (action := active.action(what)) and action.needs_damage_type:
        return page.answer(request, state, PlayOutcome(), _drawer(state, active, "damage_type", request.POST))
    modifiers = [each for each in Modifier if each.value in request.POST]

    def throw(now: ActiveCompanion) -> PlayChange:
        if (action := now.action(what)) is None:
            raise Refused(f"{now.name} no longer has that roll.")
        roll = replace(action.roll, modifiers=action.roll.modifiers.union(modifiers))
        return _rolling(now, replace(action, roll=roll), dice_for(request.POST))

    state, outcome = perform_on(request, state, active, throw)
    context = {
        "rolled": outcome.rolled,
        "base": _base(state, active),
        "whose": active.name,
        "what": what,
        "modifiers": {each: each in modifiers for each in Modifier},
    }
    found = Drawer("companion_rolled", context) if outcome.rolled else None
    return page.answer(request, state, outcome, found)


@require_POST
@with_companion
def work_out_hit(request: HttpRequest, state: MasteryState, active: ActiveCompanion) -> HttpResponse:
    """Rolls the defense, if there is one. Nothing is taken yet."""
    form = taking_hits.AnswerForm(request.POST)
    if mistake := mistake_in(form, taking_hits.TYPED):
        return refused(request, state.character.slug, mistake)
    asked = form.cleaned_data

    def answer(now: ActiveCompanion) -> PlayChange:
        its = taking_hits.answered(now.evaluation, now.play, asked, dice_for(request.POST))
        return for_the_owner(now, its, lambda: its)

    state, outcome = perform_on(request, state, active, answer)
    result = next((each.result for each in outcome.rolled), None)
    found = _drawer(
        state, active_in(state, active.companion.id), "hit", taking_hits.with_result(asked, result)
    )
    found = found._replace(context=found.context | {"rolled": outcome.rolled})
    return page.answer(request, state, outcome, found)
