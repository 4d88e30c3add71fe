from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.core.addresses import address
from characters.games.mastery.explaining import explained
from characters.games.mastery.levels import operations
from characters.games.mastery.levels.forms import LevelForm
from characters.games.mastery.levels.improvements import improvements, on_the_way
from characters.games.mastery.masteries.builder import names_by_level
from characters.games.mastery.own_characters import known_level, own
from characters.web.form_handling import back, checked, read_only
from characters.web.pages import character_page, flags
from rules.mastery.masteries.todos import outlook


@require_POST
def settle_unconfirmed(request: HttpRequest, slug: str, level: int) -> HttpResponse:
    take = "let_go" not in request.POST
    own.perform(
        request,
        slug,
        lambda state: operations.settle_unconfirmed(state, known_level(level), take=take),
        as_shown=True,
    )
    return redirect("mastery:build", slug, level)


@require_POST
def set_level(request: HttpRequest, slug: str) -> HttpResponse:
    wanted = checked(LevelForm(request.POST)).cleaned_data
    try:
        outcome = own.perform(request, slug, lambda state: operations.set_level(state, **wanted))
    except operations.PlanNotSeen:
        return redirect("mastery:confirm_plan", slug, wanted["level"])
    return back(request, address("mastery:build", slug, outcome.state.choices.level))


@read_only
def confirm_plan(request: HttpRequest, slug: str, level: int) -> HttpResponse:
    state = own.load(request, slug)
    planned = state.choices.planned_up_to(known_level(level))
    if not planned:
        return redirect("mastery:build", slug, state.choices.level)
    context = {
        "level": level,
        "plan_seen": operations.plan_fingerprint(planned),
        "planned": names_by_level(state.rulebook, planned),
        "problems": flags(
            state, [each for each in state.evaluation.plan_problems if (each.level or 0) <= level]
        ),
    }
    return character_page(request, state, "Build", "mastery/confirm_plan.html", context)


@read_only
def improved(request: HttpRequest, slug: str, level: int) -> HttpResponse:
    state = own.load(request, slug)
    if known_level(level) > state.choices.level:
        return redirect("mastery:build", slug, level)
    evaluation = state.evaluation
    context = {
        "level": level,
        "improvements": [
            each._replace(details=explained(each.details)) for each in improvements(evaluation, level)
        ],
        "on_the_way": list(on_the_way(evaluation, level)),
        "builder_url": address("mastery:build", slug, level),
        "problems": flags(state, evaluation.problems),
        "todos": flags(state, outlook(evaluation, unbegun=True).waiting),
    }
    return character_page(request, state, "Build", "builder/improved.html", context)
