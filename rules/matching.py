"""Names as people type them, in searches, goals and spreadsheets. Character files use `words.matching`."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache

from rules.words import folded

LONGEST = 300
SHORTEST_ABBREVIATION = 3

# Both sides of a comparison go through these, so a stem need not be a word.
_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        ("ies$", "y"),
        ("ves$", "f"),
        ("(?<=..)s$", ""),
        ("grey", "gray"),
        ("oeu", "eu"),
        ("(?<=..)our", "or"),
        ("(?<=[btv])re$", "er"),
        ("ence$", "ense"),
        ("ise$", "ize"),
        ("ll", "l"),
        ("(?<=..)e$", ""),
    )
]


def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", folded(text))
    return "".join(each for each in letters if not unicodedata.combining(each))


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", _unaccented(text).replace("&", " and "))


@lru_cache(maxsize=4096)  # This saves 20 ms in the preview of a spreadsheet of six characters.
def _stem(word: str) -> str:
    """The same for the singular and the plural, and for British and American spelling."""
    for pattern, replacement in _SPELLINGS:
        word = pattern.sub(replacement, word)
    return word


def _whole(words: Iterable[str]) -> str:
    return "".join(map(_stem, words))


def is_respelling(typed: str, name: str) -> bool:
    """Whether they differ by more than letter case, spaces and punctuation."""
    return "".join(words_in(typed)) != "".join(words_in(name)) or ("&" in typed) != ("&" in name)


class Searchable:
    """A text, with its spellings worked out once for any number of searches."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def plain(self) -> str:
        return _unaccented(self._text)

    @cached_property
    def stems(self) -> str:
        return f" {' '.join(_stem(word[:LONGEST]) for word in words_in(self._text))} "


def _singular_ends_a_word(word: str, text: str) -> bool:
    """This lets "bows" find the Longbow."""
    return len(word) > 3 and word.endswith("s") and bool(re.search(rf"{re.escape(word[:-1])}\b", text))


class Search:
    def __init__(self, typed: str) -> None:
        self._stems = {
            word: [f" {_stem(part[:LONGEST])} " for part in words_in(word)]
            for word in _unaccented(typed).split()
        }

    def finds(self, text: Searchable) -> bool:
        """Whether the text has every word of the search, as it is typed or in another spelling."""
        # A stem must match a whole word, or "rope" would find Caltrops.
        return all(
            word in text.plain
            or (stems and all(stem in text.stems for stem in stems))
            or _singular_ends_a_word(word, text.plain)
            for word, stems in self._stems.items()
        )


def is_found(search: str, text: str) -> bool:
    return Search(search).finds(Searchable(text))


def _shortens(word: str, full: str) -> bool:
    return _stem(word) == _stem(full) or (len(word) >= SHORTEST_ABBREVIATION and full.startswith(word))


class Names:
    """A list to look typed names up in. `also_called` leads from other names to those of the list."""

    def __init__(self, known: Iterable[str], also_called: Mapping[str, str] | None = None) -> None:
        self.words = {name: words_in(name) for name in known}
        self._exactly = {folded(name): name for name in reversed(self.words)}
        self._wholes: dict[str, list[str]] = {}
        for name, words in self.words.items():
            self._wholes.setdefault(_whole(words), []).append(name)
        for other, name in (also_called or {}).items():
            if name in self.words:
                self._wholes.setdefault(_whole(words_in(other)), [name])
        self._wholes.pop("", None)

    def spelled_out(self, typed: str) -> list[str]:
        """What a whole name may mean, in any spelling."""
        if name := self._exactly.get(folded(typed[:LONGEST])):
            return [name]
        return self._wholes.get(_whole(words_in(typed[:LONGEST])), [])

    def meant(self, typed: str, fillers: Collection[str] = ()) -> list[str]:
        """All that the closest kind of match finds. More than one is for the person to settle."""
        words = [word for word in words_in(typed[:LONGEST]) if word not in fillers]
        return (
            self.spelled_out(typed)
            or self._wholes.get(_whole(words), [])
            or self._with_the_words(words)
            or self._abbreviated(words)
        )

    def _with_the_words(self, words: Sequence[str]) -> list[str]:
        stems = set(map(_stem, words))
        return [name for name, own in self.words.items() if stems and stems <= set(map(_stem, own))]

    def _abbreviated(self, words: Sequence[str]) -> list[str]:
        found = [
            name
            for name, own in self.words.items()
            if words and all(any(_shortens(word, full) for full in own) for word in words)
        ]
        # "STR" is Strength, though it begins "Strength score" too.
        return [name for name in found if not any(self._goes_on_from(name, other) for other in found)]

    def _goes_on_from(self, name: str, other: str) -> bool:
        longer, shorter = self.words[name], self.words[other]
        return len(longer) > len(shorter) and longer[: len(shorter)] == shorter
