"""The homebrew in a user's library, and the ways between it and a campaign."""

from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.accounts.decorators import require_form
from characters.accounts.guests import user_of
from characters.campaigns import rule_changes, saved_homebrew
from characters.core import access
from characters.core.addresses import address
from characters.core.games.registry import GAMES
from characters.models import Campaign, SavedEntry
from characters.web.form_handling import agreed, pressed, reporting
from characters.web.pages import campaign_page, library_page
from rules import store
from rules.problem import Refused


class Listed(NamedTuple):
    saved: SavedEntry
    noun: str
    description: str
    needs: list[str]  # The names of the other homebrew that comes with it.
    is_in_campaign: bool = False


def _listed(saved: SavedEntry, campaign: Campaign | None = None) -> Listed:
    homebrew = GAMES[saved.game].homebrew
    noun = homebrew.parts[saved.part].noun
    try:
        entries = saved_homebrew.entries_in(saved)
    except Refused as refusal:
        return Listed(saved, noun, str(refusal), [])
    entry = homebrew.over_official(entries)[saved.part][saved.key]
    needs = [each.name for held in entries.values() for each in held.values() if each is not entry]
    row = Listed(saved, noun, homebrew.describe(homebrew.combined({}, entries), entry), needs)
    if campaign is None:
        return row
    has = store.entries_in(campaign.rulebook)
    try:
        return row._replace(is_in_campaign=homebrew.added(has, entries, saved.part, saved.key) == has)
    except Refused:  # Its name is in use, which the GM is told on adding it.
        return row


@require_form
def library(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    if request.method == "POST":
        with reporting(request):
            _, slug = pressed(request, ["remove"])
            messages.success(request, saved_homebrew.remove(user, slug, agreed(request)))
        return redirect("campaigns:library")
    rows = [_listed(each) for each in saved_homebrew.of(user)]
    by_game = {game: [each for each in rows if each.saved.game == game.id] for game in GAMES.values()}
    context = {"by_game": {game: held for game, held in by_game.items() if held}}
    return library_page(request, "Homebrew", "library/homebrew.html", context)


@require_form
def add(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    mine = saved_homebrew.of(gm.user).filter(game=gm.campaign.game)
    if request.method == "POST":
        with reporting(request):
            saved = saved_homebrew.one_of(mine, pressed(request, ["add"])[1])
            messages.success(request, rule_changes.add_saved(gm, saved, agreed(request)))
        return redirect("campaigns:add_from_library", campaign)
    context = {"rows": [_listed(each, gm.campaign) for each in mine]}
    return campaign_page(request, gm, "Rules", "library/add_homebrew.html", context)


@require_POST
def save(request: HttpRequest, campaign: str, part: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    with reporting(request):
        messages.success(
            request, saved_homebrew.save(gm, part, pressed(request, ["key"])[1], agreed(request))
        )
    return redirect(address("campaigns:rules", campaign, fragment=part))
