from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from characters.accounts.decorators import require_form
from characters.accounts.guests import user_or_new_guest
from characters.core import access, lifecycle
from characters.core.addresses import address
from characters.core.games.registry import GAMES
from characters.core.state import rules_of
from characters.games.mastery.classes import cards, operations
from characters.games.mastery.classes.forms import KeyForm, NewCharacterForm
from characters.games.mastery.forms import ToggleForm
from characters.games.mastery.own_characters import own
from characters.models import Campaign, Membership
from characters.web.form_handling import back, checked, read_only, request_key
from characters.web.pages import character_page, live_page
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.choices import Choices
from rules.mastery.rulebook import LAST_PRINTED_LEVEL, Rulebook
from rules.store import official_rulebook
from rules.words import a


@login_not_required
@require_form
def start(request: HttpRequest, class_name: str) -> HttpResponse:
    return _start(request, class_name, GAMES["mastery"].rulebook(official_rulebook("mastery"), {}))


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
    data = request.POST.dict() if request.method == "POST" else None
    form = NewCharacterForm(data, rulebook.house_rules.max_level, can_hide=bool(me and me.is_gm))
    if not form.is_valid():
        context = {
            "form": form,
            "card": cards.card(rulebook, rulebook.played_class(character_class.key)),
            "me": me,
            "concepts": cards.concept_cards(rulebook, character_class.key),
        }
        return render(request, "mastery/start.html", context, status=422 if form.is_bound else 200)
    owner = user_or_new_guest(request)
    level = form.cleaned_data["level"]
    choices = Choices(character_class.key, level)
    summary = f"Started as {a(character_class.name)} at level {level}"
    hidden = form.cleaned_data.get("hidden", False)
    character = lifecycle.start(
        owner,
        GAMES["mastery"],
        form.cleaned_data["name"],
        choices,
        summary,
        me,
        hidden=hidden,
        request_key=request_key(request),
    )
    return redirect("mastery:build", character.slug, 1)


@login_not_required
@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    return _compare(request, bundled_rulebook())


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


@require_POST
def set_class(request: HttpRequest, slug: str) -> HttpResponse:
    key = checked(KeyForm(request.POST)).cleaned_data["key"]
    own.perform(request, slug, lambda state: operations.set_class(state, key))
    return redirect("mastery:class", slug)


@require_POST
def entropic_form(request: HttpRequest, slug: str) -> HttpResponse:
    click = checked(ToggleForm(request.POST)).cleaned_data
    operation = operations.choose_form if click["add"] else operations.drop_form
    own.perform(request, slug, lambda state: operation(state, click["add"] or click["remove"]))
    return back(request, address("mastery:open", slug) + "?part=spell")
