"""The builder: one level in view, and the clicks made there."""

from collections.abc import Collection, Sequence

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from characters.core import limits
from characters.core.addresses import address
from characters.core.operations import Change, Outcome
from characters.games.mastery.attributes import operations as attribute_operations
from characters.games.mastery.attributes import panel as attribute_panel
from characters.games.mastery.classes import cards
from characters.games.mastery.form_views import one_of
from characters.games.mastery.forms import ToggleForm
from characters.games.mastery.levels.operations import (
    plan_fingerprint,
)
from characters.games.mastery.masteries import builder, operations
from characters.games.mastery.own_characters import known_level, only_pool_changed, own, was_up_to_date
from characters.games.mastery.picks.lines import PickLine, lines_at
from characters.games.mastery.quick.views import raise_to_rank
from characters.games.mastery.sheet.live import live_sheet, live_vitals
from characters.games.mastery.state import MasteryState
from characters.web.builder_parts import Part, parts_context, summary_part
from characters.web.element_ids import id_for
from characters.web.fields import WholeNumber
from characters.web.form_handling import back, checked, pressed, read_only
from characters.web.level_strip import strip
from characters.web.pages import character_page, flags, is_live
from characters.web.rendering import cached_fragment
from rules.mastery.attributes.tiers import ATTRIBUTES, TIERS
from rules.mastery.choices import Choices
from rules.mastery.masteries.ranks import RANK_NAMED
from rules.mastery.masteries.todos import outlook
from rules.mastery.picks.catalog import ALIGNMENTS
from rules.mastery.picks.places import has_an_alignment
from rules.mastery.planning.reach import Horizon, stranded_by_plan
from rules.mastery.rulebook import Pool
from rules.problem import Problem
from rules.words import listed

_live_sheet = cached_fragment("mastery/builder/live_sheet.html", 96)
_built_tile = cached_fragment("mastery/builder/built_tile.html", 96)
_TIER_OPTIONS = {number: f"Tier {number} · {tier.scores}" for number, tier in TIERS.items()}


def _parts(
    state: MasteryState,
    level: int,
    panels: Sequence[builder.Panel],
    attributes: attribute_panel.AttributePanel,
    pick_lines: Sequence[PickLine],
    must_choose_forms: bool,
) -> list[Part]:
    """A part that the character has not begun asks for nothing."""

    def badge(panel: builder.Panel) -> str:
        if panel.is_overspent or (must_choose_forms and panel.pool == Pool.SPELL and not panel.to_spend):
            return "!"
        return str(panel.to_spend or "")

    choices = state.choices
    asks = (
        "?"
        if not choices.has_attributes and level in (1, choices.level)
        else "!"
        if attributes.new_dice
        else ""
    )
    attribute_badge = "!" if attributes.is_overspent else str(attributes.to_spend or asks)
    empty = sum(1 + each.more for each in pick_lines if not each.place.name)
    pick_badge = (
        "!" if any(each.place.fault for each in pick_lines) else str(empty or "") if choices.picks else ""
    )
    return [
        *(Part(each.pool, each.title, badge(each), each.pool) for each in panels),
        Part(
            "attributes", "Attributes", attribute_badge, "attributes", "✓" if choices.has_attributes else "–"
        ),
        Part("picks", "Picks", pick_badge, "", "✓" if choices.picks else str(empty or "–")),
        summary_part(has_problems=bool(state.evaluation.problems)),
    ]


