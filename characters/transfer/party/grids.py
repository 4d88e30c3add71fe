"""From a spreadsheet file, or pasted text, to rows of text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from characters.core import limits
from characters.files.decoding import Decoded, decode
from characters.files.schema import Unreadable

Row = tuple[int, list[str]]  # With its number, as a spreadsheet program shows it.

# What a spreadsheet program would take for a formula, number or date. In CSV, an apostrophe keeps it text.
NEEDS_APOSTROPHE = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|\d[\d.,/:% eE-]*$)")

csv.field_size_limit(limits.FILE_MEGABYTES * limits.MEGABYTE)


_EMPTY_CELLS = re.compile(rb'(?:<c(?: [^<>/]*+)?(?:/>|></c>))++(?=(</row>|<c r="))?')
_HIDDEN = re.compile(rb'<(row|col) (?=[^<>]*\bhidden="(?:1|true)")([^<>]*)>')
_PLACE = re.compile(rb'\b(?:r|min|max)="(\d{1,7})"')
NO_TEXT = Decoded("", "")
_END = "\0the end\0"


class OpenQuote(Unreadable):
    pass


class Grid(NamedTuple):
    """One way to see a file: a worksheet, or its text split at one separator. Empty rows are left out."""

    sheet: str
    rows: Iterator[Row]
    hidden_rows: Collection[int] = ()
    hidden_columns: Collection[int] = ()  # Numbered from 1, as rows are.


def column_letter(place: int) -> str:
    return (column_letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def grids(content: bytes, encoding: str = "") -> tuple[Iterable[Grid], Decoded]:
    """Also how the text was decoded, which is blank for a workbook."""
    if content.startswith(b"PK\3\4"):
        return _worksheets(content), NO_TEXT
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable("This is an old or password-protected Excel file. Save it as plain xlsx or CSV.")
    decoded = decode(content, encoding)
    return [Grid("", _filled(_split(decoded.text, separator))) for separator in "\t;,"], decoded


def _split(text: str, separator: str) -> Iterator[list[str]]:
    # A quotation mark that is never closed would swallow the rest in silence, and this last line with it.
    lines = io.StringIO(f"{text}\n{_END}", newline="")
    for number, cells in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1):
        if cells == [_END]:
            return
        if cells and cells[-1].endswith(_END):
            raise OpenQuote(
                f"Row {number}, column {column_letter(len(cells) - 1)}: a quotation mark is never closed."
            )
        yield cells


def _filled(rows: Iterable[list[str]]) -> Iterator[Row]:
    seen = 0
    for number, cells in enumerate(rows, 1):
        seen += max(len(cells), 20)  # Empty rows take time too.
        if seen > limits.CELLS:
            raise Unreadable(f"The sheet has more than {limits.CELLS:,} cells. Copy the party to a new one.")
        texts = [cell.strip().strip("\u200b\ufeff").strip() for cell in cells]
        texts = [text[1:] if text[:1] == "'" and NEEDS_APOSTROPHE.match(text) else text for text in texts]
        while texts and not texts[-1]:
            texts.pop()
        if len(texts) > limits.COLUMNS:
            raise Unreadable(f"Row {number} has more than {limits.COLUMNS} columns.")
        if texts:
            yield number, texts


def _without_empty_cells(book: zipfile.ZipFile) -> bytes:
    """A cell that is only formatted takes the library as long as a filled one, and there can be millions."""

    def unless_counted(run: re.Match[bytes]) -> bytes:
        # A later cell that does not name its place would move to the left.
        return run[0] if run[1] is None else b""

    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as lighter:
        for part in book.infolist():
            content = book.read(part)
            is_sheet = "worksheets/" in part.filename
            lighter.writestr(
                part.filename, _EMPTY_CELLS.sub(unless_counted, content) if is_sheet else content
            )
    return out.getvalue()


def _worksheets(content: bytes) -> Iterator[Grid]:
    from openpyxl import load_workbook  # Only now: most servers never see a workbook.

    try:
        book = zipfile.ZipFile(io.BytesIO(content))
        if sum(part.file_size for part in book.infolist()) > limits.WORKBOOK_MEGABYTES * limits.MEGABYTE:
            raise Unreadable(f"Unpacked, the workbook is over {limits.WORKBOOK_MEGABYTES} MB.")
        content = _without_empty_cells(book)
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions, which are not read.
            books = [
                load_workbook(io.BytesIO(content), read_only=True, data_only=only) for only in (True, False)
            ]
        pairs = list(zip(*(book.worksheets for book in books), strict=True))
    except Unreadable:
        raise
    except Exception as error:  # The library has no error type of its own for a damaged file.
        raise Unreadable(
            "The file is damaged, or of another kind, such as ods. Save it as xlsx or CSV."
        ) from error
    if len(pairs) > limits.WORKSHEETS:
        raise Unreadable(f"The workbook has more than {limits.WORKSHEETS} sheets.")
    return (
        Grid(values.title, _filled(_texts(values, formulas)), *_hidden(book.read(values._worksheet_path)))
        for values, formulas in pairs
        if values.sheet_state == "visible"
    )


def _hidden(sheet: bytes) -> tuple[set[int], set[int]]:
    """The hidden rows and columns, from a sheet's XML. The library's streaming reader omits them."""
    hidden: dict[bytes, set[int]] = {b"row": set(), b"col": set()}
    for kind, attributes in _HIDDEN.findall(sheet):
        if places := list(map(int, _PLACE.findall(attributes))):
            first = min(places)
            hidden[kind].update(
                range(first, min(max(places), first + limits.COLUMNS) + 1) if kind == b"col" else [first]
            )
    return hidden[b"row"], hidden[b"col"]


def _texts(values: Any, formulas: Any) -> Iterator[list[str]]:
    from openpyxl.utils.escape import unescape

    def text(saved: Any, typed: Any) -> str:
        if saved.value is None and saved.data_type == "n" and typed.value is not None:
            return str(typed.value)  # A formula that was saved without its result is not an empty cell.
        if saved.value is None:
            return ""
        if saved.data_type == "n" and "%" in saved.number_format.partition('"')[0].replace("\\%", ""):
            return f"{saved.value * 100:g}%"  # A typed 52% is stored as 0.52.
        # An emoji may be escaped as the two halves of a UTF-16 pair, which this joins.
        return unescape(str(saved.value)).encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")

    for sheet in (values, formulas):
        sheet.reset_dimensions()  # The size that a sheet claims may be wrong either way.
    try:
        for row in zip(values.iter_rows(), formulas.iter_rows(), strict=True):
            yield [text(saved, typed) for saved, typed in zip(*row, strict=True)]
    except Exception as error:
        raise Unreadable(f"The sheet “{values.title}” is damaged. Save it again, or as CSV.") from error
