"""A GM's pages for the campaign's own masteries, progressions and classes."""

from dataclasses import replace

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters import access, limits, pulse
from characters.accounts.decorators import require_form
from characters.addresses import address
from characters.impact import Impact, impact_of
from characters.mastery.homebrew.parts import PARTS, Part
from characters.models import Character, Membership
from characters.pages import campaign_page
from characters.posting import writing
from characters.state import AnyState, load_all
from rules.mastery.homebrew import Entry, flaws, with_own
from rules.mastery.rulebook import Rulebook
from rules.mastery_store import mastery_rulebook, save_mastery_overlay


def _opened(
    request: HttpRequest, campaign: str, part: str
) -> tuple[Membership, Part, Rulebook, Entry | None]:
    gm = access.gm(request, campaign, "mastery")
    rulebook, key = mastery_rulebook(gm.campaign.rulebook), request.GET.get("key")
    if part not in PARTS or (key is not None and key not in PARTS[part].entries(rulebook)):
        raise Http404
    return gm, PARTS[part], rulebook, PARTS[part].entries(rulebook).get(key or "")


def _everyone(gm: Membership) -> list[AnyState]:
    """Deleted characters too: restored, they need their rules."""
    return load_all(Character.objects.filter(seat__campaign=gm.campaign))


def _impact(gm: Membership, changed: Rulebook) -> Impact:
    def under_changed(state: AnyState) -> AnyState:
        rulebook = with_own(changed, mastery_rulebook(state.character.rulebook))
        return replace(state, rulebook=replace(rulebook, house_rules=state.rulebook.house_rules))

    return impact_of(gm, under_changed)


def _save(request: HttpRequest, gm: Membership, part: Part, changed: Rulebook, news: str) -> HttpResponse:
    save_mastery_overlay(gm.campaign.rulebook, changed)
    pulse.beat(gm.campaign_id)
    messages.success(request, news)
    return redirect(address("campaigns:rules", gm.campaign.slug, fragment=part.name))


@require_form
@writing
def edit(request: HttpRequest, campaign: str, part: str) -> HttpResponse:
    gm, chosen, rulebook, entry = _opened(request, campaign, part)
    like = chosen.entries(rulebook).get(request.GET.get("like", ""))
    form = chosen.form(rulebook, entry, request.POST if request.method == "POST" else None, like)
    own = sum(each.mark == "Homebrew" for each in chosen.listing(rulebook))
    if form.is_bound and entry is None and own >= limits.HOMEBREW_ENTRIES:
        form.add_error(None, f"A campaign can add at most {limits.HOMEBREW_ENTRIES} {chosen.name}.")
    impact = _impact(gm, form.changed) if form.is_valid() else None
    if impact and impact.is_accepted(request):
        return _save(request, gm, chosen, form.changed, f"Saved {form.cleaned_data['name']}.")
    context = {
        "part": chosen,
        "entry": entry,
        "form": form,
        "impact": impact,
        "mark": entry and chosen.mark(entry),
        "can_be_deleted": entry and chosen.can_be_deleted(rulebook, _everyone(gm), entry.key),
    }
    return campaign_page(
        request, gm, "Rules", "mastery/homebrew/edit.html", context, status=422 if form.errors else 200
    )


@require_POST
@writing
def remove(request: HttpRequest, campaign: str, part: str) -> HttpResponse:
    gm, chosen, rulebook, entry = _opened(request, campaign, part)
    if entry is None:
        raise Http404
    how = request.POST.get("how")
    new: Entry | None
    if how == "delete" and chosen.can_be_deleted(rulebook, _everyone(gm), entry.key):
        new, news = None, f"Deleted {entry.name}."
    elif how in ("delete", "archive"):
        new, news = replace(entry, archived=True), f"Archived {entry.name}. Whoever has it keeps it."
    elif how == "unarchive":
        new, news = replace(entry, archived=False), f"{entry.name} is on offer again."
    elif how == "reset" and (new := chosen.official(entry.key)):
        news = f"{new.name} is as in the official rules again."
    else:
        raise BadRequest("The form must say whether to delete, archive, bring back or reset the entry.")
    changed = chosen.setting(rulebook, entry.key, new)
    for flaw in flaws(changed):
        messages.error(request, f"Nothing was changed. {flaw}")
        return redirect("campaigns:rules", campaign)
    impact = _impact(gm, changed)
    if impact.is_accepted(request) and (new or "sure" in request.POST):
        return _save(request, gm, chosen, changed, news)
    context = {"part": chosen, "entry": entry, "how": how, "impact": impact}
    return campaign_page(request, gm, "Rules", "mastery/homebrew/confirm.html", context)
