"""The equipment step, laid out: a function for each of its parts."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from characters.core.games.values import Json
from characters.games.mastery.building.cards import Card, Narrowing
from characters.games.mastery.equipment.operations import grips_for
from characters.games.mastery.looks import weapon_icon
from characters.games.mastery.odds.against import Against
from characters.games.mastery.sheet.lines import dice_of, weapon_facts
from rules.mastery.actions import Action
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.equipment import defense
from rules.mastery.equipment.attacks import attack_action, cannot_wield, weapon_name, weapons
from rules.mastery.equipment.catalog import (
    ARMOR,
    DAMAGE_TYPES,
    SHIELDS,
    WEAPONS,
    Armor,
    Listed,
    ListedWeapon,
    Shield,
)
from rules.mastery.equipment.fitting import fitted, mean_damage, weapons_found
from rules.mastery.equipment.grips import FIXED, FIXED_DICE, GRIPS, USUAL_FIXED_DICE
from rules.mastery.equipment.kit import PLAIN, Weapon
from rules.mastery.evaluation import Evaluation
from rules.mastery.lines.lines import grip_line, mastery_line, weapon_properties
from rules.mastery.quick.suggestions import suggested_armor, suggested_shield, suggested_weapons
from rules.mastery.rulebook import Kind, Pool
from rules.mastery.sheet_changes import Figures, SheetChange, figures_of, sheet_changes
from rules.mastery.trade.money import in_pennies
from rules.matching import is_found
from rules.words import nearest


class WeaponLine(NamedTuple):
    weapon: Weapon
    name: str
    icon: str
    action: Action
    dice: str
    mean: float
    facts: str


class Protection(NamedTuple):
    """A row of the table of armor, or of shields."""

    listed: Armor | Shield
    resistances: list[int]  # With what this character adds to them.
    changes: list[SheetChange]  # The sheet's are compared with wearing none.
    warning: str
    is_suggested: bool = False


def price_of(listed: Listed) -> str:
    return in_pennies(listed.farthings)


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


def _weapon_card(against: Against, line: WeaponLine, listed: ListedWeapon) -> Card:
    evaluation, weapon = against.state.evaluation, line.weapon
    is_carried = any(each.listed is listed for each in evaluation.choices.kit.weapons)
    standing = evaluation.standing(weapon.type, evaluation.choices.level)
    type_name = standing.mastery.name
    needs_strength = evaluation.tier("Strength", evaluation.choices.level).number < listed.strength_tier
    warning = "" if standing.points else f"You have no points in {type_name}."
    if needs_strength:
        warning = f"It needs Strength at tier {listed.strength_tier}."
    facts = [type_name, f"{listed.speed.lower()} to use", f"load {listed.enc}", price_of(listed)]
    if not listed.takes_ammunition:
        facts.insert(1, f"{' or '.join(listed.damage)} damage")
    in_a_fight = [] if line.action.off else against.with_weapon(weapon)
    return Card(
        line.name,
        f"{weapon.grip}. {grip_line(weapon.grip)}",
        is_carried,
        facts,
        [SheetChange(f"attack {line.dice}, average {line.mean:.1f}", is_better=True), *in_a_fight],
        f"{line.action.off}." if line.action.off else "",
        warning,
        weapon_properties(listed),
    )


def _on_offer(against: Against, narrowing: Narrowing) -> list[tuple[Card, Weapon]]:
    """Each card comes with the weapon that a tap on it takes or, when it is carried, removes."""
    evaluation = against.state.evaluation
    if narrowing.is_suggested:
        found = suggested_weapons(evaluation)
    elif narrowing.show:
        found = [each for each in WEAPONS.values() if each.type == narrowing.show]
    else:
        found = weapons_found(evaluation, narrowing.search) or [
            each
            for each in WEAPONS.values()
            if is_found(
                narrowing.search, " ".join(f"{name} {line}" for name, _, line in weapon_properties(each))
            )
        ]
    lines = [_line(evaluation, fitted(evaluation, each)) for each in found]
    if not narrowing.is_suggested:
        lines.sort(
            key=lambda each: (bool(each.action.off), each.weapon.grip == FIXED.name, -round(each.mean, 1))
        )
    carried = {each.name: each for each in reversed(evaluation.choices.kit.weapons) if each.listed}
    return [
        (_weapon_card(against, line, WEAPONS[line.name]), carried.get(line.name, line.weapon))
        for line in lines
    ]


def weapons_context(against: Against, narrowing: Narrowing) -> Json:
    evaluation = against.state.evaluation
    standings = evaluation.standings(evaluation.choices.level, Pool.WEAPON)
    types = sorted(
        (each for each in standings if each.mastery.kind == Kind.WEAPON_TYPE), key=lambda each: -each.points
    )
    on_offer = _on_offer(against, narrowing)
    carried = weapons(evaluation)
    return {
        "narrowing": narrowing,
        "groups": {each.mastery.key: each.mastery.name for each in types},
        "on_offer": on_offer,
        "nearest": None if on_offer else nearest(narrowing.search, WEAPONS, 0.6),
        "carried": [_line(evaluation, each) for each in carried],
        "unknown_weapons": [each for each in evaluation.choices.kit.weapons if each not in carried],
        "types": types,
        "styles": [each for each in standings if each.mastery.is_style],
        "grips": {
            name: each for name, each in GRIPS.items() if not cannot_wield(evaluation.character_class, name)
        },
        "all_grips": GRIPS,
        "grips_for": grips_for,
        "grip_line": grip_line,
        "mastery_line": mastery_line,
        "weapon_properties": weapon_properties,
        "fixed_dice": list(FIXED_DICE),
        "usual_fixed_dice": USUAL_FIXED_DICE,
        "attribute_names": ATTRIBUTES,
    }


def _figures_with(evaluation: Evaluation, **worn: Any) -> Figures:
    choices = evaluation.choices
    changed = replace(evaluation, choices=replace(choices, kit=replace(choices.kit, **worn)))
    return figures_of(changed, choices.level)


def _armors(against: Against) -> Iterator[Protection]:
    evaluation = against.state.evaluation
    level = evaluation.choices.level
    bare = _figures_with(evaluation, armor=0, armor_name="")
    # Beside its resistances, only an armor's load changes the sheet, so one of each load is enough.
    by_load = {each.enc: each.name for each in ARMOR.values() if each.enc}
    changes = {
        load: sheet_changes(bare, _figures_with(evaluation, armor_name=name, armor_details=PLAIN))
        for load, name in by_load.items()
    }
    suggested = suggested_armor(evaluation)
    for armor in ARMOR.values():
        added = defense.added_to_armor(evaluation, level, armor)
        is_barred = defense.is_too_heavy(evaluation.character_class, armor)
        yield Protection(
            armor,
            [each + added for each in armor.resistances],
            [] if is_barred else [*against.with_armor(armor.name), *changes.get(armor.enc, [])],
            "Your class cannot wear it." if is_barred else "",
            armor.name == suggested,
        )


def _shields(against: Against) -> Iterator[Protection]:
    evaluation = against.state.evaluation
    bare = _figures_with(evaluation, shield=0, shield_name="")
    for shield in SHIELDS.values():
        if evaluation.character_class.shield:
            changes = sheet_changes(
                bare, _figures_with(evaluation, shield_name=shield.name, shield_details=PLAIN)
            )
            changes += against.with_shield(shield.name)
            yield Protection(shield, [], changes, "", shield.name == suggested_shield(evaluation))
        else:
            yield Protection(shield, [], [], "Your class cannot use it.")


def armor_context(against: Against) -> Json:
    evaluation = against.state.evaluation
    level = evaluation.choices.level
    return {
        "armors": list(_armors(against)),
        "damage_types": DAMAGE_TYPES,
        "defense_notes": list(defense.defense_notes(evaluation)),
        "load": evaluation.load(level),
    }


def shield_context(against: Against) -> Json:
    notes = defense.defense_notes(against.state.evaluation)
    return {"shields": list(_shields(against)), "defense_notes": list(notes)}
