"""A party's spreadsheet beside the characters that are already here."""

import time
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from characters.accounts.models import User
from characters.core import access
from characters.core.games.values import Summary
from characters.core.state import AnyState, load_each
from characters.models import Membership
from characters.transfer.party.columns import Column
from characters.transfer.party.corrections import one_line
from characters.transfer.party.layout import cell
from characters.transfer.party.sheet import PartySheet, Result
from rules.difference import Difference
from rules.problem import Problem
from rules.words import folded

MOST_CLASSES = 20  # Unknown ones that are asked about at once.


class Line(NamedTuple):
    result: Result
    summary: Summary | None = None  # Of a row that can come in.
    is_known: bool = False  # By its name.
    differences: Sequence[Difference] = ()
    problems: Sequence[Problem] = ()  # That an update leaves, in what the sheet has no column for.

    @property
    def is_usually_ticked(self) -> bool:
        if self.summary is None or self.result.lost or self.problems:
            return False
        return bool(self.differences or self.result.new_notes) if self.result.updates else not self.is_known


class CellField(NamedTuple):
    name: str
    label: str
    text: str


@dataclass(frozen=True)
class Preview:
    sheet: PartySheet
    user: User | None
    me: Membership | None
    is_updating: bool

    @cached_property
    def _here(self) -> list[tuple[int, str, int]]:
        """The campaign's roster or, without one, the user's own characters."""
        if self.user is None:
            return []
        own = access.owned(self.user).filter(deleted=None, game=self.sheet.game.id)
        rows = (access.roster(self.me) if self.me else own).values_list("pk", "name", "owner")
        return [(pk, folded(name), owner) for pk, name, owner in rows]

    @cached_property
    def updatable(self) -> dict[str, int]:
        """By name, the user's characters that one row, and no other character of theirs, is named like."""
        mine = [(name, pk) for pk, name, owner in self._here if self.user and owner == self.user.pk]
        namesakes = Counter(name for name, _ in mine)
        rows = Counter(folded(self.sheet.name_in(row)) for row in self.sheet.table.rows)
        return {name: pk for name, pk in mine if namesakes[name] == rows[name] == 1}

    def results(self, seconds: float, only: Collection[str] | None = None) -> list[Result]:
        deadline = time.monotonic() + seconds
        states: dict[str, AnyState] = {}
        if self.user and self.is_updating:
            characters = access.owned(self.user).filter(pk__in=self.updatable.values())
            states = {folded(each.character.name): each for each in load_each(characters)}
        return [
            self.sheet.result(row, deadline, states.get(folded(self.sheet.name_in(row))))
            for row in self.sheet.table.rows
            if only is None or str(row[0]) in only
        ]

    def lines(self, seconds: float) -> Iterator[Line]:
        rules = self.sheet.game.rules
        known = {name for _, name, _ in self._here}
        for result in self.results(seconds):
            if result.choices is None:
                yield Line(result)
            elif old := result.updates:
                new = old.with_choices(result.choices)
                differences = list(rules.differences(old.rulebook, old.choices, new.choices))
                yield Line(result, new.summary, True, differences, new.new_faults(old))
            else:
                summary = rules.summarise(rules.evaluate(self.sheet.rulebook, result.choices))
                yield Line(result, summary, folded(result.name) in known)

    def class_questions(self, lines: Sequence[Line]) -> dict[str, Sequence[str]]:
        """Each unknown class with what it can be taken for. One that is answered stays, to be changed."""
        answered = self.sheet.corrections.classes
        asked = {
            cell(each.result.texts, each.result.at_fault or 0)
            for each in lines
            if each.result.is_unknown_class
        }
        offered = self.sheet.game.party_rows.classes(self.sheet.rulebook)
        return dict.fromkeys(sorted({*answered, *sorted(asked - answered.keys())[:MOST_CLASSES]}), offered)

    def cell_fields(self, result: Result, *, all_filled: bool) -> list[CellField]:
        """The cell at fault or, on request, all that say something."""
        corrected = self.sheet.corrections.cells.get(result.row, {})

        def is_shown(column: Column) -> bool:
            is_filled = cell(result.texts, column.place) or column.place in corrected
            is_asked = column.place == result.at_fault and not result.is_unknown_class
            return is_asked or bool(all_filled and is_filled and column.is_read)

        return [
            CellField(
                f"cell-{result.row}-{each.place}",
                each.text or self.sheet.label(each),
                one_line(cell(result.texts, each.place)),
            )
            for each in filter(is_shown, self.sheet.columns)
        ]
