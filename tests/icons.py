from characters.core.games.looks import EMBLEMS
from characters.games.mastery.creatures.looks import LOOKS
from characters.games.mastery.looks import ICONS


def icons_in_use():
    return {
        *EMBLEMS,
        *ICONS.values(),
        *(look.emblem for look in LOOKS.values()),
        "hearts",
        "magic-swirl",
        "campfire",
    }
