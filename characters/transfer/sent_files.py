"""Telling what a file is, for the upload page and for `validate`."""

import io
import re
import zipfile
from contextlib import suppress
from enum import Enum, auto
from pathlib import PurePath
from typing import IO

from characters.core import limits
from characters.files.decoding import content_of, within
from characters.files.schema import Unreadable


class Kind(Enum):
    CHARACTER = auto()
    ARCHIVE = auto()
    PARTY = auto()


def opened(file: IO[bytes], name: str) -> tuple[Kind, bytes]:
    """Raises `Unreadable` when it is empty or too large."""
    content = content_of(
        file, limits.ARCHIVE_MEGABYTES if name.lower().endswith(".zip") else limits.FILE_MEGABYTES
    )
    # Counted by their signature, since even listing a million would take seconds.
    if content.startswith(b"PK") and content.count(b"PK\1\2") > limits.ZIP_ENTRIES:
        raise Unreadable(f"The zip has more than {limits.ZIP_ENTRIES:,} files.")
    kind = _kind(content, PurePath(name).suffix.lower())
    if kind != Kind.ARCHIVE:
        within(len(content))
    return kind, content


def _kind(content: bytes, suffix: str) -> Kind:
    if content.startswith((b"PK\3\4", b"PK\5\6")):
        with suppress(Exception):  # The reader of its kind says what is wrong with it.
            names = zipfile.ZipFile(io.BytesIO(content)).namelist()
            return Kind.PARTY if {"[Content_Types].xml", "mimetype"} & set(names) else Kind.ARCHIVE
        return Kind.PARTY if suffix == ".xlsx" else Kind.ARCHIVE
    starts_as_json = re.match(rb'[\xef\xbb\xbf\xfe\xff\0\s]*\{[\0\s]*["}]', content)
    return Kind.CHARACTER if starts_as_json or suffix == ".json" else Kind.PARTY
