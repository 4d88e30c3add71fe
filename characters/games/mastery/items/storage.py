"""One owned entry as a library or a zip holds it: the "kit" of a character file, with only that entry."""

from characters.core.games.values import Json
from characters.files.schema import Unreadable, parse
from characters.games.mastery.equipment import file_keys
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.equipment.kit import Entry, Kit, Weapon
from rules.mastery.trade.holdings import name_of


def entry_json(entry: Entry) -> Json:
    kit = Kit(weapons=(entry,)) if isinstance(entry, Weapon) else Kit(gear=(entry,))
    return file_keys.write(bundled_rulebook(), kit)


def read_entry(data: Json, warnings: list[str] | None = None) -> Entry:
    """Raises `Unreadable`."""
    kit = file_keys.read(
        bundled_rulebook(), parse(file_keys.KitPart, data), [] if warnings is None else warnings
    )
    entries: list[Entry] = [*kit.weapons, *kit.gear]
    if len(entries) != 1:
        raise Unreadable("Its “kit” must have exactly one entry, under “weapons” or “gear”.")
    return entries[0]


def checked_item(data: Json, warnings: list[str]) -> tuple[str, Json]:
    """The name of a library's item from a zip, and the item as it is stored."""
    entry = read_entry(data, warnings)
    return name_of(entry), entry_json(entry)
