from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters.accounts.decorators import require_form
from characters.accounts.guests import user_or_new_guest
from characters.core import access, lifecycle
from characters.core.games import GAMES
from characters.core.state import rules_of
from characters.games.mastery import class_cards
from characters.games.mastery.forms import NewCharacterForm
from characters.models import Membership
from characters.web.form_handling import request_key
from rules.mastery.choices import Choices
from rules.mastery.rulebook import Rulebook
from rules.store import official_rulebook
from rules.words import a


@login_not_required
@require_form
def start(request: HttpRequest, class_name: str) -> HttpResponse:
    return _start(request, class_name, GAMES["mastery"].rulebook(official_rulebook("mastery"), {}))


@require_form
def start_in_campaign(request: HttpRequest, campaign: str, class_name: str) -> HttpResponse:
    membership = access.member(request, campaign, "mastery")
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
        context = {"form": form, "card": class_cards.card(rulebook, character_class), "me": me}
        return render(request, "mastery/start.html", context, status=422 if form.is_bound else 200)
    owner, level = user_or_new_guest(request), form.cleaned_data["level"]
    choices, summary = (
        Choices(character_class.key, level),
        f"Started as {a(character_class.name)} at level {level}",
    )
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
