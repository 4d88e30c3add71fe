"""A campaign's journal in a zip. Reading it needs no database."""

import datetime
from collections.abc import Iterable, Iterator
from typing import Any, Literal

from pydantic import Field, field_validator

from characters.campaigns import journal
from characters.core import limits
from characters.core.fingerprint import fingerprint
from characters.core.games.values import Json
from characters.files.schema import Id, Part, Text, Unreadable, parse
from characters.models import JournalEntry, Membership


class EntryPart(Part):
    id: Id = ""
    date: datetime.date
    title: Text = Field("", max_length=limits.NAME_LENGTH)
    text: Text = Field("", max_length=limits.JOURNAL_LENGTH)
    author: Text = Field("", max_length=limits.MEMBER_NAME_LENGTH)
    mine: bool = False  # Whether the downloader wrote it.
    audience: Literal["everyone", "editors", "author", "gms"] = "everyone"

    @field_validator("date", mode="before")
    @classmethod
    def _from_text(cls, given: object) -> datetime.date:
        try:
            return datetime.date.fromisoformat(str(given))
        except ValueError:
            raise ValueError("must be a date such as 2027-01-31") from None


def write(me: Membership) -> Iterator[Json]:
    """Oldest first. A player gets only the entries that are for everyone."""
    entries = journal.written(me).reverse()
    for each in entries if me.is_gm else entries.filter(audience__in=JournalEntry.PUBLIC):
        yield {
            "id": each.source_id or each.slug,
            "date": each.date.isoformat(),
            "title": each.title,
            "text": each.text,
            "author": each.author_name,
            "mine": each.author_id == me.user_id,
            "audience": each.audience,
        }


def read(given: Iterable[Any], warnings: list[str]) -> Iterator[EntryPart]:
    for number, each in enumerate(given, 1):
        try:
            entry = parse(EntryPart, each)
        except Unreadable as error:
            warnings.append(f"Entry {number} of a journal was left out: {error}")
            continue
        warnings += entry.unknown_keys("a journal entry")
        # An entry without an id gets one from its content, so that a second upload does not double it.
        entry.id = entry.id or fingerprint((entry.date, entry.title, entry.text))
        if entry.title or entry.text:
            yield entry


def missing(me: Membership, author_id: int, given: Iterable[EntryPart]) -> list[JournalEntry]:
    """Unsaved rows for the entries that the campaign does not have. Raises `Refused` if they do not fit."""
    known = {each for ids in me.campaign.journal.values_list("slug", "source_id") for each in ids}
    rows = [
        JournalEntry(
            campaign=me.campaign,
            author_id=author_id if each.mine else None,
            author_name=each.author,
            source_id=each.id,
            **each.model_dump(include={"date", "title", "text", "audience"}),
        )
        for each in given
        if each.id not in known
    ]
    if rows:
        journal.check_room(me.campaign, len(rows))
    return rows
