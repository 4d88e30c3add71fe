"""The equipment step. What is owned changes in the log of play, and the pairings in the build's history."""

from dataclasses import replace
from typing import Any

from characters.core.choices.operations import Change
from characters.core.games.values import PlayChange
from characters.games.mastery.pack.operations import paying
from characters.games.mastery.pack.owned import changed
from characters.games.mastery.pack.returns import returned
from characters.games.mastery.play.storage import play_of
from characters.games.mastery.state import MasteryState
from rules.mastery import actions
from rules.mastery.choices import Choices
from rules.mastery.difference import describe_weapon
from rules.mastery.equipment.attacks import cannot_wield
from rules.mastery.equipment.catalog import ITEMS, WEAPONS
from rules.mastery.equipment.fitting import beside_a_shield, fitting_style
from rules.mastery.equipment.grips import FIXED, GRIPS, UNARMED
from rules.mastery.equipment.kit import Item, Kit, Slot, Weapon, stacked
from rules.mastery.items.entries import put_on, taken_off
from rules.mastery.play.state import Play
from rules.mastery.rulebook import Kind, Mastery, Pool
from rules.mastery.trade import holdings
from rules.problem import Refused
from rules.words import a, matching, sentence


def _changed(state: MasteryState, summary: str, **kit: Any) -> Change[Choices]:
    return Change(replace(state.choices, kit=replace(state.choices.kit, **kit)), summary)


def _with_weapons(state: MasteryState, summary: str, *weapons: Weapon) -> PlayChange:
    return changed(replace(state.choices.kit, weapons=weapons), play_of(state), summary)


def _nothing(state: MasteryState, news: str) -> PlayChange:
    return PlayChange(state.character.play, news=news)


def _mastery(state: MasteryState, key: str, kind: Kind) -> Mastery:
    mastery = state.rulebook.masteries.get(key)
    if mastery is None or mastery.kind != kind:
        raise Refused(f"The rulebook has no {kind.label} called “{key}”.")
    return mastery


def _must_wield(state: MasteryState, grip: str) -> None:
    if reason := cannot_wield(state.evaluation.character_class, grip):
        raise Refused(f"{reason}.")


def _take_up(state: MasteryState, weapon: Weapon, agreed: str = "") -> PlayChange:
    """A listed weapon is bought, unless this is another grip for one that is owned."""
    _must_wield(state, weapon.grip)
    kit, play = state.choices.kit, play_of(state)
    what = describe_weapon(state.rulebook, weapon)
    if kit.weapon(weapon.id):
        return _nothing(state, f"You have {what} already.")
    weapon = replace(weapon, style=fitting_style(state.evaluation, weapon.grip))
    words = f"Took up {what}"
    if held := holdings.holding_of(kit, weapon):
        weapon = replace(weapon, count=held.entry.count)
    elif weapon.listed and weapon.listed.farthings:
        play, words = paying(state.evaluation, play, what, weapon.listed.farthings, agreed)
    return changed(replace(kit, weapons=(*kit.weapons, weapon)), play, words)


def add_weapon(
    state: MasteryState,
    weapon_type: str,
    grip: str,
    name: str = "",
    enc: int | None = None,
    fixed_dice: str = "",
    agreed: str = "",
) -> PlayChange:
    """A listed one, or one that is made up."""
    if grip == UNARMED.name:
        return _take_up(state, Weapon("", grip, name="" if matching(name, [grip]) else name))
    _mastery(state, weapon_type, Kind.WEAPON_TYPE)
    weapon = Weapon(weapon_type, grip, name=matching(name, WEAPONS) or name, enc=enc)
    is_fixed = grip == FIXED.name and not weapon.listed
    return _take_up(state, replace(weapon, fixed_dice=fixed_dice) if is_fixed else weapon, agreed)


def _carried(state: MasteryState, weapon_id: str) -> Weapon:
    if weapon := state.choices.kit.weapon(weapon_id):
        return weapon
    raise Refused("That weapon has been put away or changed meanwhile.")


def add_grip(state: MasteryState, weapon: str, grip: str) -> PlayChange:
    old = _carried(state, weapon)
    if not (old.listed and grip in old.listed.grips):
        raise Refused(f"That weapon has no {grip.lower()} grip.")
    return _take_up(state, replace(old, grip=grip, attribute=""))


