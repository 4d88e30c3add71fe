"""The spells page: those that are known, the samples, and making one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters.accounts.decorators import require_form
from characters.core.addresses import address
from characters.games.mastery.form_views import form_view, one_of
from characters.games.mastery.forms import key_field
from characters.games.mastery.looks import icon_of
from characters.games.mastery.own_characters import own
from characters.games.mastery.sheet.lines import spell_line
from characters.games.mastery.spells import operations
from characters.games.mastery.spells.forms import SpellForm
from characters.web.form_handling import read_only
from characters.web.pages import character_page, is_live
from rules.mastery.data_files import GAME_PAGES
from rules.mastery.dice.trials import miscast_dc
from rules.mastery.rulebook import Pool
from rules.mastery.spells.casting import casting, spells_given
from rules.mastery.spells.spell import SAMPLES
from rules.matching import is_found

PAGE = "mastery:spells"


@read_only
def spells(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    evaluation = state.evaluation
    level = state.choices.level
    forms = sorted(evaluation.standings(level, Pool.SPELL), key=lambda each: -each.points)
    search = request.GET.get("find", "")[:100].strip()
    of_form = request.GET.get("form") or next((each.mastery.key for each in forms), "")
    samples = [
        each.spell
        for each in SAMPLES.values()
        if (
            is_found(search, f"{each.spell.name} {each.spell.form} {each.spell.command} {each.kind}")
            if search
            else each.spell.form == of_form
        )
    ]
    context = {
        "known": [spell_line(evaluation, level, each) for each in state.choices.spells],
        "known_names": {each.name for each in state.choices.spells},
        "given": spells_given(evaluation, level),
        "forms": forms,
        "icon_of": icon_of,
        "search": search,
        "of_form": "" if search else of_form,
        "samples": [spell_line(evaluation, level, each) for each in samples],
        "game_page": f"{GAME_PAGES}magic/index.md",
    }
    return character_page(request, state, "Spells", "mastery/spells.html", context)


@require_form
def make_spell(request: HttpRequest, slug: str) -> HttpResponse:
    """Each edit asks for the figures. Only the button saves."""
    state = own.load(request, slug)
    name = request.POST.get("replaces") or request.GET.get("name")
    edited = next((each for each in state.choices.spells if each.name == name), None)
    form = SpellForm(state.evaluation, request.POST if request.method == "POST" else None, edited)
    spell = form.spell()
    saves = "save" in request.POST
    if saves and spell and form.is_valid():
        replaces = form.cleaned_data["replaces"]
        if not own.perform(request, slug, lambda state: operations.learn(state, spell, replaces)).refused:
            return redirect(PAGE, slug)
    context = {
        "form": form,
        "edited": edited,
        "casting": spell and casting(state.evaluation, state.choices.level, spell),
        "miscast_dc": spell and miscast_dc(spell.cost_by_formula),
    }
    if is_live(request) and request.method == "POST" and not saves:
        return render(request, "mastery/spell_figures.html", context)
    here = address("mastery:make_spell", slug)
    return character_page(
        request, state, "Spells", "mastery/make_spell.html", context, here=here, status=422 if saves else 200
    )


learn_sample = form_view(
    PAGE, lambda state, name: operations.learn(state, SAMPLES[name].spell), name=one_of(SAMPLES)
)
forget_spell = form_view(PAGE, operations.forget, name=key_field())
