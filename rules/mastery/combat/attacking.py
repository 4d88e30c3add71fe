"""Aiming at a target, and what the target's state does to an attack's roll."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.mastery.actions import Action
from rules.mastery.affected import affected
from rules.mastery.combat.combatant import Combatant, against, with_modifier
from rules.mastery.creatures.rolls import attribute_tier, step
from rules.mastery.dice.roll import DicePool, Modifier, Roll, RollKind, resolve
from rules.mastery.equipment.attacks import AIMING_TARGETS, aim_action
from rules.mastery.play.catalog import Effect


@dataclass(frozen=True)
class Aim:
    action: Action  # One Perception die, whose target is the DC.
    dc: int
    why_not: str = ""  # Why the target cannot be picked at all.
    always_hits: bool = False  # The target is Helpless, so nothing is rolled.

    def hits(self, total: int) -> bool:
        """A 1 misses and the highest face hits, whatever the bonus and the DC."""
        throw = resolve(self.action.roll)
        is_a_one = throw.is_natural_minimum(total - throw.bonus)
        return self.always_hits or (not is_a_one and total >= min(self.dc, throw.highest))


def _aiming_action(shooter: Combatant) -> Action:
    creature = shooter.creature
    if creature is None:
        return aim_action(shooter.now, shooter.level)
    score = creature.attributes.get("Perception")
    die = step(creature.tier if score is None else attribute_tier(score))
    return Action("aim", "Aiming trial", "Perception", Roll(RollKind.TRIAL, (DicePool(die, "Perception"),)))


def aiming_dc(range_number: int, allies: int, on_the_target: Iterable[Effect], *, is_group: bool) -> int:
    """`range_number` is 1, 2 or 3, and `allies` counts the shooter's allies who are next to the target."""
    dc = AIMING_TARGETS[range_number - 1] + allies + sum(each.aiming for each in on_the_target)
    return dc - 2 if is_group else dc


def aim(
    shooter: Combatant, target: Combatant, range_number: int = 1, allies: int = 0, harder: int = 0
) -> Aim:
    dc = harder + aiming_dc(range_number, allies, target.play.effects, is_group=target.heads > 1)
    hidden = [each for each in target.play.conditions if each.effect.bars_aiming]
    why_not = f"The target has {hidden[0]}, so it cannot be aimed at." if hidden else ""
    return Aim(against(affected(shooter.now, _aiming_action(shooter)), dc), dc, why_not, target.is_helpless)


def at_target(action: Action, target: Combatant, damage_type: str, *, is_missile: bool = False) -> Action:
    """An attack's or a spell's roll, with the modifiers that its target gives it."""
    if action.roll.kind == RollKind.ATTACK and target.play.tier_of("Prone"):
        modifier = Modifier.INFERIORITY if is_missile else Modifier.SUPERIORITY
        action = with_modifier(action, modifier, "Target Prone")
    for ability, effect in target.abilities_on(f"weak to {damage_type}"):
        if effect.modifier:
            action = with_modifier(action, Modifier(effect.modifier), f"Target {ability.name}")
    return action
