from functools import partial

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from characters.accounts.decorators import require_form
from characters.accounts.guests import user_of
from characters.core import access
from characters.core.addresses import address
from characters.core.choices import history
from characters.core.choices.state import load
from characters.web.form_handling import back, checked, perform, read_only
from characters.web.pages import character_page

STEPS_ON_A_PAGE = 50


class StepForm(forms.Form):
    step = forms.IntegerField()


def _step(request: HttpRequest) -> int:
    return int(checked(StepForm(request.POST)).cleaned_data["step"])


@require_POST
def undo(request: HttpRequest, slug: str) -> HttpResponse:
    operation = partial(history.undo, user=user_of(request), step=_step(request))
    perform(request, slug, operation, once=True)
    return back(request, address("character", slug))


@require_POST
def redo(request: HttpRequest, slug: str) -> HttpResponse:
    perform(request, slug, partial(history.redo, step=_step(request)), once=True)
    return back(request, address("character", slug))


@read_only
def history_page(request: HttpRequest, slug: str) -> HttpResponse:
    character = access.own_character(request.user, slug)
    snapshots = character.snapshots.defer("choices").order_by("-pk")
    page = Paginator(snapshots, STEPS_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "in_effect": history.in_effect(character, since=page[-1].pk),
        "actors": history.actors(character),
    }
    return character_page(request, load(character), "History", "characters/history.html", context)


@require_form
def restore(request: HttpRequest, slug: str, snapshot_id: int) -> HttpResponse:
    character = access.own_character(request.user, slug)
    snapshot = get_object_or_404(character.snapshots, pk=snapshot_id, revisits=None)
    if request.method == "POST":
        perform(request, slug, lambda state: history.restore(state, snapshot))
        return redirect(character)
    state = load(character)
    context = {
        "snapshot": snapshot,
        "differences": history.differences(state, history.restored(state, snapshot)),
    }
    return character_page(request, state, "History", "characters/restore.html", context)
