"""What a character's keys and a campaign's homebrew share."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from characters.core import limits
from characters.files.schema import Name, Unreadable
from rules.words import listed, matching, quoted

Weapons = Annotated[list[Name], Field(max_length=limits.WEAPONS)]


def one_of(what: str, given: str | None, known: Iterable[str], preset: str | None) -> str:
    if found := matching(given, known) if given else preset:
        return found
    if given is None:
        raise Unreadable(f"“{what}” is missing. A class that is no preset needs one: {listed(known, 'or')}.")
    raise Unreadable(f"“{what}” must be {listed(known, 'or')}, not {quoted(given)}.")
