"""Changing a campaign's house rules and homebrew. A GM is asked before a change breaks a character."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from django.db import transaction

from characters.campaigns import gifts, saved_homebrew
from characters.core import access, limits
from characters.core.choices import snapshots
from characters.core.choices.operations import Change
from characters.core.choices.state import AnyState, load
from characters.core.db.locks import consistent_read, lock_party
from characters.core.db.rows import save_fields
from characters.core.db.versions import bump_campaign_and_characters
from characters.core.games.house_rules import Value
from characters.core.games.registry import GAMES
from characters.core.questions import Question, ask
from characters.core.seating import own_homebrew
from characters.core.seating.party import Survey
from characters.models import Campaign, Character, Membership, SavedEntry
from rules import store
from rules.homebrew import Entries, Entry, overlaid, without
from rules.problem import Refused
from rules.words import count, some_of


class _Proposal(NamedTuple):
    changed: Callable[[AnyState], AnyState] | None  # A character under the new rules, if they are new.
    save: Callable[[], str]  # Returns what to tell the GM.
    question: Question | None = None  # It is asked even if no character would break.


def _new_faults(before: AnyState, after: AnyState) -> str:
    faults = dict.fromkeys(
        f"In the plan: {fault.message}" if fault in after.evaluation.plan_problems else fault.message
        for fault in after.new_faults(before)
    )
    more = [f"And {len(faults) - 4} more."] if len(faults) > 4 else []
    return " ".join([*list(faults)[:4], *more])


def _carry_out(gm: Membership, propose: Callable[[Campaign], _Proposal], agreed: str) -> str:
    """Checks twice: first slowly and with no lock, and then with one, so that the warning stays true."""
    survey = Survey[str]()

    def checked() -> _Proposal:
        changed, _, question = proposal = propose(
            Campaign.objects.select_related("rulebook").get(pk=gm.campaign_id)
        )
        if changed:
            faults = survey.of(
                access.labelled(gm, access.roster(gm)), lambda state: _new_faults(state, changed(state))
            )
            if lines := [f"{character.label}: {text}" for character, text in faults.items() if text]:
                title = f"This would break {count(len(lines), 'character')}"
                note = "Nothing is saved yet. Their sheets would be flagged, and no choice changed."
                note = f"{question.note} {note}" if question else note
                question = Question(title, "Save anyway", lines, note)
        if question:
            ask(question, agreed)
        return proposal

    revision = Campaign.objects.filter(pk=gm.campaign_id).values_list("rulebook__revision")
    while True:
        with consistent_read():
            seen = revision.get()
            checked()
        with transaction.atomic():
            lock_party(gm.campaign_id)
            if revision.get() == seen:  # Otherwise every character would be checked again, under the lock.
                return checked().save()


def set_house_rules(gm: Membership, values: Mapping[str, Value], agreed: str) -> str:
    """Only those in `values`."""

    def propose(campaign: Campaign) -> _Proposal:
        changed = campaign.house_rules
        for rule in GAMES[campaign.game].rules.house_rules:
            changed = rule.set_in(changed, values.get(rule.key, rule.value_in(changed)))
        is_new = changed != campaign.house_rules

        def save() -> str:
            if is_new:
                save_fields(campaign, house_rules=changed)
                store.mark_revised(campaign.rulebook)
                bump_campaign_and_characters(campaign.pk)
            return "House rules saved."

        return _Proposal((lambda state: state.under(changed)) if is_new else None, save)

    return _carry_out(gm, propose, agreed)


def _with_entries(campaign: Campaign, entries: Entries, news: str) -> _Proposal:
    homebrew = GAMES[campaign.game].homebrew
    before = store.entries_in(campaign.rulebook)
    official = homebrew.entries_in(homebrew.official())
    for part, held in entries.items():
        is_full = len(held.keys() - official[part].keys()) > limits.HOMEBREW_ENTRIES
        if is_full and held.keys() - before[part].keys() - official[part].keys():
            raise Refused(f"A campaign can add at most {limits.HOMEBREW_ENTRIES} {part}.")
    for flaw in homebrew.flaws(homebrew.combined({}, entries)):
        raise Refused(flaw)

    def save() -> str:
        store.save(campaign.rulebook, entries)
        bump_campaign_and_characters(campaign.pk)
        return news

    return _Proposal(lambda state: state.with_campaign_entries(entries), save)


def save_entry(gm: Membership, part: str, make: Callable[[Campaign], Entry], agreed: str) -> str:
    """`make` is given the campaign as it is now, and raises `Refused` when it has no entry to give."""

    def propose(campaign: Campaign) -> _Proposal:
        entry = make(campaign)
        entries = overlaid(store.entries_in(campaign.rulebook), {part: {entry.key: entry}})
        return _with_entries(campaign, entries, f"Saved {entry.name}.")

    return _carry_out(gm, propose, agreed)


def add_saved(gm: Membership, saved: SavedEntry, agreed: str) -> str:
    """Copies an entry from the GM's library, with what it needs."""
    homebrew = GAMES[saved.game].homebrew
    given = saved_homebrew.entries_in(saved)

    def propose(campaign: Campaign) -> _Proposal:
        before = store.entries_in(campaign.rulebook)
        entries = homebrew.added(before, given, saved.part, saved.key)
        if entries == before:
            return _Proposal(None, lambda: f"The campaign already has {saved.name}.")
        new = [
            entry.name
            for part, held in entries.items()
            for key, entry in held.items()
            if key not in before[part] and (part, key) != (saved.part, saved.key)
        ]
        news = f"Added {saved.name}, with {some_of(new)}." if new else f"Added {saved.name}."
        adding = _with_entries(campaign, entries, news)
        old, now = (homebrew.over_official(each)[saved.part].get(saved.key) for each in (before, entries))
        if old is None or homebrew.is_copy(old, now):
            return adding
        note = f"Your library’s {saved.name} takes the place of the campaign’s {old.name}, on every sheet."
        return adding._replace(question=Question(f"Replace the campaign’s {old.name}?", "Replace", note=note))

    return _carry_out(gm, propose, agreed)


