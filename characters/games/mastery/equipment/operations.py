"""Weapons, armor, gear and which attribute goes with what. Only adding gear needs a request id."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from characters.core import limits
from characters.core.operations import Change, Notice
from characters.games.mastery.state import MasteryState
from rules.mastery import actions
from rules.mastery.choices import Choices
from rules.mastery.difference import describe_item, describe_weapon
from rules.mastery.equipment.attacks import cannot_wield
from rules.mastery.equipment.catalog import GEAR, WEAPONS
from rules.mastery.equipment.fitting import beside_a_shield, fitting_style
from rules.mastery.equipment.grips import FIXED, GRIPS, UNARMED
from rules.mastery.equipment.kit import Item, Weapon, stacked
from rules.mastery.rulebook import Kind, Mastery, Pool
from rules.matching import is_found
from rules.problem import Refused
from rules.words import a, did_you_mean, matching, sentence


def _changed(state: MasteryState, summary: str, **kit: Any) -> Change[Choices]:
    return Change(replace(state.choices, kit=replace(state.choices.kit, **kit)), summary)


def _mastery(state: MasteryState, key: str, kind: Kind) -> Mastery:
    mastery = state.rulebook.masteries.get(key)
    if mastery is None or mastery.kind != kind:
        raise Refused(f"The rulebook has no {kind.label} called “{key}”.")
    return mastery


def _must_wield(state: MasteryState, grip: str) -> None:
    if reason := cannot_wield(state.evaluation.character_class, grip):
        raise Refused(f"{reason}.")


def _take_up(state: MasteryState, weapon: Weapon) -> Change[Choices]:
    _must_wield(state, weapon.grip)
    kit = state.choices.kit
    what = describe_weapon(state.rulebook, weapon)
    if kit.weapon(weapon.id):
        return Change(state.choices, f"You have {what} already. For a second one, raise its count")
    if len(kit.weapons) >= limits.KIT_ENTRIES:
        raise Refused(f"A character can have at most {limits.KIT_ENTRIES:,} weapons.")
    weapon = replace(weapon, style=fitting_style(state.evaluation, weapon.grip))
    return _changed(state, f"Took up {what}", weapons=(*kit.weapons, weapon))


def add_weapon(
    state: MasteryState,
    weapon_type: str,
    grip: str,
    name: str = "",
    enc: int | None = None,
    fixed_dice: str = "",
) -> Change[Choices]:
    """A listed one, or one that is made up."""
    if grip == UNARMED.name:
        return _take_up(state, Weapon("", grip, name="" if matching(name, [grip]) else name))
    _mastery(state, weapon_type, Kind.WEAPON_TYPE)
    weapon = Weapon(weapon_type, grip, name=matching(name, WEAPONS) or name, enc=enc)
    is_fixed = grip == FIXED.name and not weapon.listed
    return _take_up(state, replace(weapon, fixed_dice=fixed_dice) if is_fixed else weapon)


def _carried(state: MasteryState, weapon_id: str) -> Weapon:
    if weapon := state.choices.kit.weapon(weapon_id):
        return weapon
    raise Refused("That weapon has been put away or changed meanwhile.")


def remove_weapon(state: MasteryState, weapon: str) -> Change[Choices]:
    old = state.choices.kit.weapon(weapon)
    weapons = tuple(each for each in state.choices.kit.weapons if each != old)
    summary = f"Put away {describe_weapon(state.rulebook, old)}" if old else "That weapon is put away already"
    return _changed(state, summary, weapons=weapons)


def _change_weapon(state: MasteryState, weapon: str, how: str, **fields: Any) -> Change[Choices]:
    old = _carried(state, weapon)
    weapons = tuple(replace(old, **fields) if each == old else each for each in state.choices.kit.weapons)
    return _changed(state, f"Set {describe_weapon(state.rulebook, old)} to {how}", weapons=weapons)


def grips_for(weapon: Weapon) -> tuple[str, ...]:
    if weapon.listed:
        return weapon.listed.grips
    return tuple(name for name in GRIPS if (name == UNARMED.name) == (not weapon.type))


def set_grip(state: MasteryState, weapon: str, grip: str) -> Change[Choices]:
    """A style that no longer fits gives way to one that does."""
    old = _carried(state, weapon)
    new = replace(old, grip=grip)
    if grip not in grips_for(old):
        raise Refused(f"That weapon has no {grip.lower()} grip.")
    if new != old and state.choices.kit.weapon(new.id):
        raise Refused(f"You have {describe_weapon(state.rulebook, new)} already.")
    _must_wield(state, grip)
    style = fitting_style(state.evaluation, grip) if GRIPS[grip].needed_by(old.style) else old.style
    return _change_weapon(state, weapon, grip.lower(), grip=grip, style=style)


def set_style(state: MasteryState, weapon: str, style: str) -> Change[Choices]:
    name = f"the {_mastery(state, style, Kind.COMBAT_STYLE).name} style" if style else "no style"
    return _change_weapon(state, weapon, name, style=style)


def pair_weapon(state: MasteryState, weapon: str, attribute: str) -> Change[Choices]:
    stored = "" if attribute == GRIPS[_carried(state, weapon).grip].attribute else attribute
    return _change_weapon(state, weapon, attribute or "its usual attribute", attribute=stored)


def count_weapon(state: MasteryState, weapon: str, count: int) -> Change[Choices]:
    return _change_weapon(state, weapon, f"a count of {count}", count=count)


def put_first(state: MasteryState, weapon: str) -> Change[Choices]:
    first = _carried(state, weapon)
    weapons = (first, *(each for each in state.choices.kit.weapons if each != first))
    return _changed(state, f"Put {describe_weapon(state.rulebook, first)} first", weapons=weapons)


def pair_mastery(state: MasteryState, key: str, attribute: str) -> Change[Choices]:
    mastery = state.rulebook.masteries.get(key)
    if mastery is None or mastery.pool == Pool.WEAPON:
        raise Refused(f"The rulebook has no skill or form called “{key}”.")
    pairings = {**state.choices.kit.pairings, key: attribute}
    if attribute == actions.usual_attributes(state.evaluation, state.choices.level, mastery)[0]:
        del pairings[key]  # So that it follows the class, should that change.
    return _changed(state, f"Paired {mastery.name} with {attribute}", pairings=pairings)


def pair_hallmark(state: MasteryState, attribute: str) -> Change[Choices]:
    character_class = state.evaluation.character_class
    if not (character_class.hallmark and character_class.hallmark_attribute):
        raise Refused(f"{sentence(a(character_class.name))} has no hallmark with a DC.")
    stored = "" if attribute == character_class.hallmark_attribute else attribute
    return _changed(state, f"Paired {character_class.hallmark} with {attribute}", hallmark_attribute=stored)


def pair_defense(state: MasteryState, attribute: str) -> Change[Choices]:
    return _changed(
        state, f"Paired defense with {attribute or 'its usual attribute'}", defense_attribute=attribute
    )


def set_worn(state: MasteryState, what: str, value: int) -> Change[Choices]:
    return _changed(state, f"Set {what} to {value}", **{what: value})


def wear(state: MasteryState, name: str) -> Change[Choices]:
    return _changed(state, f"Put on {name}" if name else "Took off the armor", armor_name=name)


def hold_shield(state: MasteryState, name: str) -> Change[Choices]:
    """The first melee weapon goes into one hand with it, unless its style is the better trained."""
    change = _changed(state, f"Took up {a(name)}" if name else "Put away the shield", shield_name=name)
    kit = change.choices.kit
    old = next((each for each in kit.weapons if GRIPS[each.grip].is_melee), None)
    if old is None or not kit.shield_defense or state.choices.kit.shield_defense:
        return change
    new = beside_a_shield(state.evaluation, old)
    if new == old or (new.grip != old.grip and kit.weapon(new.id)):
        return change
    kit = replace(kit, weapons=tuple(new if each == old else each for each in kit.weapons))
    summary = f"{change.summary}, with {describe_weapon(state.rulebook, new)} in the {new.style} style"
    return Change(replace(change.choices, kit=kit), summary)


def _with_gear(state: MasteryState, summary: str, items: Iterable[Item]) -> Change[Choices]:
    gear = stacked(items)
    if len(gear) > limits.GEAR:
        raise Refused(f"A character can have at most {limits.GEAR} kinds of gear.")
    if any(each.count > limits.ITEM_COUNT for each in gear):
        raise Refused(f"A character can have at most {limits.ITEM_COUNT:,} of one item.")
    return _changed(state, summary, gear=gear)


def add_item(state: MasteryState, name: str, count: int, enc: int | None) -> Change[Choices]:
    """More of what is carried already joins it."""
    gear = state.choices.kit.gear
    item = Item.named(matching(name, [*GEAR, *(each.name for each in gear)]) or name, count, enc=enc)
    first = state.choices.kit.item(item.id)
    if first and enc is not None and item.enc != first.enc:
        raise Refused(f"The {first.name} that you carry has another load. Give this one a name of its own.")
    change = _with_gear(state, f"Added {describe_item(item)}", [*gear, item])
    if first or item.name in GEAR:
        return change
    within = next((each for each in GEAR if len(name) > 2 and is_found(name, each)), "")
    guess = f" Did you mean {within}?" if within else did_you_mean(name, GEAR)
    if matching(name, WEAPONS):
        guess = " To attack with it, add it as a weapon."
    return replace(change, notices=[Notice(f"{change.summary}, made up, with a load of {item.enc}.{guess}")])


def _change_item(state: MasteryState, item_id: str, summary: str, **fields: Any) -> Change[Choices]:
    old = state.choices.kit.item(item_id)
    if old is None:
        raise Refused("That item has been removed or moved meanwhile.")
    gear = (replace(each, **fields) if each == old else each for each in state.choices.kit.gear)
    return _with_gear(state, summary.replace("{name}", old.name), (each for each in gear if each.count))


def count_item(state: MasteryState, item: str, count: int) -> Change[Choices]:
    return _change_item(state, item, f"Set {{name}} to {count}" if count else "Removed {name}", count=count)


def pack_item(state: MasteryState, item: str, packed: bool) -> Change[Choices]:
    return _change_item(state, item, "Packed {name}" if packed else "Unpacked {name}", packed=packed)
