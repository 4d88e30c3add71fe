"""The Sharing page of Settings, and the read-only link to a roster."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from characters.campaigns import roster
from characters.core import access
from characters.core.db.rows import save_fields
from characters.core.db.versions import bump_campaign
from characters.core.games.registry import GAMES
from characters.web.form_handling import link_token, read_only
from characters.web.pages import campaign_page, unlisted


@read_only
def sharing(request: HttpRequest, campaign: str) -> HttpResponse:
    return campaign_page(request, access.gm(request.user, campaign), "Sharing", "campaigns/sharing.html", {})


@require_POST
def save_settings(request: HttpRequest, campaign: str) -> HttpResponse:
    is_open, shows_health = "open_sheets" in request.POST, "open_health" in request.POST
    table = access.gm(request.user, campaign).campaign
    if is_open == table.open_sheets and GAMES[table.game].scene:
        news = f"Players {'now see' if shows_health else 'no longer see'} each other’s health."
    else:
        news = f"Players {'now see' if is_open else 'no longer see'} each other’s full sheets."
    save_fields(table, open_sheets=is_open, open_health=shows_health)
    bump_campaign(table.pk)
    messages.success(request, news)
    return redirect("campaigns:sharing", campaign)


@require_POST
def share_roster(request: HttpRequest, campaign: str) -> HttpResponse:
    table = access.gm(request.user, campaign).campaign
    token, news = link_token(request, table.roster_token)
    save_fields(table, roster_token=token)
    bump_campaign(table.pk, secret=True)
    messages.success(request, news)
    return redirect("campaigns:sharing", campaign)


@login_not_required
@read_only
def shared_roster(request: HttpRequest, token: str) -> HttpResponse:
    campaign, characters = access.shared_roster(token)
    page = roster.page_of(roster.everyone(campaign, characters), request.GET.get("page"))
    rows = list(roster.rows(campaign, page))
    context = {"campaign": campaign, "page": page, "rows": rows, "token": token, "me": None}
    return unlisted(render(request, "campaigns/shared_roster.html", context))


@login_not_required
@read_only
def shared_roster_json(request: HttpRequest, token: str) -> HttpResponse:
    campaign, characters = access.shared_roster(token)
    rows = roster.rows(campaign, roster.everyone(campaign, characters))
    return unlisted(JsonResponse(roster.as_json(campaign, rows)))
