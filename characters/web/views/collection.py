"""The list of characters, and what is done to a character as a whole."""

from collections.abc import Mapping

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_POST, require_safe

from characters.accounts.decorators import require_form
from characters.core import access, lifecycle
from characters.core.addresses import address
from characters.core.choices.operations import Notice
from characters.core.choices.state import load, load_all
from characters.core.db import erasing
from characters.core.games.registry import GAMES
from characters.core.games.values import Link
from characters.core.namesakes import tell_apart
from characters.models import Character
from characters.web.form_handling import announce, read_only, request_key
from characters.web.pages import live_page
from characters.web.streams import version_event
from rules.matching import is_found

ON_A_PAGE = 60


def _matching(characters: QuerySet[Character], wanted: Mapping[str, str]) -> QuerySet[Character]:
    if wanted["game"]:
        characters = characters.filter(game=wanted["game"])
    if wanted["campaign"] == "none":
        characters = characters.filter(seat=None)
    elif wanted["campaign"]:
        characters = characters.filter(seat__campaign__slug=wanted["campaign"])
    if not wanted["search"].strip():
        return characters
    # In Python, because SQLite ignores letter case only in ASCII.
    texts = characters.values_list("pk", "name", "concept")
    found = [pk for pk, *text in texts if is_found(wanted["search"], " ".join(text))]
    return characters.filter(pk__in=found)


@login_not_required
@read_only
def character_list(request: HttpRequest) -> HttpResponse:
    owned = access.owned(request.user).defer("notes", "private_notes")
    alive = owned.filter(deleted=None)
    wanted = {
        name: request.GET.get(name, "").replace("\0", "")[:200] for name in ("search", "game", "campaign")
    }
    page = Paginator(_matching(alive, wanted).order_by("-changed"), ON_A_PAGE).get_page(
        request.GET.get("page")
    )
    shown = list(page)
    deleted = list(owned.exclude(deleted=None).order_by("-deleted"))
    tell_apart([*shown, *deleted])
    places = list(alive.values_list("game", "seat__campaign__slug", "seat__campaign__name").distinct())
    context = {
        "page": page,
        "states": load_all(shown),
        "deleted": deleted,
        "wanted": wanted,
        "query": urlencode({name: value for name, value in wanted.items() if value}),
        "played": {game: GAMES[game].name for game, _, _ in places},
        "campaigns": {slug: name for _, slug, name in places if slug},
    }
    return live_page(request, "characters/list.html", context)


@read_only
def open_character(request: HttpRequest, slug: str) -> HttpResponse:
    """A finished character opens on Play."""
    state = load(access.own_character(request.user, slug))
    play, build, *_ = state.game.pages.tabs(state.character)
    return redirect((build if state.evaluation.problems or state.summary.todos else play).url)


@login_not_required
@require_safe
def changes(request: HttpRequest, slug: str) -> HttpResponse:
    def find() -> tuple[Character, int]:
        character = get_object_or_404(
            access.editable(request.user, slug).select_related(None).only("version")
        )
        return character, character.version

    return version_event(request, find)


@require_POST
def duplicate(request: HttpRequest, slug: str) -> HttpResponse:
    copy = lifecycle.duplicate(access.own_character(request.user, slug), request_key(request))
    messages.success(request, f"Made {copy.name}.")
    return redirect("characters")


@require_form
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    if request.method != "POST":
        return render(
            request, "characters/delete.html", {"state": load(access.own_character(request.user, slug))}
        )
    character = get_object_or_404(access.owned(request.user), slug=slug)  # A second press finds it deleted.
    lifecycle.delete(character)
    messages.success(request, f"Deleted {character.name}. You can restore them under “Deleted” below.")
    return redirect("characters")


@require_form
def erase(request: HttpRequest, slug: str) -> HttpResponse:
    deleted = access.owned(request.user).filter(slug=slug, deleted__isnull=False)
    character = get_object_or_404(deleted)
    if request.method != "POST":
        return render(request, "characters/erase.html", {"character": character})
    erasing.erase(deleted)
    messages.success(request, f"Erased {character.name}.")
    return redirect("characters")


@require_POST
def undelete(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_object_or_404(access.owned(request.user), slug=slug)
    lifecycle.undelete(character)
    messages.success(request, f"Restored {character.name}.")
    if character.share_token:
        link = Link("Revoke it", address("sharing", slug))
        announce(request, [Notice("The link to their sheet works again.", "warning", link)])
    return redirect("characters")
