"""A character's maneuvers and guards, and the weapons that they are made with."""

from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter

from rules.mastery.actions import Action
from rules.mastery.dice.roll import Bonus, Modifier
from rules.mastery.equipment.attacks import (
    attack_action,
    needed_by_its_style,
    weapon_name,
    weapon_rank,
    wielded,
)
from rules.mastery.equipment.defense import defense_action
from rules.mastery.equipment.grips import GRIPS
from rules.mastery.equipment.kit import Weapon
from rules.mastery.evaluation import Evaluation
from rules.mastery.picks.catalog import ABILITIES, ANY_MELEE_TYPE, ANY_RANGED_TYPE, Ability


def _lent_by(evaluation: Evaluation, level: int, weapon: Weapon) -> Iterator[Ability]:
    """A named weapon lends a maneuver once its own type has reached that maneuver's rank."""
    for name in weapon.listed.lends if weapon.listed else ():
        lent = min(
            (each for each in ABILITIES if each.is_maneuver and each.name == name),
            key=attrgetter("rank_number"),
        )
        if weapon_rank(evaluation, level, weapon).number >= lent.rank_number:
            yield lent


def maneuvers(evaluation: Evaluation, level: int) -> list[Ability]:
    found = [each for each in evaluation.picks(level).abilities if each.is_maneuver]
    for weapon in wielded(evaluation):
        names = {each.name for each in found}
        found += (each for each in _lent_by(evaluation, level, weapon) if each.name not in names)
    return found


def _is_made_with(evaluation: Evaluation, level: int, maneuver: Ability, weapon: Weapon) -> bool:
    grip = GRIPS[weapon.grip]
    is_lent = weapon.listed is not None and maneuver.name in weapon.listed.lends
    if is_lent and any(each.name == maneuver.name for each in _lent_by(evaluation, level, weapon)):
        return True
    if maneuver.source in (ANY_MELEE_TYPE, ANY_RANGED_TYPE):
        return grip.is_melee if maneuver.source == ANY_MELEE_TYPE else grip.is_ranged
    if maneuver.source == weapon.style:
        return not needed_by_its_style(evaluation, weapon)
    return maneuver.source == weapon.type and not _is_only_lent(evaluation, level, maneuver)


def _is_only_lent(evaluation: Evaluation, level: int, maneuver: Ability) -> bool:
    is_earned = maneuver in evaluation.picks(level).abilities
    return not is_earned and maneuver in maneuvers(evaluation, level)


def improvements(maneuver: Ability, weapon: Weapon) -> dict[str, int]:
    """What a named weapon adds to the maneuver, by "attack", "defense", "damage", "aiming trial" or "DC"."""
    improves = weapon.listed.improves if weapon.listed else ()
    return {what: amount for name, what, amount in improves if name == maneuver.name}


def weapons_for(evaluation: Evaluation, level: int, maneuver: Ability) -> list[Weapon]:
    """A borrowed one goes with any weapon."""
    borrowing = (each for each in evaluation.picks(level).earned.values() if each.list.borrows)
    is_borrowed = any(maneuver in each.abilities for each in borrowing)
    fitting = [each for each in wielded(evaluation) if _is_made_with(evaluation, level, maneuver, each)]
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
    improved = improvements(maneuver, weapon)
    if amount := improved.get(maneuver.rolls):
        bonuses += (Bonus(amount, f"{weapon_name(evaluation.rulebook, weapon)} for {maneuver.name}"),)
    return replace(
        base,
        id=f"maneuver:{maneuver.name}:{weapon.id}",
        name=f"{maneuver.name} ({weapon_name(evaluation.rulebook, weapon)})",
        roll=replace(
            base.roll, modifiers=base.roll.modifiers.union(map(Modifier, maneuver.modifiers)), bonuses=bonuses
        ),
        dc=None if attack.dc is None else attack.dc + improved.get("DC", 0),
    )


def maneuver_actions(evaluation: Evaluation, level: int, name: str) -> Iterator[Action]:
    """That maneuver's roll with each weapon that can make it."""
    for maneuver in maneuvers(evaluation, level):
        if maneuver.name == name and maneuver.rolls:
            for weapon in weapons_for(evaluation, level, maneuver):
                yield maneuver_action(evaluation, level, maneuver, weapon)


def maneuver_behind(evaluation: Evaluation, level: int, action_id: str) -> Ability | None:
    kind, _, rest = action_id.partition(":")
    known = maneuvers(evaluation, level) if kind == "maneuver" else ()
    return next((each for each in known if each.name == rest.partition(":")[0]), None)
