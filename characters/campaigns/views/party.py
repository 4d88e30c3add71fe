"""The party and its matrix, and bringing a character in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from characters.accounts.decorators import require_form
from characters.campaigns import roster
from characters.core import access, seats
from characters.core.games.registry import GAMES
from characters.core.namesakes import tell_apart
from characters.core.state import load_all, rules_of
from characters.web import starters
from characters.web.form_handling import announce, read_only
from characters.web.pages import campaign_page, play_version, poll_answer
from rules.problem import Refused


@read_only
def party(request: HttpRequest, campaign: str) -> HttpResponse:
    me = access.member(request.user, campaign)
    game = GAMES[me.campaign.game]
    everyone = roster.everyone(me.campaign, access.roster(me))
    page = roster.page_of(everyone, request.GET.get("page"))
    rows = list(roster.rows(me.campaign, page))
    in_party = [row for row in rows if not row.seat.retired]
    asked = request.GET.get("difficulty")
    rulebook = rules_of(me.campaign)
    difficulties = game.party.difficulties(rulebook)
    difficulty = next(
        (each for each in difficulties if str(each) == asked), game.party.usual_difficulty(rulebook)
    )
    context = {
        "rows": rows,
        "page": page,
        "everyone": everyone,
        "waiting": list(roster.waiting(in_party)) if me.is_gm else [],
        "party": in_party,
        "sees_sheets": access.sees_all_sheets(me),
        "matrix": roster.matrix(me.campaign, in_party, difficulty) if access.sees_all_sheets(me) else {},
        "difficulties": difficulties,
        "difficulty": difficulty,
    }
    return campaign_page(request, me, "Party", "campaigns/party.html", context)


@require_safe
def poll(request: HttpRequest, campaign: str) -> HttpResponse:
    """A page that shows one character's state of play names it too."""
    version = access.watcher(request.user, campaign).versions.of_pages
    if slug := request.GET.get("of"):
        version += play_version(
            access.one_of(access.sheets(access.member(request.user, campaign)), slug.replace("\0", ""))
        )
    return poll_answer(request, version)


@read_only
def print_party(request: HttpRequest, campaign: str) -> HttpResponse:
    me = access.member(request.user, campaign)
    sheets = access.sheets(me).filter(seat__retired=False)
    page = roster.page_of(roster.everyone(me.campaign, sheets), request.GET.get("page"))
    context = {
        "page": page,
        "states": load_all(roster.in_full(page, sheets)),
        "players": roster.names_in(me.campaign),
    }
    return campaign_page(request, me, "Party", "campaigns/print.html", context)


@require_form
def bring(request: HttpRequest, campaign: str) -> HttpResponse:
    me = access.member(request.user, campaign)
    mine = access.owned(request.user).filter(deleted=None, game=me.campaign.game)
    if request.method == "POST":
        character = get_object_or_404(mine, slug=request.POST.get("character", "").replace("\0", ""))
        try:
            announce(request, seats.bring_in(character, me, hidden="hidden" in request.POST))
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect(me.campaign)
    game = GAMES[me.campaign.game]
    tell_apart(free := list(mine.filter(seat=None).order_by("-changed")))
    context = {
        "states": load_all(free),
        "welcome": game.pages.welcome_context(rules_of(me.campaign)),
    }
    return campaign_page(request, me, "Party", "campaigns/bring.html", context)


@require_POST
def start_ready(request: HttpRequest, campaign: str) -> HttpResponse:
    return starters.start_ready(request, access.member(request.user, campaign))
