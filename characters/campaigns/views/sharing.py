"""A read-only link to a roster."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from characters.campaigns import roster
from characters.core import access
from characters.web.form_handling import read_only
from characters.web.public_pages import cached_page


@login_not_required
@read_only
def shared_roster(request: HttpRequest, token: str) -> HttpResponse:
    campaign, characters = access.shared_roster(token)
    number = request.GET.get("page")

    def draw() -> HttpResponse:
        page = roster.page_of(roster.everyone(campaign, characters), number)
        context = {
            "campaign": campaign,
            "page": page,
            "rows": list(roster.rows(campaign, page)),
            "token": token,
            "me": None,
        }
        return render(request, "campaigns/shared_roster.html", context)

    return cached_page(request, (campaign.version, number), draw)


@login_not_required
@read_only
def shared_roster_json(request: HttpRequest, token: str) -> HttpResponse:
    campaign, characters = access.shared_roster(token)
    return cached_page(
        request,
        campaign.version,
        lambda: JsonResponse(
            roster.as_json(campaign, roster.rows(campaign, roster.everyone(campaign, characters)))
        ),
    )
