"""Members, links and settings."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.accounts.decorators import require_form
from characters.campaigns import operations
from characters.campaigns.forms import MemberRenameForm
from characters.core import access
from characters.core.addresses import address
from characters.core.locks import Gone
from characters.core.questions import Question, ask
from characters.core.rows import save_fields
from characters.models import Campaign, Membership, new_token
from characters.web.form_handling import agreed, link_token, read_only, reporting, text_saved
from characters.web.notes_forms import TextForm
from characters.web.pages import campaign_page


def _page(request: HttpRequest, me: Membership, **failed_forms: Any) -> HttpResponse:
    campaign = me.campaign
    context = {
        "members": campaign.members.select_related("user").order_by("pk"),  # So that no row moves.
        "name_form": MemberRenameForm(me),
        "campaign_name_form": TextForm(campaign, "campaign_name"),
    } | failed_forms
    here = address("campaigns:people", campaign.slug)
    status = 422 if failed_forms else 200
    return campaign_page(request, me, "People", "campaigns/people.html", context, here=here, status=status)


@read_only
def people(request: HttpRequest, campaign: str) -> HttpResponse:
    return _page(request, access.member(request.user, campaign))


@require_POST
def rename_me(request: HttpRequest, campaign: str) -> HttpResponse:
    me = access.member(request.user, campaign)
    form = MemberRenameForm(me, request.POST)
    if not form.save(Membership.objects.filter(pk=me.pk)):
        return _page(request, me, name_form=form)
    return text_saved(request, form, address("campaigns:people", campaign))


@require_POST
def rename(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    form = TextForm(gm.campaign, "campaign_name", request.POST)
    if not form.save(Campaign.objects.filter(pk=gm.campaign_id)):
        return _page(request, gm, campaign_name_form=form)
    return text_saved(request, form, address("campaigns:people", campaign))


@require_POST
def save_settings(request: HttpRequest, campaign: str) -> HttpResponse:
    is_open = "open_sheets" in request.POST
    save_fields(access.gm(request.user, campaign).campaign, open_sheets=is_open)
    messages.success(
        request, f"Players {'now see' if is_open else 'no longer see'} each other’s full sheets."
    )
    return redirect("campaigns:people", campaign)


@require_POST
def replace_invitation(request: HttpRequest, campaign: str) -> HttpResponse:
    table = access.gm(request.user, campaign).campaign
    if request.POST.get("token") == table.invite_token:  # Otherwise it has been replaced already.
        save_fields(table, invite_token=new_token())
    messages.success(request, "Here is the new invitation. The old link no longer works.")
    return redirect("campaigns:people", campaign)


@require_POST
def share_roster(request: HttpRequest, campaign: str) -> HttpResponse:
    table = access.gm(request.user, campaign).campaign
    token, news = link_token(request, table.roster_token)
    save_fields(table, roster_token=token)
    messages.success(request, news)
    return redirect("campaigns:people", campaign)


def _member(gm: Membership, member_id: int) -> Membership:
    if member := gm.campaign.members.filter(pk=member_id).first():
        return member
    raise Gone("That member is no longer in the campaign.")


_ROLES = {
    True: ("GM", "A GM sees every sheet, hidden characters, GM notes and secret rolls, and can remove you."),
    False: ("player", "Only a GM can make them a GM again."),
}


@require_POST
def set_role(request: HttpRequest, campaign: str, member_id: int) -> HttpResponse:
    member = _member(access.gm(request.user, campaign), member_id)
    is_gm = request.POST.get("role") == "gm"
    role, note = _ROLES[is_gm]
    with reporting(request, f"{member.name} is now a {role}."):
        if member.is_gm != is_gm:
            ask(Question(f"Make {member.name} a {role}?", f"Make {role}", note=note), agreed(request))
            operations.set_role(member, is_gm=is_gm)
    return redirect("campaigns:people", campaign)


@require_form
def remove(request: HttpRequest, campaign: str, member_id: int) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    member = _member(gm, member_id)
    if member == gm:
        return redirect("campaigns:leave", campaign)
    if request.method != "POST":
        return campaign_page(request, gm, "People", "campaigns/leave.html", {"member": member})
    with reporting(request, f"Removed {member.name}, and replaced the invitation link."):
        operations.leave(member, is_removed=True)
    return redirect("campaigns:people", campaign)


@require_form
def leave(request: HttpRequest, campaign: str) -> HttpResponse:
    me = access.member(request.user, campaign)
    if request.method != "POST":
        return campaign_page(request, me, "People", "campaigns/leave.html", {"member": me})
    with reporting(request, f"You have left {me.campaign.name}, with your characters."):
        operations.leave(me)
        return redirect("campaigns:list")
    return redirect("campaigns:people", campaign)
