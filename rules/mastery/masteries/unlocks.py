"""What a rank in a mastery brings besides its die: maneuvers, abilities and picks."""

from typing import NamedTuple

from rules.mastery.masteries.ranks import Rank
from rules.mastery.picks.catalog import (
    ANY_MELEE_TYPE,
    ANY_RANGED_TYPE,
    LISTS,
    MASTERY_SOURCES,
    NO_SOURCE,
    PROJECTILES,
    Ability,
    PickList,
)
from rules.mastery.picks.places import Picks
from rules.mastery.rulebook import Kind, Mastery, Pool
from rules.words import count, listed


class Unlocks(NamedTuple):
    abilities: list[Ability]
    lists: list[PickList]  # The rank earns one pick in each.

    def __bool__(self) -> bool:
        return any(self)

    def __str__(self) -> str:
        names = [each.name for each in self.abilities]
        if self.lists:
            names.append(count(len(self.lists), "pick"))
        return listed(names)


def unlocked_at(picks: Picks, mastery: Mastery, rank: Rank) -> Unlocks:
    """What exactly that rank gives to a character with these picks, whether or not it has the rank."""
    gives = MASTERY_SOURCES.get(mastery.key, NO_SOURCE).gives
    if mastery.kind == Kind.WEAPON_TYPE:
        gives += MASTERY_SOURCES[ANY_RANGED_TYPE if mastery.key == PROJECTILES else ANY_MELEE_TYPE].gives
    abilities = [
        each
        for each in gives
        if each.rank == rank.name and (not each.requires or picks.held.intersection(each.requires))
    ]
    lists = [
        each
        for each in LISTS.values()
        if rank.name in each.ranks
        and (each.mastery == mastery.key or (each.borrows and mastery.pool == Pool.WEAPON))
        and each.is_for(picks.earner.class_key)
        and (not each.requires or each.requires in picks.held)
    ]
    return Unlocks(abilities, lists)


def still_to_unlock(picks: Picks, mastery: Mastery, rank: Rank) -> Unlocks:
    """`unlocked_at`, without the maneuvers that another weapon type has given already."""
    abilities, lists = unlocked_at(picks, mastery, rank)
    return Unlocks([each for each in abilities if each not in picks.abilities], lists)
