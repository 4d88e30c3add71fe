"""The game's part of the details page: class, backgrounds and bonuses."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.games.competencies import detail_operations as operations
from characters.games.competencies.forms import BONUSES, BackgroundForm, ClassForm
from characters.games.competencies.views.shared import own
from characters.web.form_handling import pressed
from characters.web.views.details import details_page, to_details


@require_POST
def set_class(request: HttpRequest, slug: str) -> HttpResponse:
    if "pick" in request.POST:
        _, key = pressed(request, ("pick",))
        own.perform(request, slug, lambda state: operations.pick_class(state, key))
        return to_details(slug, "class")
    form = ClassForm(request.POST, auto_id="class-%s")
    if form.is_valid():
        outcome = own.perform(
            request, slug, lambda state: operations.define_class(state, **form.cleaned_data)
        )
        if not outcome.refused:
            return to_details(slug, "class")
        form.add_error("name", outcome.notices[0].text)
    return details_page(request, own.load(request, slug), class_form=form)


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
            name, weapons = form.cleaned_data["name"], form.cleaned_data["proficiencies"]
            outcome = own.perform(
                request, slug, lambda state: operations.define_background(state, name, weapons)
            )
            if outcome.refused:
                form.add_error("name", outcome.notices[0].text)
        if form.errors:
            return details_page(request, own.load(request, slug), background_form=form)
    return to_details(slug, "backgrounds")


@require_POST
def set_bonus(request: HttpRequest, slug: str) -> HttpResponse:
    name = request.POST.get("bonus", "")
    if name not in BONUSES:
        raise BadRequest("The form must name an ability, or the shield.")
    state, wrong = own.set_number(
        request, slug, name, BONUSES[name], lambda state, bonus: operations.set_bonus(state, name, bonus or 0)
    )
    return details_page(request, state, wrong=wrong) if wrong else to_details(slug, "bonuses")
