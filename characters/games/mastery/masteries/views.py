"""The builder: one level in view, and the clicks made there."""

from collections.abc import Sequence

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from characters.core.addresses import address
from characters.core.fingerprint import fingerprint
from characters.games.mastery.attributes.panel import tiles
from characters.games.mastery.classes import cards
from characters.games.mastery.forms import ToggleForm
from characters.games.mastery.levels.operations import (
    planned_up_to,
)
from characters.games.mastery.masteries import builder, operations
from characters.games.mastery.own_characters import known_level, only_pool_changed, own
from characters.games.mastery.sheet.live import live_sheet
from characters.games.mastery.state import MasteryState
from characters.web.builder_parts import Part, parts_context, summary_part
from characters.web.element_ids import id_for
from characters.web.form_handling import back, checked, read_only
from characters.web.level_strip import strip
from characters.web.pages import character_page, flags, is_live
from characters.web.rendering import cached_fragment
from rules.mastery.attributes.tiers import TIERS
from rules.mastery.masteries.todos import outlook
from rules.mastery.planning.reach import Horizon, stranded_by_plan
from rules.mastery.rulebook import Pool
from rules.problem import Problem
from rules.words import listed

_live_sheet = cached_fragment("mastery/builder/live_sheet.html", 256)


def _parts(
    state: MasteryState, level: int, panels: Sequence[builder.Panel], must_choose_forms: bool
) -> list[Part]:
    def badge(panel: builder.Panel) -> str:
        if panel.is_overspent or (must_choose_forms and panel.pool == Pool.SPELL and not panel.to_spend):
            return "!"
        return str(panel.to_spend or "")

    asks_for_attributes = not state.choices.attributes and level in (1, state.choices.level)
    return [
        *(Part(each.pool, each.title, badge(each), each.pool) for each in panels),
        Part(
            "attributes",
            "Attributes",
            "?" if asks_for_attributes else "",
            "attributes",
            "✓" if state.choices.attributes else "–",
        ),
        summary_part(has_problems=bool(state.evaluation.problems)),
    ]


def builder_page(
    request: HttpRequest, state: MasteryState, level: int, only: Pool | None = None, status: int = 200
) -> HttpResponse:
    evaluation = state.evaluation
    slug = state.character.slug
    if level > evaluation.last_level:
        return redirect("mastery:open", slug)
    current = state.choices.level
    filled = state.choices.by_level
    ahead = outlook(evaluation)
    horizon = Horizon(evaluation, level)
    last_chances = list(horizon.last_chances())
    coming = planned_up_to(state.choices, level + 1) if level == current else []
    panels = builder.panels(horizon, last_chances, only)
    must_choose_forms = any(todo.code == "choose_forms" for todo in ahead.todos)
    lines, left_out = live_sheet(evaluation, level)
    base = address("mastery:open", slug)
    context = parts_context(request, _parts(state, level, panels, must_choose_forms), f"{base}{level}/") | {
        "level": level,
        "only": only,
        "current": current,
        "strip": strip(base, ahead.marks, level, current),
        "next_level": level + 1 if level < state.rulebook.house_rules.max_level else None,
        "next_is_filled": level + 1 in filled,
        "coming": listed(state.rulebook.names(key for _, key in coming)),
        "plan_seen": fingerprint(coming),
        "can_repeat": level in filled and level + 1 not in filled,
        "is_spent": not any(each.to_spend for each in panels),
        "unconfirmed": builder.unconfirmed(evaluation),
        "panels": panels,
        "strays": builder.strays(evaluation, level),
        "form_choices": cards.form_choices(evaluation),
        "must_choose_forms": must_choose_forms,
        "attributes": [] if only else tiles(evaluation),
        "missing_steps": builder.missing_steps(state),
        "tiers": TIERS.values(),
        "live_sheet": _live_sheet(lines=lines, left_out=left_out),
        "problems": flags(state, evaluation.problems),
        "plan_problems": flags(state, evaluation.plan_problems),
        "todos": flags(
            state,
            [*(each for each in ahead.todos if _is_elsewhere(each, level)), *stranded_by_plan(evaluation)],
        ),
    }
    return character_page(
        request, state, "Build", "mastery/build.html", context, here=str(context["here"]), status=status
    )


def _is_elsewhere(todo: Problem, level: int) -> bool:
    """The pools themselves show what is left at the level in view."""
    return todo.code == "stranded" or todo.level not in (None, level)


@read_only
def open_builder(request: HttpRequest, slug: str) -> HttpResponse:
    url = address("mastery:build", slug, builder.opening_level(own.load(request, slug).evaluation))
    return redirect(f"{url}?{request.GET.urlencode()}".removesuffix("?"))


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
    query = urlencode({"part": request.POST.get("part", "")})
    return redirect(f"{address('mastery:build', slug, level)}?{query}#mastery-{id_for(key)}")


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
