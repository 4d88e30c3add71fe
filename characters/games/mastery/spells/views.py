"""The spells step: those that are known, the samples, and making one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode

from characters.accounts.decorators import require_form
from characters.core.addresses import address
from characters.games.mastery.building.cards import Narrowing
from characters.games.mastery.building.page import StepPage
from characters.games.mastery.form_views import form_view, one_of
from characters.games.mastery.forms import key_field
from characters.games.mastery.own_characters import own
from characters.games.mastery.spells import operations
from characters.games.mastery.spells.forms import SpellForm
from characters.games.mastery.spells.layout import spells_context
from characters.web.form_handling import read_only
from characters.web.pages import character_page, is_live
from rules.mastery.dice.trials import miscast_dc
from rules.mastery.lines.lines import spell_line
from rules.mastery.spells.casting import casting
from rules.mastery.spells.spell import SAMPLES
from rules.words import quoted

PAGE = "mastery:spells"


@read_only
def spells(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    page = StepPage(request, state, "spells", state.choices.level, "")
    narrowing = Narrowing.of(request, address(PAGE, slug), "")
    context = spells_context(state.evaluation, narrowing)
    return page.render("mastery/spells.html", context, here=narrowing.here)


def _address_of(slug: str, name: str) -> str:
    page = address("mastery:make_spell", slug)
    return f"{page}?{urlencode({'name': name})}" if name else page


@require_form
def make_spell(request: HttpRequest, slug: str) -> HttpResponse:
    """A known spell is saved at each edit. For a new one, an edit only asks for the cost."""
    state = own.load(request, slug)
    name = request.POST.get("replaces") or request.GET.get("name", "")
    known = {each.name: each for each in state.choices.spells}
    # An edit can be sent before the response to renaming the spell has reached the page.
    edited = known.get(name) or known.get(request.POST.get("name", "")) if name else None
    if name and not edited:
        messages.warning(request, f"You have no spell called {quoted(name)} now.")
        return redirect(PAGE, slug)
    replaces = edited.name if edited else ""
    form = SpellForm(state.evaluation, request.POST if request.method == "POST" else None, edited)
    spell = form.spell()
    saves = form.is_bound and (edited is not None or "save" in request.POST)
    if saves and spell and form.is_valid():
        outcome = own.perform(request, slug, lambda state: operations.learn(state, spell, replaces))
        if not outcome.refused:
            return redirect(_address_of(slug, spell.name) if edited else address(PAGE, slug))
    context = {
        "form": form,
        "edited": edited,
        "casting": spell and casting(state.evaluation, state.choices.level, spell),
        "line": spell and spell_line(spell, state.evaluation),
        "miscast_dc": spell and miscast_dc(spell.cost_by_formula),
    }
    if is_live(request) and form.is_bound and not saves:
        return render(request, "mastery/spell_figures.html", context)
    here = _address_of(slug, replaces)
    return character_page(
        request, state, "Build", "mastery/make_spell.html", context, here=here, status=422 if saves else 200
    )


learn_sample = form_view(
    PAGE, lambda state, name: operations.learn(state, SAMPLES[name].spell), name=one_of(SAMPLES)
)
forget_spell = form_view(PAGE, operations.forget, name=key_field())
