"""The "kit" key of a character file."""

from typing import Annotated

from pydantic import Field

from characters.core import limits
from characters.core.games.values import Json
from characters.files.schema import Name, Part, Unreadable, quoted
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.equipment.kit import DEFENSE_ATTRIBUTES, GRIPS, Kit, Weapon
from rules.mastery.rulebook import Rulebook
from rules.words import listed, matching

Worn = Annotated[int, Field(ge=0, le=limits.ARMOR)]


class _Weapon(Part):
    type: Name
    grip: Name
    style: Name | None = None
    attribute: Name | None = None


class KitPart(Part):
    weapons: list[_Weapon] = Field([], max_length=limits.KIT_ENTRIES)
    pairings: dict[Name, Name] = Field({}, max_length=limits.KIT_ENTRIES)
    hallmark_attribute: Name | None = None
    defense_attribute: Name | None = None
    armor: Worn = 0
    shield: Worn = 0

    def warnings(self) -> list[str]:
        return [
            *self.unknown_keys("kit"),
            *(each for weapon in self.weapons for each in weapon.unknown_keys("a weapon")),
        ]


def _one_of(name: str | None, known: tuple[str, ...], what: str) -> str:
    if name is None:
        return ""
    if found := matching(name, known):
        return found
    raise Unreadable(f"{what} must be {listed(known, 'or')}, not {quoted(name)}.")


def read(rulebook: Rulebook, part: KitPart) -> Kit:
    def key(name: str | None) -> str:
        mastery = rulebook.mastery_named(name or "")
        return mastery.key if mastery else name or ""

    weapons: dict[tuple[str, str], Weapon] = {}
    for each in part.weapons:
        grip = _one_of(each.grip, tuple(GRIPS), "A grip")
        weapon = Weapon(
            key(each.type), grip, key(each.style), _one_of(each.attribute, ATTRIBUTES, "An attribute")
        )
        if weapons.setdefault((weapon.type, grip), weapon) != weapon:
            raise Unreadable(f"The kit has {quoted(each.type)} twice with the grip “{grip}”.")
    return Kit(
        tuple(weapons.values()),
        {
            key(name): _one_of(attribute, ATTRIBUTES, "An attribute")
            for name, attribute in part.pairings.items()
        },
        _one_of(part.hallmark_attribute, ATTRIBUTES, "The hallmark's attribute"),
        _one_of(part.defense_attribute, DEFENSE_ATTRIBUTES, "The defense attribute"),
        part.armor,
        part.shield,
    )


def write(rulebook: Rulebook, kit: Kit) -> Json:
    name_of = rulebook.name_of
    weapons = [
        _filled(type=name_of(each.type), grip=each.grip, style=name_of(each.style), attribute=each.attribute)
        for each in kit.weapons
    ]
    return _filled(
        weapons=weapons,
        pairings={name_of(key): kit.pairings[key] for key in rulebook.in_order(kit.pairings)},
        hallmark_attribute=kit.hallmark_attribute,
        defense_attribute=kit.defense_attribute,
        armor=kit.armor,
        shield=kit.shield,
    )


def _filled(**values: object) -> Json:
    return {key: value for key, value in values.items() if value}
