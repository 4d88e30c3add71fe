"""What a weapon rolls in this character's hands."""

from collections.abc import Iterator
from dataclasses import replace

from rules.mastery.actions import Action, exploding, with_granted
from rules.mastery.dice import trials
from rules.mastery.dice.roll import Bonus, DicePool, Roll, RollKind
from rules.mastery.equipment.grips import (
    FIXED,
    FIXED_DICE,
    GRIPS,
    SINGLE_WEAPON,
    TWO_WEAPON,
    UNARMED,
    USUAL_FIXED_DICE,
    WEAPON_AND_SHIELD,
)
from rules.mastery.equipment.kit import DEFENSE_ATTRIBUTES, Weapon
from rules.mastery.evaluation import Evaluation
from rules.mastery.items.bonuses import Granted, reasons
from rules.mastery.items.granted import weapon_bonuses
from rules.mastery.masteries.ranks import RANKS, Rank
from rules.mastery.picks.amounts import added_to
from rules.mastery.rulebook import CharacterClass, Kind, Rulebook
from rules.words import a, sentence

AIMING_TARGETS = (2, 3, 5)  # At each of a weapon's three ranges.


def listed_name(rulebook: Rulebook, weapon: Weapon) -> str:
    return weapon.name or rulebook.name_of(weapon.type) or weapon.grip


def weapon_name(rulebook: Rulebook, weapon: Weapon) -> str:
    return weapon.details.label or listed_name(rulebook, weapon)


def cannot_wield(character_class: CharacterClass, grip: str) -> str:
    if grip in character_class.barred_grips:
        return f"{sentence(a(character_class.name))} cannot wield {grip.lower()} weapons"
    return ""


def weapons(evaluation: Evaluation) -> list[Weapon]:
    """Those of a type that the rulebook knows. The others are kept, and have no dice."""
    masteries = evaluation.rulebook.masteries
    return [
        each
        for each in evaluation.choices.kit.weapons
        if not each.type or (each.type in masteries and masteries[each.type].kind == Kind.WEAPON_TYPE)
    ]


def wielded(evaluation: Evaluation) -> list[Weapon]:
    return [each for each in weapons(evaluation) if each.grip not in evaluation.character_class.barred_grips]


def stronger_attribute(evaluation: Evaluation, level: int) -> str:
    return max(DEFENSE_ATTRIBUTES, key=lambda each: evaluation.tier(each, level).number)


def attribute_of(evaluation: Evaluation, level: int, weapon: Weapon) -> str:
    return weapon.attribute or GRIPS[weapon.grip].attribute or stronger_attribute(evaluation, level)


def weapon_rank(evaluation: Evaluation, level: int, weapon: Weapon) -> Rank:
    return evaluation.standing(weapon.type, level).rank if weapon.type else RANKS[0]


def _own_pools(evaluation: Evaluation, level: int, weapon: Weapon, rank: Rank) -> Iterator[DicePool]:
    grip = GRIPS[weapon.grip]
    name = weapon_name(evaluation.rulebook, weapon)
    steps = added_to(evaluation, level, f"{grip.attribute} melee pool") if grip.is_melee else 0
    if dice := grip.dice(rank, steps):
        yield DicePool(dice, name, grip.two_handed)
    elif grip == FIXED:
        fixed = weapon.listed.fixed_dice if weapon.listed else weapon.fixed_dice or USUAL_FIXED_DICE
        yield DicePool(FIXED_DICE[fixed], name, is_fixed=True)


def _granted(evaluation: Evaluation, weapon: Weapon, figure: str) -> list[Granted]:
    name = weapon_name(evaluation.rulebook, weapon)
    granted = (*weapon_bonuses(evaluation.choices.kit, weapon), *evaluation.granted)
    return [each for each in granted if each.adds_to(figure) and each.weapon in ("", name)]


def weapon_dc(evaluation: Evaluation, level: int, weapon: Weapon, rank: Rank) -> int:
    tier = evaluation.tier(attribute_of(evaluation, level, weapon), level)
    added = sum(each.bonus.add for each in _granted(evaluation, weapon, "dc"))
    return trials.mastery_dc(rank, tier) + evaluation.circumstances.dc + added


