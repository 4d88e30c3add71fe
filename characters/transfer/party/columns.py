"""What each column of a party's spreadsheet means."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum, auto
from typing import Any, NamedTuple

from characters.core import limits
from characters.core.games.values import ONLY_SHOWN
from characters.transfer.party.corrections import LEAVE_OUT
from characters.transfer.party.headings import NAME, NOTES, PLAYER, STATUS, VERDICTS, names_of
from characters.transfer.party.layout import Table, cell
from rules.matching import Names, is_respelling
from rules.words import did_you_mean, folded, listed, matching, nearest, quoted, sentence

_FILLERS = ("tier", "rank", "points", "pts", "die")
_SLIP = 0.8  # A name that is this much like a known one is asked about.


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
        self.endings: defaultdict[str, set[str]] = defaultdict(set)  # Those that each name has in this sheet.
        for name, ending in (_split(table, each) for each in table.headings):
            self.endings[folded(name)].add(ending)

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
        name, ending = _split(self.table, text)
        if ending and not found and (own := self._own(place, name, ending)):
            return own
        found = found or self.of_the_game.meant(text, _FILLERS)
        if len(found) == 1:
            return Column(place, text, found[0], Known.MATCHED)
        if found:
            return Column(place, text, "", Known.NOT, f" It could be {listed(found[:8], 'or')}.")
        # Almost any short word is like some three-letter abbreviation.
        words = [each for each in self.all.words if len(each) > 3]
        if name and not nearest(name, words, _SLIP) and self._has_own_figures(place):
            return Column(place, text, name + next(iter(self.rows.own_endings)), Known.MATCHED)
        return Column(place, text, "", Known.NOT, did_you_mean(text[:100], words, 0.6))

    def _has_own_figures(self, place: int) -> bool:
        texts = {cell(texts, place) for _, texts in self.table.rows}
        return any(map(self.rows.is_own_figure, texts))

    def _own(self, place: int, name: str, ending: str) -> Column | None:
        """A column about something that players name, such as "Cutlass points"."""
        text, first = self.table.headings[place], next(iter(self.rows.own_endings))
        endings = self.endings[folded(name)]
        if ending != first and not endings & {first, ""}:
            return None  # "Hit points" is about no weapon.
        listed_names = [each.removesuffix(first) for each in self.all.words if each.endswith(first)]
        if endings == {first} and listed_names:
            slip = Names(listed_names).meant(name) or [nearest(name, listed_names, _SLIP) or ""]
            if slip[0]:
                return Column(place, text, "", Known.NOT, f" Did you mean {slip[0]}{first}?")
        return Column(place, text, name + ending, Known.SPELLED_OUT)


def _split(table: Table, text: str) -> tuple[str, str]:
    """A heading as a name and one of the game's endings. Each is empty if the heading has none."""
    whole = " ".join(text.split())
    name, _, last = whole.rpartition(" ")
    ending = matching(last, table.game.party_rows.own_endings) if name else None
    name = name if ending else whole
    return (name, ending or "") if len(name) <= limits.NAME_LENGTH and name.isprintable() else ("", "")


def options(table: Table, rulebook: Any) -> list[str]:
    """What a person can say that any column means."""
    return [NAME, NOTES, PLAYER, STATUS, *table.game.party_rows.headings(rulebook)]


def own_options(table: Table, place: int) -> dict[str, str]:
    """What else one column can mean, with the words for it: a weapon or skill that its heading names."""
    name, _ = _split(table, cell(table.headings, place))
    endings = table.game.party_rows.own_endings
    return {name + ending: words.format(name) for ending, words in endings.items()} if name else {}


def columns_of(table: Table, rulebook: Any, chosen: Mapping[int, str]) -> list[Column]:
    """All that have a heading or a filled cell."""
    meanings = _Meanings(table, rulebook)
    offered = {LEAVE_OUT, *options(table, rulebook)}
    lines = [table.headings, *(texts for _, texts in table.rows)]
    used = {place for texts in lines for place, text in enumerate(texts) if text}
    columns = [
        Column(place, cell(table.headings, place), chosen[place], Known.CHOSEN)
        if chosen.get(place) in offered or chosen.get(place) in own_options(table, place)
        else meanings.of(place)
        for place in sorted(used)
    ]
    return sorted(_each_meaning_once(table, columns))


def _each_meaning_once(table: Table, columns: Sequence[Column]) -> Iterator[Column]:
    """Of two columns with one meaning, the second is asked about."""
    taken: dict[str, Column] = {}
    for column in sorted(columns, key=lambda each: each.known):
        first = taken.setdefault(folded(column.meaning), column)
        if first is column or column.meaning in ("", LEAVE_OUT, NOTES):
            yield column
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