def remove_weapon(state: MasteryState, weapon: str) -> PlayChange:
    """It removes one grip or, with the last, the weapon. One that was bought lately is returned."""
    kit, play = state.choices.kit, play_of(state)
    old = kit.weapon(weapon)
    if old is None:
        return _nothing(state, "That weapon is put away already.")
    what = describe_weapon(state.rulebook, old)
    rest = replace(kit, weapons=tuple(each for each in kit.weapons if each != old))
    held = holdings.holding_of(kit, old)
    if held and holdings.holding_of(rest, old):
        count = held.entry.count
        weapons = (
            replace(each, count=count) if each.piece == old.piece and each.listed else each
            for each in rest.weapons
        )
        return _with_weapons(state, f"Stopped using {what}", *weapons)
    if held and (refund := returned(state, kit, play, held)):
        return changed(*refund)
    return changed(rest, play, f"Dropped {what}")


def _change_weapon(state: MasteryState, weapon: str, how: str, **fields: Any) -> PlayChange:
    old = _carried(state, weapon)
    weapons = (replace(old, **fields) if each == old else each for each in state.choices.kit.weapons)
    return _with_weapons(state, f"Set {describe_weapon(state.rulebook, old)} to {how}", *weapons)


def grips_for(weapon: Weapon) -> tuple[str, ...]:
    if weapon.listed:
        return weapon.listed.grips
    return tuple(name for name in GRIPS if (name == UNARMED.name) == (not weapon.type))


def set_grip(state: MasteryState, weapon: str, grip: str) -> PlayChange:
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


def set_style(state: MasteryState, weapon: str, style: str) -> PlayChange:
    name = f"the {_mastery(state, style, Kind.COMBAT_STYLE).name} style" if style else "no style"
    return _change_weapon(state, weapon, name, style=style)


def pair_weapon(state: MasteryState, weapon: str, attribute: str) -> PlayChange:
    stored = "" if attribute == GRIPS[_carried(state, weapon).grip].attribute else attribute
    return _change_weapon(state, weapon, attribute or "its usual attribute", attribute=stored)


def put_first(state: MasteryState, weapon: str) -> PlayChange:
    first = _carried(state, weapon)
    others = (each for each in state.choices.kit.weapons if each != first)
    return _with_weapons(state, f"Put {describe_weapon(state.rulebook, first)} first", first, *others)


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


def _wearing(state: MasteryState, slot: Slot, name: str, agreed: str) -> tuple[Kit, Play, str]:
    """What was worn is returned, if it was bought lately, or else kept as a spare. A spare is not bought."""
    kit, play = state.choices.kit, play_of(state)
    done = []
    for held in holdings.holdings(kit, play):
        if held.slot == slot:
            kept = f"Took off {holdings.described(held.entry)}, which stays in the pack"
            kit, play, words = returned(state, kit, play, held) or (*taken_off(kit, play, slot), kept)
            done.append(words)
    if name:
        spare = next((each for each in kit.gear if each.name == name), None)
        if spare:
            words = f"{'Put on' if slot == 'armor' else 'Took up'} {spare.called}"
        else:
            spare = Item(name)
            play, words = paying(state.evaluation, play, name, ITEMS[name].farthings, agreed)
            kit = replace(kit, gear=stacked([*kit.gear, spare]))
        kit, play = put_on(kit, play, spare)
        done.append(words)
    return kit, play, ". ".join(done)


def wear(state: MasteryState, name: str, agreed: str = "") -> PlayChange:
    if name == state.choices.kit.armor_name:
        return _nothing(state, f"You wear {name or 'no armor'} already.")
    return changed(*_wearing(state, "armor", name, agreed))


def hold_shield(state: MasteryState, name: str, agreed: str = "") -> PlayChange:
    """The first melee weapon goes into one hand with it, unless its style is the better trained."""
    if name == state.choices.kit.shield_name:
        return _nothing(state, f"You hold {a(name) if name else 'no shield'} already.")
    kit, play, words = _wearing(state, "shield", name, agreed)
    old = next((each for each in kit.weapons if GRIPS[each.grip].is_melee), None)
    if old is None or not kit.shield_defense or state.choices.kit.shield_defense:
        return changed(kit, play, words)
    new = beside_a_shield(state.evaluation, old)
    if new == old or (new.grip != old.grip and kit.weapon(new.id)):
        return changed(kit, play, words)
    kit = replace(kit, weapons=tuple(new if each == old else each for each in kit.weapons))
    return changed(
        kit, play, f"{words}. Now using {describe_weapon(state.rulebook, new)} in the {new.style} style"
    )
