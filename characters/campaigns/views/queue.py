"""Review as a queue: who waits, and approving several at once."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.campaigns import group_text, review, roster
from characters.core import access
from characters.core.addresses import address
from characters.core.choices.state import AnyState
from characters.core.seating.party import locked_states, party_transaction
from characters.models.history import WITH_CHOICES
from characters.web.form_handling import back, read_only
from characters.web.pages import campaign_page
from rules.problem import Refused
from rules.words import some_of


@read_only
def queue(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    page = roster.page_of(roster.everyone(gm.campaign, access.in_the_party(gm)), request.GET.get("page"))
    party = list(roster.rows(gm.campaign, page))
    context = {
        "page": page,
        "attention": roster.needing_attention(party),
        "waiting": list(roster.waiting(party)),
        "for_the_group": group_text.for_the_group(gm.campaign.name, party, request.build_absolute_uri),
    }
    return campaign_page(request, gm, "Review", "campaigns/review.html", context)


@require_POST
def approve_several(request: HttpRequest, campaign: str) -> HttpResponse:
    """Each box names a character and the step of its history that the page showed."""
    gm = access.gm(request.user, campaign)
    ticked = dict(each.replace("\0", "").partition(":")[::2] for each in request.POST.getlist("sheet"))
    approved = []

    def approve(state: AnyState) -> None:
        character = state.character
        step = ticked[character.slug]
        is_an_id = step.isdecimal() and len(step) < 18
        for snapshot in character.snapshots.filter(WITH_CHOICES, pk=step) if is_an_id else ():
            try:
                review.approve(character, snapshot, request.POST.get("rules", ""))
                approved.append(character.label)
            except Refused as refusal:
                messages.error(request, str(refusal))

    with party_transaction():
        for state in locked_states(gm, access.in_the_party(gm).filter(slug__in=ticked)):
            approve(state)
    if approved:
        messages.success(request, f"Approved {some_of(approved)}.")
    elif not ticked:
        messages.info(request, "Tick the sheets to approve.")
    return back(request, address("campaigns:review", campaign))
