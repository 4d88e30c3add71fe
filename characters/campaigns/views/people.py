"""The People page of Settings: members, the invitation and the campaign's name."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from characters.accounts.decorators import require_form
from characters.accounts.guests import user_or_new_guest
from characters.campaigns import operations, way_back
from characters.campaigns.forms import MemberRenameForm
from characters.core import access
from characters.core.addresses import address
from characters.core.db.locks import Gone, consistent_read, lock_party
from characters.core.db.rows import save_fields
from characters.core.db.versions import bump_campaign, bump_campaign_and_characters
from characters.core.questions import Question, ask
from characters.models import Campaign, Membership, new_token
from characters.web.form_handling import agreed, read_only, reporting, text_saved
from characters.web.notes_forms import TextForm
from characters.web.pages import campaign_page, unlisted
from rules.problem import Refused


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
    if "discard" not in request.POST:
        me.campaign.journal.filter(author=me.user_id).update(author_name=form.cleaned_data["text"])
    bump_campaign(me.campaign_id)
    return text_saved(request, form, address("campaigns:people", campaign))


@require_POST
def rename(request: HttpRequest, campaign: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    form = TextForm(gm.campaign, "campaign_name", request.POST)
    if not form.save(Campaign.objects.filter(pk=gm.campaign_id)):
        return _page(request, gm, campaign_name_form=form)
    bump_campaign_and_characters(gm.campaign_id)
    return text_saved(request, form, address("campaigns:people", campaign))


@require_POST
def replace_invitation(request: HttpRequest, campaign: str) -> HttpResponse:
    table = access.gm(request.user, campaign).campaign
    if request.POST.get("token") == table.invite_token:  # Otherwise it has been replaced already.
        save_fields(table, invite_token=new_token())
        bump_campaign(table.pk, secret=True)
    messages.success(request, "Here is the new invitation. The old link no longer works.")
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


@read_only
def give_way_back(request: HttpRequest, campaign: str, member_id: int) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    member = access.guests_in(gm.campaign).filter(pk=member_id).first()
    if member is None:
        messages.error(request, "Only a guest of this campaign can be given a way back in.")
        return redirect("campaigns:people", campaign)
    context = {"member": member, "path": address("campaigns:come_back", way_back.token_for(gm, member))}
    return campaign_page(request, gm, "People", "campaigns/way_back.html", context)


def _no_way_back(request: HttpRequest, message: str, status: int) -> HttpResponse:
    return render(
        request, "error.html", {"title": "This link does not work", "message": message}, status=status
    )


@login_not_required
@require_form
def come_back(request: HttpRequest, token: str) -> HttpResponse:
    is_confirmed = request.method == "POST"
    with transaction.atomic() if is_confirmed else consistent_read():
        member = way_back.member_of(token)
        if member and is_confirmed:
            lock_party(member.campaign_id)
            member = way_back.member_of(token)  # Another press of the button may have used the link.
        if member is None:
            used = "It has been used, or is over a day old. If you used it here, look under Campaigns."
            return _no_way_back(request, f"{used} Otherwise, ask your GM for a new one.", 404)
        campaign = member.campaign
        if member.user_id == request.user.pk:
            return redirect(campaign)
        if access.memberships(request.user).filter(campaign=campaign, is_gm=True).exists():
            return _no_way_back(request, f"You are a GM here. Open it on the device of {member.name}.", 403)
        try:
            characters = way_back.characters_of(member)
        except Refused as refusal:
            return _no_way_back(request, str(refusal), 403)
        if not is_confirmed:
            # The link may be in anyone's hands, so the page names no character that the party cannot see.
            names = [each.name for each in characters if each.seat and each.seat.in_party]
            return unlisted(render(request, "campaigns/come_back.html", {"member": member, "names": names}))
        way_back.leave_copies(member, characters)  # This can be refused, so it comes before any sign-in.
        way_back.move(member, characters, user_or_new_guest(request, invited=True))
    messages.success(request, f"Welcome back, {member.name}.")
    return redirect(campaign)


@require_form
def leave(request: HttpRequest, campaign: str) -> HttpResponse:
    me = access.member(request.user, campaign)
    if request.method != "POST":
        return campaign_page(request, me, "People", "campaigns/leave.html", {"member": me})
    with reporting(request, f"You have left {me.campaign.name}, with your characters."):
        operations.leave(me)
        return redirect("campaigns:list")
    return redirect("campaigns:people", campaign)
