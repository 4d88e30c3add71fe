"""What a bow, crossbow, sling or blowgun shoots."""

from typing import NamedTuple

from rules.mastery.equipment.catalog import AMMUNITION, Ammunition
from rules.mastery.equipment.grips import GRIPS
from rules.mastery.equipment.kit import Item, Kit, Weapon

FEW = 3  # From this many down, each shot says how many are left.


class Shot(NamedTuple):
    kit: Kit
    warning: str = ""


def fitting(weapon: Weapon) -> list[Ammunition]:
    """A made-up launcher takes what a bow does."""
    grip = GRIPS[weapon.grip]
    if not weapon.listed:
        sort = "bow" if grip.is_ranged and not grip.is_thrown else ""
    elif not weapon.listed.takes_ammunition:
        sort = ""
    elif any(weapon.name in each.fits for each in AMMUNITION.values()):
        sort = weapon.name
    else:
        sort = "crossbow" if weapon.name.startswith("Crossbow") else "bow"
    return [each for each in AMMUNITION.values() if sort in each.fits]


def owned_for(kit: Kit, weapon: Weapon) -> list[Item]:
    """Packed ammunition counts too, because that is what a quiver is for."""
    return [each for each in kit.gear if each.name in AMMUNITION and AMMUNITION[each.name] in fitting(weapon)]


def loaded(kit: Kit, weapon: Weapon) -> Item | None:
    """The sort that was chosen for the weapon while there is any, and then the first that fits."""
    # An arrow that wounds nobody is shot last, unless it is chosen.
    owned = sorted(owned_for(kit, weapon), key=lambda each: each.name == "Basket Head")
    return next((each for each in owned if each.called == weapon.ammunition), next(iter(owned), None))


def left_of(kit: Kit, item: Item) -> int:
    return sum(each.count for each in kit.gear if (each.name, each.details) == (item.name, item.details))


def damage_types(kit: Kit, weapon: Weapon) -> tuple[str, ...]:
    """Running out does not block a shot, so an empty launcher may do the damage of any ammunition."""
    if item := loaded(kit, weapon):
        return (AMMUNITION[item.name].damage,)
    if weapon.listed and weapon.listed.takes_ammunition:
        return tuple(dict.fromkeys(each.damage for each in fitting(weapon)))
    return weapon.listed.damage if weapon.listed else ()


def shot(kit: Kit, weapon: Weapon) -> Shot:
    """The kit after one attack. It is the same kit for a weapon that shoots nothing."""
    item = loaded(kit, weapon)
    if item is None:
        if weapon.listed and weapon.listed.takes_ammunition:
            return Shot(kit, f"There is no ammunition for the {weapon.details.label or weapon.name}.")
        return Shot(kit)
    after = kit.using(item)
    left = left_of(after, item)
    if left:
        return Shot(after, f"Only {left} {item.called} left." if left <= FEW else "")
    following = loaded(after, weapon)
    return Shot(
        after, f"That was the last {item.called}." + (f" Next is {following.called}." if following else "")
    )
