"""The party at a glance, and bringing a character in."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from characters.accounts.decorators import require_form
from characters.campaigns import glance, journal, roster
from characters.core import access
from characters.core.choices.state import load_all, rules_of
from characters.core.games.registry import GAMES
from characters.core.namesakes import tell_apart
from characters.core.seating import seats
from characters.models import Campaign, JournalEntry
from characters.web import starters
from characters.web.form_handling import announce, read_only
from characters.web.pages import campaign_page
from characters.web.streams import version_event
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
    usual = game.party.usual_difficulty(rulebook, [row.state.evaluation for row in in_party])
    difficulty = next((each for each in difficulties if str(each) == asked), usual)
    whole = glance.matrix(me.campaign, in_party, difficulty) if in_party else {}
    # The matrix has each sheet's figures, so it is only for those who may read them all.
    matrix = whole if access.sees_all_sheets(me) else {}
    context = {
        "rows": rows,
        "page": page,
        "everyone": everyone,
        "waiting": list(roster.waiting(in_party)) if me.is_gm else [],
        "party": in_party,
        "sees_sheets": access.sees_all_sheets(me),
        "matrix": matrix,
        "strengths": {row.character: glance.strengths(matrix, place) for place, row in enumerate(in_party)},
        "lacking": glance.lacking(whole),
        "weak_spots": glance.weak_spots(matrix),
        "entry": journal.written(me).filter(audience__in=JournalEntry.PUBLIC).first(),
        "difficulties": difficulties,
        "difficulty": difficulty,
    }
    return campaign_page(request, me, "Party", "campaigns/party.html", context)


@login_not_required
@require_safe
def changes(request: HttpRequest, campaign: str) -> HttpResponse:
    def find() -> tuple[Campaign, int]:
        me = access.member(request.user, campaign)
        return me.campaign, me.version

    return version_event(request, find)


@read_only
def print_party(request: HttpRequest, campaign: str) -> HttpResponse:
    me = access.member(request.user, campaign)
    sheets = access.sheets(me).filter(seat__retired=False)
    page = roster.page_of(
        roster.everyone(me.campaign, sheets), request.GET.get("page"), roster.PRINTED_AT_ONCE
    )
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
        "starting_level": starters.starting_level(me),
        "welcome": game.pages.welcome_context(rules_of(me.campaign)),
    }
    return campaign_page(request, me, "Party", "campaigns/bring.html", context)


@require_POST
def start_ready(request: HttpRequest, campaign: str) -> HttpResponse:
    return starters.start_ready(request, access.member(request.user, campaign))
