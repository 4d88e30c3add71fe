"""The builder, the list of skills to pick from, and the sheet."""

from collections.abc import Callable

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.core import rolls
from characters.core.addresses import address
from characters.core.choices.operations import Change
from characters.core.games.values import Json
from characters.games.percentile import operations
from characters.games.percentile.forms import ML, SCORE, SkillForm
from characters.games.percentile.operations import PercentileState
from characters.games.percentile.views.shared import own
from characters.web.form_handling import back, pressed, read_only
from characters.web.own_characters import Wrong
from characters.web.pages import character_page, flags, is_live
from characters.web.play_forms import dice_for
from rules.matching import is_found
from rules.percentile.choices import Choices, formula
from rules.percentile.evaluation import standing_in
from rules.percentile.rulebook import ATTRIBUTES, STARTER_SKILLS


def builder_page(request: HttpRequest, state: PercentileState, wrong: Wrong | None = None) -> HttpResponse:
    context = state.game.pages.sheet_context(state.evaluation) | {
        "wrong": wrong or {},
        "missing_starters": len(operations.missing_starters(state)),
    }
    here = address("percentile:build", state.character.slug)
    status = 422 if wrong else 200
    return character_page(request, state, "Build", "percentile/build.html", context, here=here, status=status)


@read_only
def build(request: HttpRequest, slug: str) -> HttpResponse:
    return builder_page(request, own.load(request, slug))


def _after_typing(request: HttpRequest, state: PercentileState, wrong: Wrong) -> HttpResponse:
    if wrong or is_live(request):
        return builder_page(request, state, wrong)
    return redirect("percentile:build", state.character.slug)


@require_POST
def set_attribute(request: HttpRequest, slug: str) -> HttpResponse:
    name = request.POST.get("attribute", "")
    if name not in ATTRIBUTES:
        raise BadRequest("The form must name an attribute.")
    state, wrong = own.set_number(
        request,
        slug,
        f"attribute:{name}",
        SCORE,
        lambda state, score: operations.set_attribute(state, name, score),
    )
    return _after_typing(request, state, wrong)


@require_POST
def set_ml(request: HttpRequest, slug: str) -> HttpResponse:
    key = request.POST.get("key", "")[:300]
    state, wrong = own.set_number(
        request, slug, f"skill:{key}", ML, lambda state, ml: operations.set_ml(state, key, ml)
    )
    return _after_typing(request, state, wrong)


SKILL_BUTTONS: dict[str, Callable[[PercentileState, str], Change[Choices]]] = {
    "add": operations.add_skill,
    "starters": lambda state, _: operations.add_starter_set(state),
    "remove": operations.remove_skill,
    "flag": lambda state, key: operations.set_flag(state, key, flagged=True),
    "unflag": lambda state, key: operations.set_flag(state, key, flagged=False),
}


@require_POST
def change_skill(request: HttpRequest, slug: str) -> HttpResponse:
    verb, key = pressed(request, SKILL_BUTTONS)
    own.perform(request, slug, lambda state: SKILL_BUTTONS[verb](state, key))
    return back(request, address("percentile:build", slug))


@require_POST
def roll_attributes(request: HttpRequest, slug: str) -> HttpResponse:
    own.perform(request, slug, lambda state: operations.roll_attributes(state, rolls.dice()), as_shown=True)
    return redirect("percentile:build", slug)


@require_POST
def improve(request: HttpRequest, slug: str) -> HttpResponse:
    own.perform(request, slug, lambda state: operations.improve(state, dice_for(request.POST)), as_shown=True)
    return back(request, address("percentile:build", slug))


def _skills_page(request: HttpRequest, state: PercentileState, form: SkillForm) -> HttpResponse:
    choices = state.choices
    search = request.GET.get("search", "")[:100]
    category = request.GET.get("category", "")
    on_offer = [
        each
        for key, each in {**state.rulebook.skills, **choices.own_skills}.items()
        if not each.archived or key in choices.skills
    ]
    found = [
        (standing_in(each, choices), formula(each))
        for each in on_offer
        if (search or category)
        and category in ("", "all", each.category)
        and is_found(search, f"{each.name} {' '.join(each.attributes)}")
    ]
    context = {
        "found": found,
        "starters": [state.rulebook.skills[key].name for key in STARTER_SKILLS],
        "missing_starters": len(operations.missing_starters(state)),
        "search": search,
        "category": category,
        "categories": dict.fromkeys(each.category for each in on_offer),
        "form": form,
    }
    here = address("percentile:skills", state.character.slug) if form.is_bound else ""
    return character_page(
        request,
        state,
        "Build",
        "percentile/skills.html",
        context,
        here=here,
        status=422 if form.is_bound else 200,
    )


@read_only
def skills(request: HttpRequest, slug: str) -> HttpResponse:
    return _skills_page(request, own.load(request, slug), SkillForm())


@require_POST
def define_skill(request: HttpRequest, slug: str) -> HttpResponse:
    form = SkillForm(request.POST)
    if form.is_valid():
        name = form.cleaned_data["name"]
        multiple = form.cleaned_data["multiple"]
        outcome = own.perform(
            request, slug, lambda state: operations.define_skill(state, name, form.attributes, multiple)
        )
        if not outcome.refused:
            return redirect("percentile:build", slug)
        form.add_error("name", outcome.notices[0].text)
    return _skills_page(request, own.load(request, slug), form)


def play_context(state: PercentileState) -> Json:
    return state.game.pages.sheet_context(state.evaluation) | {"problems": flags(state, state.faults)}
