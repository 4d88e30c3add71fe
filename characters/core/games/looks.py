"""How a character is shown: an emblem, a colour and a line of concept. None of it is in the history."""

from typing import NamedTuple

# These keys are stored, and written to files. An emblem's is its icon's name.
EMBLEMS = {
    "barbute": "Open helm",
    "visored-helm": "Visored helm",
    "black-knight-helm": "Great helm",
    "elf-helmet": "Winged helm",
    "templar-shield": "Shield",
    "crossed-swords": "Crossed swords",
    "battle-axe": "Axe",
    "plain-dagger": "Dagger",
    "archer": "Archer",
    "cowled": "Cowl",
    "pointy-hat": "Pointed hat",
    "turban": "Turban",
    "holy-symbol": "Holy symbol",
    "third-eye": "Third eye",
    "harp": "Harp",
    "stag-head": "Stag",
    "dwarf-face": "Dwarf",
    "bad-gnome": "Gnome",
    "woman-elf-face": "Elf",
    "orc-head": "Orc",
    "hobbit-door": "Round door",
    "sun": "Sun",
    "flame": "Flame",
    "big-wave": "Wave",
    "oak-leaf": "Oak leaf",
    "death-skull": "Skull",
    "chess-knight": "Horse",
    "anvil": "Anvil",
    "book-cover": "Book",
    "quill-ink": "Quill",
}
COLOURS = (
    "wine",
    "red",
    "rust",
    "brown",
    "ochre",
    "olive",
    "green",
    "teal",
    "blue",
    "slate",
    "indigo",
    "plum",
)


class Look(NamedTuple):
    emblem: str
    colour: str
    portrait: str = ""  # The address of a picture that takes the emblem's place.


FOE_LOOK = Look("orc-head", "olive")  # What players see of a foe, unless its GM chose otherwise.


class Identity(NamedTuple):
    """What the player has chosen. An empty emblem or colour follows the class."""

    emblem: str = ""
    colour: str = ""
    concept: str = ""
