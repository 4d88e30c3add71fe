"""The sheet, each maneuver's working, and the rolls."""

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from characters.core.games.values import Json, Trial
from characters.games.competencies import results
from characters.games.competencies.forms import SituationForm
from characters.games.competencies.operations import CompetenciesState
from characters.games.competencies.sheet import maneuver_line, sheet_context
from characters.games.competencies.views.build import unconfirmed
from characters.games.competencies.views.shared import GAME, own
from characters.web.form_handling import pressed, read_only
from characters.web.pages import character_page, flags, is_live
from characters.web.play_forms import roll_and_log
from rules.competencies.dice import INJURIES
from rules.competencies.evaluation import Evaluation
from rules.competencies.maneuvers import MANEUVERS
from rules.competencies.workings import Figure, work_out, working_of

BY_SLUG = {each.slug: name for name, each in MANEUVERS.items()}


def play_context(state: CompetenciesState) -> Json:
    return sheet_context(state.evaluation) | {
        "problems": flags(state, state.evaluation.problems),
        "unconfirmed": unconfirmed(state.choices),
    }


def _figures(evaluation: Evaluation, name: str, form: SituationForm) -> list[Figure]:
    return work_out(evaluation, name, form.situation) if form.errors.keys() <= {"parried"} else []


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
        "figures": _figures(state.evaluation, name, form),
        "injuries": INJURIES,
    }
    return character_page(request, state, "Play", "competencies/maneuver.html", context)


def _trial(request: HttpRequest, evaluation: Evaluation) -> Trial:
    button, value = pressed(request, ("roll", "attack", "figure"))
    if button == "attack":
        return results.attack(evaluation, value)
    if button == "roll" and value in results.TRIALS:
        return results.roll_for(evaluation, value)
    if button == "figure" and (name := request.POST.get("maneuver", "")) in MANEUVERS:
        form = SituationForm(evaluation, working_of(name).asks, request.POST.dict())
        for figure in _figures(evaluation, name, form):
            if figure.label == value and figure.bonus is not None:
                return results.worked_out(name, figure, figure.bonus)
    raise BadRequest("The character has no such roll. Reload the page.")


@require_POST
def roll(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    trial = _trial(request, state.evaluation)
    rolled = roll_and_log(request, GAME, trial.label, trial.throw, state.character)
    if is_live(request):
        return render(request, "roll_answer.html", {"rolled": rolled})
    return redirect("roll_log", slug)
