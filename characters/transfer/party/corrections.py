"""What a person has put right in the preview. The page carries it, beside the file."""

import re
from collections.abc import Mapping
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from characters.core import limits
from characters.transfer.party.layout import Table, cell

K = TypeVar("K")
LEAVE_OUT = "-"
_Place = Annotated[int, Field(ge=0, lt=limits.COLUMNS)]
_FIELD = re.compile(r"(column|class|cell)-(\d{1,7})(?:-(\d{1,3}))?")


class Corrections(BaseModel):
    model_config = ConfigDict(defer_build=True)

    columns: dict[_Place, str] = {}  # A heading, or LEAVE_OUT.
    classes: dict[str, str] = {}  # By the text in the cells.
    cells: dict[int, dict[_Place, str]] = {}  # By row.

    def with_fields(self, form: Mapping[str, str], table: Table) -> tuple["Corrections", str]:
        """With what the preview's fields say now, and the id of what they changed last."""
        new, changed = self.model_copy(deep=True), ""
        rows = dict(table.rows)
        for match in filter(None, map(_FIELD.fullmatch, form)):
            kind, number, place = match[1], int(match[2]), int(match[3] or 0)
            value = form[match[0]].strip()
            if (kind == "column" and number < limits.COLUMNS and _set(new.columns, number, value, "")) or (
                kind == "class" and _set(new.classes, form.get(f"{match[0]}-text", ""), value, "")
            ):
                changed = match[0]
            elif kind == "cell" and number in rows and place < limits.COLUMNS:
                in_file = one_line(cell(rows[number], place))
                changed = (
                    f"row-{number}"
                    if _set(new.cells.setdefault(number, {}), place, value, in_file)
                    else changed
                )
        new.cells = {number: cells for number, cells in new.cells.items() if cells}
        return new, changed


def one_line(text: str) -> str:
    """As a text field holds it."""
    return " ".join(text.splitlines())


def _set(corrections: dict[K, str], key: K, value: str, usual: str) -> bool:
    """Whether that changed anything."""
    before = corrections.pop(key, usual)
    if value != usual:
        corrections[key] = value
    return value != before
