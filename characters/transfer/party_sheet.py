"""A party's spreadsheet: finding its header, and a character or a reason for each row."""

import math
import re
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from characters.core import limits
from characters.core.games.parts import PartyRows
from characters.core.games.registry import GAMES, AnyGame
from characters.core.games.values import ONLY_SHOWN, BadCell, NoHistory
from characters.files.schema import Unreadable, quoted
from characters.transfer.cells import Grid, OpenQuote, Row, column_letter, grids
from rules.problem import Problem
from rules.words import folded, listed, nearest

REQUIRED = ("Name", "Class", "Level")
ABOVE_THE_HEADER = 50
# In a roster that we wrote, and about the campaign rather than the character.
ABOUT_THE_SEAT = ("player", "legal", "review")
CLOSED = "Closed sheet"  # In a roster: filled where its downloader could not see the totals.
_ALSO_CALLED = {"character": "name", "charactername": "name", "lvl": "level"}
_LIKE_A_ROW = re.compile(r"[^,;\t]([,;\t])[^,;\t]{1,60}\1\d{1,2}(?:\1|$)")
_DASHES = "-‐‑‒–—―−"


class Result(NamedTuple):
    """One row. It has choices, a problem that no history can fix, or a cell that cannot be read."""

    row: int
    name: str
    title: str
    choices: Any = None
    problem: Problem | None = None
    unreadable: str = ""
    is_hidden: bool = False
    is_retired: bool = False


def party_game() -> AnyGame:
    return next(game for game in GAMES.values() if game.party_rows)


def party_rows() -> PartyRows[Any, Any]:
    return next(game.party_rows for game in GAMES.values() if game.party_rows)


def _loosely(heading: str) -> str:
    letters = re.sub(r"[\W_]", "", folded(heading[:300]))
    return _ALSO_CALLED.get(letters, letters)


def _lacking(texts: Sequence[str]) -> list[str]:
    headings = set(map(_loosely, texts))
    return [name for name in REQUIRED if name.lower() not in headings]


def _of_this_game(rows: Iterable[Row]) -> Iterator[Row]:
    """A roster that we wrote ends each row with its game."""
    for row in rows:
        if any(row[1][-1] == game.name for game in GAMES.values() if not game.party_rows):
            only = party_game().name
            raise Unreadable(
                f"This is a roster of {row[1][-1]}, and only {only} comes in from a spreadsheet."
            )
        yield row


def _below(header: Sequence[str], rows: Iterable[Row]) -> Iterator[Row]:
    for number, texts in _of_this_game(rows):
        if _lacking(texts):
            yield number, texts
        elif list(map(_loosely, texts)) != list(map(_loosely, header)):
            raise Unreadable(f"Row {number} has other headings than the first. Give each table its own file.")


def _swallowed(rows: Sequence[Row]) -> Iterator[str]:
    for number, texts in rows:
        for place, text in enumerate(texts):
            if any(_LIKE_A_ROW.search(line) for line in text.splitlines()[1:]):
                yield (
                    f"Row {number}, column {column_letter(place)} holds what looks like other rows. "
                    "If characters are missing, look for a stray quotation mark there."
                )


def _header(grid: Grid) -> tuple[Row | None, list[str]]:
    """The header row or, without one, what the nearest row lacks."""
    lacking = list(REQUIRED)
    with suppress(OpenQuote):  # As it may seem when the separator is the wrong one.
        for row in islice(_of_this_game(grid.rows), ABOVE_THE_HEADER + 1):
            lacking = min(lacking, _lacking(row[1]), key=len)
            if not lacking:
                return row, []
    return None, lacking


