"""A party's stash in a zip: "weapons" and "gear" as in a character's kit, and "purse" as in its play."""

from characters.core.games.values import Json
from characters.files.schema import Unreadable, parse
from characters.games.mastery.equipment import file_keys as kit_keys
from characters.games.mastery.pack.owned import stash_changed, stash_from
from characters.games.mastery.play import file_keys as play_keys
from characters.games.mastery.play.storage import from_json, to_json
from rules.mastery.equipment.kit import Kit
from rules.mastery.rulebook import Rulebook
from rules.problem import Refused
from rules.words import quoted

_LISTS = ("weapons", "gear")


def write(rulebook: Rulebook, stored: Json) -> Json:
    kit, play = stash_from(stored)
    return kit_keys.write(rulebook, kit) | to_json(play)


def read(rulebook: Rulebook, given: Json, warnings: list[str]) -> Json:
    unknown = [key for key in given if key not in (*_LISTS, "purse")]
    warnings += [f"The stash’s key {quoted(key)} is unknown, and was left out." for key in unknown[:5]]
    part = parse(kit_keys.KitPart, {key: given[key] for key in _LISTS if key in given})
    kit = kit_keys.read(rulebook, part, warnings)
    play, about_the_purse = play_keys.read({"purse": given.get("purse", {})})
    warnings += [each.replace("“play”", "the stash") for each in about_the_purse]
    try:
        return stash_changed(Kit(kit.weapons, gear=kit.gear), from_json(play), "").play
    except Refused as refusal:
        raise Unreadable(f"The stash is too full. {refusal}") from refusal
