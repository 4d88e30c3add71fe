"""Ready characters, for a first session. The game publishes one class, so all are Fighters."""

from characters.core.games.values import Starter
from characters.core.looks import Identity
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
        {"Longsword": 7, "Block": 3, "Defend Other": 3, OTHER_SKILLS: 2},
        "Longsword",
        "Spear",
        shield=1,
        STR=2,
    ),
    "Duelist": _starter(
        Identity("crossed-swords", "wine", "Prefers to end it with your sword on the floor."),
        {"Rapier": 7, "Feint": 3, "Disarm": 3, OTHER_SKILLS: 2},
        "Rapier",
        "Dagger",
        DEX=2,
    ),
    "Brawler": _starter(
        Identity("battle-axe", "rust", "Thinks best with someone under one arm."),
        {"Battle Axe": 7, "Grapple": 3, "Knock Down": 3, OTHER_SKILLS: 2},
        "Battle Axe",
        "Club",
        STR=3,
    ),
}
