"""The game's own dice: Stun's duration and the Injure table."""

from random import Random
from typing import NamedTuple

from rules.competencies.rulebook import DATA, Column
from rules.free_roll import die_with_bonus
from rules.real_dice import one_die

INJURIES: dict[str, str] = DATA["injuries"]
CHOSEN_LOSS = 3


def stun_dice(rank: Column) -> str:
    sides, plus = rank.stun
    return "+".join(filter(None, [f"1d{sides}" if sides else "", str(plus) if plus else ""]))


def stun_rounds(rank: Column, random: Random) -> int:
    sides, plus = rank.stun
    return die_with_bonus(sides, plus).throw(random).total if sides else plus


class Injury(NamedTuple):
    face: int
    ability: str  # Empty on an 8, where the attacker chooses it and the penalty.
    loss: int  # Also the hours that its penalty lasts.


def injury(random: Random) -> Injury:
    face = one_die(random, len(INJURIES) + 1)
    if face > len(INJURIES):
        return Injury(face, "", CHOSEN_LOSS)
    return Injury(face, list(INJURIES)[face - 1], one_die(random, 3))
