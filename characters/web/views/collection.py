"""The front page, the list of characters, and what is done to a character as a whole."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from characters.accounts.decorators import require_form
from characters.core import access, lifecycle
from characters.core.addresses import address
from characters.core.games.registry import GAMES
from characters.core.games.values import Link
from characters.core.namesakes import tell_apart
from characters.core.operations import Notice
from characters.core.state import load, load_all
from characters.models import Character
from characters.web.form_handling import announce, read_only, request_key
from characters.web.pages import page_version, poll_answer
from rules.store import official_rulebook

ON_A_PAGE = 60


@login_not_required
@read_only
def home(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated and access.owned(request.user).filter(deleted=None).exists():
        return redirect("characters")
    return new_character(request)


@login_not_required
@read_only
def new_character(request: HttpRequest) -> HttpResponse:
    games = [
        (
            game.pages.welcome_template,
            game.pages.welcome_context(game.rulebook(official_rulebook(game.id), {})),
        )
        for game in GAMES.values()
    ]
    return render(request, "characters/welcome.html", {"welcomes": games})


@login_not_required
@require_safe
def rules_index(request: HttpRequest) -> HttpResponse:
    return render(request, "characters/rules_index.html")


@login_not_required
@read_only
def character_list(request: HttpRequest) -> HttpResponse:
    owned = (
        access.owned(request.user).defer("notes", "private_notes")
        if request.user.is_authenticated
        else Character.objects.none()
    )
    page = Paginator(owned.filter(deleted=None).order_by("-changed"), ON_A_PAGE).get_page(
        request.GET.get("page")
    )
    shown, deleted = list(page), list(owned.exclude(deleted=None).order_by("-deleted"))
    tell_apart([*shown, *deleted])
    context = {"page": page, "states": load_all(shown), "deleted": deleted}
    return render(request, "characters/list.html", context)


@read_only
def open_character(request: HttpRequest, slug: str) -> HttpResponse:
    character = access.own_character(request.user, slug)
    return redirect(GAMES[character.game].pages.tabs(character)[0].url)


@require_safe
def poll(request: HttpRequest, slug: str) -> HttpResponse:
    return poll_answer(request, page_version(access.own_character(request.user, slug)))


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
    lifecycle.erase(deleted)
    messages.success(request, f"Erased {character.name}.")
    return redirect("characters")


@require_POST
def undelete(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_object_or_404(access.owned(request.user), slug=slug)
    lifecycle.undelete(character)
    messages.success(request, f"Restored {character.name}.")
    if character.share_token:
        link = Link("Revoke it", address("details", slug, fragment="sharing"))
        announce(request, [Notice("The link to their sheet works again.", "warning", link)])
    return redirect("characters")
