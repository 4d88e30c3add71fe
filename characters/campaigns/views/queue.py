"""Review as a queue: who waits, and approving several at once."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.campaigns import group_text, review, roster
from characters.core import access
from characters.web.form_handling import read_only
from characters.web.pages import campaign_page
from rules.problem import Refused
from rules.words import listed


@read_only
def queue(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    party = roster.rows(gm.campaign, access.in_the_party(gm))
    context = {
        "attention": roster.needing_attention(party),
        "waiting": roster.waiting(party),
        "for_the_group": group_text.for_the_group(gm.campaign.name, party, request.build_absolute_uri),
    }
    return campaign_page(request, gm, "Review", "campaigns/review.html", context)


@require_POST
def approve_several(request: HttpRequest, campaign: str) -> HttpResponse:
    """Each box names a character and the step of its history that the page showed."""
    gm = access.gm(request.user, campaign)
    ticked = dict(each.partition(":")[::2] for each in request.POST.getlist("sheet"))
    approved = []
    for character in access.party(gm, access.in_the_party(gm)):
        step = ticked.get(character.slug, "")
        seen = (
            character.snapshots.filter(pk=step, revisits=None) if step.isdecimal() and len(step) < 18 else ()
        )
        for snapshot in seen:
            try:
                review.approve(character, snapshot, request.POST.get("rules", ""))
                approved.append(character.label)
            except Refused as refusal:
                messages.error(request, str(refusal))
    if approved:
        messages.success(request, f"Approved {listed(approved)}.")
    elif not ticked:
        messages.info(request, "Tick the sheets to approve.")
    return redirect("campaigns:review", campaign)
