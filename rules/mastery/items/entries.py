"""What any owned entry is worth, and moving armor and shields between the body and the pack."""

from dataclasses import replace
from fractions import Fraction

from rules.mastery.equipment.catalog import Armor, Shield
from rules.mastery.equipment.kit import Entry, Item, Kit, Slot, stacked
from rules.mastery.items.scrolls import scroll_price
from rules.mastery.play.state import Play, with_count


def price_of_one(entry: Entry) -> Fraction:
    """In farthings, when new. One arrow can cost less than a farthing."""
    if entry.details.value is not None:
        return Fraction(entry.details.value)
    if isinstance(entry, Item) and entry.scroll:
        return Fraction(scroll_price(entry.scroll))
    return Fraction(entry.listed.farthings, entry.listed.sold_in) if entry.listed else Fraction(0)


def worn_item(kit: Kit, play: Play, slot: Slot) -> Item | None:
    """The worn armor or the held shield as it would be in the pack, with its wear."""
    worn = kit.worn(slot)
    if worn is None or not isinstance(worn.listed, Armor | Shield):
        return None
    wear = play.armor_wear if slot == "armor" else play.shield_wear
    return replace(worn, wear=min(wear.get(worn.name, 0), worn.listed.durability))


def with_wear(play: Play, slot: Slot, name: str, wear: int) -> Play:
    if slot == "armor":
        return replace(play, armor_wear=with_count(play.armor_wear, name, wear))
    return replace(play, shield_wear=with_count(play.shield_wear, name, wear))


def without_worn(kit: Kit, play: Play, slot: Slot) -> tuple[Kit, Play]:
    """The piece is gone, as when it is sold or given away."""
    worn = kit.worn(slot)
    if worn is None:
        return kit, play
    return kit.wearing(slot, None), with_wear(play, slot, worn.name, 0)


def taken_off(kit: Kit, play: Play, slot: Slot) -> tuple[Kit, Play]:
    """The piece becomes a spare, which keeps its wear."""
    spare = worn_item(kit, play, slot)
    kit, play = without_worn(kit, play, slot)
    return (replace(kit, gear=stacked([*kit.gear, spare])) if spare else kit), play


def put_on(kit: Kit, play: Play, spare: Item) -> tuple[Kit, Play]:
    """One of an owned spare takes the place of what was worn, which becomes a spare."""
    slot = spare.slot
    if slot is None:
        return kit, play
    kit, play = taken_off(kit.using(spare), play, slot)
    return kit.wearing(slot, spare), with_wear(play, slot, spare.name, spare.wear)