def needed_by_its_style(evaluation: Evaluation, weapon: Weapon) -> str:
    """What the weapon's style needs and does not have. Until it does, the style gives nothing."""
    if grip := GRIPS[weapon.grip].needed_by(weapon.style):
        return grip
    has_a_shield = bool(evaluation.choices.kit.shield_defense)
    if weapon.style == SINGLE_WEAPON and has_a_shield:
        return "an empty off hand"
    return "a shield" if weapon.style == WEAPON_AND_SHIELD and not has_a_shield else ""


def attack_action(evaluation: Evaluation, level: int, weapon: Weapon, rank: Rank | None = None) -> Action:
    """`rank` asks what the attack would be at another rank of its weapon type."""
    grip = GRIPS[weapon.grip]
    listed = weapon.listed
    rank = rank or weapon_rank(evaluation, level, weapon)
    name = weapon_name(evaluation.rulebook, weapon)
    attribute = attribute_of(evaluation, level, weapon)
    tier = evaluation.tier(attribute, level)
    pools = (trials.tier_pool(attribute, tier), *_own_pools(evaluation, level, weapon, rank))
    bonuses = [Bonus(listed.attack_bonus, name)] if listed and listed.attack_bonus else []
    notes = []
    if needed := needed_by_its_style(evaluation, weapon):
        notes.append(f"{evaluation.rulebook.name_of(weapon.style)} needs {needed}, so it gives nothing")
    elif weapon.style == SINGLE_WEAPON:
        style = evaluation.standing(SINGLE_WEAPON, level)
        bonuses.append(Bonus(style.rank.number, style.mastery.name))
        notes.append(f"{style.mastery.name} adds {style.rank.number}")
    elif weapon.style == TWO_WEAPON:
        notes.append("Attack with both weapons: roll for each")
    if listed and evaluation.tier("Strength", level).number < listed.strength_tier:
        notes.append(f"Needs Strength at tier {listed.strength_tier}")
    action = Action(
        f"attack:{weapon.id}",
        f"{name} attack" if name == grip.name else f"{name} attack, {grip.name.lower()}",
        attribute,
        exploding(evaluation, RollKind.ATTACK, pools, bonuses),
        None if grip == UNARMED else weapon_dc(evaluation, level, weapon, rank),
        cannot_wield(evaluation.character_class, grip.name),
        " · ".join(notes),
    )
    on_attack = _granted(evaluation, weapon, "attack")
    on_dc = [] if action.dc is None else _granted(evaluation, weapon, "dc")
    return replace(with_granted(action, on_attack), why=reasons([*on_attack, *on_dc]))


def other_hand(evaluation: Evaluation, weapon: Weapon) -> Weapon | None:
    """What attacks with it in the Two-Weapon style: another in that style, its own twin, or any that fits."""
    if weapon.style != TWO_WEAPON or GRIPS[weapon.grip].needed_by(TWO_WEAPON):
        return None
    others = [
        each
        for each in wielded(evaluation)
        if TWO_WEAPON in GRIPS[each.grip].styles and each.piece != weapon.piece
    ]
    paired = [each for each in others if each.style == TWO_WEAPON]
    unstyled = [replace(each, style=TWO_WEAPON) for each in others]
    twin = [weapon] if weapon.count > 1 else []
    return next(iter([*paired, *twin, *unstyled]), None)


def aim_action(evaluation: Evaluation, level: int) -> Action:
    roll = Roll(RollKind.TRIAL, (trials.tier_pool("Perception", evaluation.tier("Perception", level)),))
    return Action("aim", "Aiming trial", "Perception", roll, note="A 1 misses, and the highest face hits")


def ranges_hit(total: int, is_highest_face: bool) -> int:
    return len(AIMING_TARGETS) if is_highest_face else sum(total >= each for each in AIMING_TARGETS)


def aiming_targets(evaluation: Evaluation, level: int) -> list[int]:
    """The face to meet at each range. The die's highest always hits."""
    return [min(each, evaluation.tier("Perception", level).sides) for each in AIMING_TARGETS]
