"""A campaign's journal. `core.access` says who may read and edit which entries."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from characters.accounts.models import User
from characters.core import access, limits
from characters.core.db.locks import Gone, for_update
from characters.core.db.rows import save_fields
from characters.core.db.versions import bump_campaign
from characters.core.seating import seats
from characters.models import Campaign, JournalEntry, Membership
from rules.problem import Refused
from rules.words import listed

Audience = JournalEntry.Audience
BLANK = Q(title="", text="")
MOST_SEARCH_WORDS = 8
_GONE = "That entry has been deleted, or is no longer for you to edit."


def written(me: Membership) -> QuerySet[JournalEntry]:
    """The entries that a member may read, newest first. One that is still blank is not listed."""
    return access.journal(me).exclude(BLANK).order_by("-date", "-pk")


def _in_either_case(letter: str) -> str:
    """A pattern for it. SQLite, and PostgreSQL in some locales, ignore the case of ASCII letters only."""
    cases = {each for each in (letter, letter.lower(), letter.upper()) if len(each) == 1}
    return f"[{''.join(sorted(cases))}]" if len(cases) > 1 else re.escape(letter)


def matching(entries: QuerySet[JournalEntry], search: str) -> QuerySet[JournalEntry]:
    """Those that have every word of the search."""
    for word in search.split()[:MOST_SEARCH_WORDS]:
        pattern = "".join(map(_in_either_case, word))
        entries = entries.filter(
            Q(title__regex=pattern) | Q(text__regex=pattern) | Q(author_name__regex=pattern)
        )
    return entries


def audiences(me: Membership, entry: JournalEntry) -> list[str]:
    """Those that this member can give the entry. A player cannot change who reads another's."""
    if me.is_gm:
        return [*entry.PUBLIC, Audience.AUTHOR if entry.audience == Audience.AUTHOR else Audience.GMS]
    return [*entry.PUBLIC, Audience.AUTHOR] if entry.author_id == me.user_id else []


def check_room(campaign: Campaign, more: int = 1) -> None:
    if campaign.journal.count() + more > limits.JOURNAL_ENTRIES:
        raise Refused(f"A journal holds at most {limits.JOURNAL_ENTRIES:,} entries. Delete some first.")


@transaction.atomic
def start(me: Membership, *, secret: bool, today: date | None = None) -> JournalEntry:
    """A member's blank entry is used again, so a request that is sent twice makes one."""
    seats.still_a_member(me)
    audience = (Audience.GMS if me.is_gm else Audience.AUTHOR) if secret else Audience.EVERYONE
    mine = {"campaign": me.campaign, "author": me.user, "audience": audience}
    heading = {"author_name": me.name, "date": today or timezone.localdate()}
    if entry := JournalEntry.objects.filter(BLANK, **mine).order_by("pk").first():
        save_fields(entry, **heading)
    else:
        check_room(me.campaign)
        entry = JournalEntry.objects.create(**mine, **heading)
    bump_campaign(me.campaign_id, secret=True)
    return entry


def _literal(text: str) -> str:
    """The text with its Markdown signs escaped, since names are not Markdown."""
    return re.sub(r"[\\*_`~\[<]", r"\\\g<0>", " ".join(text.split()))


def start_for_session(
    gm: Membership, batch: str, present: Sequence[str], given: Sequence[str], date: date | None = None
) -> JournalEntry | None:
    """Starts the session's entry, which anyone in the group can write up. None if the journal is full.

    The caller holds the campaign's lock. A repeat of the same batch gets the same entry.
    """
    journal = gm.campaign.journal
    if made := journal.filter(batch=batch).first():
        return made
    if journal.count() >= limits.JOURNAL_ENTRIES:
        return None
    lines = [f"**Present:** {listed([_literal(name) for name in present])}"]
    if given:
        lines += ["", "**Given:**", *(f"* {_literal(line)}" for line in given)]
    entry = journal.create(
        author=gm.user,
        author_name=gm.name,
        audience=Audience.EDITORS,
        date=date or timezone.localdate(),
        title=f"Session {_last_session(gm.campaign) + 1}",
        text="\n".join(lines)[: limits.JOURNAL_LENGTH // 2] + "\n\n",
        batch=batch,
    )
    bump_campaign(gm.campaign_id)
    return entry


def _last_session(campaign: Campaign) -> int:
    """The highest number in a title such as "Session 7: the ford". Secret entries must not affect it."""
    titles = campaign.journal.filter(audience__in=JournalEntry.PUBLIC).values_list("title", flat=True)
    found = (re.match(r"session ([0-9]{1,4})\b", title, re.IGNORECASE) for title in titles)
    return max((int(each[1]) for each in found if each), default=0)


def editable(me: Membership, slug: str, *, locking: bool = False) -> JournalEntry:
    entries = access.editable_entries(me).filter(slug=slug)
    if entry := (for_update(entries) if locking else entries).first():
        return entry
    raise Gone(_GONE)


@transaction.atomic
def change(me: Membership, slug: str, **fields: Any) -> None:
    """Sets an entry's date or audience."""
    entry = editable(me, slug, locking=True)
    if "audience" in fields and fields["audience"] not in audiences(me, entry):
        raise Refused("Only its author or a GM can change who reads an entry.")
    was_secret = entry.is_secret
    save_fields(entry, **fields)
    bump_campaign(me.campaign_id, secret=was_secret and entry.is_secret)


def may_delete(me: Membership, entry: JournalEntry) -> bool:
    return me.is_gm or entry.author_id == me.user_id


def delete(entry: JournalEntry) -> None:
    entry.delete()
    bump_campaign(entry.campaign_id, secret=entry.is_secret)


def move_entries(guest: User, into: User, **_: Any) -> None:
    JournalEntry.objects.filter(author=guest).update(author=into)
