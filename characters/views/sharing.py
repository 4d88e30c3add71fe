"""A read-only link to one sheet."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from characters import access, files
from characters.pages import link_token, unlisted
from characters.state import load
from characters.views.details import to_details


@require_POST
def share(request: HttpRequest, slug: str) -> HttpResponse:
    character = access.own_character(request, slug)
    character.share_token, news = link_token(request, character.share_token)
    character.save(update_fields=["share_token"])
    messages.success(request, news)
    return to_details(slug, "sharing")


@login_not_required
@require_safe
def shared_sheet(request: HttpRequest, token: str) -> HttpResponse:
    context = {"state": load(access.shared_sheet(token)), "token": token}
    return unlisted(render(request, "characters/shared_sheet.html", context))


@login_not_required
@require_safe
def shared_sheet_json(request: HttpRequest, token: str) -> HttpResponse:
    return unlisted(JsonResponse(files.write(load(access.shared_sheet(token)), private=False)))
