"""One character as the campaign sees it: its sheet, its review and its seat."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from characters.campaigns import given, operations, review, roster, rule_changes
from characters.campaigns.forms import SeenForm
from characters.core import access
from characters.core.addresses import address
from characters.core.choices import history
from characters.core.choices.state import load
from characters.core.db.versions import bump_campaign
from characters.core.namesakes import label_in_campaign
from characters.core.questions import Question, ask
from characters.core.seating import own_homebrew, seats
from characters.models import Character, Membership, Seat, Snapshot
from characters.models.history import WITH_CHOICES
from characters.web.form_handling import agreed, back, checked, pressed, read_only, reporting, text_saved
from characters.web.notes_forms import TextForm
from characters.web.pages import campaign_page
from rules.problem import Refused


def _for_gm(request: HttpRequest, campaign: str, slug: str) -> tuple[Membership, Character]:
    gm = access.gm(request.user, campaign)
    return gm, access.one_of(access.roster(gm), slug)


def _seen(request: HttpRequest, character: Character) -> tuple[Snapshot, str]:
    seen = checked(SeenForm(request.POST)).cleaned_data
    return get_object_or_404(character.snapshots, WITH_CHOICES, pk=seen["seen"]), seen["rules"]


def _page(request: HttpRequest, me: Membership, slug: str, **failed_forms: Any) -> HttpResponse:
    row = roster.row(me.campaign, load(access.one_of(access.sheets(me), slug)))
    state = row.state
    seat = row.seat
    character = row.character
    label_in_campaign(character)
    context: dict[str, Any] = {"row": row, "state": state, "character": character, "seat": seat}
    if seat.fallen and (me.is_gm or character.owner_id == me.user_id):
        context["epitaph_form"] = TextForm(seat, "epitaph")
    if me.is_gm:
        context |= {
            "changes": review.changes(state, seat.approved) if seat.approved else [],
            "answers": review.changes(state, seat.commented_on) if seat.commented_on else [],
            "new_abilities": review.new_abilities(state),
            "bonuses": state.game.review.bonuses(state.evaluation),
            "rule_effects": review.rule_effects(state),
            "names": history.actors(character) | {history.UNRECORDED: "not recorded"},
            "concerns": roster.concerns(row),
            "holdings": own_homebrew.holdings(state),
            "gifts": given.recent([character]),
            "others": me.campaign.members.exclude(pk=me.pk).order_by("name"),
            "comment_form": TextForm(seat, "comment"),
            "gm_notes_form": TextForm(seat, "gm_notes"),
        }
    here = address("campaigns:character", me.campaign.slug, slug)
    status = 422 if failed_forms else 200
    tab = "Review" if me.is_gm and seat.in_party and not seat.retired else "Party"
    return campaign_page(
        request, me, tab, "campaigns/character.html", context | failed_forms, here=here, status=status
    )


@read_only
def character(request: HttpRequest, campaign: str, slug: str) -> HttpResponse:
    return _page(request, access.member(request.user, campaign), slug)


def _on_to_the_next(gm: Membership, done: Character) -> HttpResponse:
    """Those after it first, so that one that was skipped does not keep coming back."""
    party = roster.everyone(gm.campaign, access.in_the_party(gm))
    passed = party.index(done) + 1 if done in party else 0
    for row in roster.waiting(roster.rows(gm.campaign, [*party[passed:], *party[:passed]])):
        return redirect("campaigns:character", gm.campaign.slug, row.character.slug)
    return redirect("campaigns:review", gm.campaign.slug)


@require_POST
def approve(request: HttpRequest, campaign: str, slug: str) -> HttpResponse:
    gm, character = _for_gm(request, campaign, slug)
    with reporting(request, f"Approved {label_in_campaign(character)}."):
        review.approve(character, *_seen(request, character))
        return _on_to_the_next(gm, character)
    return redirect("campaigns:character", campaign, slug)


def _seat_text(request: HttpRequest, character: Character, name: str) -> TextForm:
    assert character.seat
    form = TextForm(character.seat, name, request.POST)
    form.save(Seat.objects.filter(pk=character.seat.pk))
    bump_campaign(character.seat.campaign_id, secret=True)
    return form


def _save_text(request: HttpRequest, campaign: str, slug: str, name: str) -> HttpResponse:
    gm, character = _for_gm(request, campaign, slug)
    form = _seat_text(request, character, name)
    if form.errors and "discard" not in request.POST:
        return _page(request, gm, slug, **{f"{name}_form": form})
    return text_saved(request, form, address("campaigns:character", campaign, slug))


@require_POST
def save_gm_notes(request: HttpRequest, campaign: str, slug: str) -> HttpResponse:
    return _save_text(request, campaign, slug, "gm_notes")


@require_POST
def save_comment(request: HttpRequest, campaign: str, slug: str) -> HttpResponse:
    return _save_text(request, campaign, slug, "comment")


@require_POST
def save_epitaph(request: HttpRequest, campaign: str, slug: str) -> HttpResponse:
    me = access.member(request.user, campaign)
    seat = access.one_of(access.managed(me), slug).seat
    assert seat
    form = TextForm(seat, "epitaph", request.POST)
    if not form.save(Seat.objects.filter(pk=seat.pk)):
        return _page(request, me, slug, epitaph_form=form)
    bump_campaign(me.campaign_id, secret=not seat.in_party)
    return text_saved(request, form, address("campaigns:character", campaign, slug))


@require_POST
def ask_for_changes(request: HttpRequest, campaign: str, slug: str) -> HttpResponse:
    gm, character = _for_gm(request, campaign, slug)
    form = _seat_text(request, character, "comment")
    if form.is_valid() and not form.cleaned_data["text"].strip():
        form.add_error("text", "Say what should change first.")
    if form.errors:
        return _page(request, gm, slug, comment_form=form)
    with reporting(request, f"Asked for changes to {label_in_campaign(character)}."):
        review.ask_for_changes(character, _seen(request, character)[0], form.cleaned_data["text"])
    return _on_to_the_next(gm, character)


@require_POST
def adopt(request: HttpRequest, campaign: str, slug: str) -> HttpResponse:
    gm, _ = _for_gm(request, campaign, slug)
    with reporting(request):
        messages.success(request, rule_changes.adopt(gm, slug, pressed(request, ["own"])[1], agreed(request)))
    return redirect("campaigns:character", campaign, slug)


@require_POST
def hand_over(request: HttpRequest, campaign: str, slug: str) -> HttpResponse:
    gm, character = _for_gm(request, campaign, slug)
    others = {str(each.pk): each for each in gm.campaign.members.exclude(pk=gm.pk)}
    taker = others.get(request.POST.get("to", ""))
    label = label_in_campaign(character)
    with reporting(request):
        if taker is None:
            raise Refused("Choose another member of the campaign to hand the character to.")
        if character.owner_id != taker.user_id:  # Otherwise this is a repeat of the request.
            note = "It is for good, history and all. Your private notes stay behind as GM notes."
            ask(Question(f"Hand {label} over to {taker.name}?", "Hand over", note=note), agreed(request))
            operations.hand_over(character, gm, taker)
        messages.success(request, f"{label} now belongs to {taker.name}.")
    return redirect("campaigns:character", campaign, slug)


SEAT_CHANGES = {
    "retire": ({"retired": True, "fallen": False}, "{} is retired."),
    "fall": ({"retired": True, "fallen": True}, "{} has fallen, and is remembered under Party."),
    "return": ({"retired": False, "fallen": False}, "{} is back."),
    "hide": ({"hidden": True}, "{} is hidden from the players."),
    "reveal": ({"hidden": False, "is_foe": False}, "The players can now see {}, in the party."),
    "show_as_foe": ({"hidden": False, "is_foe": True}, "The players can now see {} and its rolls."),
}


@require_POST
def change_seat(request: HttpRequest, campaign: str, slug: str) -> HttpResponse:
    me = access.member(request.user, campaign)
    character = access.one_of(access.managed(me), slug)
    change = request.POST.get("change", "")
    if change == "take_out":
        note = "They keep every choice, and a copy of its rules. Their player can bring them in again."
        title = f"Take {label_in_campaign(character)} out of {me.campaign.name}?"
        ask(Question(title, "Take out", note=note), agreed(request))
        seats.take_out(character, me.campaign)
        messages.success(request, f"{character.name} has left {me.campaign.name}, with a copy of its rules.")
    elif change not in SEAT_CHANGES or character.seat is None:
        raise BadRequest("The form must say what to do with the character, such as retire it or take it out.")
    elif change in ("hide", "show_as_foe") and not (
        me.is_gm and (character.owner_id == me.user_id or not character.seat.in_party)
    ):
        raise PermissionDenied("A GM can hide only their own characters.")
    else:
        fields, news = SEAT_CHANGES[change]
        seats.change_seat(character, me.campaign, **fields)
        messages.success(request, news.format(character.name))
        if change == "fall":  # That page has the epitaph, and the undo.
            return redirect("campaigns:character", campaign, slug)
    return back(request, me.campaign.get_absolute_url())
