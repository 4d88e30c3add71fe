"""A character as the builder and Compare send it into a fight: rested, at some level, with some equipment."""

from dataclasses import replace
from itertools import accumulate, pairwise

from rules.mastery.attributes.tiers import TIERS
from rules.mastery.combat.combatant import Combatant
from rules.mastery.combat.strikes import FISTS
from rules.mastery.equipment.attacks import other_hand, weapon_name, wielded
from rules.mastery.equipment.catalog import SHIELDS, WEAPONS
from rules.mastery.equipment.fitting import fitted
from rules.mastery.equipment.grips import GRIPS, SINGLE_WEAPON, TWO_WEAPON, WEAPON_AND_SHIELD
from rules.mastery.equipment.kit import Item, Kit, Slot, Weapon
from rules.mastery.evaluation import Evaluation
from rules.mastery.odds.fighters import Fighter
from rules.mastery.play.state import Play
from rules.mastery.vitals.figures import pools_of

NOTHING, THE_SAME = "nothing", "same"
# From each level, a creature that most quick builds beat alone, but not for certain.
_USUAL_FOES = {
    19: "revenant-knight",
    12: "orc-war-chief",
    8: "revenant-soldier",
    5: "black-bear",
    2: "orc-raider",
    1: "bandit-leader",
}


def usual_foe(level: int) -> str:
    """A key of the bestiary."""
    return next(key for least, key in _USUAL_FOES.items() if level >= least)


def with_kit(evaluation: Evaluation, kit: Kit) -> Evaluation:
    return replace(evaluation, choices=replace(evaluation.choices, kit=kit))


def with_average_dice(evaluation: Evaluation, level: int) -> Evaluation:
    """At that level, with each die of health or magan that is still to be rolled at its mean."""
    unrolled = [each for each in pools_of(evaluation, level) if each.missing]
    if level == evaluation.choices.level and not unrolled:
        return evaluation
    dice = dict(evaluation.choices.pool_dice)
    for pool in unrolled:
        # The running sum is rounded, and not each die, so that the halves add up.
        sums = accumulate(((TIERS[tier].sides + 1) / 2 for tier in pool.missing), initial=0.5)
        dice[pool.name] = (*pool.stored, *(int(after) - int(before) for before, after in pairwise(sums)))
    return replace(evaluation, choices=replace(evaluation.choices, level=level, pool_dice=dice))


def rested(evaluation: Evaluation, level: int, name: str = "") -> Fighter:
    return Fighter.of(name, Combatant(with_average_dice(evaluation, level), Play()))


def in_one_hand(weapon: Weapon, style: str) -> Weapon | None:
    """None for a weapon that has no such grip."""
    grips = (weapon.grip, *(weapon.listed.grips if weapon.listed else ()))
    grip = next((each for each in grips if style in GRIPS[each].styles), None)
    return replace(weapon, grip=grip, style=style) if grip else None


def listed_weapon(name: str) -> Weapon:
    return Weapon(WEAPONS[name].type, WEAPONS[name].grips[0], name=name)


def wearing(kit: Kit, slot: Slot, name: str) -> Kit:
    """What is worn already keeps its bonuses. With `NOTHING`, a typed figure goes too."""
    if name == NOTHING:
        bare = kit.wearing(slot, None)
        return replace(bare, armor=0) if slot == "armor" else replace(bare, shield=0)
    worn = kit.worn(slot)
    return kit if worn and worn.name == name else kit.wearing(slot, Item(name))


def _alone(evaluation: Evaluation, weapon: Weapon) -> Weapon:
    """In its best grip, and in a style that needs nothing in the other hand."""
    if weapon.listed:
        best = fitted(evaluation, weapon.listed)
        weapon = replace(weapon, grip=best.grip, style=best.style)
    return replace(weapon, style=SINGLE_WEAPON) if SINGLE_WEAPON in GRIPS[weapon.grip].styles else weapon


def equipped(evaluation: Evaluation, weapon: Weapon | None, hand: str, armor: str) -> Evaluation:
    """`hand` names a shield or a listed weapon, or is `NOTHING` or `THE_SAME`. What is not given stays.

    The grip and style follow the other hand. A weapon that needs both hands leaves that hand empty.
    """
    kit = evaluation.choices.kit
    kit = wearing(kit, "armor", armor) if armor else kit
    if not (weapon or hand):
        return with_kit(evaluation, kit)
    first = next(iter(wielded(evaluation)), FISTS)
    main = replace(weapon or first, count=1)
    if hand:
        kit = wearing(kit, "shield", hand if hand in SHIELDS else NOTHING)
        second = main if hand == THE_SAME else listed_weapon(hand) if hand in WEAPONS else None
    else:
        second = other_hand(evaluation, first)
    held = in_one_hand(main, TWO_WEAPON if second else WEAPON_AND_SHIELD)
    second = second and in_one_hand(replace(second, count=1, copy=main.copy + 1), TWO_WEAPON)
    if held and (second or kit.shield_defense):
        return with_kit(evaluation, replace(kit, weapons=(held, second) if second else (held,)))
    if GRIPS[main.grip].styles and not GRIPS[main.grip].is_thrown:
        kit = wearing(kit, "shield", NOTHING)
    return with_kit(evaluation, replace(kit, weapons=(_alone(with_kit(evaluation, kit), main),)))


def equipment_in_words(evaluation: Evaluation) -> str:
    """Such as "Longsword, Heater, Aketon"."""
    kit, first = evaluation.choices.kit, next(iter(wielded(evaluation)), FISTS)
    name = weapon_name(evaluation.rulebook, first)
    second = other_hand(evaluation, first)
    names = [
        f"{name} in two hands" if GRIPS[first.grip].two_handed else name,
        weapon_name(evaluation.rulebook, second) if second else "",
        kit.shield_name,
        kit.armor_name,
    ]
    return ", ".join(filter(None, names))
