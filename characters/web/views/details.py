"""The details page: name, notes and house rules, around the game's own part."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.core import access, clashes, grants, operations
from characters.core.addresses import address
from characters.core.games.registry import GAMES
from characters.core.house_rules import HouseRule
from characters.core.state import AnyState, load
from characters.web import notes_forms
from characters.web.fields import house_rule_field
from characters.web.form_handling import (
    agreed,
    announce,
    back,
    checked,
    perform,
    pressed,
    read_only,
    reporting,
    text_saved,
)
from characters.web.pages import character_page


def details_page(request: HttpRequest, state: AnyState, **failed_forms: Any) -> HttpResponse:
    """Forms that failed take the place of fresh ones, so that what was typed stays on the page."""
    character = state.character
    context = {f"{name}_form": notes_forms.TextForm(character, name) for name in notes_forms.OWNERS_TEXTS} | {
        "house_rules": [(rule, rule.value_in(state.house_rules)) for rule in state.game.rules.house_rules],
        "award_sources": grants.sources(state),
        **state.game.pages.details_context(state.evaluation),
        **failed_forms,
    }
    # What saves itself says so by itself.
    if any(not isinstance(form, notes_forms.TextForm | dict) for form in failed_forms.values()):
        messages.error(request, "Not saved. See the message beside the field.")
    here, status = address("details", character.slug), 422 if failed_forms else 200
    return character_page(
        request, state, "Details", "characters/details.html", context, here=here, status=status
    )


def to_details(slug: str, section: str) -> HttpResponse:
    return redirect(address("details", slug, fragment=section))


@read_only
def details(request: HttpRequest, slug: str) -> HttpResponse:
    return details_page(request, load(access.own_character(request.user, slug)))


@require_POST
def save_text(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    character = access.own_character(request.user, slug)
    if name not in notes_forms.OWNERS_TEXTS:
        raise Http404
    form = notes_forms.TextForm(character, name, request.POST)
    if not form.save(access.editable(request.user, slug)):
        return details_page(request, load(character), **{f"{name}_form": form})
    return text_saved(request, form, address("details", slug))


@require_POST
def settle_clash(request: HttpRequest, slug: str) -> HttpResponse:
    character, (choice, clash) = access.own_character(request.user, slug), pressed(request, ("keep", "use"))
    with reporting(request):
        if choice == "keep":
            announce(request, clashes.keep_own(character, clash))
        else:
            announce(request, clashes.use_campaigns(character, clash, agreed(request)))
    return back(request, address("details", slug))


class HouseRuleForm(forms.Form):
    def __init__(self, rule: HouseRule, data: dict[str, str]) -> None:
        super().__init__(data)
        self.fields["value"] = house_rule_field(rule)


@require_POST
def set_house_rule(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    character = access.own_character(request.user, slug)
    rule = next((rule for rule in GAMES[character.game].rules.house_rules if rule.key == key), None)
    if rule is None:
        raise Http404
    value = checked(HouseRuleForm(rule, request.POST.dict())).cleaned_data["value"]
    perform(
        request,
        access.editable(request.user, slug),
        lambda state: operations.set_house_rule(state, rule, value),
    )
    return to_details(slug, "house-rules")
