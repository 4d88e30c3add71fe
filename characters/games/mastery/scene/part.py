"""Mastery's part of the Table."""

from characters.core.games.parts import Scene
from characters.games.mastery.creatures import storage
from characters.games.mastery.scene import change, files, lineup, phone, rows

SCENE = Scene(
    board=rows.board_for,
    templates="mastery/scene/",
    phone=phone.phone_for,
    outward=lineup.outward,
    players_view=change.players_view,
    fight_collections=dict.fromkeys(["spent", "extra_attacks", "attacks", "using", "phases"], ""),
    read_fight=files.read,
    rename_in_fight=files.renamed,
    read_creature=storage.read,
    library_tabs={
        "Encounters": "mastery:encounters",
        "Creatures": "mastery:creatures",
        "Items": "mastery:saved_items",
    },
)
