"""Adding, copying and putting away foes, quick or full."""

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.accounts.decorators import require_form
from characters.campaigns import scene
from characters.core import access, foes, limits
from characters.core.games.registry import GAMES
from characters.core.questions import Question, ask
from characters.core.rows import save_fields
from characters.web.fields import OneLine, WholeNumber
from characters.web.form_handling import agreed, checked, reporting, request_id, request_key
from characters.web.pages import campaign_page
from rules.words import count

_CHANGES = {
    "retire": ("kept", True, "{} is kept for later."),
    "return": ("kept", False, "{} is on the table."),
    "hide": ("hidden", True, "{} is hidden from the players."),
    "show_apart": ("hidden", False, "The players can now see {} and its rolls."),
}


class NameForm(forms.Form):
    name = OneLine(max_length=limits.PLAY_NAME_LENGTH)
    number = WholeNumber(1, limits.COPIES, label="How many", initial=1)


@require_form
def quick_foe(request: HttpRequest, campaign: str, foe: str = "") -> HttpResponse:
    """A new one or, with a slug, that one's figures."""
    gm = access.gm(request.user, campaign)
    part = GAMES[gm.campaign.game].scene
    if part is None:
        raise Http404
    edited = foes.one_of(gm, foe) if foe else None
    data = request.POST if request.method == "POST" else None
    named = NameForm(data, initial={"name": edited.name} if edited else None)
    form = part.foe_form(data, initial=edited.stats if edited else None)
    if edited:
        del named.fields["number"]
    if data and all([named.is_valid(), form.is_valid()]):
        name, number = named.cleaned_data["name"], named.cleaned_data.get("number") or 1
        with reporting(request, f"Saved {name}." if edited else f"Added {count(number, 'foe')}, hidden."):
            if edited:
                save_fields(edited, name=name, stats=form.cleaned_data)
            else:
                foes.add(gm, name, form.cleaned_data, number, request_key(request) or request_id(request))
        return redirect("campaigns:table", campaign)
    context = {"named": named, "form": form, "edited": edited}
    return campaign_page(
        request, gm, "Table", "campaigns/quick_foe.html", context, status=422 if data else 200
    )


class CopyForm(forms.Form):
    copies = WholeNumber(1, limits.COPIES, required=True)


@require_POST
def copy(request: HttpRequest, campaign: str, foe: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    number = checked(CopyForm(request.POST)).cleaned_data["copies"]
    key = f"copy-{request_id(request)}"[:64]
    with reporting(request, f"Added {number} more, hidden."):
        if quick := gm.campaign.foes.filter(slug=foe).first():
            foes.add(gm, quick.name, quick.stats, number, key)
        else:
            scene.copy_character(gm, access.one_of(access.apart(gm), foe), number, key)
    return redirect("campaigns:table", campaign)


@require_POST
def change(request: HttpRequest, campaign: str, foe: str) -> HttpResponse:
    quick = foes.one_of(access.gm(request.user, campaign), foe)
    wanted = request.POST.get("change", "")
    if wanted == "take_out":
        ask(Question(f"Remove {quick.name} for good?", "Remove"), agreed(request))
        quick.delete()
        messages.success(request, f"Removed {quick.name}.")
    elif wanted in _CHANGES:
        field, value, news = _CHANGES[wanted]
        save_fields(quick, **{field: value})
        messages.success(request, news.format(quick.name))
    else:
        raise BadRequest("The form must say whether to keep, return, hide, show or remove the foe.")
    return redirect("campaigns:table", campaign)
