"""Writing a table as CSV or xlsx, so that text stays text in a spreadsheet program."""

import csv
import io
import re
from collections.abc import Mapping, Sequence

from characters.transfer.cells import NEEDS_APOSTROPHE, column_letter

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
    from openpyxl.styles import Font

    book, out = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Party", "B2"
    table = _table(records, headings)
    for number, row in enumerate(table, 1):
        for place, value in enumerate(row, 1):
            if isinstance(value, str):
                cell = sheet.cell(number, place, _escaped(value))
                cell.data_type, cell.number_format, cell.font = (
                    "s",
                    "@",
                    Font(name="Calibri", bold=number == 1),
                )
            elif value is not None:
                sheet.cell(number, place, value)
    for place, column in enumerate(zip(*table, strict=True)):
        sheet.column_dimensions[column_letter(place)].width = min(
            40, max(len(str(each or "")) for each in column) + 3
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
