"""A read-only link to one sheet."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from characters.core import access
from characters.core.choices.state import load
from characters.core.db.versions import Audience, bump_character
from characters.files import character_file
from characters.web.form_handling import link_token, read_only
from characters.web.pages import character_page, unlisted


@read_only
def sharing(request: HttpRequest, slug: str) -> HttpResponse:
    state = load(access.own_character(request.user, slug))
    return character_page(request, state, "Share and download", "characters/sharing.html", {})


@require_POST
def share(request: HttpRequest, slug: str) -> HttpResponse:
    character = access.own_character(request.user, slug)
    token, news = link_token(request, character.share_token)
    if not access.editable(request.user, slug).update(share_token=token):
        raise Http404
    bump_character(character, Audience.OWNER)
    messages.success(request, news)
    return redirect("sharing", slug)


@login_not_required
@read_only
def shared_sheet(request: HttpRequest, token: str) -> HttpResponse:
    context = {"state": load(access.shared_sheet(token)), "token": token}
    return unlisted(render(request, "characters/shared_sheet.html", context))


@login_not_required
@read_only
def shared_sheet_json(request: HttpRequest, token: str) -> HttpResponse:
    return unlisted(JsonResponse(character_file.write(load(access.shared_sheet(token)), private=False)))
