"""Names and notes have no undo, so a save never overwrites text that its writer has not seen."""

import zlib
from collections.abc import Collection
from itertools import takewhile
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from characters.core.db.locks import Gone, for_update
from characters.core.db.rows import save_fields


def revision(text: str) -> str:
    """A checksum that `autosave.js` can work out too, for a text whose answer it never got."""
    return str(zlib.crc32(text.encode()))


def combined(theirs: str, mine: str) -> str:
    """Both versions of a text. The lines with which both begin and end are there once."""
    first, second = theirs.split("\n"), mine.split("\n")
    end: list[str] = []
    while first and second and first[-1] == second[-1]:
        first.pop()
        end.append(second.pop())
    shared = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False)))
    return "\n".join([*first, *second[shared:], *reversed(end)])


@transaction.atomic
def save_text(holder: QuerySet[Any], column: str, text: str, revisions_seen: Collection[str]) -> str | None:
    """Returns the stored text instead, if that has changed unseen."""
    row = for_update(holder).first()
    if row is None:
        raise Gone("Not saved: what the text belongs to has been moved or deleted.")
    stored: str = getattr(row, column)
    if stored != text and revision(stored) not in revisions_seen:
        return stored
    save_fields(row, **{column: text})
    return None
