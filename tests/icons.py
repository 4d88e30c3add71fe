from characters.core.looks import EMBLEMS
from characters.games.mastery.looks import ICONS


def icons_in_use():
    return {*EMBLEMS, *ICONS.values(), "hearts", "magic-swirl", "campfire"}
