"""The party of the demo campaign: one of each thing that a GM might have to look at."""

from dataclasses import replace

from rules.mastery.bundled import bundled_rulebook
from rules.mastery.choices import Adjustment, Choices
from rules.mastery.equipment.grips import GRIPS
from rules.mastery.equipment.kit import Kit, Weapon
from rules.mastery.evaluation import evaluate
from rules.mastery.masteries.options import why_not
from rules.mastery.rulebook import Pool


def built(choices: Choices, favourites: str, through: int | None = None) -> Choices:
    """With every point spent on the first of the favourites that can take it."""
    for level in range(1, (through or choices.level) + 1):
        for key in favourites.split(", "):
            if not why_not(evaluate(bundled_rulebook(), choices), level, key):
                choices = choices.adding([(level, key)])
    return choices


def _kit(weapon_type: str, grip: str, armor: int = 0) -> Kit:
    return Kit((Weapon(weapon_type, grip, GRIPS[grip].usual_style),), armor=armor)


def party() -> list[tuple[str, Choices]]:
    fighter = Choices(
        "Fighter", 6, attributes={"Strength": 5, "Endurance": 4}, kit=_kit("Swords", "Two-handed", 3)
    )
    magus = Choices("Magus", 6, attributes={"Intelligence": 5}, entropic_forms=("Primal", "Void"))
    thief = Choices(
        "Thief", 6, attributes={"Physique": 5, "Perception": 4}, kit=_kit("Daggers", "Light one-handed", 1)
    )
    thief = replace(thief, adjustments=(Adjustment(6, Pool.SKILL, 2, "A month with the guild"),))
    knight = Choices(
        "Knight", 5, attributes={"Strength": 4, "Charisma": 4}, kit=_kit("Pole Weapons", "Two-handed", 4)
    )
    druid = Choices("Druid", 9, attributes={"Wisdom": 6})
    knightly = "Pole Weapons, Two-Handed Weapon, Swords, Weapon and Shield, Tactics, Athletics, Lore"
    return [
        (
            "Brannoc",
            built(
                fighter, "Swords, Two-Handed Weapon, Axes, Ranged, Athletics, Alertness, Stealth", through=8
            ),
        ),
        ("Ilse", built(magus, "Daggers, Fire, Void, Sky, Primal, Spellcraft, Lore", through=5)),
        ("Tam", built(thief, "Daggers, Single Weapon, Projectiles, Alertness, Athletics, Presence, Lore")),
        ("Aymer", built(knight, knightly).adding([(4, "Stealth")])),
        (
            "The Fen Witch",
            built(druid, "Bludgeons, Single Weapon, Primal, Sea, Stone, Sky, Trade (Healer), Stealth"),
        ),
    ]
