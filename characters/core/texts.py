"""Names and notes have no undo, so a save never overwrites text that its writer has not seen."""

import zlib
from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from characters.core.locks import Gone, for_update
from characters.core.rows import save_fields


def revision(text: str) -> str:
    """A checksum that `autosave.js` can work out too, for a text whose answer it never got."""
    return str(zlib.crc32(text.encode()))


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
