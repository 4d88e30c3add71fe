"""Many plain fights at once. Every array has an entry for each run, and Python loops only over the turns.

Each attack's outcome is drawn from its exact chances, which `tables.py` works out beforehand.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.mastery.creatures.creature import PHASES
from rules.mastery.odds.exact import means_by_option
from rules.mastery.odds.fighters import Fighter, Plan
from rules.mastery.odds.sampler import Indexes
from rules.mastery.odds.tables import ARMOR_BROKEN, MISS, NO_DAMAGE, SHIELD_BROKEN, States, Table, Tables

MOST_ROUNDS = 50
_BATCH = 10_000  # More runs go in batches, which keeps the memory small and the time in proportion.
Mask = NDArray[np.bool_]


class Results(NamedTuple):
    """By run."""

    is_won: Mask
    rounds: NDArray[np.int8]
    has_fallen: Mask  # It has a row for each of the party.


class _Tactics:
    """The plans that a fighter chooses among, at the start of each round."""

    def __init__(self, fighter: Fighter, enemies: Sequence[Fighter]) -> None:
        self.loads = fighter.reload_ap + 1  # Each option has a plan for each AP that a crossbow may need.
        self.plans = [fighter.plan(each, ap) for each in fighter.options for ap in range(self.loads)]
        self.costs = np.array([each.cost if each else 0 for each in fighter.options])
        self.loading_after = np.array([each.loading for each in self.plans])
        self.is_caster = len(fighter.options) > 1
        if self.is_caster:
            by_enemy = {each: means_by_option(fighter, each) for each in dict.fromkeys(enemies)}
            self.means = np.array([by_enemy[each] for each in enemies])


class _Side:
    """One side in a batch of runs. A cell is one member in one run: member * runs + run."""

    def __init__(self, fighters: Sequence[Fighter], states: States, runs: int) -> None:
        def for_each_run(values: Sequence[int]) -> NDArray[np.int32]:
            return np.repeat(np.array(values, dtype=np.int32), runs)

        self.fighters, self.runs = fighters, runs
        combatants = [each.combatant for each in fighters]
        self.health = for_each_run([each.health for each in fighters])
        self.armor = for_each_run([each.armor.left or 0 for each in combatants])
        self.shield = for_each_run([each.shield.left or 0 for each in combatants])
        self.magan = for_each_run([each.magan for each in fighters])
        self.ap, self.loading = np.zeros_like(self.health), np.zeros_like(self.health)
        self.is_group = for_each_run([each.is_group for each in combatants]) > 0
        self.first_state = for_each_run([states.first[each] for each in fighters])
        self.entry = np.zeros(len(self.health), dtype=np.intp)  # Each cell's index into a `Table`.
        self.note_stages(np.arange(len(self.health)))
        # For each run, the cells of those who stand are in the first `count` places.
        members = np.flatnonzero([each.health for each in fighters])
        self.standing = (members[:, None] * runs + np.arange(runs)).ravel()
        self.count = np.full(runs, len(members))

    def cells(self, member: int) -> slice:
        return slice(member * self.runs, (member + 1) * self.runs)

    def note_stages(self, cells: Indexes) -> None:
        broken = (self.armor[cells] == 0) * ARMOR_BROKEN + (self.shield[cells] == 0) * SHIELD_BROKEN
        stage = np.where(self.is_group[cells], self.health[cells], broken)
        self.entry[cells] = 2 * (self.first_state[cells] + stage)

    def take(self, table: Table, entries: Indexes, cells: Indexes, damage: NDArray[np.int32]) -> Mask:
        """The shield takes all that it can, then the armor, then health. Returns who still stands."""
        changes_stage = self.is_group[cells]
        for pool, is_worn in ((self.shield, table.wears_shield), (self.armor, table.wears_armor)):
            if is_worn.any():
                left = pool[cells]
                share = np.minimum(damage, left) * is_worn[entries]
                pool[cells] = left - share
                damage = damage - share
                changes_stage |= (share == left) & (share > 0)
        health = np.maximum(0, self.health[cells] - damage)
        self.health[cells] = health
        if changes_stage.any():
            self.note_stages(cells[changes_stage])
        stands: Mask = health > 0
        return stands

    def remove(self, runs: Indexes, places: Indexes) -> None:
        """The last who stands takes the place of the one who fell."""
        self.count[runs] -= 1
        self.standing[places] = self.standing[self.count[runs] * self.runs + runs]


class _Batch:
    def __init__(self, simulation: "Simulation", runs: int, random: np.random.Generator) -> None:
        self.tables, self.tactics, self.random = simulation.tables, simulation.tactics, random
        self.party, self.foes = (
            _Side(fighters, states, runs)
            for fighters, states in zip(simulation.sides, simulation.tables.states, strict=True)
        )

    def play(self) -> Results:
        party, foes = self.party, self.foes
        rounds = np.zeros(party.runs, dtype=np.int8)
        for _ in range(MOST_ROUNDS):
            goes_on = (party.count > 0) & (foes.count > 0)
            if not goes_on.any():
                break
            rounds += goes_on
            self._round(goes_on)
        return Results(
            (foes.count == 0) & (party.count > 0), rounds, party.health.reshape(-1, party.runs) == 0
        )

    def _round(self, goes_on: Mask) -> None:
        party, foes = self.party, self.foes
        party_plans, foes_plans = self._declare(party, foes, goes_on), self._declare(foes, party, goes_on)
        party_is_first = self.random.integers(2, size=party.runs, dtype=np.bool_)
        for phase in PHASES:
            for side in (party, foes):
                for member, fighter in enumerate(side.fighters):
                    if phase in fighter.kept_ap:
                        side.ap[side.cells(member)] = fighter.kept_ap[phase]
            # The party goes before the foes in some runs, and after them in the rest.
            self._turns(party, foes, party_plans, phase, party_is_first)
            self._turns(foes, party, foes_plans, phase, goes_on)
            self._turns(party, foes, party_plans, phase, ~party_is_first)

    def _declare(self, side: _Side, enemy: _Side, goes_on: Mask) -> list[tuple[int, Plan, Mask]]:
        """Each member's plans for this round, with the runs in which it follows each."""
        declared = []
        for member, fighter in enumerate(side.fighters):
            tactics, cells = self.tactics[fighter], side.cells(member)
            if len(tactics.plans) == 1:
                declared.append((member, tactics.plans[0], goes_on))
                continue
            runs = np.flatnonzero(goes_on & (side.health[cells] > 0))
            magan, loading = side.magan[cells], side.loading[cells]
            option = np.zeros(len(runs), dtype=np.intp)
            if tactics.is_caster:
                is_standing = enemy.health.reshape(-1, enemy.runs)[:, runs] > 0
                means = np.where(tactics.costs <= magan[runs, None], is_standing.T @ tactics.means, -1)
                option = means.argmax(axis=1)
                magan[runs] -= tactics.costs[option]
            chosen = np.full(side.runs, -1)
            chosen[runs] = option * tactics.loads + loading[runs]
            loading[runs] = tactics.loading_after[chosen[runs]]
            declared += [(member, plan, chosen == number) for number, plan in enumerate(tactics.plans)]
        return [each for each in declared if each[2].any()]

    def _turns(
        self, side: _Side, enemy: _Side, declared: list[tuple[int, Plan, Mask]], phase: str, is_due: Mask
    ) -> None:
        for member, plan, follows_it in declared:
            health = side.health[side.cells(member)]
            for move in plan.turns.get(phase, ()):
                runs = np.flatnonzero(follows_it & is_due & (health > 0) & (enemy.count > 0))
                if len(runs):
                    table = self.tables.of[move]
                    self._attack(table, health[runs] * table.stride if table.stride else 0, runs, enemy)

    def _attack(self, table: Table, by_heads: NDArray[np.int32] | int, runs: Indexes, enemy: _Side) -> None:
        slots = (self.random.random(len(runs)) * enemy.count[runs]).astype(np.intp)
        places = slots * enemy.runs + runs
        cells = enemy.standing[places]
        ap = enemy.ap[cells]
        entries = enemy.entry[cells] + (ap > 0) + by_heads
        outcomes = self.tables.sampler.draw(table.rows[entries], self.random)
        enemy.ap[cells] = ap - (table.is_defended[entries] & (outcomes != MISS))
        hit = np.flatnonzero(outcomes > NO_DAMAGE)
        if not len(hit):
            return
        cells = cells[hit]
        stands = enemy.take(table, entries[hit], cells, outcomes[hit] - NO_DAMAGE)
        for extra in table.extras:
            entries = enemy.entry[cells]
            outcomes = self.tables.sampler.draw(extra.rows[entries], self.random)
            stands = enemy.take(extra, entries, cells, outcomes - NO_DAMAGE)
        fallen = hit[~stands]
        enemy.remove(runs[fallen], places[fallen])


class Simulation:
    def __init__(self, party: Sequence[Fighter], foes: Sequence[Fighter]) -> None:
        self.sides = party, foes
        self.tables = Tables(party, foes)
        self.tactics = {
            fighter: _Tactics(fighter, enemies)
            for side, enemies in (self.sides, self.sides[::-1])
            for fighter in dict.fromkeys(side)
        }

    def run(self, runs: int, seed: int) -> Results:
        random = np.random.default_rng(seed)
        batches = [_Batch(self, min(_BATCH, runs - done), random).play() for done in range(0, runs, _BATCH)]
        return Results(*(np.concatenate(each, axis=-1) for each in zip(*batches, strict=True)))
