"""The tracker as a game's state of play."""

from typing import Any

from characters.core.games.parts import Playing
from characters.core.playing import tracker
from characters.files.play_keys import read_tracker

TRACKER = Playing[Any](
    read=read_tracker,
    collections={"counters": "name", "gear": "name"},
    shown=tracker.from_json,
    row_template="tracker/row.html",
)