def can_delete(campaign: Campaign, part: str, key: str, users: Survey[bool] | None = None) -> bool:
    """Deleted characters count too: restored, they need their rules."""
    game = GAMES[campaign.game]
    homebrew = game.homebrew
    editable = game.pages.homebrew_parts[part]

    def refer_to_it(entries: Entries) -> bool:
        return any(
            (part, key) in homebrew.references(each) for held in entries.values() for each in held.values()
        )

    def uses_it(state: AnyState) -> bool:
        if (part, key) in homebrew.named_by(state.choices) or refer_to_it(state.own_entries):
            return True
        return bool(editable.needed_by) and snapshots.ever_had(state.character, editable.needed_by, key)

    is_official = key in homebrew.entries_in(homebrew.official())[part]
    if not editable.can_delete or is_official or refer_to_it(store.entries_in(campaign.rulebook)):
        return False
    seated = Character.objects.filter(seat__campaign=campaign).select_related(
        "rulebook", "seat__campaign__rulebook"
    )
    return not any((users or Survey()).of(list(seated.defer(*access.LONG_TEXTS)), uses_it).values())


def withdraw_entry(gm: Membership, part: str, key: str, how: str, agreed: str) -> str:
    """`how` is "delete", "archive", "unarchive" or "reset"."""
    homebrew = GAMES[gm.campaign.game].homebrew
    users = Survey[bool]()

    def propose(campaign: Campaign) -> _Proposal:
        entries = store.entries_in(campaign.rulebook)
        entry, official = (each[part].get(key) for each in map(homebrew.over_official, (entries, {})))
        if entry is None:
            raise Refused("It has been deleted meanwhile.")
        if how == "reset" and official:
            news = f"{official.name} is as in the official rules again."
            return _with_entries(campaign, without(entries, {(part, key)}), news)
        if how == "delete" and can_delete(campaign, part, key, users):
            note = "Nothing uses it. Deleting cannot be undone, but archiving can."
            ask(Question(f"Delete {entry.name}?", "Delete", note=note), agreed)
            return _with_entries(campaign, without(entries, {(part, key)}), f"Deleted {entry.name}.")
        archived = how in ("delete", "archive")
        news = (
            f"Archived {entry.name}. Whoever has it keeps it."
            if archived
            else f"{entry.name} is on offer again."
        )
        return _with_entries(
            campaign, overlaid(entries, {part: {key: replace(entry, archived=archived)}}), news
        )

    return _carry_out(gm, propose, agreed)


def adopt(gm: Membership, slug: str, wanted: str, agreed: str) -> str:
    """Adds a character's own entry to the campaign."""

    def propose(campaign: Campaign) -> _Proposal:
        state = load(access.one_of(access.roster(gm), slug))
        own = own_homebrew.holding(state, wanted).own
        if own.entry is None:
            raise Refused(f"{own.name} is only a name. Add it under Rules.")
        before = store.entries_in(campaign.rulebook)
        entries, choices = state.game.homebrew.adopted(state.own_entries, before, state.choices, own)
        *_, added = entries[own.part].values()
        adding = _with_entries(
            campaign, entries, f"{added.name} is now in the campaign’s rules, for everyone."
        )

        def save() -> str:
            news = adding.save()
            change: Change[Any] = Change(choices, f"The GM adopted {own.name} into the campaign’s rules")
            gifts.apply_as_gm(load(access.one_of(access.roster(gm), slug)), gm, lambda _: change)
            return news

        return adding._replace(save=save)

    return _carry_out(gm, propose, agreed)
