"""From a file's bytes to its text."""

import math
import re
from typing import IO, Any, NamedTuple

from charset_normalizer import from_bytes

from characters.core import limits
from characters.files.schema import Unreadable
from rules.words import quoted

# A few names are too little text to tell one Windows code page from another, so only the commonest is tried.
GUESS = "cp1252"
CONSIDERED = ["ascii", "utf_8", "utf_16", "utf_32", GUESS]
NAMES = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": "Windows-1252 (Western European)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp1257": "Windows-1257 (Baltic)",
    "mac_roman": "Mac Roman",
    "gb18030": "GB 18030 (Simplified Chinese)",
    "big5": "Big5 (Traditional Chinese)",
    "cp932": "Shift JIS (Japanese)",
    "cp949": "Windows-949 (Korean)",
}

# JSON and xlsx can spell half of a UTF-16 pair, which neither UTF-8 nor PostgreSQL can hold.
HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_WORD_BEYOND_ASCII = re.compile(r"[A-Za-z]{0,20}[^\x00-\x7f][^\x00-@]{0,20}")
_MOST_WARNINGS = 5


class Decoded(NamedTuple):
    text: str
    encoding: str  # As people know it.
    doubtful_word: str = ""  # Where the encoding is a guess: a word that another would spell differently.

    @property
    def warning(self) -> str:
        return (
            f"The file does not say how its letters are encoded, and was read as {self.encoding}. "
            f"If {quoted(self.doubtful_word)} is garbled, save the file as UTF-8."
        )


def content_of(file: IO[bytes], megabytes: int = limits.FILE_MEGABYTES) -> bytes:
    content = file.read(megabytes * limits.MEGABYTE + 1)
    within(len(content), megabytes)
    if not content.strip():
        raise Unreadable("The file is empty.")
    return content


def within(size: int, megabytes: int = limits.FILE_MEGABYTES) -> None:
    if size > megabytes * limits.MEGABYTE:
        raise Unreadable(f"The file is over {megabytes} MB.")


def decode(content: bytes, encoding: str = "") -> Decoded:
    if encoding:
        try:
            return Decoded(content.decode(encoding).removeprefix("\ufeff"), NAMES.get(encoding, encoding))
        except (UnicodeError, LookupError) as error:
            raise Unreadable(f"The file is not text in {NAMES.get(encoding) or quoted(encoding)}.") from error
    # The library also scores how much a sample looks like prose, by which some names in UTF-8 lose to
    # Windows-1252. A sample of one byte leaves it the byte-order mark, and whether all of the bytes decode.
    match = from_bytes(
        content,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        cp_isolation=CONSIDERED,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise Unreadable("The file is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    text = str(match)
    name = {"ascii": "UTF-8", **NAMES}.get(match.encoding, match.encoding.upper().replace("_", "-"))
    word = _WORD_BEYOND_ASCII.search(text) if match.encoding == GUESS else None
    return Decoded(text, name, word[0] if word else "")


def spellings(doubtful_word: str) -> dict[str, str]:
    """The word as each encoding that can read it would spell it."""
    content = doubtful_word.encode(GUESS)
    spelled = {each: content.decode(each, "replace") for each in NAMES if each != "utf_16"}
    return {each: word for each, word in spelled.items() if "\ufffd" not in word}


def without_half_characters(value: Any, warnings: list[str]) -> Any:
    """Cleans every text in nested lists and dicts, keys included, and adds a warning for the first few."""
    if isinstance(value, dict):
        return {
            without_half_characters(key, warnings): without_half_characters(each, warnings)
            for key, each in value.items()
        }
    if isinstance(value, list):
        return [without_half_characters(each, warnings) for each in value]
    if not (isinstance(value, str) and HALF_CHARACTER.search(value)):
        return value
    if len(warnings) < _MOST_WARNINGS:
        shown = quoted(HALF_CHARACTER.sub("\ufffd", value))
        warnings.append(f"A broken character, such as half an emoji, was left out of {shown}.")
    return HALF_CHARACTER.sub("", value)
