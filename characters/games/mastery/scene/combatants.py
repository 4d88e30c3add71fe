"""Whoever has a row at the Table: a character or a quick foe."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from characters.core import access, foes, rolls
from characters.core import play as core_play
from characters.core.games.values import PlayChange
from characters.core.operations import Notice
from characters.core.state import AnyState, load, rules_of
from characters.games.mastery.play.storage import from_json, to_json
from characters.games.mastery.rolling.results import action_result
from characters.models import Foe, LoggedRoll, Membership
from rules.mastery.actions import Action
from rules.mastery.all_actions import action_named
from rules.mastery.equipment.attacks import wielded
from rules.mastery.equipment.catalog import DAMAGE_TYPES
from rules.mastery.evaluation import Evaluation
from rules.mastery.play.conditions import in_play
from rules.mastery.play.foes import StatBlock, foe_action, stand_in
from rules.mastery.play.state import Play
from rules.mastery.spells.casting import casting
from rules.problem import Refused


@dataclass(frozen=True)
class Combatant:
    evaluation: Evaluation
    play: Play
    block: StatBlock | None = None
    name: str = ""

    @classmethod
    def of_foe(cls, foe: Foe) -> "Combatant":
        block = StatBlock(**foe.stats)
        return cls(stand_in(rules_of(foe.campaign).house_rules, block), from_json(foe.play), block, foe.name)

    @classmethod
    def of_state(cls, state: AnyState) -> "Combatant":
        return cls(state.evaluation, from_json(state.character.play), name=state.character.name)

    @cached_property
    def now(self) -> Evaluation:
        return in_play(self.evaluation, self.play)

    @cached_property
    def main_attack(self) -> tuple[str, str]:
        """Its action's id and its type: the first weapon or, with none, the first spell that does damage."""
        if self.block:
            return "attack", self.block.hit_type
        for weapon in wielded(self.evaluation):
            types = (each for each in (weapon.listed.damage if weapon.listed else ()) if each in DAMAGE_TYPES)
            return f"attack:{weapon.id}", next(types, "Piercing" if weapon.listed else "Cutting")
        choices = self.evaluation.choices
        for spell in choices.spells:
            if spell.kind == "damage" and not casting(self.evaluation, choices.level, spell).off:
                return f"spell:{spell.form}", spell.form
        return "", ""

    def action(self, what: str) -> Action | None:
        what = self.main_attack[0] if what == "attack" else what
        if self.block:
            return foe_action(self.now, self.block, what)
        return action_named(self.now, self.now.choices.level, what) if what else None


class Done(NamedTuple):
    combatant: Combatant
    notices: Sequence[Notice] = ()
    refused: bool = False
    rolled: Sequence[LoggedRoll] = ()


Operation = Callable[[Combatant], PlayChange]


def playing(step: Callable[[Evaluation, Play], PlayChange]) -> Operation:
    return lambda combatant: step(combatant.evaluation, combatant.play)


def named(gm: Membership, who: str) -> Combatant:
    if foe := gm.campaign.foes.filter(slug=who).first():
        return Combatant.of_foe(foe)
    return Combatant.of_state(load(access.one_of(access.roster(gm), who)))


def _of_character(outcome: core_play.PlayOutcome) -> Done:
    return Done(Combatant.of_state(outcome.state), outcome.notices, outcome.refused, outcome.rolled)


def _of_foe(outcome: foes.FoeOutcome) -> Done:
    return Done(Combatant.of_foe(outcome.foe), outcome.notices, outcome.refused, outcome.rolled)


def act(gm: Membership, who: str, operation: Operation, request_id: str) -> Done:
    if gm.campaign.foes.filter(slug=who).exists():
        return _of_foe(foes.apply(gm, who, lambda foe: operation(Combatant.of_foe(foe)), request_id))
    outcome = core_play.apply_as_gm(gm, who, lambda state: operation(Combatant.of_state(state)), request_id)
    return _of_character(outcome)


def act_on_all(gm: Membership, operation: Operation, request_id: str, *, with_foes: bool) -> list[Done]:
    among = access.roster(gm).filter(seat__retired=False) if with_foes else access.in_the_party(gm)
    outcomes = core_play.apply_to_all(
        gm, among, lambda state: operation(Combatant.of_state(state)), request_id
    )
    quick = (
        foes.apply_to_all(gm, lambda foe: operation(Combatant.of_foe(foe)), request_id) if with_foes else ()
    )
    return [*map(_of_character, outcomes), *map(_of_foe, quick)]


def throw(gm: Membership, who: str, what: str, target: int | None, request_id: str) -> Done:
    def operation(combatant: Combatant) -> PlayChange:
        action = combatant.action(what)
        if action is None or action.off:
            raise Refused("There is no such roll.")
        action = replace(action, roll=replace(action.roll, target=target))
        result = action_result(combatant.now, action, rolls.dice())
        return PlayChange(to_json(combatant.play), rolls=[(action.name, result)])

    return act(gm, who, operation, request_id)
