"""The party's log of what was given and taken."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from characters.campaigns import given
from characters.core import access
from characters.web.form_handling import read_only
from characters.web.pages import campaign_page

ON_A_PAGE = 50


@read_only
def handovers(request: HttpRequest, campaign: str) -> HttpResponse:
    me = access.member(request.user, campaign)
    page = Paginator(me.campaign.handovers.order_by("-pk"), ON_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "undoable": given.undoable(me, [each.request_id for each in page]) if me.is_gm else (),
    }
    return campaign_page(request, me, "Party", "campaigns/handovers.html", context)
