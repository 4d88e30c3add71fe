"""A character's maneuvers and guards, and the weapons that they are made with."""

from collections.abc import Iterator
from dataclasses import replace

from rules.mastery.actions import Action
from rules.mastery.dice.roll import Bonus, Modifier
from rules.mastery.equipment.attacks import attack_action, weapon_name, weapon_rank, wielded
from rules.mastery.equipment.defense import defense_action
from rules.mastery.equipment.grips import GRIPS
from rules.mastery.equipment.kit import Weapon
from rules.mastery.evaluation import Evaluation
from rules.mastery.picks.catalog import ANY_MELEE_TYPE, ANY_RANGED_TYPE, Ability


def maneuvers(evaluation: Evaluation, level: int) -> list[Ability]:
    return [each for each in evaluation.picks(level).abilities if each.is_maneuver]


def _is_made_with(maneuver: Ability, weapon: Weapon) -> bool:
    grip = GRIPS[weapon.grip]
    if maneuver.source in (ANY_MELEE_TYPE, ANY_RANGED_TYPE):
        return grip.is_melee if maneuver.source == ANY_MELEE_TYPE else grip.is_ranged
    return maneuver.source == weapon.type or (maneuver.source == weapon.style and weapon.style in grip.styles)


def weapons_for(evaluation: Evaluation, level: int, maneuver: Ability) -> list[Weapon]:
    """A borrowed one goes with any weapon."""
    borrowing = (each for each in evaluation.picks(level).earned.values() if each.list.borrows)
    is_borrowed = any(maneuver in each.abilities for each in borrowing)
    fitting = [each for each in wielded(evaluation) if _is_made_with(maneuver, each)]
    return [*fitting, *(each for each in wielded(evaluation) if is_borrowed and each not in fitting)]


def maneuver_action(evaluation: Evaluation, level: int, maneuver: Ability, weapon: Weapon) -> Action:
    """Its DC is its weapon's. Only one that `rolls` has dice of its own."""
    attack = attack_action(evaluation, level, weapon)
    base = defense_action(evaluation, level) if maneuver.rolls == "defense" else attack
    bonuses = base.roll.bonuses
    if maneuver.adds:
        rank = weapon_rank(evaluation, level, weapon)
        added = rank.number if maneuver.adds == "rank" else evaluation.tier(base.attribute, level).number
        bonuses += (Bonus(added, maneuver.name),)
    return replace(
        base,
        id=f"maneuver:{maneuver.name}:{weapon.id}",
        name=f"{maneuver.name} ({weapon_name(evaluation.rulebook, weapon)})",
        roll=replace(base.roll, modifiers=frozenset(map(Modifier, maneuver.modifiers)), bonuses=bonuses),
        dc=attack.dc,
    )


def maneuver_actions(evaluation: Evaluation, level: int, name: str) -> Iterator[Action]:
    """That maneuver's roll with each weapon that can make it."""
    for maneuver in maneuvers(evaluation, level):
        if maneuver.name == name and maneuver.rolls:
            for weapon in weapons_for(evaluation, level, maneuver):
                yield maneuver_action(evaluation, level, maneuver, weapon)
