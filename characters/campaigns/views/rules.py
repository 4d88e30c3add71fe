"""A campaign's house rules and homebrew, in any game."""

from dataclasses import replace
from typing import NamedTuple

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.accounts.decorators import require_form
from characters.campaigns import rule_changes
from characters.campaigns.forms import HouseRulesForm
from characters.core import access
from characters.core.addresses import address
from characters.core.choices.state import rules_of
from characters.core.db.locks import Gone
from characters.core.db.rows import save_fields
from characters.core.db.versions import bump_campaign
from characters.core.games.registry import GAMES, AnyGame
from characters.models import Campaign
from characters.web.form_handling import agreed, checked, reporting
from characters.web.homebrew_forms import EntryForm
from characters.web.pages import campaign_page
from characters.web.starters import starting_level
from rules.homebrew import Entry
from rules.problem import Refused


class Listed(NamedTuple):
    entry: Entry
    description: str
    mark: str  # "Homebrew", "Changed" or nothing.


def _mark(game: AnyGame, part: str, entry: Entry) -> str:
    official = game.homebrew.entries_in(game.homebrew.official())[part].get(entry.key)
    return "Homebrew" if official is None else "" if replace(entry, archived=False) == official else "Changed"


def _listing(campaign: Campaign, part: str) -> list[Listed]:
    game = GAMES[campaign.game]
    rulebook = rules_of(campaign)
    found = (
        Listed(entry, game.homebrew.describe(rulebook, entry), _mark(game, part, entry))
        for entry in game.homebrew.entries_in(rulebook)[part].values()
    )
    return [each for each in found if each.mark or game.pages.homebrew_parts[part].changes_official]


@require_form
def rules(request: HttpRequest, campaign: str) -> HttpResponse:
    if request.method == "POST":
        gm = access.gm(request.user, campaign)
        form = checked(HouseRulesForm(GAMES[gm.campaign.game].rules.house_rules, request.POST))
        messages.success(request, rule_changes.set_house_rules(gm, form.cleaned_data, agreed(request)))
        return redirect("campaigns:rules", campaign)
    me = access.member(request.user, campaign)
    parts = {part: _listing(me.campaign, part) for part in GAMES[me.campaign.game].pages.homebrew_parts}
    context = {"parts": parts, "levels": _levels(me.campaign), "starting_level": starting_level(me)}
    return campaign_page(request, me, "Rules", "campaigns/rules.html", context)


def _levels(campaign: Campaign) -> range:
    levels = GAMES[campaign.game].levels
    return range(1, levels.highest(rules_of(campaign)) + 1) if levels else range(0)


@require_POST
def set_starting_level(request: HttpRequest, campaign: str) -> HttpResponse:
    table = access.gm(request.user, campaign).campaign
    if level := next((each for each in _levels(table) if str(each) == request.POST.get("level")), None):
        save_fields(table, starting_level=level)
        bump_campaign(table.pk)
        messages.success(request, f"New characters now start at level {level}.")
    else:
        messages.error(
            request, "The starting level was not changed, because this campaign has no such level."
        )
    return redirect("campaigns:rules", campaign)


def _form(request: HttpRequest, campaign: Campaign, part: str) -> EntryForm:
    game = GAMES[campaign.game]
    rulebook = rules_of(campaign)
    key = request.GET.get("key")
    if part not in game.pages.homebrew_parts:
        raise Http404
    entries = game.homebrew.entries_in(rulebook)[part]
    if key is not None and key not in (each.entry.key for each in _listing(campaign, part)):
        raise Gone("The campaign has no such entry to change. It may have been deleted.")
    entry = entries.get(key or "")
    like = entries.get(request.GET.get("like", ""))
    data = request.POST if request.method == "POST" else None
    form: EntryForm = game.pages.homebrew_parts[part].form(rulebook, entries, entry, data, like)
    return form


@require_form
def edit_entry(request: HttpRequest, campaign: str, part: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    game = GAMES[gm.campaign.game]
    form = _form(request, gm.campaign, part)

    def make(now: Campaign) -> Entry:
        fresh = _form(request, now, part)
        if not fresh.is_valid():
            raise Refused("The campaign’s rules have changed meanwhile. Check the form and save again.")
        return fresh.made()

    if form.is_valid():
        try:
            messages.success(request, rule_changes.save_entry(gm, part, make, agreed(request)))
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(address("campaigns:rules", campaign, fragment=part))
    entry = form.entry
    context = {
        "part": part,
        "noun": game.homebrew.parts[part].noun,
        "entry": entry,
        "form": form,
        "mark": entry and _mark(game, part, entry),
        "can_delete": entry and rule_changes.can_delete(gm.campaign, part, entry.key),
    }
    status = 422 if form.errors else 200
    return campaign_page(request, gm, "Rules", "campaigns/homebrew.html", context, status=status)


@require_POST
def withdraw_entry(request: HttpRequest, campaign: str, part: str) -> HttpResponse:
    gm = access.gm(request.user, campaign)
    how = request.POST.get("how", "")
    entry = _form(request, gm.campaign, part).entry
    if entry is None or how not in ("delete", "archive", "unarchive", "reset"):
        raise BadRequest("The form must say whether to delete, archive, bring back or reset an entry.")
    with reporting(request):
        messages.success(request, rule_changes.withdraw_entry(gm, part, entry.key, how, agreed(request)))
    return redirect(address("campaigns:rules", campaign, fragment=part))
