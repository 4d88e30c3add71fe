"""At the table: the shared roll log, and what a GM does to several characters at once."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.campaigns import gifts
from characters.campaigns.forms import WhoForm
from characters.core import access, rolls
from characters.core.addresses import address
from characters.core.fingerprint import fingerprint
from characters.core.games.registry import GAMES
from characters.core.operations import Notice, Operation
from characters.core.state import load_all, rules_of
from characters.models import Character, Membership
from characters.web.form_handling import agreed, announce, back, pressed, read_only, request_id
from characters.web.pages import campaign_page
from rules.problem import Refused

MOST_NOTICES = 8


def _active(gm: Membership) -> list[Character]:
    return [each for each in access.party(gm, access.roster(gm)) if each.seat and not each.seat.retired]


def _who(party: Sequence[Character], name: str, data: Any = None) -> WhoForm:
    return WhoForm(party, data, name, [each.slug for each in party if each.seat and not each.seat.hidden])


def _page(request: HttpRequest, me: Membership, status: int = 200, **sent: Any) -> HttpResponse:
    page = Paginator(access.campaign_log(me), rolls.ON_A_PAGE).get_page(request.GET.get("page"))
    context: dict[str, Any] = {"page": page}
    if me.is_gm:
        game = GAMES[me.campaign.game]
        party = _active(me)
        context |= {
            "party": party,
            "gifts": gifts.recent(me, party),
            "trial_form": game.party.trial_form(rules_of(me.campaign), None),
            "award_form": game.awards and game.awards.form(None),
            **{f"{name}_who": _who(party, name) for name in ("trial", "level", "award")},
            **sent,
        }
    here = address("campaigns:table", me.campaign.slug) if sent else ""
    return campaign_page(request, me, "Table", "campaigns/table.html", context, here=here, status=status)


@read_only
def table(request: HttpRequest, campaign: str) -> HttpResponse:
    return _page(request, access.member(request.user, campaign))


def _report(request: HttpRequest, notices: Sequence[Notice]) -> None:
    notices = sorted(dict.fromkeys(notices), key=lambda notice: notice.tone != "warning")
    announce(request, notices[:MOST_NOTICES])
    if len(notices) > MOST_NOTICES:
        messages.info(request, f"And {len(notices) - MOST_NOTICES} more. The party page has them all.")


def _give(
    request: HttpRequest, gm: Membership, who: WhoForm, operation: Operation, verb: str
) -> HttpResponse:
    slugs = who.cleaned_data["who"]
    _report(request, gifts.give(gm, slugs, operation, verb, _batch(request), agreed(request)))
    return redirect("campaigns:table", gm.campaign.slug)


def _batch(request: HttpRequest) -> str:
    return fingerprint((request.path, request_id(request)))


@require_POST
def level_up(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    who = _who(_active(gm), "level", request.POST)
    if not who.is_valid():
        return _page(request, gm, 422, level_who=who)
    return _give(request, gm, who, gifts.level_up, "Level up")


@require_POST
def award(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    awards = GAMES[gm.campaign.game].awards
    if awards is None:
        raise BadRequest("This game has no points to award.")
    who = _who(_active(gm), "award", request.POST)
    form = awards.form(request.POST)
    if not all([who.is_valid(), form.is_valid()]):
        return _page(request, gm, 422, award_who=who, award_form=form)
    operation = partial(
        gifts.award, awards=awards, values=form.cleaned_data, campaign=campaign, award_id=_batch(request)
    )
    return _give(request, gm, who, operation, "Award")


@require_POST
def take_back(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    (_, batch) = pressed(request, ["batch"])
    _report(request, gifts.take_back(gm, batch, request.POST.get("only", ""), agreed(request)))
    return back(request, address("campaigns:table", campaign))


@require_POST
def roll(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    game = GAMES[gm.campaign.game]
    secret = "secret" in request.POST
    who = _who(_active(gm), "trial", request.POST)
    form = game.party.trial_form(rules_of(gm.campaign), request.POST)
    if not all([who.is_valid(), form.is_valid()]):
        return _page(request, gm, 422, trial_who=who, trial_form=form)
    made = []
    roll_for = partial(rolls.make, gm.user, request_id(request), game.id, by_gm=True, secret=secret)
    for state in load_all(who.chosen):
        try:
            made.append(roll_for(*game.party.trial(state.in_play, form.cleaned_data), state.character))
        except Refused as refusal:
            messages.warning(request, f"No roll for {state.character.label}: {refusal}")
    if made:
        outcomes = ", ".join(f"{each.character_name}: {game.party.outcome(each.result)}" for each in made)
        messages.success(request, f"{'In secret' if secret else made[0].label}. {outcomes}.")
    return redirect("campaigns:table", campaign)
