"""The cards from which a player chooses, and the search and filters above them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.http import HttpRequest
from django.utils.http import urlencode

from rules.mastery.lines.lines import Entry
from rules.mastery.sheet_changes import SheetChange
from rules.matching import is_found, words_in

_LONGEST_SEARCH = 100


class Card(NamedTuple):
    name: str
    line: str
    chosen: bool = False
    facts: Sequence[str] = ()  # Its cost, its uses and the like.
    changes: Sequence[SheetChange] = ()
    closed: str = ""  # Why it cannot be chosen.
    warning: str = ""  # Why it would be of no use yet. It can be chosen all the same.
    properties: Sequence[Entry] = ()


class Narrowing(NamedTuple):
    """Which cards a page shows: those that a search finds, a named group, or else the suggested ones."""

    url: str
    part: str
    show: str
    search: str

    @classmethod
    def of(cls, request: HttpRequest, url: str, part: str) -> "Narrowing":
        show, search = (request.GET.get(name, "")[:_LONGEST_SEARCH].strip() for name in ("show", "find"))
        return cls(url, part, "" if search else show, search)

    @property
    def is_suggested(self) -> bool:
        return not (self.show or self.search)

    @property
    def here(self) -> str:
        query = {"part": self.part, "show": self.show, "find": self.search}
        return f"{self.url}?{urlencode({name: text for name, text in query.items() if text})}".rstrip("?")

    def found(self, texts: Mapping[str, str]) -> list[str]:
        """The names whose texts have the search's words. Whole words go first: "heal" is also in "health"."""
        names = [name for name, text in texts.items() if is_found(self.search, f"{name} {text}")]
        wanted = words_in(self.search)

        def is_partial(name: str) -> bool:
            words = set(words_in(f"{name} {texts[name]}"))
            return not all(words & {word, f"{word}s", f"{word}ing"} for word in wanted)

        return sorted(names, key=is_partial) if wanted else names

    def showing(self, show: str) -> str:
        return self._replace(show=show, search="").here
