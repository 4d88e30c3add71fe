"""Where a party stands in a spreadsheet: its headings, and a row or a column for each character."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain, islice, zip_longest

from characters.core import limits
from characters.core.games.cells import CLASS
from characters.core.games.registry import GAMES, AnyGame
from characters.files.decoding import Decoded, without_half_characters
from characters.files.schema import Unreadable
from characters.transfer.party.grids import NO_TEXT, Grid, OpenQuote, Row, column_letter, grids
from characters.transfer.party.headings import GAME, NAME, names_of
from rules.matching import Names
from rules.words import folded, listed, matching, quoted, sentence

ABOVE_THE_HEADER = 50
_LIKE_A_ROW = re.compile(r"[^,;\t]([,;\t])[^,;\t]{1,60}\1\d{1,2}(?:\1|$)")
_TOTALS = re.compile(r"(?:(?:party|grand|sub) ?)?(?:totals?|sum|average|avg|mean)[:.]?")


@dataclass(frozen=True)
class Table:
    game: AnyGame
    headings: Sequence[str]
    groups: Sequence[str] = ()  # What stands above each heading, such as "Weapons".
    rows: Sequence[Row] = ()
    # In a sheet with a column for each character, the row of each heading. `rows` are then its columns.
    turned: Sequence[int] = ()
    decoded: Decoded = NO_TEXT
    hidden: Collection[int] = ()  # Those of `rows` that the workbook hides.
    warnings: Sequence[str] = field(default_factory=list)

    def of_row(self, number: int) -> str:
        return f"column {column_letter(number - 1)}" if self.turned else f"row {number}"

    def of_column(self, place: int) -> str:
        return f"row {self.turned[place]}" if self.turned else f"column {column_letter(place)}"

    @property
    def names_its_game(self) -> bool:
        place = self.place_of(GAME)
        return any(game_named(cell(texts, place)) for _, texts in self.rows)

    def place_of(self, heading: str) -> int:
        """Past the end of any row, if there is no such column."""
        known = _spelled_out(self.game, self.headings)
        return known.index(heading) if heading in known else limits.COLUMNS


def cell(texts: Sequence[str], place: int) -> str:
    return texts[place] if place < len(texts) else ""


@cache
def _official_headings(game_id: str) -> Names:
    game = GAMES[game_id]
    return names_of(game, game.rulebook(None, {}))


def _spelled_out(game: AnyGame, texts: Iterable[str]) -> list[str]:
    """The heading that each text is, or nothing."""
    names = _official_headings(game.id)
    return ["" if each.isdigit() else next(iter(names.spelled_out(each)), "") for each in texts]


def _lacking(game: AnyGame, texts: Iterable[str]) -> list[str]:
    known = set(filter(None, _spelled_out(game, texts)))
    lacking = [each for each in (NAME, *game.party_rows.required) if each not in known]
    return lacking or ([] if len(known) > 1 else ["of any attribute or skill"])


def _is_header(game: AnyGame, texts: Sequence[str]) -> bool:
    """A roster that we wrote names its game, whatever the game requires."""
    return not _lacking(game, texts) or {NAME, GAME} <= set(_spelled_out(game, texts))


def _merged(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    return [below or above for above, below in zip_longest(upper, lower, fillvalue="")]


def _groups(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    """A merged cell has its text in its first column only. A title alone is no group."""
    groups = [""]
    for above, below in zip_longest(upper if sum(map(bool, upper)) > 1 else (), lower, fillvalue=""):
        groups.append(above or groups[-1] if below else "")
    return groups[1:]


def _goes_on(game: AnyGame, upper: Sequence[str], lower: Sequence[str]) -> bool:
    """Whether the row under a header is more of it, rather than a character."""
    known = _spelled_out(game, upper)
    under_the_name = cell(lower, known.index(NAME))
    return under_the_name in ("", upper[known.index(NAME)]) and any(_spelled_out(game, lower))


class LacksHeadings(Unreadable):
    def __init__(self, game: AnyGame, lacking: Sequence[str]) -> None:
        super().__init__(
            f"No row has the heading {listed(lacking, 'or')}. "
            f"A party of {game.name} needs a row of headings with "
            f"{listed([NAME, *game.party_rows.required])}, separated by commas, semicolons or tabs."
        )
        self.lacking = lacking


class _Search:
    """One grid, read no further than is needed to find its headings."""

    def __init__(self, game: AnyGame, grid: Grid) -> None:
        self.game, self.grid = game, grid
        self.seen: list[Row] = []
        self.open_quote: OpenQuote | None = None  # As it may seem when the separator is the wrong one.
        try:
            self.has_header = any(map(self._ends_a_header, islice(grid.rows, ABOVE_THE_HEADER + 1)))
        except OpenQuote as error:
            self.has_header, self.open_quote = False, error
        self.labels = self._labels()

    def _ends_a_header(self, row: Row) -> bool:
        self.seen.append(row)
        return _is_header(self.game, row[1]) or _is_header(self.game, _merged(self._above(), row[1]))

    def _above(self) -> list[str]:
        *_, above, last = (0, []), *self.seen
        return above[1] if above[0] + 1 == last[0] else []

    def _labels(self) -> int | None:
        """The column that has the headings, in a sheet with a column for each character."""
        firsts = {next(place for place, text in enumerate(texts) if text) for _, texts in self.seen}
        columns = ((place, [cell(texts, place) for _, texts in self.seen]) for place in sorted(firsts))
        return next((place for place, texts in columns if _is_header(self.game, texts)), None)

    def lacking(self) -> list[str]:
        return min((_lacking(self.game, each) for each in [[], *(texts for _, texts in self.seen)]), key=len)

    def table(self) -> Table:
        if self.has_header:
            return replace(self._in_rows(), hidden=self.grid.hidden_rows)
        return replace(self._in_columns(self.labels or 0), hidden=self.grid.hidden_columns)

    def _in_rows(self) -> Table:
        upper, (number, lower) = self._above(), self.seen[-1]
        below = list(islice(self.grid.rows, 1))
        headings = lower if _is_header(self.game, lower) else _merged(upper, lower)
        if below and _goes_on(self.game, headings, below[0][1]):
            upper, (number, lower) = headings, below.pop()
            headings = _merged(upper, lower)
        rows = self._without_repeats(chain(below, self.grid.rows), [upper, lower])
        table = Table(self.game, headings, _groups(upper, lower), list(islice(rows, limits.ROWS + 1)))
        if not table.rows:
            raise Unreadable(f"There is no character below the headings in row {number}.")
        return table

    def _without_repeats(self, rows: Iterable[Row], header: Sequence[Sequence[str]]) -> Iterator[Row]:
        repeats = [list(map(folded, each)) for each in header]
        for number, texts in rows:
            if list(map(folded, texts)) in repeats:
                continue
            if not _lacking(self.game, texts):
                raise Unreadable(
                    f"Row {number} has other headings than the first. Give each table its own file."
                )
            yield number, texts

    def _in_columns(self, labels: int) -> Table:
        if self.open_quote:
            raise self.open_quote
        # A label with nothing beside it is a title, or heads a group.
        filled = (each for each in chain(self.seen, self.grid.rows) if len(each[1]) > labels + 1)
        lines = list(islice(filled, limits.COLUMNS + 1))
        if len(lines) > limits.COLUMNS:
            raise Unreadable(f"With a column for each character, a sheet has at most {limits.COLUMNS} rows.")
        headings, *columns = [*zip_longest(*(texts[labels:] for _, texts in lines), fillvalue="")] or [()]
        rows = [(number, list(texts)) for number, texts in enumerate(columns, labels + 2) if any(texts)]
        if not rows:
            raise Unreadable(f"There is no character beside the headings in column {column_letter(labels)}.")
        return Table(self.game, headings, rows=rows, turned=[number for number, _ in lines])


def usual_game() -> AnyGame:
    """The game that a sheet is taken for when nothing in it suggests another."""
    return next(iter(GAMES.values()))


def game_named(text: str) -> AnyGame | None:
    games = {game.name: game for game in GAMES.values()}
    return games.get(matching(text[:100], games) or "")


def _of_its_game(table: Table) -> Table:
    place = table.place_of(GAME)
    game = next(filter(None, (game_named(cell(texts, place)) for _, texts in table.rows)), table.game)
    if lacking := _lacking(game, table.headings):
        raise LacksHeadings(game, lacking)
    return replace(table, game=game)


def _without_totals(table: Table) -> Table:
    """With a class or a game, Total is somebody's name."""
    name, others = table.place_of(NAME), [table.place_of(CLASS), table.place_of(GAME)]
    rows, warnings = [], []
    for number, texts in table.rows:
        labels = [text for place in (name, *others) if (text := cell(texts, place))] or texts[:1]
        if len(labels) == 1 and _TOTALS.fullmatch(folded(labels[0][:30])):
            warnings.append(f"Skipped {table.of_row(number)}, {quoted(labels[0])}, which sums up the others.")
        else:
            rows.append((number, texts))
    if not rows:
        raise Unreadable("The sheet has totals, and no character.")
    return replace(table, rows=rows, warnings=warnings[:5])


