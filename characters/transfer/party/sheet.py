"""A party's spreadsheet: a character, or a reason, for each row."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from characters.core import limits
from characters.core.choices.state import AnyState
from characters.core.db.texts import revision
from characters.core.games.cells import CLASS, LEVEL, BadCell, Cells, NoHistory
from characters.core.games.registry import AnyGame
from characters.core.games.values import Json
from characters.files.schema import Unreadable
from characters.transfer.party import columns, notes
from characters.transfer.party.columns import Column, Known
from characters.transfer.party.corrections import Corrections, one_line
from characters.transfer.party.grids import Row
from characters.transfer.party.headings import CLOSED, COMMON, GAME, NAME, NOTES, PLAYER, STATUS
from characters.transfer.party.layout import Table, cell, game_named
from rules.matching import words_in
from rules.problem import Problem
from rules.words import folded, quoted, sentence

_DASHES = "-‐‑‒–—―−"
_STATUSES = {"active", "hidden", "retired", "fallen"}


@dataclass
class Result:
    """One row. It has choices, a problem that no history can fix, or a cell that cannot be read."""

    row: int
    texts: Sequence[str]  # With their corrections.
    name: str = ""
    title: str = ""
    choices: Any = None
    play: Json | None = None  # What a new character starts with.
    problem: Problem | None = None
    unreadable: str = ""
    at_fault: int | None = None  # The place of the cell that cannot be read.
    is_unknown_class: bool = False
    is_hidden: bool = False
    is_retired: bool = False
    is_fallen: bool = False
    player: str = ""
    notes: str = ""
    keeps_old_note: bool = False  # Asked for in the preview: the row's note is added, and replaces nothing.
    readings: Sequence[str] = ()
    lost: Sequence[str] = ()  # Filled cells in columns that are not known.
    cautions: Sequence[str] = ()  # Why the row may not be meant to come in.
    updates: AnyState | None = None

    @property
    def new_notes(self) -> str:
        return "" if self.updates and notes.has(self.updates.character.notes, self.notes) else self.notes

    @cached_property
    def outdated_note(self) -> str:
        """The paragraph of the character's notes that the row's note takes the place of."""
        if not (self.updates and self.new_notes):
            return ""
        return notes.outdated(self.updates.character.notes, self.new_notes)

    @property
    def basis(self) -> str:
        """Differs whenever the row would update something other than the preview showed."""
        if not self.updates:
            return ""
        character = self.updates.character
        return f"{self.row} {character.slug} {character.version} {revision(self.outdated_note)}"


class _ShiftedError(Unreadable):
    def __init__(self, place: int, cause: str) -> None:
        super().__init__(cause)
        self.place = place


@dataclass(frozen=True)
class PartySheet:
    table: Table
    rulebook: Any
    corrections: Corrections = field(default_factory=Corrections)
    starting_level: int = 1  # A campaign's, for a new character whose level is left empty.

    @property
    def game(self) -> AnyGame:
        return self.table.game

    @cached_property
    def columns(self) -> list[Column]:
        return columns.columns_of(self.table, self.rulebook, self.corrections.columns)

    @cached_property
    def places(self) -> dict[str, int]:
        return {each.meaning: each.place for each in self.columns if each.meaning}

    @cached_property
    def readings(self) -> list[str]:
        return list(columns.readings(self.table, self.columns))

    @cached_property
    def warnings(self) -> list[str]:
        unknown = (columns.why_unknown(self.table, each) for each in self.columns if not each.meaning)
        return [*unknown, *self.readings, *self.table.warnings]

    @cached_property
    def first_rows(self) -> dict[str, int]:
        """The first row of each folded name. A row that the workbook hides yields to one that it shows."""
        rows = sorted(self.table.rows, key=lambda row: (row[0] in self.table.hidden, row[0]), reverse=True)
        return {folded(self.name_in(row)): row[0] for row in rows}

    def is_first(self, row: Row) -> bool:
        return self.first_rows[folded(self.name_in(row))] == row[0]

    def _cautions(self, row: Row) -> Iterator[str]:
        if row[0] in self.table.hidden:
            yield "The workbook hides it."
        if self.name_in(row) and not self.is_first(row):
            first = sentence(self.table.of_row(self.first_rows[folded(self.name_in(row))]))
            yield f"{first} has the same name, so this would be a second character."

    def own_options(self, column: Column) -> dict[str, str]:
        """The columns that every sheet has are never a weapon or a skill."""
        return (
            {}
            if column.meaning in COMMON or column.meaning in (CLASS, LEVEL)
            else columns.own_options(self.table, column.place)
        )

    def label(self, column: Column) -> str:
        return columns.label(self.table, column)

    def texts_of(self, row: Row) -> list[str]:
        number, texts = row
        changed = self.corrections.cells.get(number, {})
        width = max(len(texts), max(changed, default=0) + 1)
        return [changed.get(place, cell(texts, place)) for place in range(width)]

    def name_in(self, row: Row) -> str:
        return one_line(self._text(self.texts_of(row), NAME))

    def result(self, row: Row, deadline: float = math.inf, updates: AnyState | None = None) -> Result:
        result = Result(row[0], self.texts_of(row), self.name_in(row)[: limits.NAME_LENGTH], updates=updates)
        texts = result.texts
        result.cautions = list(self._cautions(row))
        result.title = " ".join(self._text(texts, heading)[:60] for heading in (CLASS, LEVEL)).strip()
        where = sentence(self.table.of_row(result.row))
        try:
            if time.monotonic() > deadline:
                raise Unreadable("time ran out before it was checked. Send fewer rows at once.")
            self._check(self.name_in(row), texts)
            self._read(result)
        except NoHistory as refusal:
            result.problem = refusal.problem
        except BadCell as error:
            result.at_fault = self.places.get(error.heading)
            result.is_unknown_class = error.heading == CLASS and bool(self._text(texts, CLASS).strip(_DASHES))
            column = "" if result.at_fault is None else f", {self.table.of_column(result.at_fault)}"
            result.unreadable = f"{where}{column} ({error.heading}): {error}"
        except Unreadable as error:
            result.at_fault = error.place if isinstance(error, _ShiftedError) else None
            result.unreadable = f"{where}: {error}"
        return result

    def _text(self, texts: Sequence[str], heading: str) -> str:
        return cell(texts, self.places.get(heading, len(texts)))

    def _filled(self, texts: Sequence[str]) -> Iterator[tuple[Column, str]]:
        return ((each, text) for each in self.columns if (text := cell(texts, each.place)).strip(_DASHES))

    def _check(self, name: str, texts: Sequence[str]) -> None:
        for column, text in self._filled(texts):
            if column.known == Known.BY_PLACE and self.game.party_rows.is_figure(text):
                where = self.table.of_column(column.place)
                cause = f"{where} has {quoted(text)} and no heading, so its cells may have shifted."
                raise _ShiftedError(column.place, cause)
        if not name:
            raise BadCell(NAME, "the name is missing.")
        if len(name) > limits.NAME_LENGTH:
            raise BadCell(NAME, f"the name is longer than {limits.NAME_LENGTH} characters.")
        for heading, place in self.places.items():
            if "\0" in cell(texts, place):
                raise BadCell(heading, "it holds something that is no letter. Is the encoding right?")
        if self._text(texts, CLOSED):
            raise BadCell(
                CLOSED, "this sheet was closed to whoever made the roster, so its points are missing."
            )
        if (game := game_named(self._text(texts, GAME))) and game is not self.game:
            raise BadCell(GAME, f"the others play {self.game.name}. Give each game its own file.")

    def _read(self, result: Result) -> None:
        filled = list(self._filled(result.texts))
        result.lost = [
            each.text or self.table.of_column(each.place) for each, _ in filled if not each.meaning
        ]
        result.player = " ".join(self._text(result.texts, PLAYER).strip(_DASHES).split())[
            : limits.NAME_LENGTH
        ]
        status = set(words_in(self._text(result.texts, STATUS)))
        is_known = status <= _STATUSES
        result.is_hidden, result.is_fallen = (is_known and each in status for each in ("hidden", "fallen"))
        result.is_retired = result.is_fallen or (is_known and "retired" in status)
        result.notes = "\n".join(
            f"{each.text}: {text}"
            if each.text and (each.known == Known.CHOSEN or each.meaning == STATUS)
            else text
            for each, text in filled
            if each.meaning == NOTES or (each.meaning == STATUS and not is_known)
        )
        if len(result.notes) > limits.NOTES_LENGTH or "\0" in result.notes:
            raise BadCell(NOTES, f"the notes must be text, of at most {limits.NOTES_LENGTH:,} characters.")
        given = dict.fromkeys(self.places, "") | {each.meaning: text for each, text in filled if each.meaning}
        if CLASS in given:
            given[CLASS] = self.corrections.classes.get(given[CLASS], given[CLASS])
        if given.get(LEVEL) == "" and self.starting_level > 1 and not result.updates:
            given[LEVEL] = str(self.starting_level)
            result.title = f"{result.title} {self.starting_level}"
        cells = Cells({heading: text for heading, text in given.items() if heading not in COMMON})
        if not any(cells.texts.values()) and not self.game.party_rows.required and not result.lost:
            result.cautions = [*result.cautions, "It has a name and no figures, so it may be only a remark."]
        old = result.updates
        result.readings = cells.readings
        result.choices = self.game.party_rows.read(
            old.rulebook if old else self.rulebook, cells, old.choices if old else None
        )
        if not old:
            result.play = self.game.party_rows.starting_play(self.rulebook, result.choices)
