"""Writing a table as CSV or xlsx, so that text stays text in a spreadsheet program."""

import csv
import io
import re
from collections.abc import Mapping, Sequence

from characters.transfer.party.grids import NEEDS_APOSTROPHE, column_letter

Record = Mapping[str, str | int]


def _table(records: Sequence[Record], headings: Sequence[str]) -> list[list[str | int | None]]:
    return [list(headings), *([record.get(heading) for heading in headings] for record in records)]


def as_csv(records: Sequence[Record], headings: Sequence[str]) -> bytes:
    out = io.StringIO()
    # All text is quoted, or a program that splits at semicolons could find a formula inside a name.
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [f"'{cell}" if isinstance(cell, str) and NEEDS_APOSTROPHE.match(cell) else cell for cell in row]
        for row in _table(records, headings)
    )
    return out.getvalue().encode("utf-8-sig")  # Without the mark, Excel reads it as Windows-1252.


def as_xlsx(records: Sequence[Record], headings: Sequence[str]) -> bytes:
    from openpyxl import Workbook  # Only now: most servers never see a workbook.
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font

    book = Workbook(write_only=True)
    out = io.BytesIO()
    table = _table(records, headings)
    sheet = book.create_sheet("Party")
    sheet.freeze_panes = "B2"
    for place, column in enumerate(zip(*table, strict=True)):
        sheet.column_dimensions[column_letter(place)].width = min(
            40, max(len(str(each or "")) for each in column) + 3
        )

    def text_cell(text: str, is_heading: bool) -> object:
        cell = WriteOnlyCell(sheet, _escaped(text))
        cell.data_type, cell.number_format = "s", "@"
        if is_heading:
            cell.font = Font(name="Calibri", bold=True)
        return cell

    for row in table:
        sheet.append(
            [text_cell(value, row is table[0]) if isinstance(value, str) else value for value in row]
        )
    book.save(out)
    return out.getvalue()


def _escaped(text: str) -> str:
    """The format's own escape, for what XML cannot hold and for text that looks like an escape."""
    if text[:1] == "'" and NEEDS_APOSTROPHE.match(text):
        text = f"'{text}"  # An upload takes one off, because a workbook may have been saved from our CSV.
    return re.sub(
        r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})", lambda m: f"_x{ord(m[0]):04X}_", text
    )


KINDS = {
    "csv": (as_csv, "text/csv; charset=utf-8"),
    "xlsx": (as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}
