"""The builder: one level in view, and the clicks made there."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.core.addresses import address
from characters.core.fingerprint import fingerprint
from characters.games.mastery.classes import cards
from characters.games.mastery.forms import ToggleForm
from characters.games.mastery.levels.operations import (
    planned_up_to,
)
from characters.games.mastery.masteries import builder, operations
from characters.games.mastery.own_characters import known_level, only_pool_changed, own
from characters.games.mastery.state import MasteryState
from characters.web.element_ids import id_for
from characters.web.form_handling import back, checked, read_only
from characters.web.level_strip import strip
from characters.web.pages import character_page, flags, is_live
from rules.mastery.masteries.todos import outlook
from rules.mastery.planning.reach import Horizon, stranded_by_plan
from rules.mastery.rulebook import Pool


def builder_page(
    request: HttpRequest, state: MasteryState, level: int, only: Pool | None = None, status: int = 200
) -> HttpResponse:
    evaluation, slug = state.evaluation, state.character.slug
    if level > evaluation.last_level:
        return redirect("mastery:open", slug)
    ahead, filled = outlook(evaluation), state.choices.by_level
    horizon = Horizon(evaluation, level)
    last_chances = list(horizon.last_chances())
    coming = planned_up_to(state.choices, level + 1) if level == state.choices.level else []
    base = address("mastery:open", slug)
    context = {
        "level": level,
        "only": only,
        "current": state.choices.level,
        "strip": strip(base, ahead.marks, level, state.choices.level),
        "next_level": level + 1 if level < state.rulebook.house_rules.max_level else None,
        "next_is_filled": level + 1 in filled,
        "last_chances": last_chances,
        "coming": state.rulebook.names(key for _, key in coming),
        "plan_seen": fingerprint(coming),
        "can_repeat": level in filled and level + 1 not in filled,
        "is_spent": ahead.marks[level] != "unspent",
        "unconfirmed": builder.unconfirmed(evaluation),
        "panels": builder.panels(horizon, last_chances, only),
        "strays": builder.strays(evaluation, level),
        "form_choices": cards.form_choices(evaluation),
        "problems": flags(state, evaluation.problems),
        "plan_problems": flags(state, evaluation.plan_problems),
        "todos": flags(state, [*last_chances, *ahead.todos, *stranded_by_plan(evaluation)]),
    }
    return character_page(
        request, state, "Build", "mastery/build.html", context, here=f"{base}{level}/", status=status
    )


@read_only
def open_builder(request: HttpRequest, slug: str) -> HttpResponse:
    return redirect("mastery:build", slug, builder.opening_level(own.load(request, slug).evaluation))


@read_only
def build(request: HttpRequest, slug: str, level: int) -> HttpResponse:
    return builder_page(request, own.load(request, slug), known_level(level))


@require_POST
def point(request: HttpRequest, slug: str, level: int) -> HttpResponse:
    level = known_level(level)
    click = checked(ToggleForm(request.POST)).cleaned_data
    operation = operations.add_point if click["add"] else operations.remove_point
    key = click["add"] or click["remove"]
    outcome = own.perform(request, slug, lambda state: operation(state, level, key))
    if is_live(request):
        only = only_pool_changed(request, outcome, key)
        return builder_page(request, outcome.state, level, only, status=409 if outcome.refused else 200)
    return redirect(address("mastery:build", slug, level, fragment=f"mastery-{id_for(key)}"))


@require_POST
def repeat(request: HttpRequest, slug: str, level: int) -> HttpResponse:
    level = known_level(level)
    if level == 1:
        raise Http404
    own.perform(request, slug, lambda state: operations.repeat_last_level(state, level))
    return redirect("mastery:build", slug, level)


@require_POST
def clear(request: HttpRequest, slug: str) -> HttpResponse:
    key = request.POST.get("key", "")
    own.perform(request, slug, lambda state: operations.clear_uncounted(state, key), as_shown=not key)
    return back(request, address("character", slug))
