"""Starting from one of a game's ready characters."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters.accounts.guests import user_or_new_guest
from characters.core import lifecycle
from characters.core.games.registry import GAMES
from characters.models import Membership
from characters.web.form_handling import request_key


def start_ready(request: HttpRequest, me: Membership | None) -> HttpResponse:
    game = GAMES.get(me.campaign.game if me else request.POST.get("game", ""))
    name = request.POST.get("starter", "")
    if game is None or name not in game.pages.starters:
        raise BadRequest("There is no such ready character.")
    identity, choices = game.pages.starters[name]
    owner = user_or_new_guest(request)
    summary = f"Started as the ready {name.lower()}"
    character = lifecycle.start(
        owner,
        game,
        name,
        choices,
        summary,
        me,
        hidden="hidden" in request.POST,
        request_key=request_key(request),
        identity=identity,
    )
    if me and character.seat and character.seat.hidden:
        messages.success(request, f"Added {name}, hidden from the players.")
        return redirect("campaigns:table", me.campaign.slug)
    return redirect(game.pages.tabs(character)[0].url)
