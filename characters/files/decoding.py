"""From a file's bytes to its text."""

import math
from typing import IO, NamedTuple

from charset_normalizer import from_bytes

from characters.core import limits
from characters.files.schema import Unreadable
from rules.words import quoted

# Left to consider every encoding, the library garbles short Windows files.
CONSIDERED = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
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


class Decoded(NamedTuple):
    text: str
    encoding: str  # As people know it.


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
    matches = from_bytes(content, cp_isolation=CONSIDERED, threshold=math.inf, preemptive_behaviour=False)
    # The library ranks by how much a text looks like prose, and a party's names may not.
    match = min(matches, key=lambda each: each.encoding != "utf_8" or "\0" in str(each), default=None)
    if match is None:
        raise Unreadable("The file is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return Decoded(str(match), NAMES.get(match.encoding, match.encoding.upper().replace("_", "-")))
