"""Resistances, and the roll that answers an attack."""

from collections.abc import Iterator

from rules.mastery.actions import Action, exploding
from rules.mastery.dice import trials
from rules.mastery.dice.roll import Bonus, RollKind
from rules.mastery.equipment.attacks import attribute_of, stronger_attribute, wielded
from rules.mastery.equipment.catalog import ARMOR_WEIGHTS, DAMAGE_TYPES, Armor
from rules.mastery.equipment.grips import GRIPS
from rules.mastery.equipment.kit import Weapon
from rules.mastery.evaluation import Evaluation
from rules.mastery.picks.amounts import added_to, bonuses_to
from rules.mastery.rulebook import CharacterClass
from rules.words import a, sentence


def added_to_armor(evaluation: Evaluation, level: int, armor: Armor) -> int:
    agility = evaluation.tier("Agility", level).number
    by_weight = {"Light": agility, "Medium": agility // 2}.get(armor.weight, 0)
    return by_weight + added_to(evaluation, level, f"{armor.weight} armor")


def resistances(evaluation: Evaluation, level: int) -> dict[str, int]:
    armor = evaluation.choices.kit.worn_armor
    if armor is None:
        return dict.fromkeys(DAMAGE_TYPES, evaluation.choices.kit.armor)
    if evaluation.circumstances.is_armor_broken:
        return dict.fromkeys(DAMAGE_TYPES, 0)
    added = added_to_armor(evaluation, level, armor)
    return {name: value + added for name, value in zip(DAMAGE_TYPES, armor.resistances, strict=True)}


def _melee_weapons(evaluation: Evaluation) -> list[Weapon]:
    return [each for each in wielded(evaluation) if GRIPS[each.grip].is_melee]


def usual_defense_attribute(evaluation: Evaluation, level: int) -> str:
    for weapon in _melee_weapons(evaluation):
        return attribute_of(evaluation, level, weapon)
    return stronger_attribute(evaluation, level)


def defense_attribute(evaluation: Evaluation, level: int) -> str:
    return evaluation.choices.kit.defense_attribute or usual_defense_attribute(evaluation, level)


def defense_bonuses(evaluation: Evaluation, level: int) -> list[Bonus]:
    """All that is added against melee, but for the resistance."""
    kit = evaluation.choices.kit
    parrying = (each.listed for each in _melee_weapons(evaluation))
    best = max(((each.defense_bonus, each.name) for each in parrying if each), default=(0, ""))
    found = (
        Bonus(kit.shield_defense, kit.shield_name or "Shield"),
        *bonuses_to(evaluation, level, "defense"),
        Bonus(best[0], f"{best[1]}, against melee"),
        Bonus(-evaluation.load(level).burden.penalty, "Load"),
    )
    return [each for each in found if each.amount]


def defense_action(evaluation: Evaluation, level: int, damage_type: str = "") -> Action:
    """A named armor's resistance depends on the type of damage, and is left out without one."""
    kit = evaluation.choices.kit
    attribute = defense_attribute(evaluation, level)
    pool = trials.tier_pool(attribute, evaluation.tier(attribute, level))
    bonuses = defense_bonuses(evaluation, level)
    if damage_type:
        bonuses.insert(0, Bonus(resistances(evaluation, level)[damage_type], kit.armor_name or "Armor"))
    elif kit.armor and not kit.worn_armor:
        bonuses.insert(0, Bonus(kit.armor, "Armor"))
    roll = exploding(evaluation, RollKind.DEFENSE, (pool,), bonuses)
    if damage_type:
        return Action(f"defense:{damage_type}", f"Defense against {damage_type}", attribute, roll)
    return Action("defense", "Defense", attribute, roll, note="Before resistance" if kit.worn_armor else "")


def is_too_heavy(character_class: CharacterClass, armor: Armor) -> bool:
    return ARMOR_WEIGHTS.index(armor.weight) > ARMOR_WEIGHTS.index(character_class.heaviest_armor)


def _is_launcher(weapon: Weapon) -> bool:
    grip = GRIPS[weapon.grip]
    return weapon.listed.takes_ammunition if weapon.listed else grip.is_ranged and not grip.is_thrown


def defense_notes(evaluation: Evaluation) -> Iterator[str]:
    """None of them is a fault. A character with no equipment at all is not told what it lacks."""
    kit = evaluation.choices.kit
    character_class = evaluation.character_class
    one = sentence(a(character_class.name))
    if kit.worn_armor and is_too_heavy(character_class, kit.worn_armor):
        heaviest = character_class.heaviest_armor
        yield f"{one} wears {'no armor' if heaviest == 'None' else f'nothing heavier than {heaviest} armor'}."
    if (kit.held_shield or kit.shield) and not character_class.shield:
        yield f"{one} uses no shield."
    if kit.held_shield and kit.held_shield.cover:
        yield f"The {kit.shield_name} is cover, with resistance {kit.held_shield.cover}, and adds no defense."
    held_in = [GRIPS[each.grip] for each in _melee_weapons(evaluation)]
    if kit.held_shield and kit.shield_defense and held_in and all(each.two_handed for each in held_in):
        yield f"A weapon in two hands leaves none for the {kit.shield_name}, which is counted all the same."
    if (kit.weapons or kit.worn_armor) and not (_melee_weapons(evaluation) or kit.shield_defense):
        held = wielded(evaluation)
        if held and all(map(_is_launcher, held)):
            yield "Holding only a bow or sling, you cannot defend."
        yield "With neither melee weapon nor shield, defense against weapons has Inferiority."
