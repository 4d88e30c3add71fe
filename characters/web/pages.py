"""The pages of characters and campaigns. Each is a whole page to a browser and a fragment to HTMX."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import push_url, replace_url, reswap, retarget

from characters.core import own_homebrew
from characters.core.addresses import address
from characters.core.fingerprint import fingerprint
from characters.core.games.registry import GAMES
from characters.core.games.values import Json, Link
from characters.core.questions import Question
from characters.core.state import AnyState, version_of
from characters.models import Character, Membership
from rules.problem import Problem

CAMPAIGN_TABS = ("Party", "Table", "Review", "Rules", "People")


def is_live(request: HttpRequest) -> bool:
    """Whether the page asked through HTMX and stays where it is."""
    return bool(getattr(request, "htmx", False))


def live_page(
    request: HttpRequest, template: str, context: dict[str, Any], *, here: str = "", status: int = 200
) -> HttpResponse:
    """`here` is the page's own address, when it is drawn in answer to a form."""
    here = here or request.get_full_path()
    frame = {"here": here, "frame": "fragment.html" if is_live(request) else "base.html"}
    response = render(request, template, frame | context, status=status)
    if is_live(request):
        shown = (request.htmx.current_url_abs_path or "").partition("#")[0]  # type: ignore[attr-defined]
        if shown.partition("?")[0] != here.partition("?")[0]:
            push_url(response, here)
        elif shown != here:
            replace_url(response, here)  # A toggle is not a step for Back to retrace.
    return response


def is_for_the_drawer(request: HttpRequest) -> bool:
    return is_live(request) and (request.headers.get("HX-Target") == "drawer" or "in_drawer" in request.POST)


def parts(request: HttpRequest, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    """Some elements of the page that asked, each of which takes the place of the one with its id."""
    response = render(request, template, context, status=status)
    response["HX-Reswap"] = "parts"
    return response


def play_version(character: Character, play: Json | None = None) -> str:
    return fingerprint(json.dumps(character.play if play is None else play, sort_keys=True))


def page_version(character: Character, play: Json | None = None) -> str:
    """Differs whenever one of the character's own pages would. `play` asks what it was in that state."""
    seat = character.seat
    placed = seat and (seat.pk, seat.campaign.name, seat.comment, seat.hidden, seat.retired, seat.kept_own)
    texts = (character.name, character.notes, character.private_notes, character.share_token)
    identity = (character.emblem, character.colour, character.concept)
    played = (play_version(character, play), seat and seat.open_asks)
    return fingerprint(
        (version_of(character), character.changed.timestamp(), placed, texts, identity, played)
    )


def polling(character: Character) -> Json:
    version = page_version(character)
    return {"page_version": version, "poll": f"{address('poll', character.slug)}?seen={version}"}


def links(routes: Mapping[str, str], character: Character) -> list[Link]:
    return [Link(label, address(route, character.slug)) for label, route in routes.items()]


def character_tabs(state: AnyState) -> list[Link]:
    return [*state.game.pages.tabs(state.character), Link("Story", address("story", state.character.slug))]


def character_menu(state: AnyState) -> list[Link]:
    character = state.character
    routes = {
        "House rules": "house_rules",
        **({"Campaign": "seat"} if character.seat_id else {}),
        "History": "history",
        "Roll log": "roll_log",
        "Share and download": "sharing",
    }
    return [*state.game.pages.menu(character), *links(routes, character)]


def character_page(
    request: HttpRequest,
    state: AnyState,
    tab: str,
    template: str,
    context: dict[str, Any],
    *,
    here: str = "",
    status: int = 200,
) -> HttpResponse:
    character = state.character
    seat = character.seat
    shared = {
        "state": state,
        "character": character,
        **({} if context.get("only") else {"tabs": character_tabs(state), "menu": character_menu(state)}),
        "tab": tab,
        **polling(character),
        **({"poll": ""} if status == 422 else {}),
        "asks": seat.asks.filter(pk__in=seat.open_asks).order_by("pk") if seat and seat.open_asks else (),
        "holdings": own_homebrew.holdings(state),
    }
    return live_page(request, template, shared | context, here=here, status=status)


def campaign_page(
    request: HttpRequest,
    membership: Membership,
    tab: str,
    template: str,
    context: dict[str, Any],
    *,
    here: str = "",
    status: int = 200,
) -> HttpResponse:
    campaign = membership.campaign
    tabs = [
        Link(label, address(f"campaigns:{label.lower()}", campaign.slug))
        for label in CAMPAIGN_TABS
        if membership.is_gm or label != "Review"
    ]
    shared = {"me": membership, "campaign": campaign, "game": GAMES[campaign.game], "tabs": tabs, "tab": tab}
    # A redraw would take a form's errors away.
    shared["poll"] = (
        f"{address('campaigns:poll', campaign.slug)}?seen={membership.versions.of_pages}"
        if status != 422
        else ""
    )
    return live_page(request, template, shared | context, here=here, status=status)


def rules_page(request: HttpRequest, game: str, context: dict[str, Any]) -> HttpResponse:
    search = request.GET.get("search", "")[:100].strip()
    return live_page(request, f"{game}/reference.html", context | {"game": GAMES[game], "search": search})


def question_page(request: HttpRequest, question: Question) -> HttpResponse:
    """A dialog over a live page, and otherwise a page of its own. A yes sends the same form again."""
    sent = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in ("csrfmiddlewaretoken", "agreed")
    ]
    context = {"question": question, "sent": sent, "has_changed": "agreed" in request.POST}
    if is_live(request):
        return reswap(retarget(render(request, "question.html", context), "#question"), "innerHTML")
    came_from = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(came_from, request.get_host()) and "agreed" not in request.POST
    return render(
        request, "question_page.html", context | {"back": came_from if is_ours else address("home")}
    )


def poll_answer(request: HttpRequest, version: str) -> HttpResponse:
    """204 while the page is up to date, 205 when it should be drawn again."""
    return HttpResponse(status=204 if version == request.GET.get("seen") else 205)


def unlisted(response: HttpResponse) -> HttpResponse:
    """For a page that is private to the holders of its link."""
    response["X-Robots-Tag"] = "noindex"
    return response


class Flag(NamedTuple):
    """A problem as a page lists it: once, however many levels it is at."""

    problem: Problem
    link: Link
    other_levels: list[int]


def flags(state: AnyState, problems: Iterable[Problem]) -> list[Flag]:
    alike: dict[str, list[Problem]] = {}
    for problem in problems:
        alike.setdefault(problem.message, []).append(problem)
    return [
        Flag(
            first,
            state.game.pages.where_to_fix(state.character, first),
            [each.level for each in rest if each.level],
        )
        for first, *rest in alike.values()
    ]
