"""A game's rules on one page: the official ones, or a campaign's with its homebrew and house rules."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.views.decorators.http import require_safe

from characters.core import access
from characters.core.choices.state import rules_of
from characters.web.pages import rules_page
from rules.store import official_rules


def routes(game: str, context_of: Callable[[Any], dict[str, Any]]) -> list[URLPattern]:
    """These go into the game's own `urlpatterns`. `context_of` is given the rulebook to show."""

    @login_not_required
    @require_safe
    def official(request: HttpRequest) -> HttpResponse:
        return rules_page(request, game, context_of(official_rules(game)) | {"campaign": None})

    @require_safe
    def of_a_campaign(request: HttpRequest, campaign: str) -> HttpResponse:
        table = access.member(request.user, campaign, game).campaign
        return rules_page(request, game, context_of(rules_of(table)) | {"campaign": table})

    return [
        path("rules/", official, name="reference"),
        path("campaigns/<slug:campaign>/rules/", of_a_campaign, name="campaign_reference"),
    ]
