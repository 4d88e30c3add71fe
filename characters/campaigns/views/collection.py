"""The list of campaigns, and the ways into and out of one."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from characters.accounts.decorators import require_form
from characters.accounts.guests import user_or_new_guest, visitor
from characters.campaigns import operations
from characters.campaigns.forms import MemberNameForm, NewCampaignForm
from characters.core import access, quotas
from characters.core.db.rows import save_fields
from characters.core.db.versions import bump_campaign
from characters.web.form_handling import request_key
from characters.web.pages import campaign_page, unlisted


@login_not_required
@require_form
def campaign_list(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    form = NewCampaignForm(request.POST if request.method == "POST" else None)
    if form.is_bound and (user is None or user.is_guest):
        raise PermissionDenied("Sign in or sign up to start a campaign.")
    if user and form.is_valid():
        campaign = operations.start(user, **form.cleaned_data, request_key=request_key(request)).campaign
        return redirect(campaign)
    mine = list(access.memberships(request.user).order_by("campaign__name", "pk")) if user else []
    context = {
        "form": form if user and not user.is_guest else None,
        "memberships": [each for each in mine if not each.campaign.deleted],
        "deleted": [each.campaign for each in mine if each.campaign.deleted and each.is_gm],
    }
    return render(request, "campaigns/list.html", context, status=422 if form.errors else 200)


@login_not_required
@require_form
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = access.invited_to(token)
    user = visitor(request)
    if campaign is None:
        message = "It has been replaced, or its campaign is gone. Ask your GM for the new link."
        return render(
            request,
            "error.html",
            {"title": "This invitation no longer works", "message": message},
            status=404,
        )
    if user and campaign.members.filter(user=user).exists():
        return redirect(campaign)
    form = MemberNameForm(
        campaign.members.all(),
        request.POST if request.method == "POST" else None,
        initial={"name": user and user.username},
    )
    if not form.is_valid():
        return unlisted(render(request, "campaigns/join.html", {"campaign": campaign, "form": form}))
    operations.join(campaign, user_or_new_guest(request, invited=True), form.cleaned_data["name"])
    return redirect("campaigns:bring", campaign.slug)


@require_form
def delete(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    if request.method != "POST":
        members = gm.campaign.members.order_by("pk").values_list("name", flat=True)
        return campaign_page(request, gm, "People", "campaigns/delete.html", {"members": members})
    operations.delete(gm)
    messages.success(request, f"Deleted {gm.campaign.name}. Everyone has kept their characters.")
    return redirect("campaigns:list")


@require_POST
def undelete(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = get_object_or_404(access.memberships(request.user), campaign__slug=campaign, is_gm=True)
    quotas.room_for_a_member(gm.user)
    save_fields(gm.campaign, deleted=None)
    bump_campaign(gm.campaign_id)
    messages.success(request, "The campaign is back. Everyone can bring their characters in again.")
    return redirect(gm.campaign)
