"""The pages of characters and campaigns. Each is a whole page to a browser and a fragment to HTMX."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import push_url, replace_url, reswap, retarget

from characters.core import access
from characters.core.addresses import address
from characters.core.choices.state import AnyState
from characters.core.games.registry import GAMES
from characters.core.games.values import Link
from characters.core.questions import Question
from characters.core.seating import own_homebrew
from characters.models import Character, Membership
from rules.problem import Problem

SETTINGS = {"People": "campaigns:people", "Rules": "campaigns:rules", "Sharing": "campaigns:sharing"}
ONLY_FOR_GMS = ("Encounters", "Review", "Sharing")


class Watched(NamedTuple):
    """Where a page learns of changes, and the version that it shows."""

    stream: str
    version: int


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
    character, seat, scene = state.character, state.character.seat, state.game.scene
    shared = {
        "state": state,
        "character": character,
        "tabs": character_tabs(state),
        "menu": character_menu(state),
        "tab": tab,
        "watched": Watched(address("changes", character.slug), character.version),
        "follows_changes": status != 422,  # A redraw would take a form's errors away.
        "asks": access.open_asks(Character.objects.filter(pk=character.pk)) if character.seat else (),
        "holdings": own_homebrew.holdings(state),
        "fight": scene.phone(seat.campaign, character.owner_id, character) if scene and seat else None,
    }
    return live_page(request, template, shared | context, here=here, status=status)


def _campaign_links(membership: Membership, routes: Mapping[str, str]) -> list[Link]:
    return [
        Link(label, address(route, membership.campaign.slug))
        for label, route in routes.items()
        if route and (membership.is_gm or label not in ONLY_FOR_GMS)
    ]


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
    """`tab` names one of the campaign's tabs, or one of the pages under Settings."""
    campaign = membership.campaign
    scene = GAMES[campaign.game].scene
    routes = {
        "Party": "campaigns:party",
        "Table": "campaigns:table",
        "Encounters": scene.library_tabs["Encounters"] if scene else "",
        "Journal": "campaigns:journal",
        "Review": "campaigns:review",
        "Settings": "campaigns:people",
    }
    shared = {
        "me": membership,
        "campaign": campaign,
        "game": GAMES[campaign.game],
        "tabs": _campaign_links(membership, routes),
        "tab": "Settings" if tab in SETTINGS else tab,
        "sections": _campaign_links(membership, SETTINGS) if tab in SETTINGS else [],
        "section": tab,
        "watched": Watched(address("campaigns:changes", campaign.slug), membership.version),
        "follows_changes": status != 422,
        "asks": access.open_asks(access.roster(membership).filter(owner=membership.user_id)),
        # A GM has all that is asked of anyone on the Table.
        "fight": scene.phone(campaign, membership.user_id, None) if scene and not membership.is_gm else None,
    }
    return live_page(request, template, shared | context, here=here, status=status)


def library_page(
    request: HttpRequest,
    tab: str,
    template: str,
    context: dict[str, Any],
    *,
    here: str = "",
    status: int = 200,
) -> HttpResponse:
    """Only its owner changes a library, so its pages follow no stream."""
    scenes = [game.scene for game in GAMES.values() if game.scene]
    routes = {label: route for scene in scenes for label, route in scene.library_tabs.items()}
    tabs = [
        Link(label, address(route)) for label, route in (routes | {"Homebrew": "campaigns:library"}).items()
    ]
    return live_page(request, template, {"tabs": tabs, "tab": tab} | context, here=here, status=status)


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
