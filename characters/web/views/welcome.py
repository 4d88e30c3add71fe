"""The pages that a newcomer meets first."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from characters.core import access
from characters.core.games.registry import GAMES
from characters.web import starters
from characters.web.form_handling import read_only
from rules.store import official_rules


@login_not_required
@read_only
def home(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated and access.owned(request.user).filter(deleted=None).exists():
        return redirect("characters")
    return new_character(request)


@login_not_required
@read_only
def new_character(request: HttpRequest) -> HttpResponse:
    game = GAMES.get(request.GET.get("game", "")) or next(iter(GAMES.values()))
    welcome = game.pages.welcome_context(official_rules(game.id))
    return render(request, "characters/welcome.html", {"game": game, "welcome": welcome})


@login_not_required
@require_safe
def rules_index(request: HttpRequest) -> HttpResponse:
    return render(request, "characters/rules_index.html")


@login_not_required
@require_POST
def start_ready(request: HttpRequest) -> HttpResponse:
    return starters.start_ready(request, None)
