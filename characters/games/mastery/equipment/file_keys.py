"""The "kit" key of a character file."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from characters.core import limits
from characters.core.games.values import Json
from characters.files.schema import Name, Part, Unreadable
from characters.games.mastery.file_values import filled, key_of, one_of
from characters.games.mastery.items.file_keys import (
    DetailsPart,
    ScrollPart,
    read_details,
    read_scroll,
    write_details,
    write_scroll,
)
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.equipment.catalog import AMMUNITION, ARMOR, ITEMS, SHIELDS, WEAPONS
from rules.mastery.equipment.grips import FIXED_DICE, GRIPS, UNARMED
from rules.mastery.equipment.kit import DEFENSE_ATTRIBUTES, PLAIN, Details, Entry, Item, Kit, Weapon, stacked
from rules.mastery.rulebook import Kind, Rulebook
from rules.words import did_you_mean, folded, matching, quoted

Worn = Annotated[int, Field(ge=0, le=limits.ARMOR)]
Count = Annotated[int, Field(ge=1, le=limits.ITEM_COUNT)]
Enc = Annotated[int, Field(ge=0, le=limits.ITEM_LOAD)]
_IN_THE_GAMES_TABLE = {
    "versatile one-handed": "Versatile in one hand",
    "versatile two-handed": "Versatile in two hands",
}
_MOST_WEAR = max(each.durability for each in ARMOR.values())
_MOST_GUESSES = 20  # Guessing is slow.


class _Weapon(DetailsPart):
    name: Name | None = None
    type: Name | None = None
    grip: Name | None = None
    style: Name | None = None
    attribute: Name | None = None
    count: Count = 1
    enc: Enc | None = None
    fixed_dice: Name | None = None
    copy_number: int = Field(0, ge=0, le=limits.KIT_ENTRIES, alias="copy")
    ammunition: Name | None = None


class _Item(DetailsPart):
    name: Name
    count: Count = 1
    packed: bool = False
    enc: Enc | None = None
    wear: int = Field(0, ge=0, le=_MOST_WEAR)
    scroll: ScrollPart | None = None


class KitPart(Part):
    weapons: list[_Weapon] = Field([], max_length=limits.KIT_ENTRIES)
    pairings: dict[Name, Name] = Field({}, max_length=limits.KIT_ENTRIES)
    hallmark_attribute: Name | None = None
    defense_attribute: Name | None = None
    armor: Worn = 0
    shield: Worn = 0
    armor_name: Name | None = None
    shield_name: Name | None = None
    gear: list[_Item] = Field([], max_length=limits.GEAR)
    armor_details: DetailsPart = DetailsPart()
    shield_details: DetailsPart = DetailsPart()


def _named(rulebook: Rulebook, given: _Weapon) -> Weapon:
    """Its name, type and grip. With a type of its own, it is made up whatever it is called."""
    name = given.name or ""
    text = given.grip and _IN_THE_GAMES_TABLE.get(folded(given.grip), given.grip)
    grip = one_of(text, GRIPS, "A grip")
    weapon_type = key_of(rulebook, given.type)
    if grip == UNARMED.name or (not grip and matching(name, [UNARMED.name])):
        return Weapon("", UNARMED.name, name="" if matching(name, [UNARMED.name]) else name)
    listed = WEAPONS.get(matching(name, WEAPONS) or "")
    if listed and weapon_type in ("", listed.type) and (not (weapon_type and grip) or grip in listed.grips):
        grip = one_of(text, listed.grips, f"The grip of {quoted(listed.name)}") or listed.grips[0]
        return Weapon(listed.type, grip, name=listed.name)
    if weapon_type and grip:
        return Weapon(weapon_type, grip, name=name)
    if not name:
        raise Unreadable("A weapon needs a “name”, or a “type” and a “grip”.")
    raise Unreadable(
        f"The weapon {quoted(name)} is not listed, so it needs a “type” and a “grip”."
        f"{did_you_mean(name, WEAPONS, 0.6)}"
    )


def _ammunition(name: str) -> str:
    """A listed sort, or the label of some that the character owns or has shot the last of."""
    return matching(name, AMMUNITION) or name


def _weapons(rulebook: Rulebook, parts: list[_Weapon]) -> tuple[Weapon, ...]:
    weapons: dict[str, Weapon] = {}
    for each in parts:
        weapon = replace(
            _named(rulebook, each),
            style=key_of(rulebook, each.style),
            attribute=one_of(each.attribute, ATTRIBUTES, "An attribute"),
            count=each.count,
            enc=each.enc,
            copy=each.copy_number,
            fixed_dice=one_of(each.fixed_dice, FIXED_DICE, "A weapon's fixed dice"),
            details=read_details(each, each.name or each.type or UNARMED.name),
            ammunition=_ammunition(each.ammunition or ""),
        )
        if weapon.name and weapon.id in weapons:
            first = replace(weapon, copy=0).id
            weapon = replace(
                weapon, copy=next(n for n in range(1, len(parts) + 1) if f"{n}:{first}" not in weapons)
            )
        if weapons.setdefault(weapon.id, weapon) != weapon:
            raise Unreadable(
                f"The kit has {quoted(each.type or weapon.grip)} twice with the grip “{weapon.grip}”."
            )
    return tuple(weapons.values())


def _gear(parts: list[_Item]) -> tuple[Item, ...]:
    items = [
        replace(
            Item.named(matching(each.name, ITEMS) or each.name, each.count, each.packed, each.enc),
            details=read_details(each, each.name),
            wear=each.wear,
            scroll=read_scroll(each.scroll) if each.scroll else None,
        )
        for each in parts
    ]
    loads: dict[str, int | None] = {}
    for item in items:
        if loads.setdefault(item.id, item.enc) != item.enc:
            raise Unreadable(f"The gear has {quoted(item.name)} twice, each with another “enc”.")
    return stacked(items)


def _warnings(rulebook: Rulebook, part: KitPart) -> list[str]:
    found = [
        *part.unknown_keys("kit"),
        *(each for weapon in part.weapons for each in weapon.warnings("a weapon")),
        *(each for item in part.gear for each in item.warnings("an item")),
        *(each for item in part.gear if item.scroll for each in item.scroll.unknown_keys("a scroll")),
        *part.armor_details.warnings("armor_details"),
        *part.shield_details.warnings("shield_details"),
    ]
    for kind, key in ((Kind.WEAPON_TYPE, "type"), (Kind.COMBAT_STYLE, "style")):
        known = [each.name for each in rulebook.masteries.values() if each.kind == kind]
        names = dict.fromkeys(getattr(each, key) for each in part.weapons)
        for name in [each for each in names if each and not matching(each, known)][:_MOST_GUESSES]:
            found.append(f"The {kind.label} {quoted(name)} is unknown.{did_you_mean(name, known, 0.6)}")
    unlisted = [each.name for each in part.gear if each.enc is None and not matching(each.name, ITEMS)]
    for name in unlisted[:_MOST_GUESSES]:
        if guess := did_you_mean(name, ITEMS):
            found.append(f"The item {quoted(name)} is not listed, and counts as made up.{guess}")
    sorts = [*AMMUNITION, *(each.label for each in part.gear if each.label)]
    shot = dict.fromkeys(each.ammunition for each in part.weapons)
    for name in [each for each in shot if each and not matching(each, sorts)][:_MOST_GUESSES]:
        if guess := did_you_mean(name, sorts):
            found.append(f"The ammunition {quoted(name)} is unknown.{guess}")
    return found


def _worn_details(part: DetailsPart, name: str | None, slot: str) -> Details:
    details = read_details(part, name or slot)
    if details != PLAIN and not name:
        raise Unreadable(f"The kit has “{slot}_details”, so it needs “{slot}_name” too.")
    return details


def read(rulebook: Rulebook, part: KitPart, warnings: list[str]) -> Kit:
    warnings += _warnings(rulebook, part)
    kit = Kit(
        _weapons(rulebook, part.weapons),
        {
            key_of(rulebook, name): one_of(attribute, ATTRIBUTES, "An attribute")
            for name, attribute in part.pairings.items()
        },
        one_of(part.hallmark_attribute, ATTRIBUTES, "The hallmark's attribute"),
        one_of(part.defense_attribute, DEFENSE_ATTRIBUTES, "The defense attribute"),
        part.armor,
        part.shield,
        one_of(part.armor_name, ARMOR, "The armor"),
        one_of(part.shield_name, SHIELDS, "The shield"),
        _gear(part.gear),
        _worn_details(part.armor_details, part.armor_name, "armor"),
        _worn_details(part.shield_details, part.shield_name, "shield"),
    )
    if kit.bonus_count > limits.BONUSES:
        raise Unreadable(f"The kit has more than {limits.BONUSES} bonuses.")
    for item in kit.gear:
        if item.count > limits.ITEM_COUNT:
            raise Unreadable(f"The kit has more than {limits.ITEM_COUNT:,} of {quoted(item.name)}.")
    return kit


def _shared_keys(entry: Entry) -> Json:
    written = write_details(entry.details)
    if entry.count > 1:
        written["count"] = entry.count
    if entry.enc is not None:
        written["enc"] = entry.enc
    return written


def _item(item: Item) -> Json:
    scroll = item.scroll and write_scroll(item.scroll)
    return filled(name=item.name, packed=item.packed, wear=item.wear, scroll=scroll) | _shared_keys(item)


def write(rulebook: Rulebook, kit: Kit) -> Json:
    name_of = rulebook.name_of
    weapons = [
        filled(
            name=each.name,
            type=name_of(each.type),
            grip=each.grip,
            style=name_of(each.style),
            attribute=each.attribute,
            fixed_dice=each.fixed_dice,
            copy=each.copy,
            ammunition=each.ammunition,
        )
        | _shared_keys(each)
        for each in kit.weapons
    ]
    return filled(
        weapons=weapons,
        pairings={name_of(key): kit.pairings[key] for key in rulebook.in_order(kit.pairings)},
        hallmark_attribute=kit.hallmark_attribute,
        defense_attribute=kit.defense_attribute,
        armor=kit.armor,
        shield=kit.shield,
        armor_name=kit.armor_name,
        shield_name=kit.shield_name,
        gear=[_item(each) for each in kit.gear],
        armor_details=write_details(kit.armor_details),
        shield_details=write_details(kit.shield_details),
    )
