"""Who may defend against a blow, and with what roll."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rules.mastery.actions import Action, exploding
from rules.mastery.affected import affected
from rules.mastery.combat.combatant import Combatant, with_modifier
from rules.mastery.combat.strikes import Blow
from rules.mastery.creatures.creature import NO_DEFENSE, Attack, Creature
from rules.mastery.creatures.rolls import STEPS, fighting_roll
from rules.mastery.dice.chart import Dice
from rules.mastery.dice.roll import Bonus, DicePool, Modifier, RollKind
from rules.mastery.dice.trials import tier_pool
from rules.mastery.equipment.attacks import attribute_of
from rules.mastery.equipment.catalog import DAMAGE_TYPES
from rules.mastery.equipment.defense import (
    defense_attribute,
    defense_bonuses,
    resistance_bonuses,
    with_defense_modifiers,
)
from rules.mastery.picks.catalog import Ability
from rules.mastery.picks.maneuvers import maneuvers
from rules.mastery.play import uses
from rules.mastery.play.state import Play
from rules.problem import Refused


class Defense(NamedTuple):
    """One way to defend. Its roll includes the resistance."""

    action: Action
    ability: Ability | None = None  # Such as Aegis. It is None for the ordinary defense.

    @property
    def name(self) -> str:
        return self.ability.name if self.ability else ""


def _armed_with(target: Combatant, creature: Creature) -> Attack | None:
    strike = target.in_hand
    return creature.attacks[target.attacks.index(strike)] if strike else None


def _holds_its_shield(target: Combatant, creature: Creature) -> bool:
    """A creature that has attacks "with shield" holds its shield only while it is armed with one of them."""
    with_shield = [each for each in creature.attacks if "shield" in each.grip]
    return bool(creature.shield_durability) and (
        not with_shield or _armed_with(target, creature) in with_shield
    )


def has_a_shield(target: Combatant, blow: Blow) -> bool:
    """Whether a shield counts against this blow: it is in hand, it is whole, and the weapon meets it."""
    if blow.around_the_shield or target.now.circumstances.is_shield_broken:
        return False
    if target.creature:
        return _holds_its_shield(target, target.creature)
    return bool(target.evaluation.choices.kit.shield_defense)


def _action(
    target: Combatant, blow: Blow, attribute: str, pools: list[DicePool], bonuses: list[Bonus]
) -> Action:
    if resistance := target.resistances[blow.type]:
        bonuses = [*resistance_bonuses(target.now, blow.type, resistance), *bonuses]
    roll = exploding(target.now, RollKind.DEFENSE, tuple(pools), bonuses)
    action = Action(f"defense:{blow.type}", f"Defense against {blow.type}", attribute, roll)
    action = affected(target.now, with_defense_modifiers(target.now, action))
    if blow.is_from_a_large_foe and target.evaluation.character_class.small:
        return with_modifier(action, Modifier.DOMINANCE, "Small against a large foe")
    return action


def _creatures_dice(target: Combatant, creature: Creature) -> str:
    attack = _armed_with(target, creature)
    dice = attack.defense if attack and attack.defense else creature.defense
    return "" if dice == NO_DEFENSE else dice


def creatures_defense(target: Combatant, creature: Creature, blow: Blow) -> Action | None:
    """Its roll, whether or not it may defend just now. A blow of no type meets no resistance."""
    dice, has_shield = _creatures_dice(target, creature), has_a_shield(target, blow)
    if not dice or (blow.is_missile and not has_shield):
        return None
    roll = fighting_roll(creature, RollKind.DEFENSE, dice, target.heads)
    if _holds_its_shield(target, creature) and not has_shield:
        # The listed dice have the shield's step in them.
        lower = dict(zip(STEPS[1:], STEPS, strict=False))
        pools = tuple(each._replace(dice=lower.get(each.dice, each.dice)) for each in roll.pools)
        roll = replace(roll, pools=pools)
    if resistance := target.resistances.get(blow.type):
        roll = replace(roll, bonuses=(*roll.bonuses, Bonus(resistance, "Resistance")))
    return affected(target.now, Action(f"defense:{blow.type}", f"Defense against {blow.type}", "", roll))


def _usable(target: Combatant, figure: str) -> Iterator[tuple[Ability, str]]:
    """The abilities that have that effect and a use left, each with the attribute that it rolls."""
    counted = uses.limited(target.evaluation, target.play)
    for ability, effect in target.abilities_on(figure):
        limit = counted.get(ability.shares or ability.name)
        if limit is None or limit.gauge.left:
            yield ability, effect.attribute


def _attribute(target: Combatant, has_a_melee_weapon: bool) -> str:
    kit = target.evaluation.choices.kit
    weapon = kit.weapon(target.holding.removeprefix("attack:"))
    if weapon and has_a_melee_weapon and not kit.defense_attribute:
        return attribute_of(target.now, target.level, weapon)
    return defense_attribute(target.now, target.level)


def _of_character(target: Combatant, blow: Blow) -> Iterator[Defense]:
    now, level = target.now, target.level
    named = target.attack(target.holding)
    held = [named] if named else target.attacks
    has_shield = has_a_shield(target, blow)
    has_a_melee_weapon = any(each.is_weapon and not each.is_missile for each in held)
    has_only_a_bow = not has_shield and all(each.is_launcher for each in held)

    def die(attribute: str) -> DicePool:
        return tier_pool(attribute, now.tier(attribute, level))

    usual = _attribute(target, has_a_melee_weapon)
    bonuses = defense_bonuses(now, level, in_melee=not blow.is_missile, with_shield=has_shield)
    plain = _action(target, blow, usual, [die(usual)], bonuses)
    if has_shield or not (blow.is_missile or has_only_a_bow):
        is_empty_handed = not (has_shield or any(each.is_weapon for each in held))
        if is_empty_handed and blow.is_weapon:
            plain = with_modifier(plain, Modifier.INFERIORITY, "No weapon or shield")
        yield Defense(plain)
    elif blow.is_missile:
        for ability, attribute in _usable(target, "defense against missiles"):
            yield Defense(_action(target, blow, attribute, [die(attribute)], []), ability)
    else:
        for ability in maneuvers(now, level):
            if any(each.on == "defense with a bow" for each in ability.effects):
                yield Defense(with_modifier(plain, Modifier.INFERIORITY, ability.name), ability)
    if blow.type in DAMAGE_TYPES:
        for ability, attribute in _usable(target, "defense with two dice"):
            yield Defense(_action(target, blow, attribute, [die(attribute)] * 2, []), ability)
        for ability, _ in _usable(target, "defense with its die"):
            added = DicePool(Dice(1, now.standing(ability.source, level).rank.sides), ability.name)
            yield Defense(_action(target, blow, usual, [die(usual), added], bonuses), ability)


def why_barred(target: Combatant, blow: Blow, ap_left: int | None = None) -> str:
    """Why no defense at all is allowed, whatever the target holds."""
    if not (blow.can_be_defended and blow.type):
        return "This damage cannot be defended."
    if target.is_out:
        return "Out of the fight, so no defense."
    for each in target.play.conditions:
        if each.effect.is_helpless or each.effect.bars_defense:
            return f"{each}, so no defense."
    return "No AP left to defend." if (target.ap if ap_left is None else ap_left) < 1 else ""


def defenses(target: Combatant, blow: Blow, ap_left: int | None = None) -> list[Defense]:
    """Every way to defend, with the ordinary one first. Leave out `ap_left` where nobody counts AP."""
    if why_barred(target, blow, ap_left):
        return []
    if target.creature:
        action = creatures_defense(target, target.creature, blow)
        return [Defense(action)] if action else []
    return list(_of_character(target, blow))


def why_no_defense(target: Combatant, blow: Blow, ap_left: int | None = None) -> str:
    """Empty when the target may defend."""
    if defenses(target, blow, ap_left):
        return ""
    if barred := why_barred(target, blow, ap_left):
        return barred
    if blow.is_missile:
        return "A ranged attack can be defended only with a shield."
    if target.in_hand and target.in_hand.is_launcher:
        return "Holding only a bow or sling, so no defense."
    return "It does not defend."


def defended(target: Combatant, way: str = "") -> Play:
    """Defending loses a declared spell, and pays for the ability that `way` names. It counts no AP."""
    play = replace(target.play, declared=None)
    if not way:
        return play
    for ability in (*target.evaluation.picks(target.level).abilities, *maneuvers(target.now, target.level)):
        if ability.name == way:
            return uses.used(target.evaluation, play, ability)
    raise Refused("The character no longer has that ability.")
