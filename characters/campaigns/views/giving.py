"""What a GM gives to several characters at once: a level, an award, or all that ends a session."""

from functools import partial
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.accounts.decorators import require_form
from characters.campaigns import gifts, given
from characters.campaigns.forms import WhoForm
from characters.campaigns.views.table import batch_of, report, table_page
from characters.core import access, rolls
from characters.core.addresses import address
from characters.core.games.registry import GAMES
from characters.core.operations import Operation
from characters.models import Membership
from characters.web.form_handling import agreed, back, pressed
from characters.web.pages import campaign_page


def _who(gm: Membership, name: str, data: Any) -> WhoForm:
    return WhoForm(access.party(gm, access.in_the_party(gm)), data, name)


def _award(request: HttpRequest, gm: Membership, form: Any) -> Operation:
    awards = GAMES[gm.campaign.game].awards
    assert awards
    values, slug = form.cleaned_data, gm.campaign.slug
    return partial(gifts.award, awards=awards, values=values, campaign=slug, award_id=batch_of(request))


def _give(request: HttpRequest, gm: Membership, who: WhoForm, offer: gifts.Offer) -> HttpResponse:
    report(request, gifts.give(gm, who.cleaned_data["who"], offer, batch_of(request), agreed(request)))
    return redirect("campaigns:table", gm.campaign.slug)


@require_POST
def level_up(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    who = _who(gm, "level", request.POST)
    if not who.is_valid():
        return table_page(request, gm, 422, level_who=who)
    return _give(request, gm, who, gifts.Offer("Level up", [gifts.level_up]))


@require_POST
def award(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    awards = GAMES[gm.campaign.game].awards
    if awards is None:
        raise BadRequest("This game has no points to award.")
    who = _who(gm, "award", request.POST)
    form = awards.form(request.POST)
    if not all([who.is_valid(), form.is_valid()]):
        return table_page(request, gm, 422, award_who=who, award_form=form)
    return _give(request, gm, who, gifts.Offer("Award", [_award(request, gm, form)]))


@require_form
def end_session(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    game = GAMES[gm.campaign.game]
    data = request.POST if request.method == "POST" else None
    who = _who(gm, "end", data)
    award_form = game.awards.form(data if "awards" in request.POST else None) if game.awards else None
    closing_form = game.scene.closing_form(data) if game.scene else None
    sent = [each for each in (who, award_form, closing_form) if each and each.is_bound]
    if data and all(each.is_valid() for each in sent):
        operations: list[Operation] = [gifts.level_up] * bool(game.levels and "level" in data)
        operations += [_award(request, gm, award_form)] if award_form in sent else []
        closing = None
        if game.scene and closing_form and (words := game.scene.closing_words(closing_form.cleaned_data)):
            closing = gifts.Closing(words, partial(game.scene.close, closing_form.cleaned_data, rolls.dice()))
        if operations or closing:
            done = "The session is over. “Given lately” lists what each got, and can take it back."
            return _give(request, gm, who, gifts.Offer("End the session for", operations, closing, done))
        who.add_error(None, "Choose something to give.")
    context = {"who": who, "award_form": award_form, "closing_form": closing_form, "sent": request.POST}
    return campaign_page(
        request, gm, "Table", "campaigns/end_session.html", context, status=422 if data else 200
    )


@require_POST
def take_back(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    (_, batch) = pressed(request, ["batch"])
    report(request, given.take_back(gm, batch, request.POST.get("only", ""), agreed(request)))
    return back(request, address("campaigns:table", campaign))
