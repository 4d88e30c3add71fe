import re
from pathlib import Path

from characters.core.looks import EMBLEMS
from characters.games.mastery.looks import ICONS

ROOT = Path(__file__).parents[1]


def icons_in_use():
    templates = "".join(path.read_text() for path in (ROOT / "templates").rglob("*.html"))
    return {*EMBLEMS, *ICONS.values()}
