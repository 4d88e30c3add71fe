"""Choosing a portrait, and serving it to those who may see its character."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from characters.core import access, limits, portraits, rate_limits
from characters.core.addresses import address
from characters.files import pictures
from characters.files.decoding import content_of
from characters.files.schema import Unreadable
from characters.models import Character
from characters.web.form_handling import read_only
from characters.web.pages import unlisted
from characters.web.slow_work import slow_work


def _chosen(request: HttpRequest) -> bytes:
    files = request.FILES.getlist("picture")
    if not files:
        raise Unreadable("Choose a picture first.")
    with slow_work(request, rate_limits.UPLOADS):
        return pictures.cleaned(content_of(files[0], limits.PORTRAIT_MEGABYTES))


@require_POST
def set_portrait(request: HttpRequest, slug: str) -> HttpResponse:
    character = access.own_character(request.user, slug)
    try:
        picture = b"" if "remove" in request.POST else _chosen(request)
    except Unreadable as error:
        messages.error(request, f"The portrait was not changed. {error}")
    else:
        portraits.save(character, picture)
        messages.success(request, "Portrait saved." if picture else "Portrait removed.")
    return redirect(address("story", slug))


def _served(character: Character | None, digest: str) -> HttpResponse:
    if character is None or character.portrait != digest:
        raise Http404
    # The address changes with the picture, so a browser may keep it. A proxy may not.
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return unlisted(HttpResponse(portraits.picture_of(character), "image/webp", headers=headers))


@read_only
def portrait(request: HttpRequest, slug: str, digest: str) -> HttpResponse:
    return _served(get_object_or_404(access.faces(request.user), slug=slug), digest)


@login_not_required
@read_only
def on_shared_sheet(request: HttpRequest, token: str, digest: str) -> HttpResponse:
    return _served(access.shared_sheet(token), digest)


@login_not_required
@read_only
def on_shared_roster(request: HttpRequest, token: str, digest: str) -> HttpResponse:
    _, characters = access.shared_roster(token)
    return _served(characters.filter(portrait=digest).first(), digest)
