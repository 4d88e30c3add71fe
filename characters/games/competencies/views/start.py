"""Starting a character, and the page of rules."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters.accounts.decorators import require_form
from characters.core import access
from characters.core.games.registry import GAMES
from characters.core.games.values import Json
from characters.games.competencies.detail_operations import own_or_listed
from characters.games.competencies.forms import ClassForm, NewCharacterForm, rate_of
from characters.games.competencies.views.shared import GAME
from characters.models import Membership
from characters.web.starters import start_character, starting_level
from rules.competencies.choices import Choices
from rules.competencies.dice import INJURIES, stun_dice
from rules.competencies.maneuvers import MANEUVERS
from rules.competencies.rulebook import COLUMNS, GROUPS, LAST_LEVEL, CharacterClass, Rulebook, named, on_offer
from rules.problem import Refused
from rules.store import official_rules
from rules.words import a


@login_not_required
@require_form
def start(request: HttpRequest) -> HttpResponse:
    return _start(request, None)


@require_form
def start_in_campaign(request: HttpRequest, campaign: str) -> HttpResponse:
    return _start(request, access.member(request.user, campaign, GAME))


def _start(request: HttpRequest, me: Membership | None) -> HttpResponse:
    """With the class that the address names, or else one of the player's own."""
    game = GAMES[GAME]
    data = request.POST if request.method == "POST" else None
    rulebook = game.rulebook(None, {}, me.campaign.rulebook) if me else official_rules(GAME)
    preset = named(rulebook.classes, request.GET.get("class", ""))
    if preset is None and "class" in request.GET:
        raise Http404
    form = NewCharacterForm(data, initial={"level": starting_level(me)})
    class_form = None if preset else ClassForm(data, prefix="class")
    if preset and preset.proficiencies:
        del form.fields["proficiencies"]
    if not (me and me.is_gm):
        del form.fields["hidden"]
    chosen: str | CharacterClass | None = preset.key if preset else None
    if class_form and class_form.is_valid():
        try:
            chosen = own_or_listed(rulebook, **class_form.cleaned_data)
        except Refused as refusal:
            class_form.add_error("name", str(refusal))
    if chosen is None or not form.is_valid():
        context = {"form": form, "class_form": class_form, "preset": preset, "me": me}
        context["rate"] = preset and rate_of(GROUPS[preset.group])
        return render(request, "competencies/start.html", context, status=200 if data is None else 422)

    values = form.cleaned_data
    choices = Choices(chosen, values["level"], values.get("proficiencies", ()))
    summary = f"Started as {a(choices.class_in(rulebook).name)} at level {choices.level}"
    character = start_character(request, me, GAME, values["name"], choices, summary)
    return redirect("competencies:build", character.slug, 1)


def reference_context(rulebook: Rulebook) -> Json:
    return {
        "rulebook": rulebook,
        "classes": on_offer(rulebook.classes),
        "backgrounds": on_offer(rulebook.backgrounds),
        "matrix_columns": COLUMNS,
        "stun": [stun_dice(each) for each in COLUMNS],
        "levels": range(1, LAST_LEVEL + 1),
        "rates": {name: rate_of(each) for name, each in GROUPS.items()},
        "maneuvers": MANEUVERS.values(),
        "injuries": INJURIES,
    }
