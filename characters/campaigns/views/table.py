"""At the table: the shared roll log, and what a GM does to several characters at once."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from characters import access, rolls
from characters.addresses import address
from characters.campaigns import review
from characters.campaigns.forms import WhoForm
from characters.games import GAMES
from characters.locks import lock_campaign
from characters.models import Character, Membership
from characters.operations import Notice, Operation, apply
from characters.pages import campaign_page
from characters.posting import announce, request_id
from characters.state import load_all, rules_of
from rules.problem import Refused

MOST_NOTICES = 8


def _active(gm: Membership) -> list[Character]:
    return list(access.roster(gm).filter(seat__retired=False))


def _who(party: Sequence[Character], name: str, data: Any = None) -> WhoForm:
    return WhoForm(party, data, name, [each.slug for each in party if each.seat and not each.seat.hidden])


def _page(request: HttpRequest, me: Membership, status: int = 200, **sent: Any) -> HttpResponse:
    page = Paginator(access.campaign_log(me), rolls.ON_A_PAGE).get_page(request.GET.get("page"))
    context: dict[str, Any] = {"page": page}
    if me.is_gm:
        game, party = GAMES[me.campaign.game], _active(me)
        context |= {
            "party": party,
            "trial_form": game.trial_form(rules_of(me.campaign), None),
            "award_form": game.award_form(None),
            **{f"{name}_who": _who(party, name) for name in ("trial", "level", "award")},
            **sent,
        }
    here = address("campaigns:table", me.campaign.slug) if sent else ""
    return campaign_page(request, me, "Table", "campaigns/table.html", context, here=here, status=status)


@require_safe
def table(request: HttpRequest, campaign: str) -> HttpResponse:
    return _page(request, access.member(request, campaign))


@transaction.atomic
def _apply_to_each(
    request: HttpRequest, gm: Membership, party: Sequence[Character], operation: Operation
) -> HttpResponse:
    lock_campaign(pk=gm.campaign_id)
    notices = []
    for character in party:
        outcome = apply(
            access.roster(gm).filter(pk=character.pk),
            gm.user,
            review.noting_awards(operation),
            request_id(request),
        )
        first, *rest = outcome.notices
        # The links in them lead to pages that only the owner has.
        named = [
            Notice(f"{character.name}: {each.text}", "warning")
            for each in (outcome.notices if outcome.refused else rest)
        ]
        notices += named if outcome.refused else [first, *named]
    notices = sorted(dict.fromkeys(notices), key=lambda notice: notice.tone != "warning")
    announce(request, notices[:MOST_NOTICES])
    if len(notices) > MOST_NOTICES:
        messages.info(request, f"And {len(notices) - MOST_NOTICES} more. The party page has them all.")
    return redirect("campaigns:table", gm.campaign.slug)


@require_POST
def level_up(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request, campaign)
    who = _who(_active(gm), "level", request.POST)
    if not who.is_valid():
        return _page(request, gm, 422, level_who=who)
    return _apply_to_each(request, gm, who.chosen, GAMES[gm.campaign.game].level_up)


@require_POST
def award(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request, campaign)
    game = GAMES[gm.campaign.game]
    who, form = _who(_active(gm), "award", request.POST), game.award_form(request.POST)
    if not all([who.is_valid(), form.is_valid()]):
        return _page(request, gm, 422, award_who=who, award_form=form)
    return _apply_to_each(
        request, gm, who.chosen, lambda state: game.award(state, form.cleaned_data, campaign)
    )


@require_POST
def roll(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request, campaign)
    game, secret = GAMES[gm.campaign.game], "secret" in request.POST
    who = _who(_active(gm), "trial", request.POST)
    form = game.trial_form(rules_of(gm.campaign), request.POST)
    if not all([who.is_valid(), form.is_valid()]):
        return _page(request, gm, 422, trial_who=who, trial_form=form)
    made = []
    for state in load_all(who.chosen):
        try:
            label, throw = game.trial(state.evaluation, form.cleaned_data)
        except Refused as refusal:
            messages.warning(request, f"No roll for {state.character.name}: {refusal}")
        else:
            made.append(
                rolls.make(
                    gm.user,
                    request_id(request),
                    game.id,
                    label,
                    throw,
                    state.character,
                    by_gm=True,
                    secret=secret,
                )
            )
    if made:
        outcomes = ", ".join(f"{each.character_name}: {game.outcome(each.result)}" for each in made)
        messages.success(request, f"{'In secret' if secret else made[0].label}. {outcomes}.")
    return redirect("campaigns:table", campaign)
