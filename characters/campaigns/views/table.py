"""The Table: everyone in the scene, the shared log, and rolls that a GM makes or asks for."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.core.paginator import Paginator
from django.forms import Form
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from characters.accounts.guests import user_of
from characters.campaigns import asks, scene
from characters.campaigns.forms import AnswerForm, WhoForm
from characters.core import access, rolls
from characters.core.addresses import address
from characters.core.choices.operations import Notice
from characters.core.choices.state import rules_of
from characters.core.db.locks import Gone
from characters.core.fingerprint import fingerprint
from characters.core.games.parts import Board
from characters.core.games.registry import GAMES
from characters.models import Membership
from characters.web.form_handling import announce, back, checked, pressed, read_only, reporting, request_id
from characters.web.pages import campaign_page
from characters.web.play_forms import dice_for, totals_in
from rules.problem import Refused

MOST_NOTICES = 8


def _first_values(form: Form) -> dict[str, Any]:
    """What a form would send untouched."""

    def first(choices: Any) -> Any:
        value, label = next(iter(choices))
        return first(label) if isinstance(label, list) else value

    menus = {name: first(each.choices) for name, each in form.fields.items() if hasattr(each, "choices")}
    return menus | {name: each.initial for name, each in form.fields.items() if each.initial is not None}


def _trial_form(gm: Membership, data: Any) -> Form:
    return GAMES[gm.campaign.game].party.trial_form(rules_of(gm.campaign), data)


def _trial_in_view(request: HttpRequest, gm: Membership) -> dict[str, str]:
    """The values of the trial form are in the page's address, so that a redraw shows the same chances."""
    names = _trial_form(gm, None).fields
    shown = QueryDict(urlsplit(request.headers.get("HX-Current-URL", "")).query)
    for query in (request.GET, shown):
        if values := {name: query.get(name, "") for name in names if name in query}:
            return values
    return {}


def _for_a_gm(gm: Membership, shown: Board, trial: dict[str, str]) -> dict[str, Any]:
    game = GAMES[gm.campaign.game]
    characters = [each.character for each in shown.states]
    party = [each for each in characters if each.seat and each.seat.in_party]
    blank = _trial_form(gm, None)
    if "difficulty" in blank.fields:
        evaluations = [each.evaluation for each in shown.states if each.character in party]
        blank.fields["difficulty"].initial = game.party.usual_difficulty(rules_of(gm.campaign), evaluations)
    filled = _trial_form(gm, trial or _first_values(blank))
    return {
        "asked": asks.recent(characters),
        "trial_form": filled if trial else blank,
        "has_difficulties": bool(game.party.difficulties(rules_of(gm.campaign))),
        "chances": asks.chances(shown.states, filled.cleaned_data) if filled.is_valid() else {},
        "trial_who": WhoForm(characters, None, "trial"),
    }


def table_page(request: HttpRequest, me: Membership, status: int = 200, **sent: Any) -> HttpResponse:
    """`sent` has the forms that came back with errors."""
    shown = scene.board_for(me)
    log = access.campaign_log(me)
    older = Paginator(log, rolls.ON_A_PAGE).get_page(request.GET["page"]) if "page" in request.GET else None
    context: dict[str, Any] = {
        "board": shown,
        "page": older,
        "logged": older or log.filter(of_the_build=False)[: rolls.AT_THE_TABLE],
        "follows_changes": older is None,
    }
    trial = _trial_in_view(request, me) if me.is_gm else {}
    if me.is_gm:
        context |= _for_a_gm(me, shown, trial) | sent
    here = "" if older else _table_address(me, trial)
    return campaign_page(request, me, "Table", "campaigns/table.html", context, here=here, status=status)


def _table_address(me: Membership, trial: dict[str, str]) -> str:
    return f"{address('campaigns:table', me.campaign.slug)}?{urlencode(trial)}".removesuffix("?")


@read_only
def table(request: HttpRequest, campaign: str) -> HttpResponse:
    return table_page(request, access.member(request.user, campaign))


def report(request: HttpRequest, notices: Sequence[Notice]) -> None:
    notices = sorted(dict.fromkeys(notices), key=lambda notice: notice.tone != "warning")
    announce(request, notices[:MOST_NOTICES])
    if len(notices) > MOST_NOTICES:
        messages.info(
            request, f"And {len(notices) - MOST_NOTICES} more. The Review page has what needs attention."
        )


def batch_of(request: HttpRequest) -> str:
    return fingerprint((request.path, request_id(request)))


def _trial_forms(request: HttpRequest, gm: Membership) -> tuple[WhoForm, Form]:
    who = WhoForm(access.labelled(gm, access.in_play(gm)), request.POST, "trial")
    return who, _trial_form(gm, request.POST)


def _back_to_the_trial(request: HttpRequest, gm: Membership) -> HttpResponse:
    trial = {name: request.POST.get(name, "")[:100] for name in _trial_form(gm, None).fields}
    return redirect(_table_address(gm, trial))


@require_POST
def chances(request: HttpRequest, campaign: str) -> HttpResponse:
    return _back_to_the_trial(request, access.gm(request.user, campaign))


@require_POST
def ask_for_a_roll(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    who, form = _trial_forms(request, gm)
    if not all([who.is_valid(), form.is_valid()]):
        return table_page(request, gm, 422, trial_who=who, trial_form=form)
    slugs, is_secret = who.cleaned_data["who"], "secret_difficulty" in request.POST
    with reporting(request):
        report(request, asks.ask(gm, slugs, form.cleaned_data, batch_of(request), is_secret=is_secret))
    return _back_to_the_trial(request, gm)


@require_POST
def dismiss_ask(request: HttpRequest, campaign: str) -> HttpResponse:
    asks.dismiss(access.gm(request.user, campaign), pressed(request, ["batch"])[1])
    return redirect("campaigns:table", campaign)


@require_POST
def answer_ask(request: HttpRequest, slug: str) -> HttpResponse:
    ask = checked(AnswerForm(request.POST)).cleaned_data["ask"]
    announce(request, [asks.answer(user_of(request), slug, ask, dice_for(request.POST))])
    return back(request, address("character", slug))


@require_POST
def roll(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    who, form = _trial_forms(request, gm)
    if not all([who.is_valid(), form.is_valid()]):
        return table_page(request, gm, 422, trial_who=who, trial_form=form)
    secrecy = {"secret": "secret" in request.POST, "secret_target": "secret_difficulty" in request.POST}
    dice = {slug: dice_for(request.POST, slug) for slug in who.cleaned_data["who"]}
    try:
        for each in who.party:
            if each.slug not in dice and any(totals_in(request.POST, each.slug)):
                raise Refused(f"Nobody has rolled. {each.label} has a total, but is not ticked.")
        report(request, asks.roll_for(gm, dice, form.cleaned_data, request_id(request), **secrecy))
    except Gone:
        raise
    except Refused as refusal:
        messages.error(request, str(refusal))
        return table_page(request, gm, 422, trial_who=who, trial_form=form)
    return _back_to_the_trial(request, gm)
