"""The emblem of each kind of creature."""

from characters.core.games.looks import Look
from rules.mastery.creatures.creature import Creature

LOOKS = {
    "Folk": Look("swordman", "slate"),
    "Beast": Look("wolf-head", "brown"),
    "Primordial": Look("rock-golem", "rust"),
    "Daeva": Look("daemon-skull", "wine"),
    "Fae": Look("fairy", "green"),
    "Morphon": Look("spectre", "indigo"),
    "Asura": Look("angel-wings", "ochre"),
    "": Look("monster-grasp", "red"),
}


def look_of(creature: Creature) -> Look:
    return LOOKS[creature.kind]
