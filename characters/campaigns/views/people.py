"""Members, links and settings."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from characters import access, pulse
from characters.accounts.decorators import require_form
from characters.addresses import address
from characters.campaigns import operations
from characters.campaigns.forms import MemberNameForm, SettingsForm
from characters.models import Membership, new_token
from characters.pages import campaign_page
from characters.posting import link_token, reporting


def _page(request: HttpRequest, me: Membership, **failed_forms: Any) -> HttpResponse:
    campaign = me.campaign
    context = {
        "members": campaign.members.select_related("user").order_by("-is_gm", "name"),
        "name_form": MemberNameForm(campaign.members.none(), initial={"name": me.name}, auto_id="my-%s"),
        "settings_form": SettingsForm(initial={"name": campaign.name, "open_sheets": campaign.open_sheets}),
    } | failed_forms
    here, status = address("campaigns:people", campaign.slug), 422 if failed_forms else 200
    return campaign_page(request, me, "People", "campaigns/people.html", context, here=here, status=status)


@require_safe
def people(request: HttpRequest, campaign: str) -> HttpResponse:
    return _page(request, access.member(request, campaign))


@require_POST
def rename_me(request: HttpRequest, campaign: str) -> HttpResponse:
    me = access.member(request, campaign)
    form = MemberNameForm(me.campaign.members.exclude(pk=me.pk), request.POST, auto_id="my-%s")
    if not form.is_valid():
        return _page(request, me, name_form=form)
    me.name = form.cleaned_data["name"]
    me.save(update_fields=["name"])
    pulse.beat(me.campaign_id)
    messages.success(request, "Name saved.")
    return redirect("campaigns:people", campaign)


@require_POST
def save_settings(request: HttpRequest, campaign: str) -> HttpResponse:
    gm, form = access.gm(request, campaign), SettingsForm(request.POST)
    if not form.is_valid():
        return _page(request, gm, settings_form=form)
    operations.change(gm.campaign, **form.cleaned_data)
    messages.success(request, "Settings saved.")
    return redirect("campaigns:people", campaign)


@require_POST
def replace_invitation(request: HttpRequest, campaign: str) -> HttpResponse:
    operations.change(access.gm(request, campaign).campaign, invite_token=new_token())
    messages.success(request, "Here is the new invitation. The old link no longer works.")
    return redirect("campaigns:people", campaign)


@require_POST
def share_roster(request: HttpRequest, campaign: str) -> HttpResponse:
    table = access.gm(request, campaign).campaign
    token, news = link_token(request, table.roster_token)
    operations.change(table, roster_token=token)
    messages.success(request, news)
    return redirect("campaigns:people", campaign)


@require_POST
def set_role(request: HttpRequest, campaign: str, member_id: int) -> HttpResponse:
    member = get_object_or_404(access.gm(request, campaign).campaign.members, pk=member_id)
    is_gm = request.POST.get("role") == "gm"
    with reporting(request, f"{member.name} is now a {'GM' if is_gm else 'player'}."):
        operations.set_role(member, is_gm=is_gm)
    return redirect("campaigns:people", campaign)


@require_form
def remove(request: HttpRequest, campaign: str, member_id: int) -> HttpResponse:
    gm = access.gm(request, campaign)
    member = get_object_or_404(gm.campaign.members.exclude(pk=gm.pk), pk=member_id)
    if request.method != "POST":
        return campaign_page(request, gm, "People", "campaigns/leave.html", {"member": member})
    with reporting(request, f"Removed {member.name}, and replaced the invitation link."):
        operations.remove(member)
    return redirect("campaigns:people", campaign)


@require_form
def leave(request: HttpRequest, campaign: str) -> HttpResponse:
    me = access.member(request, campaign)
    if request.method != "POST":
        return campaign_page(request, me, "People", "campaigns/leave.html", {"member": me})
    with reporting(request, f"You have left {me.campaign.name}, with your characters."):
        operations.leave(me)
        return redirect("campaigns:list")
    return redirect("campaigns:people", campaign)
