from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_POST, require_safe

from characters.accounts.decorators import require_form
from characters.core import access, limits
from characters.core.addresses import address
from characters.core.choices.state import rules_of
from characters.games.mastery.classes import cards, operations
from characters.games.mastery.classes.forms import NewCharacterForm
from characters.games.mastery.form_views import form_view
from characters.games.mastery.forms import ToggleForm, key_field
from characters.games.mastery.levels.starting import starting_play
from characters.games.mastery.own_characters import own
from characters.models import Campaign, Membership
from characters.web.form_handling import back, checked, read_only
from characters.web.pages import character_page, live_page
from characters.web.starters import start_character, starting_level
from rules.mastery.choices import Choices
from rules.mastery.rulebook import LAST_PRINTED_LEVEL, Rulebook
from rules.store import official_rules
from rules.words import a


@login_not_required
@require_form
def start(request: HttpRequest, class_name: str) -> HttpResponse:
    return _start(request, class_name, official_rules("mastery"))


@require_form
def start_in_campaign(request: HttpRequest, campaign: str, class_name: str) -> HttpResponse:
    membership = access.member(request.user, campaign, "mastery")
    table = membership.campaign
    return _start(request, class_name, rules_of(table), membership)


def _start(
    request: HttpRequest, class_name: str, rulebook: Rulebook, me: Membership | None = None
) -> HttpResponse:
    character_class = rulebook.class_named(class_name)
    if character_class is None or character_class.archived:
        raise Http404
    if "concept" in request.POST:
        return _to_quick_build(request, character_class.key, me)
    data = request.POST.dict() if request.method == "POST" else None
    form = NewCharacterForm(data, rulebook.house_rules.max_level, can_hide=bool(me and me.is_gm))
    form.initial["level"] = starting_level(me)
    if not form.is_valid():
        context = {
            "form": form,
            "card": cards.card(rulebook, rulebook.played_class(character_class.key)),
            "me": me,
            "concepts": cards.concept_cards(rulebook, character_class.key),
        }
        return render(request, "mastery/start.html", context, status=422 if form.is_bound else 200)
    level = form.cleaned_data["level"]
    choices = Choices(character_class.key, level)
    summary = f"Started as {a(character_class.name)} at level {level}"
    play = starting_play(rulebook, choices)
    character = start_character(
        request, me, "mastery", form.cleaned_data["name"], choices, summary, play=play
    )
    return redirect("mastery:build", character.slug, 1)


def _to_quick_build(request: HttpRequest, class_key: str, me: Membership | None) -> HttpResponse:
    """The name and the level that were entered go along."""
    entered = {
        name: request.POST.get(name, "")[: limits.NAME_LENGTH] for name in ("concept", "name", "level")
    }
    query = urlencode({"class": class_key} | {name: text for name, text in entered.items() if text})
    url = address("mastery:quick_build_in", me.campaign.slug) if me else address("mastery:quick_build")
    return redirect(f"{url}?{query}")


@login_not_required
@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    return _compare(request, official_rules("mastery"))


@read_only
def compare_in_campaign(request: HttpRequest, campaign: str) -> HttpResponse:
    table = access.member(request.user, campaign, "mastery").campaign
    return _compare(request, rules_of(table), table)


def _compare(request: HttpRequest, rulebook: Rulebook, campaign: Campaign | None = None) -> HttpResponse:
    levels = range(1, LAST_PRINTED_LEVEL + 1)
    level = next((each for each in levels if str(each) == request.GET.get("level")), LAST_PRINTED_LEVEL)
    show = request.GET.get("show", "")
    shown = [
        each
        for each in cards.all_cards(rulebook, level)
        if show != ("non-casters" if each.character_class.casts else "casters")
    ]
    context = {"cards": shown, "levels": levels, "level": level, "show": show, "campaign": campaign}
    return live_page(request, "mastery/compare.html", context)


@read_only
def class_page(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    rulebook = state.rulebook
    character_class = state.evaluation.character_class
    context = {
        "card": cards.card(rulebook, character_class),
        "classes": {each.key: each.name for each in [*rulebook.classes_on_offer, character_class]},
        "levels": range(1, max(rulebook.house_rules.max_level, state.choices.level) + 1),
    }
    return character_page(request, state, "Class and level", "mastery/class.html", context)


set_class = form_view("mastery:class", operations.set_class, key=key_field())


@require_POST
def entropic_form(request: HttpRequest, slug: str) -> HttpResponse:
    click = checked(ToggleForm(request.POST)).cleaned_data
    operation = operations.choose_form if click["add"] else operations.drop_form
    own.perform(request, slug, lambda state: operation(state, click["add"] or click["remove"]))
    return back(request, address("mastery:open", slug) + "?part=spell")
