"""A tracker on its owner's Play page, and in a GM's drawer at the Table."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST
from django_htmx.http import retarget, trigger_client_event

from characters.accounts.guests import user_of
from characters.core import access
from characters.core.addresses import address
from characters.core.choices.operations import Notice
from characters.core.choices.state import AnyState, load
from characters.core.games.values import Json
from characters.core.playing import play, play_undo, tracker
from characters.core.playing.play import PlayOutcome
from characters.models import Character, Membership
from characters.web.form_handling import agreed, announce, checked, read_only, request_id
from characters.web.pages import character_page, is_live
from characters.web.play_forms import UndoForm
from characters.web.tracker import steps
from rules.problem import Refused

# This gives a game's own part of the context of its Play page.
SheetContext = Callable[[Any], Json]
NOTHING_DONE = PlayOutcome()


def _refusal(why: object) -> PlayOutcome:
    return PlayOutcome([Notice(str(why), "error")], refused=True)


def _undone(request: HttpRequest, undo: Callable[[int, str], Notice]) -> PlayOutcome:
    try:
        return PlayOutcome([undo(checked(UndoForm(request.POST)).cleaned_data["change"], agreed(request))])
    except Refused as refusal:
        return _refusal(refusal)


def _context(character: Character, outcome: PlayOutcome, step_url: Callable[[str], str]) -> Json:
    return {
        "character": character,
        "tracker": tracker.from_json(character.play),
        "step_url": step_url,
        "step": outcome.step,
        "rolled": outcome.rolled,
        **play.last_changes(character),
    }


def _status(outcome: PlayOutcome) -> int:
    """A page keeps what was typed when the status is 422."""
    return 422 if outcome.refused else 200


def _play_page(
    request: HttpRequest, state: AnyState, sheet_context: SheetContext, outcome: PlayOutcome = NOTHING_DONE
) -> HttpResponse:
    game, slug = state.game.id, state.character.slug
    context = _context(state.character, outcome, partial(address, f"{game}:tracker_step", slug))
    context |= sheet_context(state) | {"editable": True, "follows_changes": True}
    here = address(f"{game}:sheet", slug)
    return character_page(
        request, state, "Play", f"{game}/sheet.html", context, here=here, status=_status(outcome)
    )


@read_only
def sheet(request: HttpRequest, slug: str, game: str, sheet_context: SheetContext) -> HttpResponse:
    return _play_page(request, load(access.own_character(request.user, slug, game)), sheet_context)


@require_POST
def own_step(
    request: HttpRequest, slug: str, step: str, game: str, sheet_context: SheetContext
) -> HttpResponse:
    user, state = user_of(request), None
    if step == "undo":
        outcome = _undone(request, partial(play_undo.undo_own, user, slug, game))
    else:
        mistake, operation = steps.read(step, request.POST)
        if mistake:
            outcome = _refusal(mistake)
        else:
            state, outcome = play.apply(
                user, slug, game, lambda state: operation(state.character.play), request_id(request)
            )
    state = state or load(access.own_character(user, slug, game))
    announce(request, outcome.notices)
    if not is_live(request):
        return redirect("roll_log" if outcome.rolled else f"{game}:sheet", slug)
    return _play_page(request, state, sheet_context, outcome)


def _drawer(
    request: HttpRequest, gm: Membership, slug: str, outcome: PlayOutcome = NOTHING_DONE
) -> HttpResponse:
    game, campaign = gm.campaign.game, gm.campaign.slug
    character = access.one_of(access.roster(gm), slug)
    announce(request, outcome.notices)
    context = _context(character, outcome, partial(address, f"{game}:table_step", campaign, slug))
    context |= {"campaign": gm.campaign, "drawer_url": address(f"{game}:table_drawer", campaign, slug)}
    if is_live(request):
        return retarget(render(request, "tracker/answer.html", context, status=_status(outcome)), "#drawer")
    if request.method == "GET":
        return render(request, "campaigns/drawer_page.html", context | {"inside": "tracker/drawer.html"})
    return redirect(address("campaigns:table", campaign) if outcome.rolled else context["drawer_url"])


@read_only
def table_drawer(request: HttpRequest, campaign: str, slug: str, game: str) -> HttpResponse:
    return _drawer(request, access.gm(request.user, campaign, game), slug)


@require_POST
def table_step(request: HttpRequest, campaign: str, slug: str, step: str, game: str) -> HttpResponse:
    gm = access.gm(request.user, campaign, game)
    if step == "undo":
        outcome = _undone(request, partial(play_undo.undo_as_gm, gm))
    else:
        mistake, operation = steps.read(step, request.POST)
        outcome = _refusal(mistake) if mistake else play.apply_as_gm(gm, slug, operation, request_id(request))
    return trigger_client_event(_drawer(request, gm, slug, outcome), "page:stale")


def routes(game: str, sheet_context: SheetContext) -> list[URLPattern]:
    """These go into the game's own `urlpatterns`. Its Play page is the template `<game>/sheet.html`."""
    own, row = {"game": game, "sheet_context": sheet_context}, "campaigns/<slug:campaign>/table/<slug:slug>/"
    return [
        path("<slug:slug>/sheet/", sheet, own, name="sheet"),
        path("<slug:slug>/sheet/<slug:step>/", own_step, own, name="tracker_step"),
        path(row, table_drawer, {"game": game}, name="table_drawer"),
        path(f"{row}<slug:step>/", table_step, {"game": game}, name="table_step"),
    ]
