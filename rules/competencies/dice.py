"""The two rolls that the game gives dice for."""

from random import Random
from typing import NamedTuple

from rules.competencies.rulebook import DATA, Column

INJURIES: dict[str, str] = DATA["injuries"]
CHOSEN_LOSS = 3


def stun_dice(rank: Column) -> str:
    sides, plus = rank.stun
    return "+".join(filter(None, [f"1d{sides}" if sides else "", str(plus) if plus else ""]))


def stun_rounds(rank: Column, random: Random) -> int:
    sides, plus = rank.stun
    return (random.randint(1, sides) if sides else 0) + plus


class Injury(NamedTuple):
    face: int
    ability: str  # Empty on an 8, where the attacker chooses it and the penalty.
    loss: int  # Also the hours that its penalty lasts.


def injury(random: Random) -> Injury:
    face = random.randint(1, len(INJURIES) + 1)
    if face > len(INJURIES):
        return Injury(face, "", CHOSEN_LOSS)
    return Injury(face, list(INJURIES)[face - 1], random.randint(1, 3))
