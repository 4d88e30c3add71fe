from dataclasses import asdict

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.accounts.decorators import require_form
from characters.core.addresses import address
from characters.core.fingerprint import fingerprint
from characters.core.seating import grants
from characters.games.mastery.adjustments import operations
from characters.games.mastery.adjustments.forms import AdjustmentForm
from characters.games.mastery.own_characters import own
from characters.games.mastery.state import MasteryState
from characters.web.form_handling import read_only
from characters.web.pages import character_page
from rules.mastery.difference import describe_adjustment
from rules.mastery.rulebook import Pool


def _page(request: HttpRequest, state: MasteryState, failed: AdjustmentForm | None = None) -> HttpResponse:
    last = state.rulebook.house_rules.max_level
    usual = {"level": min(state.choices.level, last), "pool": Pool.SKILL, "points": 1}
    context = {
        "adjustments": [(describe_adjustment(each), fingerprint(each)) for each in state.choices.adjustments],
        "picks": [each.extra_pick for each in state.choices.adjustments],
        "sources": grants.sources(state),
        "form": failed or AdjustmentForm(last_level=last, initial=usual),
    }
    if failed:
        messages.error(request, "Not saved. See the message beside the field.")
    here = address("mastery:adjustments", state.character.slug)
    return character_page(
        request,
        state,
        "Adjustments",
        "mastery/adjustments.html",
        context,
        here=here,
        status=422 if failed else 200,
    )


@read_only
def adjustments(request: HttpRequest, slug: str) -> HttpResponse:
    return _page(request, own.load(request, slug))


@require_POST
def add_adjustment(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    form = AdjustmentForm(request.POST.dict(), last_level=state.rulebook.house_rules.max_level)
    if not form.is_valid():
        return _page(request, state, form)
    own.perform(request, slug, lambda state: operations.add_adjustment(state, form.adjustment), once=True)
    return redirect("mastery:adjustments", slug)


@require_form
def edit_adjustment(request: HttpRequest, slug: str, seen: str) -> HttpResponse:
    state = own.load(request, slug)
    shown = next(
        (each for each in state.choices.adjustments if fingerprint(each) == seen and not each.extra_pick),
        None,
    )
    if shown is None:
        messages.warning(request, "That adjustment has been changed or removed.")
        return redirect("mastery:adjustments", slug)
    data = request.POST.dict() if request.method == "POST" else None
    form = AdjustmentForm(data, last_level=state.rulebook.house_rules.max_level, initial=asdict(shown))
    if not form.is_valid():
        status = 422 if form.is_bound else 200
        return character_page(
            request, state, "Adjustments", "mastery/adjustment.html", {"form": form}, status=status
        )
    new = form.adjustment
    own.perform(request, slug, lambda state: operations.replace_adjustment(state, seen, new), once=True)
    return redirect("mastery:adjustments", slug)


@require_POST
def remove_adjustment(request: HttpRequest, slug: str, seen: str) -> HttpResponse:
    own.perform(request, slug, lambda state: operations.replace_adjustment(state, seen, None), once=True)
    return redirect("mastery:adjustments", slug)
