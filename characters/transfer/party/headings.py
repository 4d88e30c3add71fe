"""The headings that a party's spreadsheet can have in any game."""

from typing import Any

from characters.core.games.cells import CLASS, LEVEL
from characters.core.games.registry import AnyGame
from rules.matching import Names

NAME, NOTES, PLAYER, STATUS, GAME = "Name", "Notes", "Player", "Status", "Game"
CLOSED = "Closed sheet"  # In a roster: filled where its downloader could not see the totals.
VERDICTS = ("Legal", "Review")  # In a roster, and no part of a character.
COMMON = (NAME, NOTES, PLAYER, STATUS, GAME, CLOSED, *VERDICTS)
_ALSO_CALLED = {
    **dict.fromkeys(["character", "character name", "char name", "PC", "hero"], NAME),
    **dict.fromkeys(["comments", "remarks"], NOTES),
    **dict.fromkeys(["player name", "played by"], PLAYER),
    **dict.fromkeys(["class/race", "race/class"], CLASS),
    **dict.fromkeys(["lvl", "lv"], LEVEL),
}


def names_of(game: AnyGame, rulebook: Any, *, common: bool = True) -> Names:
    rows = game.party_rows
    return Names(
        [*(COMMON if common else ()), *rows.headings(rulebook)],
        {**rows.also_called(rulebook), **_ALSO_CALLED},
    )
