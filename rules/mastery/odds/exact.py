"""The mean damage in a round between two fighters, both as they are now."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from rules.mastery.creatures.creature import PHASES
from rules.mastery.odds.fighters import Fighter, Move, Plan
from rules.mastery.odds.landings import Damage, chances_of, landing


class Exchange(NamedTuple):
    deals: float  # Against minions, it is heads.
    takes: float


class _Means(NamedTuple):
    lands: float  # The chance that the attack is not missed, miscast or resisted.
    undefended: float
    defended: float | None  # None where the target cannot defend.


def _means(attacker: Fighter, move: Move, target: Fighter) -> _Means:
    found = landing(attacker.combatant, move, target.combatant)
    extra = sum(
        landing(attacker.combatant, Move(each), target.combatant, is_extra=True).undefended.mean
        for each in move.strike.extras
    )

    def with_extras(damage: Damage) -> float:
        """Extra dice follow only a hit that does damage."""
        return damage.mean + extra * (1 - float(chances_of(damage)[0]))

    return _Means(found.chance, with_extras(found.undefended), found.defended and with_extras(found.defended))


def means_by_option(attacker: Fighter, target: Fighter) -> list[float]:
    """For each of the attacker's `options`. A crossbow's rounds differ, so its whole cycle is averaged."""
    means_of = cache(lambda move: _means(attacker, move, target))

    def mean_of(plan: Plan) -> float:
        total, ap_chances = 0.0, {0: 1.0}  # The chance of each number of AP that the target has left.
        for phase in PHASES:
            if phase in target.kept_ap:
                ap_chances = {target.kept_ap[phase]: 1.0}
            for lands, undefended, defended in map(means_of, plan.turns.get(phase, ())):
                after: dict[int, float] = defaultdict(float)
                for ap, chance in ap_chances.items():
                    if ap and defended is not None:
                        total += chance * lands * defended
                        after[ap - 1] += chance * lands
                        after[ap] += chance * (1 - lands)
                    else:
                        total += chance * lands * undefended
                        after[ap] += chance
                ap_chances = after
        return total

    found = []
    for option in attacker.options:
        cycle = [attacker.plan(option)]
        while cycle[-1].loading:
            cycle.append(attacker.plan(option, cycle[-1].loading))
        found.append(sum(map(mean_of, cycle)) / len(cycle))
    return found


def deals(attacker: Fighter, target: Fighter) -> float:
    """A caster does whatever has the best mean."""
    return max(means_by_option(attacker, target))


def exchange(character: Fighter, foe: Fighter) -> Exchange:
    return Exchange(deals(character, foe), deals(foe, character))
