"""What a character owns, as the log of play stores it, and the change that any operation on it returns."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import TypeAdapter

from characters.core import limits
from characters.core.games.values import OWNED, Json, PlayChange
from characters.games.mastery.play.operations import step
from characters.games.mastery.play.storage import to_json
from rules.mastery.choices import Choices
from rules.mastery.equipment.kit import Entry, Kit
from rules.mastery.play.state import Play
from rules.problem import Refused

_KIT = TypeAdapter(Kit)
# These fields of a kit are choices of the build, which its history undoes. All the others are owned.
_NOT_OWNED = {"pairings", "hallmark_attribute", "defense_attribute", "armor", "shield"}
# Each kind of gear is undone apart from the others. The weapons are one value, because several entries can
# be one weapon in several grips. So is each of armor and shield, whose name and details belong together.
COLLECTIONS = {f"{OWNED}gear": "id", "weapons": "id", "gear": "id"}  # The last two are a stash's.


def owned_json(kit: Kit) -> Json:
    data = _KIT.dump_python(kit, mode="json", exclude_defaults=True, exclude=_NOT_OWNED)
    owned: Json = {}
    if gear := data.pop("gear", None):
        owned[f"{OWNED}gear"] = [
            stored | {"id": item.id} for item, stored in zip(kit.gear, gear, strict=True)
        ]
    for name, value in data.items():
        owned.setdefault(OWNED + name.partition("_")[0], {})[name] = value
    return owned


def _kit_from(owned: Json) -> Kit:
    data: Json = {}
    for key, value in owned.items():
        data |= {"gear": value} if key == f"{OWNED}gear" else value
    return _KIT.validate_python(data)


def with_owned(choices: Choices, owned: Json) -> Choices:
    chosen = {name: getattr(choices.kit, name) for name in _NOT_OWNED}
    return replace(choices, kit=replace(_kit_from(owned), **chosen))


def changed(kit: Kit, play: Play, what: str, news: Sequence[str] = ()) -> PlayChange:
    """One step that changes the equipment and the state of play, and is undone as one."""
    refuse_beyond_limits(kit, play)
    return step(play, what, news)._replace(owned=owned_json(kit))


def refuse_beyond_limits(kit: Kit, play: Play) -> None:
    if len(kit.weapons) > limits.KIT_ENTRIES:
        raise Refused(f"There is room for at most {limits.KIT_ENTRIES:,} weapons.")
    if len(kit.gear) > limits.GEAR:
        raise Refused(f"There is room for at most {limits.GEAR} kinds of gear.")
    if kit.bonus_count > limits.BONUSES:
        raise Refused(f"There is room for at most {limits.BONUSES} bonuses on all items together.")
    entries: list[Entry] = [*kit.weapons, *kit.gear]
    if any(each.count > limits.ITEM_COUNT for each in entries):
        raise Refused(f"There is room for at most {limits.ITEM_COUNT:,} of one item.")
    if any(held > limits.STORED_COUNT for held in play.purse.values()):
        raise Refused(f"There is room for at most {limits.STORED_COUNT:,} of one coin.")


def check_room(stored: Json) -> None:
    """Takes a stash, or a character's state of play together with what it owns. Raises `Refused`."""
    owned = {key: value for key, value in stored.items() if key.startswith(OWNED)}
    stashed, play = stash_from(stored)
    refuse_beyond_limits(_kit_from(owned) if owned else stashed, play)
    if len(stored.get("companions", ())) > limits.COMPANIONS:
        raise Refused(f"There is room for at most {limits.COMPANIONS} companions.")


def stash_from(stored: Json) -> tuple[Kit, Play]:
    """A stash is a kit of only weapons and gear, and a state of play of only a purse."""
    lists = {name: stored.get(name, ()) for name in ("weapons", "gear")}
    return _KIT.validate_python(lists), Play(purse=stored.get("purse", {}))


def stash_changed(kit: Kit, play: Play, what: str) -> PlayChange:
    refuse_beyond_limits(kit, play)
    stored = _KIT.dump_python(kit, mode="json", exclude_defaults=True)
    for name, entries in stored.items():
        for entry, data in zip(getattr(kit, name), entries, strict=True):
            data["id"] = entry.id
    return PlayChange(stored | to_json(play), f"{what}.")