def _in_whole_characters(table: Table) -> Table:
    warnings: list[str] = []
    headings, groups = without_half_characters([list(table.headings), list(table.groups)], warnings)
    rows = [(number, without_half_characters(texts, warnings)) for number, texts in table.rows]
    return replace(table, headings=headings, groups=groups, rows=rows, warnings=[*table.warnings, *warnings])


def _swallowed(table: Table) -> Iterator[str]:
    for number, texts in table.rows:
        for place, text in enumerate(texts):
            if any(_LIKE_A_ROW.search(line) for line in text.splitlines()[1:]):
                yield (
                    f"{sentence(table.of_row(number))}, {table.of_column(place)} holds what looks like other "
                    "rows. If characters are missing, look for a stray quotation mark there."
                )


def find(content: bytes, usual: AnyGame, encoding: str = "") -> Table:
    """Of the `usual` game, unless the sheet names another. Raises `Unreadable`. Needs no database."""
    ways, decoded = grids(content, encoding)
    searches = [_Search(usual, grid) for grid in ways]
    found = [each for each in searches if each.has_header]
    found += [each for each in searches if not each.has_header and each.labels is not None]
    if not found and "\0" in decoded.text:
        raise Unreadable(
            "The file holds something that is no letter. Is the encoding right? Save it as UTF-8."
        )
    if not found:
        raise LacksHeadings(usual, min((each.lacking() for each in searches), key=len, default=[NAME]))
    table = found[0].table()
    if len(table.rows) > limits.ROWS:
        raise Unreadable(f"The sheet has more than {limits.ROWS:,} characters. Split it.")
    table = _in_whole_characters(_without_totals(_of_its_game(table)))
    warnings = [*table.warnings, *islice(_swallowed(table), 5)]
    if others := [quoted(other.grid.sheet) for other in found[1:] if other.grid.sheet]:
        warnings.append(
            f"Only the sheet {quoted(found[0].grid.sheet)} was read, and not {listed(others, 'or')}."
        )
    return replace(table, decoded=decoded, warnings=warnings)
