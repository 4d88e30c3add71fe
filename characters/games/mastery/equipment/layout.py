"""The equipment page, laid out."""

from typing import NamedTuple

from characters.core import limits
from characters.core.games.values import Json
from characters.games.mastery.equipment.operations import grips_for
from characters.games.mastery.looks import icon_of, weapon_icon
from characters.games.mastery.sheet.lines import dice_of, weapon_facts
from rules.mastery import actions
from rules.mastery.actions import Action
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.equipment import defense
from rules.mastery.equipment.attacks import attack_action, cannot_wield, weapon_name, weapons
from rules.mastery.equipment.catalog import ARMOR, COINS, GEAR, SHIELDS, WEAPONS, Listed
from rules.mastery.equipment.fitting import fitted, mean_damage, weapons_found
from rules.mastery.equipment.grips import FIXED, FIXED_DICE, GRIPS, USUAL_FIXED_DICE
from rules.mastery.equipment.kit import DEFENSE_ATTRIBUTES, Weapon
from rules.mastery.equipment.load import item_load
from rules.mastery.evaluation import Evaluation
from rules.mastery.rulebook import Kind, Pool
from rules.words import nearest


class WeaponLine(NamedTuple):
    weapon: Weapon
    name: str
    icon: str
    action: Action
    dice: str
    mean: float
    facts: str


def price_of(listed: Listed) -> str:
    number, code = listed.price.split()
    return COINS[code].name if number == "1" else f"{number} × {COINS[code].name}"


def _line(evaluation: Evaluation, weapon: Weapon) -> WeaponLine:
    level = evaluation.choices.level
    action = attack_action(evaluation, level, weapon)
    return WeaponLine(
        weapon,
        weapon_name(evaluation.rulebook, weapon),
        weapon_icon(evaluation.rulebook, weapon),
        action,
        dice_of(action.roll),
        mean_damage(evaluation, level, weapon),
        " · ".join(weapon_facts(weapon)),
    )


def _weapons(evaluation: Evaluation, search: str) -> Json:
    standings = evaluation.standings(evaluation.choices.level, Pool.WEAPON)
    found = [
        _line(evaluation, fitted(evaluation, each)) for each in weapons_found(evaluation, search) if search
    ]
    carried = weapons(evaluation)
    return {
        "carried": [_line(evaluation, each) for each in carried],
        "unknown_weapons": [each for each in evaluation.choices.kit.weapons if each not in carried],
        "search": search,
        "found": sorted(
            found,
            key=lambda each: (bool(each.action.off), each.weapon.grip == FIXED.name, -round(each.mean, 1)),
        ),
        "nearest": nearest(search, WEAPONS, 0.6) if search and not found else None,
        "types": sorted(
            (each for each in standings if each.mastery.kind == Kind.WEAPON_TYPE),
            key=lambda each: -each.points,
        ),
        "styles": [each for each in standings if each.mastery.is_style],
        "grips": {
            name: each for name, each in GRIPS.items() if not cannot_wield(evaluation.character_class, name)
        },
        "all_grips": GRIPS,
        "grips_for": grips_for,
        "fixed_dice": list(FIXED_DICE),
        "usual_fixed_dice": USUAL_FIXED_DICE,
    }


def _defense(evaluation: Evaluation) -> Json:
    level = evaluation.choices.level
    character_class = evaluation.character_class
    armors = {
        name: f"{name} · {each.weight}, load {each.enc}"
        + ", too heavy" * defense.is_too_heavy(character_class, each)
        for name, each in ARMOR.items()
    }
    shields = {
        name: f"{name} · {f'+{each.defense}' if each.defense else 'cover'}, load {each.enc}"
        for name, each in SHIELDS.items()
    }
    usual = f"{defense.usual_defense_attribute(evaluation, level)} (usual)"
    return {
        "armors": {"": "None"} | armors,
        "shields": {"": "None"} | shields,
        "defense_dice": dice_of(defense.defense_action(evaluation, level).roll),
        "defense_attributes": {"": usual} | {name: f"Always {name}" for name in DEFENSE_ATTRIBUTES},
        "defense_notes": list(defense.defense_notes(evaluation)),
        "resistances": defense.resistances(evaluation, level),
    }


def equipment_context(evaluation: Evaluation, search: str) -> Json:
    level = evaluation.choices.level
    kit = evaluation.choices.kit
    paired = {
        title: [
            (
                each.mastery,
                actions.paired_attribute(evaluation, level, each.mastery),
                actions.usual_attributes(evaluation, level, each.mastery),
            )
            for each in evaluation.standings(level, pool)
            if actions.has_a_trial(each.mastery)
        ]
        for title, pool in (("Skills", Pool.SKILL), ("Forms", Pool.SPELL))
    }
    return {
        **_weapons(evaluation, search),
        **_defense(evaluation),
        "kit": kit,
        "gear": [(each, item_load(each), GEAR.get(each.name)) for each in kit.gear],
        "listed_gear": GEAR,
        "load": evaluation.load(level),
        "hallmark": actions.hallmark(evaluation, level),
        "paired": paired,
        "attribute_names": ATTRIBUTES,
        "icon_of": icon_of,
        "price_of": price_of,
        "limits": limits,
    }
