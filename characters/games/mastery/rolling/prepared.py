"""From what a button or a form asks for to the rolls that are thrown."""

from dataclasses import replace
from typing import NamedTuple

from characters.games.mastery.rolling.tuning import Tuning
from rules.mastery.actions import Action
from rules.mastery.affected import affected
from rules.mastery.all_actions import action_named
from rules.mastery.dice.roll import Roll, RollKind, resolve
from rules.mastery.equipment.attacks import attack_action, other_hand
from rules.mastery.equipment.defense import against
from rules.mastery.evaluation import Evaluation
from rules.mastery.play.state import Play
from rules.problem import Refused

GONE = "The character no longer has that roll."
SAVED = "saved:"


class Prepared(NamedTuple):
    action: Action  # As the sheet has it.
    tuning: Tuning
    base: Roll  # With any pools that the player picked.
    roll: Roll
    saved_as: str = ""

    @property
    def tuned(self) -> Action:
        """Raises `Refused` when it cannot be rolled."""
        if reason := next(iter(self.tuning.errors.values()), self.action.off and f"{self.action.off}."):
            raise Refused(reason)
        resolve(self.roll)
        return replace(self.action, roll=self.roll, name=self.saved_as or self.action.name)


def _tuned(
    evaluation: Evaluation, level: int, action: Action, tuning: Tuning, saved_as: str = ""
) -> Prepared:
    if action.needs_damage_type and "damage_type" in tuning.values:
        action = against(evaluation, level, action, tuning.values["damage_type"])
    base = tuning.picked_pools(action.roll) if action.roll.kind == RollKind.DAMAGE else action.roll
    roll = tuning.applied_to(base, evaluation.rulebook.house_rules.printing, miscast=action.is_miscast)
    if action.id == "aim" and tuning.aiming_dc is not None:
        # The die's highest face always hits, so the odds need no higher target than that.
        roll = replace(roll, target=min(tuning.aiming_dc, resolve(roll).highest))
    return Prepared(action, tuning, base, roll, saved_as)


def prepare(evaluation: Evaluation, level: int, play: Play, what: str, tuning: Tuning) -> Prepared:
    """Raises `Refused` for a roll that is gone."""
    saved = next((each for each in play.saved_rolls if SAVED + each.name == what), None)
    action = action_named(evaluation, level, saved.what if saved else what)
    if action is None:
        raise Refused(GONE)
    if saved is None:
        return _tuned(evaluation, level, action, tuning)
    damage_type = {name: text for name, text in tuning.typed.items() if name == "damage_type"}
    return _tuned(evaluation, level, action, Tuning.read({**saved.tuning, **damage_type}), saved.name)


def with_the_other_hand(evaluation: Evaluation, level: int, first: Prepared) -> list[Action]:
    """The Two-Weapon style attacks with both, under the same tuning."""
    kind, _, weapon_id = first.action.id.partition(":")
    weapon = evaluation.choices.kit.weapon(weapon_id) if kind == "attack" else None
    other = weapon and other_hand(evaluation, weapon)
    if not other:
        return [first.tuned]
    second = affected(evaluation, attack_action(evaluation, level, other))
    return [first.tuned, _tuned(evaluation, level, second, first.tuning).tuned]
