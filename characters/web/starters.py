"""Starting a character from a form, or from one of a game's ready characters."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters.accounts.guests import user_or_new_guest
from characters.core import lifecycle
from characters.core.choices.state import rules_of
from characters.core.games.registry import GAMES
from characters.models import Character, Membership
from characters.web.form_handling import request_key


def starting_level(me: Membership | None) -> int:
    """The campaign's, unless a house rule has since put the last level below it."""
    if me is None or (levels := GAMES[me.campaign.game].levels) is None:
        return 1
    return min(me.campaign.starting_level, levels.highest(rules_of(me.campaign)))


def start_character(
    request: HttpRequest, me: Membership | None, game: str, name: str, choices: Any, summary: str, **more: Any
) -> Character:
    """A visitor becomes a guest, and a form that is sent twice makes one character."""
    return lifecycle.start(
        user_or_new_guest(request),
        GAMES[game],
        name,
        choices,
        summary,
        me,
        hidden="hidden" in request.POST,
        request_key=request_key(request),
        **more,
    )


def start_ready(request: HttpRequest, me: Membership | None) -> HttpResponse:
    game = GAMES.get(me.campaign.game if me else request.POST.get("game", ""))
    name = request.POST.get("starter", "")
    if game is None or name not in game.pages.starters:
        raise BadRequest("There is no such ready character.")
    starter = game.pages.starters[name]
    choices = starter.choices
    if game.levels:
        choices = game.levels.at(choices, starting_level(me))
    summary = f"Started as the ready {name.lower()}"
    character = start_character(request, me, game.id, name, choices, summary, identity=starter.identity)
    if me and character.seat and character.seat.hidden:
        messages.success(request, f"Added {name}, hidden from the players.")
        return redirect("campaigns:table", me.campaign.slug)
    return redirect(game.pages.tabs(character)[0].url)
