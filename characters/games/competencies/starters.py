"""Ready characters, for a first session. The game publishes one class, so all are Fighters."""

from characters.core.games.looks import Identity
from characters.core.games.values import Starter
from rules.competencies.choices import OTHER_SKILLS, Choices


def _starter(
    identity: Identity, points: dict[str, int], *weapons: str, shield: int = 0, **abilities: int
) -> Starter:
    choices = Choices("Fighter", proficiencies=weapons, abilities=abilities, shield=shield)
    for name, number in points.items():
        choices = choices.with_points(1, name, number)
    return Starter(identity, choices)


STARTERS = {
    "Shield bearer": _starter(
        Identity("templar-shield", "blue", "Is hard to get past, and harder to move."),
        {"Longsword": 4, "Block": 2, "Defend Other": 2, "Push": 2, OTHER_SKILLS: 5},
        "Longsword",
        "Spear",
        shield=1,
        STR=2,
    ),
    "Duelist": _starter(
        Identity("crossed-swords", "wine", "Prefers to end it with your sword on the floor."),
        {"Rapier": 4, "Feint": 2, "Disarm": 2, "Lunge": 2, OTHER_SKILLS: 5},
        "Rapier",
        "Dagger",
        DEX=2,
    ),
    "Brawler": _starter(
        Identity("battle-axe", "rust", "Thinks best with someone under one arm."),
        {"Battle Axe": 4, "Grapple": 2, "Knock Down": 2, "Cleave": 2, OTHER_SKILLS: 5},
        "Battle Axe",
        "Club",
        STR=3,
    ),
}
