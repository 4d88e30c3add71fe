"""Changing a campaign's house rules and homebrew. A GM is asked before a change breaks a character."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from django.db import transaction

from characters.campaigns import gifts
from characters.core import access, limits, own_homebrew, snapshots
from characters.core.games.registry import GAMES
from characters.core.house_rules import Value
from characters.core.locks import lock_party
from characters.core.operations import Change
from characters.core.questions import Question, ask
from characters.core.rows import save_fields
from characters.core.state import AnyState, load, load_all, load_each
from characters.models import Campaign, Character, Membership
from rules import store
from rules.homebrew import Entries, Entry, overlaid, without
from rules.problem import Refused
from rules.words import count


def _locked(gm: Membership) -> Campaign:
    """The campaign as it is now. Its characters are locked too, so that the warning stays true."""
    lock_party(gm.campaign_id)
    return Campaign.objects.select_related("rulebook").get(pk=gm.campaign_id)


def _ask_if_it_breaks(gm: Membership, changed: Callable[[AnyState], AnyState], agreed: str) -> None:
    lines = []
    broken = 0
    for state in load_all(access.party(gm, access.roster(gm))):
        after = changed(state)
        faults = dict.fromkeys(
            f"In the plan: {fault.message}" if fault in after.evaluation.plan_problems else fault.message
            for fault in after.new_faults(state)
        )
        more = [f"And {len(faults) - 4} more."] if len(faults) > 4 else []
        if faults:
            broken += 1
            lines.append(f"{state.character.label}: {' '.join([*list(faults)[:4], *more])}")
    if broken:
        note = "Nothing is saved yet. Their sheets would be flagged, and no choice changed."
        ask(Question(f"This would break {count(broken, 'character')}", "Save anyway", lines, note), agreed)


@transaction.atomic
def set_house_rules(gm: Membership, values: Mapping[str, Value], agreed: str) -> None:
    """Only those in `values`."""
    campaign = _locked(gm)
    changed = campaign.house_rules
    for rule in GAMES[campaign.game].rules.house_rules:
        changed = rule.set_in(changed, values.get(rule.key, rule.value_in(changed)))
    if changed != campaign.house_rules:
        _ask_if_it_breaks(gm, lambda state: state.under(changed), agreed)
        save_fields(campaign, house_rules=changed)
        store.mark_revised(campaign.rulebook)


def _save(gm: Membership, campaign: Campaign, entries: Entries, agreed: str) -> None:
    homebrew = GAMES[campaign.game].homebrew
    before = store.entries_in(campaign.rulebook)
    official = homebrew.entries_in(homebrew.official())
    for part, held in entries.items():
        is_full = len(held.keys() - official[part].keys()) > limits.HOMEBREW_ENTRIES
        if is_full and held.keys() - before[part].keys() - official[part].keys():
            raise Refused(f"A campaign can add at most {limits.HOMEBREW_ENTRIES} {part}.")
    for flaw in homebrew.flaws(homebrew.combined({}, entries)):
        raise Refused(flaw)
    _ask_if_it_breaks(gm, lambda state: state.with_campaign_entries(entries), agreed)
    store.save(campaign.rulebook, entries)
    campaign.save(update_fields=["rulebook"])  # So that its version moves.


@transaction.atomic
def save_entry(gm: Membership, part: str, make: Callable[[Campaign], Entry], agreed: str) -> Entry:
    """`make` is given the campaign once it is locked, and raises `Refused` when it has no entry to give."""
    campaign = _locked(gm)
    entry = make(campaign)
    _save(gm, campaign, overlaid(store.entries_in(campaign.rulebook), {part: {entry.key: entry}}), agreed)
    return entry


def can_delete(campaign: Campaign, part: str, key: str) -> bool:
    """Deleted characters count too: restored, they need their rules."""
    game = GAMES[campaign.game]
    homebrew = game.homebrew
    editable = game.pages.homebrew_parts[part]
    if not editable.can_delete or key in homebrew.entries_in(homebrew.official())[part]:
        return False
    seated = Character.objects.filter(seat__campaign=campaign)
    if editable.needed_by and snapshots.any_has(seated, editable.needed_by, key):
        return False

    def refer_to_it(entries: Entries) -> bool:
        return any(
            (part, key) in homebrew.references(each) for held in entries.values() for each in held.values()
        )

    return not refer_to_it(store.entries_in(campaign.rulebook)) and not any(
        (part, key) in homebrew.named_by(state.choices) or refer_to_it(state.own_entries)
        for state in load_each(seated.select_related("rulebook", "seat__campaign__rulebook"))
    )


@transaction.atomic
def withdraw_entry(gm: Membership, part: str, key: str, how: str, agreed: str) -> str:
    """`how` is "delete", "archive", "unarchive" or "reset". Returns what to tell the GM."""
    campaign = _locked(gm)
    homebrew = GAMES[gm.campaign.game].homebrew
    entries = store.entries_in(campaign.rulebook)
    entry, official = (each[part].get(key) for each in map(homebrew.over_official, (entries, {})))
    if entry is None:
        raise Refused("It has been deleted meanwhile.")
    if how == "reset" and official:
        entries = without(entries, {(part, key)})
        news = f"{official.name} is as in the official rules again."
    elif how == "delete" and can_delete(campaign, part, key):
        note = "Nothing uses it. Deleting cannot be undone, but archiving can."
        ask(Question(f"Delete {entry.name}?", "Delete", note=note), agreed)
        entries = without(entries, {(part, key)})
        news = f"Deleted {entry.name}."
    else:
        archived = how in ("delete", "archive")
        entries = overlaid(entries, {part: {key: replace(entry, archived=archived)}})
        news = (
            f"Archived {entry.name}. Whoever has it keeps it."
            if archived
            else f"{entry.name} is on offer again."
        )
    _save(gm, campaign, entries, agreed)
    return news


@transaction.atomic
def adopt(gm: Membership, slug: str, wanted: str, agreed: str) -> str:
    """Adds a character's own entry to the campaign. Returns what to tell the GM."""
    campaign = _locked(gm)
    state = load(access.one_of(access.roster(gm), slug))
    own = own_homebrew.holding(state, wanted).own
    before = store.entries_in(campaign.rulebook)
    if own.entry is None:
        raise Refused(f"{own.name} is only a name. Add it under Rules.")
    entries, choices = state.game.homebrew.adopted(state.own_entries, before, state.choices, own)
    _save(gm, campaign, entries, agreed)
    change: Change[Any] = Change(choices, f"The GM adopted {own.name} into the campaign’s rules")
    gifts.apply_as_gm(load(access.one_of(access.roster(gm), slug)), gm, lambda _: change)
    *_, added = entries[own.part].values()
    return f"{added.name} is now in the campaign’s rules, for everyone."
