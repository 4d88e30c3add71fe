"""The operations of the sheet: grips, armor and which attribute goes with what."""

from dataclasses import replace
from typing import Any

from characters.core.operations import Change
from characters.games.mastery.state import MasteryState
from rules.mastery import actions
from rules.mastery.choices import Choices
from rules.mastery.difference import describe_weapon
from rules.mastery.equipment.kit import GRIPS, Weapon
from rules.mastery.rulebook import Kind, Mastery, Pool
from rules.problem import Refused
from rules.words import a, sentence


def _changed(state: MasteryState, summary: str, **kit: Any) -> Change[Choices]:
    return Change(replace(state.choices, kit=replace(state.choices.kit, **kit)), summary)


def _mastery(state: MasteryState, key: str, *kinds: Kind) -> Mastery:
    mastery = state.rulebook.masteries.get(key)
    if mastery is None or mastery.kind not in kinds:
        raise Refused(f"The rulebook has no {' or '.join(kind.label for kind in kinds)} called “{key}”.")
    return mastery


def add_weapon(state: MasteryState, weapon_type: str, grip: str) -> Change[Choices]:
    _mastery(state, weapon_type, Kind.WEAPON_TYPE)
    if reason := actions.cannot_wield(state.evaluation.character_class, grip):
        raise Refused(f"{reason}.")
    kit = state.choices.kit
    weapon = Weapon(weapon_type, grip, GRIPS[grip].usual_style)
    weapons = kit.weapons if kit.weapon(weapon_type, grip) else (*kit.weapons, weapon)
    return _changed(state, f"Took up {describe_weapon(state.rulebook, weapon)}", weapons=weapons)


def remove_weapon(state: MasteryState, weapon_type: str, grip: str) -> Change[Choices]:
    kit = state.choices.kit
    weapons = tuple(each for each in kit.weapons if each != kit.weapon(weapon_type, grip))
    return _changed(
        state, f"Put away {describe_weapon(state.rulebook, Weapon(weapon_type, grip))}", weapons=weapons
    )


def _change_weapon(
    state: MasteryState, weapon_type: str, grip: str, how: str, **fields: str
) -> Change[Choices]:
    old = state.choices.kit.weapon(weapon_type, grip)
    if old is None:
        raise Refused("That weapon has been put away meanwhile.")
    weapons = tuple(replace(old, **fields) if each == old else each for each in state.choices.kit.weapons)
    return _changed(state, f"Set {describe_weapon(state.rulebook, old)} to {how}", weapons=weapons)


def set_style(state: MasteryState, weapon_type: str, grip: str, style: str) -> Change[Choices]:
    name = f"the {_mastery(state, style, Kind.COMBAT_STYLE).name} style" if style else "no style"
    return _change_weapon(state, weapon_type, grip, name, style=style)


def pair_weapon(state: MasteryState, weapon_type: str, grip: str, attribute: str) -> Change[Choices]:
    stored = "" if attribute == GRIPS[grip].attribute else attribute
    return _change_weapon(state, weapon_type, grip, attribute, attribute=stored)


def pair_mastery(state: MasteryState, key: str, attribute: str) -> Change[Choices]:
    mastery = state.rulebook.masteries.get(key)
    if mastery is None or mastery.pool == Pool.WEAPON:
        raise Refused(f"The rulebook has no skill or form called “{key}”.")
    pairings = {**state.choices.kit.pairings, key: attribute}
    if attribute == actions.usual_attributes(mastery, state.evaluation.character_class)[0]:
        del pairings[key]  # So that it follows the class, should that change.
    return _changed(state, f"Paired {mastery.name} with {attribute}", pairings=pairings)


def pair_hallmark(state: MasteryState, attribute: str) -> Change[Choices]:
    character_class = state.evaluation.character_class
    if not character_class.hallmark:
        raise Refused(f"{sentence(a(character_class.name))} has no hallmark with a DC.")
    stored = "" if attribute == character_class.hallmark_attribute else attribute
    return _changed(state, f"Paired {character_class.hallmark} with {attribute}", hallmark_attribute=stored)


def pair_defense(state: MasteryState, attribute: str) -> Change[Choices]:
    return _changed(state, f"Paired defense with {attribute}", defense_attribute=attribute)


def set_worn(state: MasteryState, what: str, value: int) -> Change[Choices]:
    return _changed(state, f"Set {what} to {value}", **{what: value})
