"""A read-only link to a roster."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters import access
from characters.campaigns import roster
from characters.pages import unlisted


@login_not_required
@require_safe
def shared_roster(request: HttpRequest, token: str) -> HttpResponse:
    campaign, characters = access.shared_roster(token)
    context = {"campaign": campaign, "rows": roster.rows(campaign, characters), "token": token, "me": None}
    return unlisted(render(request, "campaigns/shared_roster.html", context))


@login_not_required
@require_safe
def shared_roster_json(request: HttpRequest, token: str) -> HttpResponse:
    campaign, characters = access.shared_roster(token)
    return unlisted(JsonResponse(roster.as_json(campaign, roster.rows(campaign, characters))))
