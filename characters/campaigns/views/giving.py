"""The GM's Give page, and "End the session", which is the same page with a rest."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.accounts.decorators import require_form
from characters.campaigns import gifts, given
from characters.campaigns.forms import GivingForm, TodayForm, WhoForm
from characters.campaigns.views.table import batch_of, report
from characters.core import access
from characters.core.addresses import address
from characters.core.choices.operations import Operation
from characters.core.games.registry import GAMES
from characters.models import Membership
from characters.web.form_handling import agreed, back, checked, pressed, reporting
from characters.web.pages import campaign_page
from rules.problem import Refused


class _Forms:
    """The forms of the page. Those for points and for a pick count only while their boxes are ticked."""

    def __init__(self, request: HttpRequest, gm: Membership, ends_the_session: bool) -> None:
        self.request, self.gm, self.ends_the_session = request, gm, ends_the_session
        game, sent = GAMES[gm.campaign.game], request.POST
        data = sent if request.method == "POST" else None
        self.awards = game.awards
        self.who = WhoForm(access.labelled(gm, access.in_the_party(gm)), data, "give")
        self.who.fields["who"].required = False  # A gift for the stash needs nobody.
        self.gift = game.giving.form(gm, data, ends_the_session)
        self.points = game.awards.form(data if "awards" in sent else None) if game.awards else None
        self.pick = game.awards.pick_form(data if "picks" in sent else None) if game.awards else None

    def offer(self) -> gifts.Offer | None:
        """None if there is a mistake, which is then on its form."""
        awarded = [each for each in (self.points, self.pick) if each and each.is_bound]
        wants_characters = awarded or "level" in self.request.POST
        in_play = self.gift.for_each() if self.gift.is_valid() else None
        if (wants_characters or in_play) and self.who.is_valid() and not self.who.cleaned_data["who"]:
            self.who.add_error("who", "Tick at least one character.")
            return None
        if not all(each.is_valid() for each in (self.who, self.gift, *awarded)):
            return None
        operations: list[Operation] = [gifts.level_up] if "level" in self.request.POST else []
        if self.awards:
            award = partial(
                gifts.award,
                awards=self.awards,
                campaign=self.gm.campaign.slug,
                award_id=batch_of(self.request),
            )
            operations += [partial(award, values=each.cleaned_data) for each in awarded]
        offer = gifts.Offer(
            operations,
            in_play,
            self.gift.for_the_stash(),
            self.ends_the_session,
            TodayForm(self.request.POST).date,
        )
        if not (offer.is_for_characters or offer.for_the_stash):
            self.who.add_error(None, "Choose something to give.")
            return None
        return offer


def _give(request: HttpRequest, campaign: str, ends_the_session: bool) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    forms = _Forms(request, gm, ends_the_session)
    newest = request.POST.get("newest_grant", gifts.newest_grant(gm))
    if request.method == "POST" and (offer := forms.offer()):
        seen = checked(GivingForm(request.POST)).cleaned_data["newest_grant"]
        slugs = forms.who.cleaned_data["who"]
        try:
            report(request, gifts.give(gm, slugs, offer, batch_of(request), seen, agreed(request)))
            return redirect("campaigns:table" if ends_the_session else "campaigns:give", campaign)
        except Refused as refusal:
            messages.error(request, str(refusal))
            newest = gifts.newest_grant(gm)
    elif request.method == "POST":
        messages.error(request, "Nothing was given. See the message in the form.")
    context = {
        "forms": forms,
        "ends_the_session": ends_the_session,
        "sent": request.POST,
        "newest_grant": newest,
        "gifts": given.recent(forms.who.party, gm.campaign_id),
    }
    if ends_the_session:
        context["follows_changes"] = False  # Or it would follow another GM's end of the same session.
    status = 422 if request.method == "POST" else 200
    return campaign_page(request, gm, "Table", "campaigns/give.html", context, status=status)


@require_form
def give(request: HttpRequest, campaign: str) -> HttpResponse:
    return _give(request, campaign, ends_the_session=False)


@require_form
def end_session(request: HttpRequest, campaign: str) -> HttpResponse:
    return _give(request, campaign, ends_the_session=True)


@require_POST
def undo(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    (_, batch) = pressed(request, ["batch"])
    with reporting(request):
        report(
            request, given.undo(gm, batch, request.POST.get("only", "").replace("\0", ""), agreed(request))
        )
    return back(request, address("campaigns:give", campaign))
