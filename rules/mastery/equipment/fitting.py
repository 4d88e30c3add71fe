"""Finding a listed weapon, and the grip and style that suit a character best."""

from dataclasses import replace

from rules.mastery.dice.odds import odds_of
from rules.mastery.dice.roll import resolve
from rules.mastery.equipment.attacks import attack_action, cannot_wield
from rules.mastery.equipment.catalog import WEAPONS, ListedWeapon
from rules.mastery.equipment.grips import GRIPS, WEAPON_AND_SHIELD
from rules.mastery.equipment.kit import Weapon
from rules.mastery.evaluation import Evaluation
from rules.matching import is_found


def weapons_found(evaluation: Evaluation, search: str) -> list[ListedWeapon]:
    """By name or, failing that, by type and grip as well."""
    name_of = evaluation.rulebook.name_of
    of_type = [each for each in WEAPONS.values() if search == name_of(each.type)]
    return (
        of_type
        or [each for each in WEAPONS.values() if is_found(search, each.name)]
        or [
            each
            for each in WEAPONS.values()
            if is_found(search, " ".join([each.name, name_of(each.type), *each.grips, *each.damage]))
        ]
    )


def mean_damage(evaluation: Evaluation, level: int, weapon: Weapon) -> float:
    return odds_of(resolve(attack_action(evaluation, level, weapon).roll)).mean


def _suits(evaluation: Evaluation, style: str) -> tuple[bool, int]:
    """A shield in hand goes before training."""
    has_shield = bool(evaluation.choices.kit.shield_defense)
    return has_shield and style == WEAPON_AND_SHIELD, len(evaluation.counted.get(style, ()))


def fitting_style(evaluation: Evaluation, grip: str) -> str:
    return max(GRIPS[grip].styles, key=lambda style: _suits(evaluation, style), default="")


def fitted(evaluation: Evaluation, listed: ListedWeapon) -> Weapon:
    """In the grip whose style suits best. Among equals, the melee grip with the most damage."""
    level = evaluation.choices.level
    return max(
        (
            Weapon(listed.type, grip, fitting_style(evaluation, grip), name=listed.name)
            for grip in listed.grips
        ),
        key=lambda each: (
            not cannot_wield(evaluation.character_class, each.grip),
            _suits(evaluation, each.style),
            GRIPS[each.grip].is_melee,
            mean_damage(evaluation, level, each),
        ),
    )


def beside_a_shield(evaluation: Evaluation, weapon: Weapon) -> Weapon:
    """As it was, where it has no grip for that or its own style is the better trained."""
    grips = (weapon.grip, *(weapon.listed.grips if weapon.listed else ()))
    grip = next((each for each in grips if WEAPON_AND_SHIELD in GRIPS[each].styles), None)
    own, with_shield = (len(evaluation.counted.get(each, ())) for each in (weapon.style, WEAPON_AND_SHIELD))
    return replace(weapon, grip=grip, style=WEAPON_AND_SHIELD) if grip and own <= with_shield else weapon
