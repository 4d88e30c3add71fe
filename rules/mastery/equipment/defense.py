"""Resistances, and the roll that answers an attack."""

from collections.abc import Iterator
from dataclasses import replace

from rules.mastery.actions import Action, exploding, with_granted
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.dice import trials
from rules.mastery.dice.roll import Bonus, RollKind
from rules.mastery.equipment.attacks import attribute_of, stronger_attribute, wielded
from rules.mastery.equipment.catalog import ARMOR_WEIGHTS, DAMAGE_TYPES, Armor
from rules.mastery.equipment.grips import GRIPS
from rules.mastery.equipment.kit import Weapon
from rules.mastery.evaluation import Evaluation
from rules.mastery.picks.amounts import added_by, added_to, bonuses_to
from rules.mastery.rulebook import CharacterClass, Pool
from rules.words import a, sentence


def added_to_armor(evaluation: Evaluation, level: int, armor: Armor) -> int:
    """Agility's part of the resistance. Watchful Eye adds to it or replaces it, whichever gives more."""
    divisor = {"Light": 1, "Medium": 2}.get(armor.weight)
    if divisor is None or evaluation.circumstances.is_helpless:
        return 0
    best = evaluation.tier("Agility", level).number // divisor
    best += added_to(evaluation, level, "Agility in armor")
    for _, effect in evaluation.picks(level).effects.get("Agility in armor", ()):
        best = max(best, evaluation.tier(effect.attribute, level).number // divisor)
    return best


def _armors_resistances(evaluation: Evaluation, level: int) -> dict[str, int]:
    if evaluation.creature:
        return evaluation.creature.against_weapons(evaluation.circumstances.is_armor_broken)
    armor = evaluation.choices.kit.worn_armor
    if armor is None:
        return dict.fromkeys(DAMAGE_TYPES, evaluation.choices.kit.armor)
    if evaluation.circumstances.is_armor_broken:
        return dict.fromkeys(DAMAGE_TYPES, 0)
    added = added_to_armor(evaluation, level, armor)
    return {name: value + added for name, value in zip(DAMAGE_TYPES, armor.resistances, strict=True)}


def _with_conditions(evaluation: Evaluation, found: dict[str, int]) -> dict[str, int]:
    added = evaluation.circumstances.resistances
    return {name: value + sum(more for to, more in added if to == name) for name, value in found.items()}


def resistances(evaluation: Evaluation, level: int) -> dict[str, int]:
    """To the five mundane types of damage."""
    found = {
        name: value + added_to(evaluation, level, f"{name} resistance")
        for name, value in _armors_resistances(evaluation, level).items()
    }
    return _with_conditions(evaluation, found)


def form_resistances(evaluation: Evaluation, level: int) -> dict[str, int]:
    """To the eight forms. A familiar is taken to be near."""
    forms = (key for key, each in bundled_rulebook().masteries.items() if each.pool == Pool.SPELL)
    if evaluation.creature:
        found = {form: evaluation.creature.resistances.get(form, 0) for form in forms}
    else:
        found = {form: added_to(evaluation, level, f"{form} resistance") for form in forms}
    return _with_conditions(evaluation, found)


def resistance_to(evaluation: Evaluation, level: int, damage_type: str) -> int:
    """To a mundane type of damage, or to a form of magic."""
    of_its_sort = resistances if damage_type in DAMAGE_TYPES else form_resistances
    return of_its_sort(evaluation, level)[damage_type]


def resistance_bonuses(evaluation: Evaluation, damage_type: str, resistance: int) -> list[Bonus]:
    """A resistance as the parts of a defense roll, so that each item's part has the item's name."""
    from_items = added_by(each for each in evaluation.granted if each.adds_to(f"{damage_type} resistance"))
    armor = evaluation.choices.kit.worn("armor")
    source = (armor.called if armor else "Armor") if damage_type in DAMAGE_TYPES else "Resistance"
    rest = resistance - sum(each.amount for each in from_items)
    return [Bonus(rest, source), *from_items] if rest or not from_items else from_items


def with_defense_modifiers(evaluation: Evaluation, action: Action) -> Action:
    """What items add to a defense is among `defense_bonuses`. These are their dice modifiers."""
    return with_granted(
        action, [each for each in evaluation.granted if each.adds_to("defense") and each.bonus.modifier]
    )


def depends_on_damage_type(evaluation: Evaluation, level: int) -> bool:
    return bool(evaluation.choices.kit.worn_armor) or len(set(resistances(evaluation, level).values())) > 1


def _melee_weapons(evaluation: Evaluation) -> list[Weapon]:
    return [each for each in wielded(evaluation) if GRIPS[each.grip].is_melee]


def usual_defense_attribute(evaluation: Evaluation, level: int) -> str:
    for weapon in _melee_weapons(evaluation):
        return attribute_of(evaluation, level, weapon)
    return stronger_attribute(evaluation, level)


def defense_attribute(evaluation: Evaluation, level: int) -> str:
    return evaluation.choices.kit.defense_attribute or usual_defense_attribute(evaluation, level)


def defense_bonuses(
    evaluation: Evaluation, level: int, *, in_melee: bool = True, with_shield: bool = True
) -> list[Bonus]:
    """All that is added to a defense, but for the resistance."""
    kit = evaluation.choices.kit
    shield = kit.shield_defense if with_shield and not evaluation.circumstances.is_shield_broken else 0
    parrying = (each.listed for each in _melee_weapons(evaluation) if in_melee)
    best = max(((each.defense_bonus, each.name) for each in parrying if each), default=(0, ""))
    found = (
        Bonus(shield, kit.shield_details.label or kit.shield_name or "Shield"),
        *bonuses_to(evaluation, level, "defense"),
        Bonus(best[0], f"{best[1]}, against melee"),
        Bonus(-evaluation.load(level).burden.penalty, "Load"),
    )
    return [each for each in found if each.amount]


def defense_action(evaluation: Evaluation, level: int, damage_type: str = "") -> Action:
    """A named armor's resistance depends on the type of damage, and is left out without one."""
    attribute = defense_attribute(evaluation, level)
    pool = trials.tier_pool(attribute, evaluation.tier(attribute, level))
    bonuses = defense_bonuses(evaluation, level)
    needs_type = not damage_type and depends_on_damage_type(evaluation, level)
    if not needs_type:
        resisted = damage_type or DAMAGE_TYPES[0]
        parts = resistance_bonuses(evaluation, resisted, resistance_to(evaluation, level, resisted))
        bonuses[:0] = [each for each in parts if each.amount or damage_type]
    roll = exploding(evaluation, RollKind.DEFENSE, (pool,), bonuses)
    if damage_type:
        action = Action(f"defense:{damage_type}", f"Defense against {damage_type}", attribute, roll)
    else:
        action = Action("defense", "Defense", attribute, roll, needs_damage_type=needs_type)
    return with_defense_modifiers(evaluation, action)


def against(evaluation: Evaluation, level: int, action: Action, damage_type: str) -> Action:
    """Completes a defense that `needs_damage_type` with the armor's resistance."""
    armor = resistance_bonuses(evaluation, damage_type, resistances(evaluation, level)[damage_type])
    roll = replace(action.roll, bonuses=(*armor, *action.roll.bonuses))
    return replace(action, name=f"{action.name} against {damage_type}", roll=roll, needs_damage_type=False)


def is_too_heavy(character_class: CharacterClass, armor: Armor) -> bool:
    return ARMOR_WEIGHTS.index(armor.weight) > ARMOR_WEIGHTS.index(character_class.heaviest_armor)


def is_launcher(weapon: Weapon) -> bool:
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
        if held and all(map(is_launcher, held)):
            yield "Holding only a bow or sling, you cannot defend."
        yield "With neither melee weapon nor shield, defense against weapons has Inferiority."
