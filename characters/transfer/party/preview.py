"""A party's spreadsheet beside the characters that are already here."""

import time
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from characters.accounts.models import User
from characters.core import access
from characters.core.choices.state import AnyState, load_each
from characters.core.games.values import Summary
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
    namesake: str = ""  # Says who has this name already, unless the row updates that character.
    differences: Sequence[Difference] = ()
    problems: Sequence[Problem] = ()  # That an update leaves, in what the sheet has no column for.

    @property
    def is_usually_ticked(self) -> bool:
        if self.summary is None or self.result.lost or self.result.cautions or self.problems:
            return False
        return bool(self.differences or self.result.new_notes) if self.result.updates else not self.namesake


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
    def _mine(self) -> list[tuple[str, int]]:
        """The folded name and id of each of the user's characters, in the campaign if there is one."""
        if self.user is None:
            return []
        own = access.owned(self.user).filter(deleted=None, game=self.sheet.game.id)
        here = own.filter(seat__campaign=self.me.campaign) if self.me else own
        return [(folded(name), pk) for name, pk in here.values_list("name", "pk")]

    @cached_property
    def updatable(self) -> dict[str, int]:
        """By name, the user's characters that a row, and no other character of theirs, is named like."""
        namesakes = Counter(name for name, _ in self._mine)
        return {name: pk for name, pk in self._mine if namesakes[name] == 1 and name in self.sheet.first_rows}

    def _of_others(self) -> Iterator[tuple[str, str]]:
        """Other people's characters in the campaign or, without one, in those that the user runs."""
        if self.user is None:
            return
        running = access.memberships(self.user).filter(
            is_gm=True, campaign__deleted=None, campaign__game=self.sheet.game.id
        )
        for me in [self.me] if self.me else running:
            players = dict(me.campaign.members.values_list("user", "name"))
            for name, owner in access.roster(me).exclude(owner=self.user).values_list("name", "owner"):
                whose = f"{players.get(owner, 'someone else')}’s now, in {me.campaign.name}"
                yield folded(name), f"{name} is {whose}, so this would be a copy."

    @cached_property
    def _namesakes(self) -> dict[str, str]:
        """By name, what to say of a row that is named like a character who is already here."""
        said = dict(self._of_others())
        for name, number in Counter(name for name, _ in self._mine).items():
            if number == 1:
                said[name] = "You have one of this name. To change it and not make a copy, tick Update above."
            else:
                said[name] = f"You have {number} of this name. To update one, rename the others first."
        return said

    def results(self, seconds: float, only: Collection[str] | None = None) -> list[Result]:
        deadline = time.monotonic() + seconds
        states: dict[int, AnyState] = {}  # By the row that updates each.
        if self.user and self.is_updating:
            rows = {pk: self.sheet.first_rows[name] for name, pk in self.updatable.items()}
            characters = access.owned(self.user).filter(pk__in=rows)
            states = {rows[each.character.pk]: each for each in load_each(characters)}
        return [
            self.sheet.result(row, deadline, states.get(row[0]))
            for row in self.sheet.table.rows
            if only is None or str(row[0]) in only
        ]

    def lines(self, seconds: float) -> Iterator[Line]:
        rules = self.sheet.game.rules
        for result in self.results(seconds):
            namesake = (
                "" if result.updates or result.cautions else self._namesakes.get(folded(result.name), "")
            )
            if result.choices is None:
                yield Line(result, None, namesake)
            elif old := result.updates:
                new = old.with_choices(result.choices)
                differences = list(rules.differences(old.rulebook, old.choices, new.choices))
                yield Line(result, new.summary, "", differences, new.new_faults(old))
            else:
                summary = rules.summarise(rules.evaluate(self.sheet.rulebook, result.choices))
                yield Line(result, summary, namesake)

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
