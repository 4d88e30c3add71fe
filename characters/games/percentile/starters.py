"""Ready characters, for a first session."""

from characters.core.games.looks import Identity
from characters.core.games.values import Starter
from rules.percentile.choices import Choices

_BODY = ("Strength", "Endurance", "Dexterity", "Agility", "Perception", "Comeliness")
_MIND = ("Aura", "Will", "Reasoning", "Creativity", "Empathy", "Eloquence")
_EVERYONE = (
    "Awareness",
    "Climbing",
    "Jumping",
    "Stealth",
    "Dodge",
    "Initiative",
    "Melee",
    "Shock",
)


def _starter(identity: Identity, scores: tuple[int, ...], **trained: int) -> Starter:
    attributes = dict(zip(_BODY + _MIND, scores, strict=True)) | {
        "Scent": 4,
        "Voice": 10,
        "Morality": 11,
    }
    skills = {**dict.fromkeys(_EVERYONE), "Common": 60, **trained}  # A language opens at 0.
    return Starter(identity, Choices(attributes, skills))


STARTERS = {
    "Caravan guard": _starter(
        Identity("barbute", "rust", "Has walked every road twice, and been ambushed on most."),
        (14, 14, 12, 12, 11, 9, 8, 12, 10, 9, 9, 10),
        Melee=62,
        Shock=58,
        Initiative=55,
        Riding=40,
        Command=36,
    ),
    "Poacher": _starter(
        Identity("archer", "green", "Eats well, on the king’s deer."),
        (10, 12, 14, 13, 15, 9, 10, 11, 10, 9, 9, 8),
        Archery=64,
        Stealth=60,
        Tracking=56,
        Survival=48,
        Fletching=42,
    ),
    "Village healer": _starter(
        Identity("holy-symbol", "olive", "Knows which leaf, and whom not to tell."),
        (8, 10, 12, 10, 12, 10, 13, 12, 14, 11, 14, 11),
        Physician=60,
        Herblore=58,
        Folklore=46,
        Cookery=40,
        Discourse=38,
    ),
    "Cutpurse": _starter(
        Identity("cowled", "indigo", "Bumps into people for a living."),
        (8, 10, 15, 14, 12, 11, 9, 10, 11, 12, 11, 12),
        Legerdemain=62,
        Stealth=60,
        Guile=50,
        Lockcraft=46,
        Acrobatics=44,
    ),
}
