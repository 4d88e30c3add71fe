"""Copying, showing and removing the foes at the Table."""

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.campaigns import scene
from characters.core import access, limits
from characters.core.playing import foes
from characters.models import Group
from characters.web.fields import WholeNumber
from characters.web.form_handling import agreed, checked, pressed, reporting, request_id


class CopyForm(forms.Form):
    copies = WholeNumber(1, limits.COPIES, required=True)


@require_POST
def copy(request: HttpRequest, campaign: str, foe: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    number = checked(CopyForm(request.POST)).cleaned_data["copies"]
    key = f"copy-{request_id(request)}"[:64]
    with reporting(request, f"Added {number} more, hidden."):
        if found := access.foes(gm).filter(slug=foe).first():
            foes.add(gm, [Group(name=found.name, stats=found.stats, count=number)], key)
        else:
            scene.copy_character(gm, access.one_of(access.foes_with_sheets(gm), foe), number, key)
    return redirect("campaigns:table", campaign)


@require_POST
def change(request: HttpRequest, campaign: str, foe: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    name = foes.one_of(gm, foe).name
    news = {
        "hide": f"{name} is hidden from the players.",
        "show_as_foe": f"The players can now see {name} and its rolls.",
        "take_out": f"Removed {name}.",
    }
    if (wanted := request.POST.get("change", "")) not in news:
        raise BadRequest("The form must say whether to hide, show or remove the foe.")
    with reporting(request, news[wanted]):
        if wanted == "take_out":
            foes.remove(gm, [foe], agreed(request))
        else:
            foes.change(gm, foe, hidden=wanted == "hide")
    return redirect("campaigns:table", campaign)


@require_POST
def change_several(request: HttpRequest, campaign: str) -> HttpResponse:
    """The button names the creatures that its page showed, so one that came later is left alone."""
    gm = access.gm(request.user, campaign)
    wanted = pressed(request, ["show", "remove"])[0]
    slugs = request.POST.get(wanted, "").replace("\0", "").split()[: limits.FOES]
    with reporting(request, "The players can now see them." if wanted == "show" else "Removed them."):
        if wanted == "show":
            foes.show(gm, slugs)
        else:
            foes.remove(gm, slugs, agreed(request))
    return redirect("campaigns:table", campaign)
