"""The chances of every attack of a fight, for every state that its attacker and its target can get into."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from rules.mastery.combat.combatant import Combatant
from rules.mastery.combat.hits import resolve
from rules.mastery.combat.strikes import Blow
from rules.mastery.dice.distribution import Chances
from rules.mastery.odds.fighters import Fighter, Move
from rules.mastery.odds.landings import Damage, chances_of, landing
from rules.mastery.odds.sampler import Indexes, Sampler
from rules.mastery.play import gauges

MISS, NO_DAMAGE = 0, 1  # The outcome of an attack is one of these, or its damage + 1.
ARMOR_BROKEN, SHIELD_BROKEN = 1, 2  # A fighter's stage is the sum of these, and a group's is its heads.
_OVERWHELMING = 1_000_000  # A blow of this size shows everything that such a blow wears down.


def stages(fighter: Fighter) -> list[Combatant]:
    """The fighter at each of its stages. Stages that do not differ are the same object."""
    now = fighter.combatant
    evaluation, play = now.evaluation, now.play
    if now.is_group:
        return [now.after(gauges.hurt(evaluation, play, lost)) for lost in range(fighter.health, -1, -1)]

    def without_armor(whole: Combatant) -> Combatant:
        left = whole.armor.left
        return whole.after(gauges.worn(evaluation, whole.play, left)) if left else whole

    if not now.shield.left:
        return [now, without_armor(now)] * 2
    unshielded = now.after(gauges.shield_worn(evaluation, play, now.shield.left))
    return [now, without_armor(now), unshielded, without_armor(unshielded)]


class States:
    """All the stages of one side in one list. Copies of a creature share theirs."""

    def __init__(self, fighters: Sequence[Fighter]) -> None:
        self.of = {fighter: stages(fighter) for fighter in dict.fromkeys(fighters)}
        self.all: list[Combatant] = []
        self.first: dict[Fighter, int] = {}
        for fighter, found in self.of.items():
            self.first[fighter] = len(self.all)
            self.all += found


@dataclass(frozen=True)
class Table:
    """One attack. An entry's index is twice the target's state, + 1 if the target has an AP to defend with.

    For an attack by minions, `stride` is added for each of their heads.
    """

    rows: Indexes  # The sampler's row that has the chances of each outcome.
    is_defended: NDArray[np.bool_]
    wears_shield: NDArray[np.bool_]
    wears_armor: NDArray[np.bool_]
    stride: int
    extras: "list[Table]"


class Tables:
    def __init__(self, party: Sequence[Fighter], foes: Sequence[Fighter]) -> None:
        self.states = States(party), States(foes)
        self._rows: dict[tuple[float, Damage], int] = {}
        self.of: dict[Move, Table] = {}
        for own, enemy in (self.states, self.states[::-1]):
            for fighter, its_stages in own.of.items():
                attackers = its_stages if fighter.combatant.is_group else [fighter.combatant]
                for move in (*fighter.weapon, *filter(None, fighter.options)):
                    self.of[move] = self._table(attackers, move, enemy.all)
        self.sampler = Sampler([_outcomes(*each) for each in self._rows] or [np.ones(1)])

    def _table(
        self, attackers: Sequence[Combatant], move: Move, targets: Sequence[Combatant], is_extra: bool = False
    ) -> Table:
        @cache
        def wears(state: int, blow: Blow) -> tuple[bool, bool]:
            shares = resolve(targets[state], replace(blow, total=_OVERWHELMING)).shares
            return shares.shield > 0, shares.armor > 0

        entries = []
        for attacker in attackers:
            # The attack of a group has a die for each head.
            its_move = Move(attacker.in_hand) if attacker.is_group and attacker.in_hand else move
            known: dict[int, list[tuple[int, bool, bool, bool]]] = {}
            for state, target in enumerate(targets):
                if id(target) not in known:
                    blow, chance, undefended, defended = landing(
                        attacker, its_move, target, is_extra=is_extra
                    )
                    worn = (False, False) if target.is_group else wears(state, blow)
                    known[id(target)] = [
                        (self._row(chance, undefended), False, *worn),
                        (self._row(chance, defended or undefended), defended is not None, *worn),
                    ]
                entries += known[id(target)]
        rows, is_defended, wears_shield, wears_armor = map(np.array, zip(*entries, strict=True))
        extras = [self._table(attackers, Move(each), targets, is_extra=True) for each in move.strike.extras]
        stride = 2 * len(targets) if attackers[0].is_group else 0
        return Table(rows, is_defended, wears_shield, wears_armor, stride, extras)

    def _row(self, chance: float, damage: Damage) -> int:
        return self._rows.setdefault((chance, damage), len(self._rows))


def _outcomes(chance: float, damage: Damage) -> Chances:
    return np.append(max(0, 1 - chance), chance * chances_of(damage))
