"""Which game a party's spreadsheet is for."""

from contextlib import suppress
from dataclasses import replace

from characters.core.games.cells import CLASS
from characters.core.games.registry import GAMES, AnyGame
from characters.transfer.party import layout
from characters.transfer.party.columns import columns_of
from characters.transfer.party.layout import LacksHeadings, Table, cell
from rules.words import folded


def _fit(table: Table) -> int:
    """How many of the sheet's columns and classes its game knows."""
    rulebook = table.game.rulebook(None, {})
    place = table.place_of(CLASS)
    classes = {folded(cell(texts, place)) for _, texts in table.rows}
    known_classes = classes.intersection(map(folded, table.game.party_rows.classes(rulebook)))
    return sum(bool(each.meaning) for each in columns_of(table, rulebook, {})) + len(known_classes)


def _likeliest(table: Table) -> Table:
    """The same table, under the game that fits it best. Its own game wins a tie."""
    if table.names_its_game:
        return table
    rivals = [
        replace(table, game=game)
        for game in GAMES.values()
        if game is not table.game and game.party_rows.required == table.game.party_rows.required
    ]
    return max([table, *rivals], key=_fit) if rivals else table


def _in_any_game(content: bytes, encoding: str) -> Table:
    usual = layout.usual_game()
    try:
        return layout.find(content, usual, encoding)
    except LacksHeadings as error:
        # A sheet with neither a class nor a level may be for a game that has neither.
        if set(usual.party_rows.required) == set(error.lacking):
            for game in (each for each in GAMES.values() if not each.party_rows.required):
                with suppress(LacksHeadings):
                    return layout.find(content, game, encoding)
        raise


def table_of(content: bytes, game: AnyGame | None, encoding: str = "") -> Table:
    """Of the game that the sheet names, or else of `game`, or else of the one that its headings suggest."""
    if game is None:
        return _likeliest(_in_any_game(content, encoding))
    table = layout.find(content, game, encoding)
    likeliest = _likeliest(table).game
    if likeliest is table.game:
        return table
    doubt = f"The sheet is read as {game.name}, but its headings look more like {likeliest.name}."
    return replace(table, warnings=[doubt, *table.warnings])
