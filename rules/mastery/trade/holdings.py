"""The things in a kit that can change hands, and taking them out of one kit and into another."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rules.mastery.equipment import defense
from rules.mastery.equipment.catalog import Armor, Shield
from rules.mastery.equipment.fitting import fitted, fitting_style
from rules.mastery.equipment.kit import SLOTS, Entry, Item, Kit, Slot, Weapon, stacked
from rules.mastery.evaluation import Evaluation
from rules.mastery.items.entries import price_of_one, put_on, without_worn, worn_item
from rules.mastery.play.state import Play
from rules.problem import Refused


class Holding(NamedTuple):
    """One line of a pack. A weapon that is held in several grips is one holding."""

    id: str
    entry: Entry
    slot: Slot | None = None  # Where it is worn or held.


def name_of(entry: Entry) -> str:
    if isinstance(entry, Item):
        return entry.called
    # The key of a homebrew weapon type is no word, and a stash has no rulebook to look it up in.
    return entry.details.label or entry.name or f"{entry.grip} weapon"


def described(entry: Entry) -> str:
    return f"{name_of(entry)} ×{entry.count:,}" if entry.count > 1 else name_of(entry)


def _identity(weapon: Weapon) -> object:
    """All grips of a listed weapon share this. Made-up weapons in different grips are different weapons."""
    return weapon.piece, "" if weapon.listed else weapon.grip


def grips_of(kit: Kit, weapon: Weapon) -> list[Weapon]:
    """The kit's entries that are this weapon."""
    return [each for each in kit.weapons if _identity(each) == _identity(weapon)]


def _held(grips: list[Weapon]) -> Holding:
    return Holding(grips[0].id, replace(grips[0], count=max(each.count for each in grips)))


def holdings(kit: Kit, play: Play) -> Iterator[Holding]:
    weapons: dict[object, list[Weapon]] = defaultdict(list)
    for weapon in kit.weapons:
        if weapon.type:  # Bare hands have no type.
            weapons[_identity(weapon)].append(weapon)
    yield from map(_held, weapons.values())
    for slot in SLOTS:
        if item := worn_item(kit, play, slot):
            yield Holding(f"{slot}:{replace(item, wear=0).id}", item, slot)
    yield from (Holding(item.id, item) for item in kit.gear)


def holding(kit: Kit, play: Play, holding_id: str) -> Holding:
    for each in holdings(kit, play):
        if each.id == holding_id:
            return each
    raise Refused("That is no longer there. It has been taken, used or changed meanwhile.")


def holding_of(kit: Kit, weapon: Weapon) -> Holding | None:
    grips = grips_of(kit, weapon)
    return _held(grips) if grips and weapon.type else None


def without(kit: Kit, play: Play, held: Holding, count: int | None) -> tuple[Kit, Play, Entry]:
    """What is left, and what was taken out. With no count, all of it is."""
    entry = held.entry
    count = count or entry.count
    if count > entry.count:
        raise Refused(
            f"There {'is' if entry.count == 1 else 'are'} only {entry.count:,} of {name_of(entry)}."
        )
    if held.slot:
        kit, play = without_worn(kit, play, held.slot)
    elif isinstance(entry, Weapon):
        grips = grips_of(kit, entry)
        weapons = (replace(each, count=each.count - count) if each in grips else each for each in kit.weapons)
        kit = replace(kit, weapons=tuple(each for each in weapons if each.count > 0))
    else:
        gear = (replace(each, count=each.count - count) if each.id == entry.id else each for each in kit.gear)
        kit = replace(kit, gear=tuple(each for each in gear if each.count))
    return kit, play, replace(entry, count=count)


def _with_weapon(kit: Kit, weapon: Weapon) -> Kit:
    weapon = replace(weapon, copy=0, attribute="", ammunition="")
    while same := grips_of(kit, weapon):
        if (same[0].enc, same[0].fixed_dice) == (weapon.enc, weapon.fixed_dice):
            more = (
                replace(each, count=each.count + weapon.count) if each in same else each
                for each in kit.weapons
            )
            return replace(kit, weapons=tuple(more))
        weapon = replace(weapon, copy=weapon.copy + 1)
    return replace(kit, weapons=(*kit.weapons, weapon))


def stored(kit: Kit, entry: Entry) -> Kit:
    """With the entry added as it is, as in a stash. More of what is there already joins it."""
    if isinstance(entry, Weapon):
        return _with_weapon(kit, replace(entry, style=""))
    return replace(kit, gear=stacked([*kit.gear, replace(entry, packed=False)]))


def can_use(evaluation: Evaluation, item: Item) -> bool:
    """Whether the class allows that armor or shield."""
    if isinstance(item.listed, Armor):
        return not defense.is_too_heavy(evaluation.character_class, item.listed)
    return isinstance(item.listed, Shield) and evaluation.character_class.shield


def receiving(evaluation: Evaluation, kit: Kit, play: Play, entry: Entry) -> tuple[Kit, Play]:
    """A weapon is taken in the grip and style that suit the character. Armor is put on, if none is worn."""
    if isinstance(entry, Weapon):
        grip = fitted(evaluation, entry.listed).grip if entry.listed else entry.grip
        return _with_weapon(kit, replace(entry, grip=grip, style=fitting_style(evaluation, grip))), play
    packed, carried = (replace(entry, packed=each) for each in (True, False))
    # Packed gear gives no bonus, so only what joins a packed stack, or came packed and has none, is packed.
    is_packed = kit.item(packed.id) or (entry.packed and not entry.details.bonuses)
    item = packed if is_packed and not kit.item(carried.id) else carried
    kit = replace(kit, gear=stacked([*kit.gear, item]))
    if item.slot and not kit.worn(item.slot) and can_use(evaluation, item):
        return put_on(kit, play, item)
    return kit, play


def worth_of(kit: Kit) -> Fraction:
    """What it all costs new, in farthings."""
    return sum((price_of_one(each.entry) * each.entry.count for each in holdings(kit, Play())), Fraction(0))
