"""One character as the campaign sees it: its sheet, its review and its seat."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from characters import access, seats, texts
from characters.addresses import address
from characters.campaigns import operations, review, roster
from characters.campaigns.forms import CommentForm, SeenForm
from characters.models import Membership, Snapshot
from characters.pages import campaign_page
from characters.posting import back, checked, perform, reporting
from characters.state import AnyState, load


def _for_gm(request: HttpRequest, campaign: str, slug: str) -> tuple[Membership, AnyState]:
    gm = access.gm(request, campaign)
    return gm, load(get_object_or_404(access.roster(gm), slug=slug))


def _seen(request: HttpRequest, state: AnyState) -> tuple[Snapshot, str]:
    seen = checked(SeenForm(request.POST)).cleaned_data
    return get_object_or_404(state.character.snapshots, pk=seen["seen"]), seen["revision"]


def _page(request: HttpRequest, me: Membership, state: AnyState, **failed_forms: Any) -> HttpResponse:
    seat, names = review.seat_of(state), roster.names_in(me.campaign)
    row = roster.Row(state, seat, names[state.character.owner_id], review.review_of(state))
    context: dict[str, Any] = {"row": row, "state": state, "character": state.character, "seat": seat}
    if me.is_gm:
        context |= {
            "changes": review.changes(state),
            "names": names,
            "concerns": roster.concerns(row),
            "others": me.campaign.members.exclude(pk=me.pk).order_by("name"),
            "comment_form": CommentForm(initial={"comment": seat.comment}),
            "gm_notes_form": texts.TextForm(seat, "gm_notes"),
            **failed_forms,
        }
    here, status = (
        address("campaigns:character", me.campaign.slug, state.character.slug),
        422 if failed_forms else 200,
    )
    return campaign_page(request, me, "Party", "campaigns/character.html", context, here=here, status=status)


@require_safe
def character(request: HttpRequest, campaign: str, slug: str) -> HttpResponse:
    me = access.member(request, campaign)
    return _page(request, me, load(get_object_or_404(access.sheets(me), slug=slug)))


@require_POST
def approve(request: HttpRequest, campaign: str, slug: str) -> HttpResponse:
    gm, state = _for_gm(request, campaign, slug)
    with reporting(request, f"Approved {state.character.name}."):
        review.approve(state.character, *_seen(request, state))
        return redirect(gm.campaign)
    return redirect("campaigns:character", campaign, slug)


@require_POST
def ask_for_changes(request: HttpRequest, campaign: str, slug: str) -> HttpResponse:
    gm, state = _for_gm(request, campaign, slug)
    form = CommentForm(request.POST)
    if not form.is_valid():
        return _page(request, gm, state, comment_form=form)
    review.ask_for_changes(state, _seen(request, state)[0], form.cleaned_data["comment"])
    messages.success(request, f"Asked for changes to {state.character.name}.")
    return redirect(gm.campaign)


@require_POST
def take_back(request: HttpRequest, campaign: str, slug: str) -> HttpResponse:
    gm, state = _for_gm(request, campaign, slug)
    operation = partial(review.take_back, gm=gm.user, seen=_seen(request, state)[0])
    perform(request, access.roster(gm).filter(slug=slug), review.noting_awards(operation))
    return redirect("campaigns:character", campaign, slug)


@require_POST
def save_gm_notes(request: HttpRequest, campaign: str, slug: str) -> HttpResponse:
    gm, state = _for_gm(request, campaign, slug)
    form = texts.TextForm(review.seat_of(state), "gm_notes", request.POST.dict())
    if not (form.is_valid() and form.save()):
        return _page(request, gm, state, gm_notes_form=form)
    messages.success(request, "GM notes saved.")
    return redirect("campaigns:character", campaign, slug)


@require_POST
def hand_over(request: HttpRequest, campaign: str, slug: str) -> HttpResponse:
    gm, state = _for_gm(request, campaign, slug)
    others = {str(each.pk): each for each in gm.campaign.members.exclude(pk=gm.pk)}
    if (taker := others.get(request.POST.get("to", ""))) is None:
        raise BadRequest("Choose another member of the campaign to hand the character to.")
    with reporting(request, f"{state.character.name} now belongs to {taker.name}."):
        operations.hand_over(state.character, gm, taker)
    return redirect("campaigns:character", campaign, slug)


SEAT_CHANGES = {
    "retire": ("retired", True, "{} is retired."),
    "return": ("retired", False, "{} is back in the party."),
    "hide": ("hidden", True, "{} is hidden from the players."),
    "reveal": ("hidden", False, "The players can now see {}."),
}


@require_POST
def change_seat(request: HttpRequest, campaign: str, slug: str) -> HttpResponse:
    me = access.member(request, campaign)
    character, change = get_object_or_404(access.managed(me), slug=slug), request.POST.get("change", "")
    if change == "take_out":
        seats.take_out(character, me.campaign)
        messages.success(request, f"{character.name} has left {me.campaign.name}, with a copy of its rules.")
    elif change not in SEAT_CHANGES or character.seat is None:
        raise BadRequest(
            "The form must say whether to retire, return, hide, reveal or take out the character."
        )
    elif change == "hide" and not (me.is_gm and character.owner_id == me.user_id):
        raise PermissionDenied("A GM can hide only their own characters.")
    else:
        field, value, news = SEAT_CHANGES[change]
        operations.change_seat(character.seat, **{field: value})
        messages.success(request, news.format(character.name))
    return back(request, me.campaign.get_absolute_url())