def builder_page(
    request: HttpRequest, state: MasteryState, level: int, only: Collection[str] = (), status: int = 200
) -> HttpResponse:
    """`only` names the parts that changed, for a page that has the others already."""
    evaluation = state.evaluation
    slug = state.character.slug
    if level > evaluation.last_level:
        return redirect("mastery:open", slug)
    current = state.choices.level
    filled = state.choices.by_level.keys() | {at for at, _, _ in state.choices.attribute_points}
    ahead = outlook(evaluation)
    horizon = Horizon(evaluation, level)
    last_chances = list(horizon.last_chances())
    coming = state.choices.planned_up_to(level + 1 if level == current else current)
    panels = builder.panels(horizon, last_chances, only)
    must_choose_forms = any(todo.code == "choose_forms" for todo in ahead.todos)
    lines, left_out = live_sheet(evaluation, level)
    base = address("mastery:open", slug)
    attributes = attribute_panel.panel(evaluation, level)
    pick_lines = lines_at(evaluation, level)
    parts = _parts(state, level, panels, attributes, pick_lines, must_choose_forms)
    picks_left = (
        sum(1 + each.more for each in pick_lines if not each.place.name) if state.choices.picks else 0
    )
    asks_alignment = has_an_alignment(state.choices.class_key) and (level == 1 or not state.choices.alignment)
    context = parts_context(request, parts, f"{base}{level}/") | {
        "level": level,
        "only": only,
        "current": current,
        "strip": strip(base, ahead.marks, level, current),
        "next_level": level + 1 if level < state.rulebook.house_rules.max_level else None,
        "next_is_filled": level + 1 in filled,
        "coming": listed(coming.names(state.rulebook)),
        "plan_seen": plan_fingerprint(coming),
        "can_repeat": level in filled and level + 1 not in filled,
        "can_finish": bool(ahead.waiting or evaluation.problems),
        "is_spent": not (any(each.to_spend for each in panels) or attributes.to_spend or picks_left),
        "unconfirmed": builder.names_by_level(state.rulebook, state.choices.waiting),
        "panels": panels,
        "strays": builder.strays(evaluation, level),
        "form_choices": cards.form_choices(evaluation),
        "must_choose_forms": must_choose_forms,
        "attributes": attributes,
        "tiles": attribute_panel.tiles(evaluation, level) if not only or "attributes" in only else [],
        "pick_lines": pick_lines,
        "picks_left": picks_left,
        "alignments": ALIGNMENTS if asks_alignment else (),
        "missing_steps": builder.missing_steps(state),
        "tiers": TIERS,
        "tier_options": _TIER_OPTIONS,
        "built_tile": _built_tile,
        "live_sheet": _live_sheet(lines=lines, left_out=left_out, vitals=live_vitals(evaluation, level)),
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
    """The parts themselves show what is left at the level in view."""
    return todo.code in ("stranded", "roll_attributes") or todo.level not in (None, level)


@read_only
def open_builder(request: HttpRequest, slug: str) -> HttpResponse:
    url = address("mastery:build", slug, builder.opening_level(own.load(request, slug).evaluation))
    return redirect(f"{url}?{request.GET.urlencode()}".removesuffix("?"))


@read_only
def build(request: HttpRequest, slug: str, level: int) -> HttpResponse:
    return builder_page(request, own.load(request, slug), known_level(level))


def _parts_changed(request: HttpRequest, outcome: Outcome, level: int, key: str) -> list[str]:
    """Picks come with ranks, so only a point that gives or takes one can change them."""
    pool = only_pool_changed(request, outcome, key)
    if pool is None or outcome.before is None:
        return []
    before, after = outcome.before.evaluation, outcome.state.evaluation
    is_same_rank = before.standing(key, level).rank is after.standing(key, level).rank
    return [pool] if is_same_rank or lines_at(before, level) == lines_at(after, level) else [pool, "picks"]


@require_POST
def point(request: HttpRequest, slug: str, level: int) -> HttpResponse:
    level = known_level(level)
    query = urlencode({"part": request.POST.get("part", "")})
    if "raise" in request.POST:
        rank, _, key = pressed(request, ["raise"])[1].partition(":")
        if rank not in RANK_NAMED:
            raise BadRequest("The form must name a rank and a mastery.")
        raise_to_rank(request, slug, level, key, RANK_NAMED[rank])
        return redirect(f"{address('mastery:build', slug, level)}?{query}")
    click = checked(ToggleForm(request.POST)).cleaned_data
    operation = operations.add_point if click["add"] else operations.remove_point
    key = click["add"] or click["remove"]
    outcome = own.perform(request, slug, lambda state: operation(state, level, key))
    if is_live(request):
        only = _parts_changed(request, outcome, level, key)
        return builder_page(request, outcome.state, level, only, status=409 if outcome.refused else 200)
    return redirect(f"{address('mastery:build', slug, level)}?{query}#mastery-{id_for(key)}")


class AttributePointsForm(forms.Form):
    attribute = one_of(ATTRIBUTES)
    value = WholeNumber(0, limits.ATTRIBUTE_POINTS)
    way = one_of(["up", "down"], required=False)


@require_POST
def attribute_points(request: HttpRequest, slug: str, level: int) -> HttpResponse:
    level = known_level(level)
    page = f"{address('mastery:build', slug, level)}?part=attributes"
    form = AttributePointsForm(request.POST)
    if "value" in form.errors:
        own.load(request, slug)
        messages.error(request, f"Not saved. {form.errors['value'][0]}")
        return redirect(page)
    name, points = checked(form).cleaned_data["attribute"], form.cleaned_data["value"] or 0
    tiers = []

    def operation(state: MasteryState) -> Change[Choices]:
        tiers.append(state.evaluation.tier(name, level))
        return attribute_operations.set_points(state, level, name, points, form.cleaned_data["way"])

    outcome = own.perform(request, slug, operation)
    if not is_live(request):
        return redirect(page)
    # A new die changes what the pools' rows promise.
    is_all = was_up_to_date(request, outcome) and tiers == [outcome.state.evaluation.tier(name, level)]
    only = ["attributes"] if is_all else []
    return builder_page(request, outcome.state, level, only, status=409 if outcome.refused else 200)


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
