"""What an encounter is worth, and whether it suits a party. These figures are from Mastery-Solo."""

from collections.abc import Iterable, Iterator, Sequence

from rules.mastery.creatures.creature import LEVELS_BY_TIER, Creature


def experience(creatures: Iterable[Creature]) -> int:
    """Only the most valuable foe counts, and every character gets all of it."""
    return max((each.experience for each in creatures), default=0)


def warnings(creatures: Iterable[Creature], levels: Sequence[int]) -> Iterator[str]:
    """The party's level is the mean of `levels`, rounded down."""
    level = sum(levels) // len(levels) if levels else None
    for each in creatures:
        if level and each.tier and level < (least := LEVELS_BY_TIER[each.tier][0]):
            yield f"{each.name} is meant for level {least} and up, and the party is at level {level}."
        if each.rank in ("Epic", "Legendary"):
            yield f"{each.name} is {each.rank}: it is meant to fight a whole party alone."
