"""The sheet, each maneuver's working, and the two rolls."""

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from characters.accounts.guests import user_of
from characters.core import rolls
from characters.games.competencies import results
from characters.games.competencies.forms import SituationForm
from characters.games.competencies.sheet import maneuver_line, sheet_context
from characters.games.competencies.views.build import unconfirmed
from characters.games.competencies.views.shared import GAME, own
from characters.web.form_handling import pressed, read_only, request_id
from characters.web.pages import character_page, flags, is_live
from rules.competencies.dice import INJURIES
from rules.competencies.maneuvers import MANEUVERS
from rules.competencies.workings import work_out, working_of

BY_SLUG = {each.slug: name for name, each in MANEUVERS.items()}


@read_only
def sheet(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    context = sheet_context(state.evaluation) | {
        "editable": True,
        "problems": flags(state, state.evaluation.problems),
        "unconfirmed": unconfirmed(state.choices),
    }
    return character_page(request, state, "Play", "competencies/sheet.html", context)


@read_only
def maneuver_page(request: HttpRequest, slug: str, maneuver: str) -> HttpResponse:
    state = own.load(request, slug)
    name = BY_SLUG.get(maneuver)
    if name is None:
        raise Http404
    form = SituationForm(state.evaluation, working_of(name).asks, request.GET.dict())
    context = {
        "line": maneuver_line(state.evaluation, name),
        "form": form,
        "figures": work_out(state.evaluation, name, form.situation)
        if form.errors.keys() <= {"parried"}
        else [],
        "injuries": INJURIES,
    }
    return character_page(request, state, "Play", "competencies/maneuver.html", context)


@require_POST
def roll(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    (_, name) = pressed(request, ("roll",))
    if name not in results.ROLLED:
        raise BadRequest("Only Stun and Injure have dice to roll.")
    trial = results.roll_for(state.evaluation, name)
    rolled = rolls.make(
        user_of(request), request_id(request), GAME, trial.label, trial.throw, state.character
    )
    if is_live(request):
        return render(request, "rolled.html", {"rolled": [rolled]})
    return redirect("roll_log", slug)
