"""The first step of Build: the masteries of one level, and the clicks made there."""

from collections.abc import Iterable

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from characters.core.addresses import address
from characters.games.mastery.building.page import StepPage
from characters.games.mastery.classes import cards
from characters.games.mastery.forms import ToggleForm
from characters.games.mastery.masteries import builder, operations
from characters.games.mastery.own_characters import known_level, own
from characters.games.mastery.quick.views import raise_to_rank
from characters.games.mastery.state import MasteryState
from characters.web.builder_parts import SUMMARY
from characters.web.element_ids import id_for
from characters.web.form_handling import back, checked, pressed, read_only
from characters.web.pages import is_live
from rules.mastery.lines.lines import ability_line
from rules.mastery.masteries.ranks import RANK_NAMED, RANKS
from rules.mastery.quick.suggestions import suggested_masteries


def _query(part: str, opened: Iterable[str]) -> str:
    """The pool that a phone has in view, and the rows that are opened."""
    return urlencode({"part": [part] if part else [], "about": sorted(opened)}, doseq=True)


def masteries_page(request: HttpRequest, state: MasteryState, level: int, status: int = 200) -> HttpResponse:
    page = StepPage(request, state, "masteries", level, SUMMARY)
    evaluation = state.evaluation
    sent = request.POST or request.GET
    opened = evaluation.rulebook.masteries.keys() & sent.getlist("about")
    suggested = suggested_masteries(evaluation, page.level)
    builder.fill(page.panels, evaluation, page.level, suggested, opened)
    url = address("mastery:build", state.character.slug, level)
    context = {
        "ranks": RANKS,
        "strays": builder.strays(evaluation, page.level),
        "form_choices": cards.form_choices(evaluation),
        "suggested": suggested,
        "opened": sorted(opened),
        "toggled": lambda mastery: f"{url}?{_query(mastery.pool, opened ^ {mastery.key})}",
        "line_of": lambda ability: ability_line(ability, evaluation, page.level),
    }
    query = _query(page.part if page.part == sent.get("part") else "", opened)
    return page.render("mastery/build.html", context, here=f"{url}?{query}".rstrip("?"), status=status)


@read_only
def open_builder(request: HttpRequest, slug: str) -> HttpResponse:
    url = address("mastery:build", slug, builder.opening_level(own.load(request, slug).evaluation))
    return redirect(f"{url}?{request.GET.urlencode()}".removesuffix("?"))


@read_only
def build(request: HttpRequest, slug: str, level: int) -> HttpResponse:
    return masteries_page(request, own.load(request, slug), known_level(level))


@require_POST
def point(request: HttpRequest, slug: str, level: int) -> HttpResponse:
    level = known_level(level)
    query = _query(request.POST.get("part", ""), request.POST.getlist("about"))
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
        return masteries_page(request, outcome.state, level, status=409 if outcome.refused else 200)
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
