"""What each column of a party's spreadsheet means."""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum, auto
from typing import Any, NamedTuple

from characters.core.games.values import ONLY_SHOWN
from characters.files.schema import Unreadable
from characters.transfer.party.corrections import LEAVE_OUT
from characters.transfer.party.headings import NAME, NOTES, PLAYER, STATUS, VERDICTS, names_of
from characters.transfer.party.layout import Table, cell
from rules.matching import is_respelling
from rules.words import did_you_mean, folded, listed, quoted, sentence

_FILLERS = ("tier", "rank", "points", "pts", "die")


class Known(IntEnum):
    """How a meaning is known. Of two columns with one meaning, the surer keeps it."""

    CHOSEN = auto()
    SPELLED_OUT = auto()
    MATCHED = auto()
    BY_PLACE = auto()  # Remarks to the right of the headings.
    NOT = auto()


class Column(NamedTuple):
    place: int
    text: str
    meaning: str  # A heading, LEAVE_OUT or, when it is not known, nothing.
    known: Known
    doubt: str = ""  # Why it is not known.

    @property
    def is_read(self) -> bool:
        return self.meaning not in (LEAVE_OUT, *VERDICTS)

    @property
    def is_in_question(self) -> bool:
        return self.known in (Known.CHOSEN, Known.NOT)


class _Meanings:
    def __init__(self, table: Table, rulebook: Any) -> None:
        self.table = table
        self.rows = table.game.party_rows
        self.all = names_of(table.game, rulebook)
        # The common headings are not abbreviated: "Sta" is more likely Stamina than Status.
        self.of_the_game = names_of(table.game, rulebook, common=False)

    def of(self, place: int) -> Column:
        text, group = cell(self.table.headings, place), cell(self.table.groups, place)
        if place >= len(self.table.headings):
            return Column(place, "", NOTES, Known.BY_PLACE)
        if folded(text).startswith(folded(ONLY_SHOWN)):
            return Column(place, text, LEAVE_OUT, Known.SPELLED_OUT)
        whole = f"{group} {text}"
        if group and group != text and len(found := self.of_the_game.meant(whole, _FILLERS)) == 1:
            return Column(place, whole, found[0], Known.MATCHED)
        found = self.all.spelled_out(text)
        if len(found) == 1 and not is_respelling(text, found[0]):
            return Column(place, text, found[0], Known.SPELLED_OUT)
        if own := self.rows.own_heading(text, self.table.headings):
            return Column(place, text, own, Known.SPELLED_OUT)
        found = found or self.of_the_game.meant(text, _FILLERS)
        if len(found) == 1:
            return Column(place, text, found[0], Known.MATCHED)
        if found:
            return Column(place, text, "", Known.NOT, f" It could be {listed(found[:8], 'or')}.")
        return Column(place, text, "", Known.NOT, did_you_mean(text[:100], self.all.words, 0.6))


def options(table: Table, rulebook: Any) -> list[str]:
    """What a person can say that a column means."""
    return [NAME, NOTES, PLAYER, STATUS, *table.game.party_rows.headings(rulebook)]


def columns_of(table: Table, rulebook: Any, chosen: Mapping[int, str]) -> list[Column]:
    """All that have a heading or a filled cell."""
    meanings = _Meanings(table, rulebook)
    offered = {LEAVE_OUT, *options(table, rulebook)}
    lines = [table.headings, *(texts for _, texts in table.rows)]
    used = {place for texts in lines for place, text in enumerate(texts) if text}
    columns = [
        Column(place, cell(table.headings, place), chosen[place], Known.CHOSEN)
        if chosen.get(place) in offered
        else meanings.of(place)
        for place in sorted(used)
    ]
    return sorted(_each_meaning_once(table, columns))


def _each_meaning_once(table: Table, columns: Sequence[Column]) -> Iterator[Column]:
    taken: dict[str, Column] = {}
    for column in sorted(columns, key=lambda each: each.known):
        first = taken.setdefault(column.meaning, column)
        if first is column or column.meaning in ("", LEAVE_OUT, NOTES):
            yield column
        elif first.known == column.known == Known.SPELLED_OUT:
            kind, one = table.of_column(first.place).split()
            other = table.of_column(column.place).split()[1]
            raise Unreadable(f"{sentence(kind)}s {one} and {other} are both {column.meaning}. Keep one.")
        else:
            doubt = f" {sentence(table.of_column(first.place))} is already {column.meaning}."
            yield column._replace(meaning="", known=Known.NOT, doubt=doubt)


def label(table: Table, column: Column) -> str:
    place = sentence(table.of_column(column.place))
    return f"{place}, {quoted(column.text)}" if column.text else place


def why_unknown(table: Table, column: Column) -> str:
    cause = ", is unknown" if column.text else " has no heading"
    return f"{label(table, column)}{cause} and was left out.{column.doubt}"


def readings(table: Table, columns: Sequence[Column]) -> Iterator[str]:
    """How the columns were read, where their headings do not say."""
    if table.turned:
        yield "Each column was read as a character."
    if matched := [
        f"{quoted(each.text)} as {each.meaning}" for each in columns if each.known == Known.MATCHED
    ]:
        yield f"Read {listed(matched)}."
    if remarks := [table.of_column(each.place) for each in columns if each.known == Known.BY_PLACE]:
        yield f"Read {listed(remarks[:8])}, to the right of the headings, as notes."
    if verdicts := [quoted(each.text) for each in columns if each.meaning in VERDICTS]:
        yield f"Left out, as no part of a character: {listed(verdicts)}."
    shown = [
        quoted(each.text) for each in columns if each.meaning == LEAVE_OUT and each.known != Known.CHOSEN
    ]
    if shown:
        yield f"Left out, as only a character file can bring them in: {listed(shown[:20])}."
