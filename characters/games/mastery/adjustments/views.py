from dataclasses import asdict

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.accounts.decorators import require_form
from characters.core.fingerprint import fingerprint
from characters.games.mastery.adjustments import operations
from characters.games.mastery.adjustments.forms import AdjustmentForm
from characters.games.mastery.own_characters import own
from characters.web.pages import character_page
from characters.web.views.details import details_page, to_details


@require_POST
def add_adjustment(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    form = AdjustmentForm(request.POST.dict(), last_level=state.rulebook.house_rules.max_level)
    if not form.is_valid():
        return details_page(request, state, adjustment_form=form)
    own.perform(request, slug, lambda state: operations.add_adjustment(state, form.adjustment), once=True)
    return to_details(slug, "adjustments")


@require_form
def edit_adjustment(request: HttpRequest, slug: str, seen: str) -> HttpResponse:
    state = own.load(request, slug)
    shown = next((each for each in state.choices.adjustments if fingerprint(each) == seen), None)
    if shown is None:
        messages.warning(request, "That adjustment has been changed or removed.")
        return to_details(slug, "adjustments")
    data = request.POST.dict() if request.method == "POST" else None
    form = AdjustmentForm(data, last_level=state.rulebook.house_rules.max_level, initial=asdict(shown))
    if not form.is_valid():
        status = 422 if form.is_bound else 200
        return character_page(
            request, state, "Details", "mastery/adjustment.html", {"form": form}, status=status
        )
    new = form.adjustment
    own.perform(request, slug, lambda state: operations.replace_adjustment(state, seen, new), once=True)
    return to_details(slug, "adjustments")


@require_POST
def remove_adjustment(request: HttpRequest, slug: str, seen: str) -> HttpResponse:
    own.perform(request, slug, lambda state: operations.replace_adjustment(state, seen, None), once=True)
    return to_details(slug, "adjustments")
