"""Small pieces of English, and the strict matching of names."""

import difflib
import unicodedata
from collections.abc import Iterable, Sequence

_TYPOGRAPHY = str.maketrans("‘’ʼ“”‐–—", "'''\"\"---")  # What phones and word processors substitute.


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def a(noun: str) -> str:
    return f"an {noun}" if noun[:1].upper() in "AEIOU" else f"a {noun}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(names: Iterable[str], last: str = "and") -> str:
    *rest, final = list(names) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def quoted(text: str) -> str:
    """Text from a file, short and safe for a one-line message."""
    text = "".join(letter if letter.isprintable() else " " for letter in text[:61])
    return f"“{text[:60]}…”" if len(text) > 60 else f"“{text}”"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def percent(chance: float) -> str:
    """Never rounded into a certainty."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{int(chance * 100 + 0.5)}%"


def folded(name: str) -> str:
    """One spelling for names that differ only in letter case or spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def matching(name: str, known: Iterable[str]) -> str | None:
    """The known name that differs only in letter case, spacing, or curly quotes and dashes."""
    wanted = _plain(name)
    return next((candidate for candidate in known if _plain(candidate) == wanted), None)


def _plain(name: str) -> str:
    return folded(name).translate(_TYPOGRAPHY)


def nearest(name: str, known: Iterable[str], likeness: float = 0.7) -> str | None:
    spellings = {folded(candidate): candidate for candidate in known}
    close = difflib.get_close_matches(folded(name), spellings, n=1, cutoff=likeness)
    return spellings[close[0]] if close else None


def did_you_mean(name: str, known: Iterable[str], likeness: float = 0.7) -> str:
    """A question to put after a message, or nothing when no name is near."""
    near = nearest(name, known, likeness)
    return f" Did you mean {near}?" if near else ""


def some_of(names: Sequence[str], most: int = 12) -> str:
    """`listed`, for a list that may be too long for a message."""
    return listed([*names[:most], f"{len(names) - most} more"] if len(names) > most else names)
