"""The pages for a character's class, and for its ability bonuses and backgrounds."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.core.addresses import address
from characters.games.competencies import detail_operations as operations
from characters.games.competencies.forms import BONUSES, BackgroundForm, ClassForm, details_context
from characters.games.competencies.operations import CompetenciesState
from characters.games.competencies.views.shared import own
from characters.web.form_handling import pressed, read_only
from characters.web.pages import character_page

_TITLES = {"class": "Class and level", "traits": "Abilities and backgrounds"}


def _page(request: HttpRequest, state: CompetenciesState, name: str, **failed: Any) -> HttpResponse:
    """What failed takes the place of a fresh form, so that what was typed stays on the page."""
    if failed.keys() - {"wrong"}:
        messages.error(request, "Not saved. See the message beside the field.")
    context = details_context(state.evaluation) | failed
    here = address(f"competencies:{name}", state.character.slug)
    return character_page(
        request,
        state,
        _TITLES[name],
        f"competencies/{name}.html",
        context,
        here=here,
        status=422 if failed else 200,
    )


@read_only
def class_page(request: HttpRequest, slug: str) -> HttpResponse:
    return _page(request, own.load(request, slug), "class")


@read_only
def traits(request: HttpRequest, slug: str) -> HttpResponse:
    return _page(request, own.load(request, slug), "traits")


@require_POST
def set_class(request: HttpRequest, slug: str) -> HttpResponse:
    if "pick" in request.POST:
        _, key = pressed(request, ("pick",))
        own.perform(request, slug, lambda state: operations.pick_class(state, key))
        return redirect("competencies:class", slug)
    form = ClassForm(request.POST, auto_id="class-%s")
    if form.is_valid():
        outcome = own.perform(
            request, slug, lambda state: operations.define_class(state, **form.cleaned_data)
        )
        if not outcome.refused:
            return redirect("competencies:class", slug)
        form.add_error("name", outcome.notices[0].text)
    return _page(request, own.load(request, slug), "class", class_form=form)


@require_POST
def change_background(request: HttpRequest, slug: str) -> HttpResponse:
    verb, name = pressed(request, ("pick", "drop", "name"))
    if verb == "drop":
        own.perform(request, slug, lambda state: operations.drop_background(state, name))
    elif verb == "pick":
        own.perform(request, slug, lambda state: operations.pick_background(state, name))
    else:
        form = BackgroundForm(request.POST, auto_id="background-%s")
        if form.is_valid():
            name = form.cleaned_data["name"]
            weapons = form.cleaned_data["proficiencies"]
            outcome = own.perform(
                request, slug, lambda state: operations.define_background(state, name, weapons)
            )
            if outcome.refused:
                form.add_error("name", outcome.notices[0].text)
        if form.errors:
            return _page(request, own.load(request, slug), "traits", background_form=form)
    return redirect("competencies:traits", slug)


@require_POST
def set_bonus(request: HttpRequest, slug: str) -> HttpResponse:
    name = request.POST.get("bonus", "")
    if name not in BONUSES:
        raise BadRequest("The form must name an ability, or the shield.")
    state, wrong = own.set_number(
        request, slug, name, BONUSES[name], lambda state, bonus: operations.set_bonus(state, name, bonus or 0)
    )
    return _page(request, state, "traits", wrong=wrong) if wrong else redirect("competencies:traits", slug)
