"""Mastery's forms on the details page."""

from dataclasses import asdict

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.accounts.decorators import require_form
from characters.core.addresses import address
from characters.core.fingerprint import fingerprint
from characters.games.mastery import operations
from characters.games.mastery.forms import AdjustmentForm, KeyForm, TierForm, ToggleForm
from characters.games.mastery.views.shared import own
from characters.web.form_handling import back, checked
from characters.web.pages import character_page
from characters.web.views.details import details_page, to_details


@require_POST
def set_class(request: HttpRequest, slug: str) -> HttpResponse:
    key = checked(KeyForm(request.POST)).cleaned_data["key"]
    own.perform(request, slug, lambda state: operations.set_class(state, key))
    return to_details(slug, "class")


@require_POST
def set_tier(request: HttpRequest, slug: str) -> HttpResponse:
    wanted = checked(TierForm(request.POST)).cleaned_data
    own.perform(request, slug, lambda state: operations.set_tier(state, **wanted))
    return to_details(slug, "attributes")


@require_POST
def entropic_form(request: HttpRequest, slug: str) -> HttpResponse:
    click = checked(ToggleForm(request.POST)).cleaned_data
    operation = operations.choose_form if click["add"] else operations.drop_form
    own.perform(request, slug, lambda state: operation(state, click["add"] or click["remove"]))
    return back(request, address("details", slug, fragment="entropic"))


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
