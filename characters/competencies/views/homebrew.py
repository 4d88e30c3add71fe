"""A GM's page for one of the campaign's classes or backgrounds."""

import secrets
from dataclasses import asdict, replace
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters import access, limits, pulse
from characters.accounts.decorators import require_form
from characters.competencies.forms import BackgroundForm, CampaignClassForm
from characters.competencies.views.shared import GAME
from characters.impact import impact_of
from characters.pages import campaign_page
from characters.posting import writing
from characters.state import rules_of
from rules.competencies.rulebook import Background, CharacterClass, Rulebook
from rules.competencies_store import save_overlay
from rules.words import matching

KINDS: dict[str, tuple[str, Any, Any]] = {
    "class": ("classes", CampaignClassForm, CharacterClass),
    "background": ("backgrounds", BackgroundForm, Background),
}


def _with(rulebook: Rulebook, part: str, entry: Any) -> Rulebook:
    changed: dict[str, Any] = {part: {**getattr(rulebook, part), entry.key: entry}}
    return replace(rulebook, **changed)


@require_form
@writing
def edit(request: HttpRequest, campaign: str, kind: str) -> HttpResponse:
    gm = access.gm(request, campaign, GAME)
    if kind not in KINDS:
        raise Http404
    (part, form_class, shape), rulebook = KINDS[kind], rules_of(gm.campaign)
    entries = getattr(rulebook, part)
    old = entries.get(request.GET.get("entry", ""))
    if "entry" in request.GET and old is None:
        raise Http404

    def save(entry: Any, news: str) -> HttpResponse:
        save_overlay(gm.campaign.rulebook, _with(rulebook, part, entry))
        pulse.beat(gm.campaign_id)
        messages.success(request, news)
        return redirect("campaigns:rules", campaign)

    if old and request.POST.get("offer") == "no":
        return save(replace(old, archived=True), f"Archived {old.name}. Whoever has it keeps it.")
    if old and request.POST.get("offer") == "yes":
        return save(replace(old, archived=False), f"{old.name} is on offer again.")
    form, impact = (
        form_class(request.POST if request.method == "POST" else None, initial=old and asdict(old)),
        None,
    )
    if form.is_valid() and matching(
        form.cleaned_data["name"], (each.name for each in entries.values() if each != old)
    ):
        form.add_error("name", "That name is in use.")
    if form.is_valid() and old is None and len(entries) >= limits.HOMEBREW_ENTRIES:
        form.add_error(None, f"A campaign can have at most {limits.HOMEBREW_ENTRIES} {part}.")
    if form.is_valid():
        # A key of its own, so that it is never taken for another campaign's entry.
        entry = replace(old, **form.cleaned_data) if old else shape(secrets.token_hex(8), **form.cleaned_data)
        impact = impact_of(gm, lambda state: replace(state, rulebook=_with(state.rulebook, part, entry)))
        if impact.is_accepted(request):
            return save(entry, f"Saved {entry.name}.")
    context = {"form": form, "kind": kind, "entry": old, "impact": impact}
    return campaign_page(
        request, gm, "Rules", "competencies/homebrew.html", context, status=422 if form.errors else 200
    )