@dataclass(frozen=True)
class PartySheet:
    game: AnyGame
    rulebook: Any
    encoding: str
    columns: Mapping[str, int]  # Each heading that was understood, with its place.
    header: Sequence[str]
    rows: Sequence[Row]
    warnings: Sequence[str]

    def results(self, rows: Sequence[Row] | None = None, seconds: float = math.inf) -> list[Result]:
        deadline = time.monotonic() + seconds
        return [self.result(row, deadline) for row in (self.rows if rows is None else rows)]

    def result(self, row: Row, deadline: float = math.inf) -> Result:
        number, texts = row
        cells = {heading: texts[place] for heading, place in self.columns.items() if place < len(texts)}
        name = " ".join(cells.pop("Name", "").splitlines())
        title = " ".join(cells.get(heading, "")[:60] for heading in REQUIRED[1:]).strip()
        status = folded(cells.pop("Status", ""))
        result = Result(
            number,
            name[: limits.NAME_LENGTH],
            title,
            is_hidden="hidden" in status,
            is_retired="retired" in status,
        )
        try:
            if time.monotonic() > deadline:
                raise Unreadable("time ran out before it was checked. Send fewer rows at once.")
            self._check(name, cells.pop(CLOSED, ""), texts)
            given = {heading: text for heading, text in cells.items() if text.strip(_DASHES)}
            return result._replace(choices=party_rows().read(self.rulebook, given))
        except NoHistory as refusal:
            return result._replace(problem=refusal.problem)
        except BadCell as error:
            column = f"column {column_letter(self.columns[error.heading])} ({error.heading})"
            return result._replace(unreadable=f"Row {number}, {column}: {error}")
        except Unreadable as error:
            return result._replace(unreadable=f"Row {number}: {error}")

    def _check(self, name: str, closed: str, texts: Sequence[str]) -> None:
        if len(texts) > len(self.header):
            place = column_letter(len(texts) - 1)
            raise Unreadable(
                f"column {place} has {quoted(texts[-1])} and no heading, so its cells may have shifted."
            )
        if not name:
            raise BadCell("Name", "the name is missing.")
        if len(name) > limits.NAME_LENGTH:
            raise BadCell("Name", f"the name is longer than {limits.NAME_LENGTH} characters.")
        if re.search("[\0\ud800-\udfff]", name):
            raise BadCell("Name", "the name holds something that is no letter. Is the encoding right?")
        if closed:
            raise BadCell(
                CLOSED, "this sheet was closed to whoever made the roster, so its points are missing."
            )


def read(content: bytes, rulebook: Any, encoding: str = "") -> PartySheet:
    """Raises `Unreadable` for what concerns the whole sheet. Needs no database."""
    ways, chosen = grids(content, encoding)
    searched = [(grid, *_header(grid)) for grid in ways]
    found = [(grid, header) for grid, header, _ in searched if header]
    if not found:
        lacking = min((lacking for _, _, lacking in searched), key=len, default=REQUIRED)
        raise Unreadable(
            f"No row has the heading {listed(lacking, 'or')}. "
            f"A party needs a row of headings with {listed(REQUIRED)}, "
            "separated by commas, semicolons or tabs."
        )
    (grid, (number, header)) = found[0]
    game = party_game()
    rows = list(islice(_below(header, grid.rows), limits.ROWS + 1))
    if not rows:
        raise Unreadable(f"There is no character below the headings in row {number}.")
    if len(rows) > limits.ROWS:
        raise Unreadable(f"The sheet has more than {limits.ROWS:,} characters. Split it.")
    known = [
        "Name",
        "Game",
        "Status",
        CLOSED,
        *game.files.roster_headings(rulebook),
        *party_rows().more_headings,
    ]
    columns, warnings = _columns(header, known, rows)
    warnings += islice(_swallowed(rows), 5)
    if others := [quoted(other.sheet) for other, _ in found[1:] if other.sheet]:
        warnings.append(f"Only the sheet {quoted(grid.sheet)} was read, and not {listed(others, 'or')}.")
    return PartySheet(game, rulebook, chosen, columns, header, rows, warnings)


def _columns(
    header: Sequence[str], known: Sequence[str], rows: Sequence[Row]
) -> tuple[dict[str, int], list[str]]:
    exactly, loosely = ({spell(each): each for each in reversed(known)} for spell in (folded, _loosely))
    loosely.pop("", None)
    columns: dict[str, int] = {}
    warnings = []
    about_the_seat = []
    only_shown = []
    for place, text in enumerate(header):
        letter = column_letter(place)
        heading = exactly.get(folded(text)) or loosely.get(_loosely(text))
        if heading in columns:
            raise Unreadable(
                f"Columns {column_letter(columns[heading])} and {letter} are both {heading}. Keep one."
            )
        if heading:
            columns[heading] = place
        elif folded(text) in ABOUT_THE_SEAT:
            about_the_seat.append(quoted(text))
        elif folded(text).startswith(folded(ONLY_SHOWN)):
            only_shown.append(quoted(text))
        elif text:
            warnings.append(
                f"Column {letter}, {quoted(text)}, is unknown and was left out.{_suggestion(text, known)}"
            )
        elif any(place < len(texts) and texts[place] for _, texts in rows):
            warnings.append(f"Column {letter} has no heading and was left out.")
    if about_the_seat:
        warnings.append(f"Left out, as no part of a character: {listed(about_the_seat)}.")
    if only_shown:
        warnings.append(f"Left out, as only a character file can bring them in: {listed(only_shown[:20])}.")
    return columns, warnings


def _suggestion(text: str, known: Sequence[str]) -> str:
    """An abbreviation, such as STR, is as likely as a typo."""
    wanted = _loosely(text)
    within = (each for each in known if len(wanted) > 2 and _loosely(each).startswith(wanted))
    if near := next(within, None) or nearest(text[:100], known, 0.6):
        return f" Did you mean {near}?"
    return f" Nothing is close; the nearest is {nearest(text[:100], known, 0)}."
