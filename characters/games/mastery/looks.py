"""The emblems and icons of Mastery's classes and masteries."""

from characters.core.games.looks import Look
from rules.mastery.equipment.kit import Weapon
from rules.mastery.rulebook import CharacterClass, Kind, Mastery, Rulebook

_CLASSES = {
    "Avenger": ("black-knight-helm", "wine"),
    "Bahador": ("turban", "ochre"),
    "Cleric": ("holy-symbol", "ochre"),
    "Cursed": ("third-eye", "plum"),
    "Druid": ("stag-head", "olive"),
    "Dwarf": ("dwarf-face", "brown"),
    "Fighter": ("barbute", "rust"),
    "Fili": ("harp", "teal"),
    "Gnome": ("bad-gnome", "plum"),
    "Gray Elf": ("elf-helmet", "slate"),
    "Halfling": ("hobbit-door", "olive"),
    "Knight": ("visored-helm", "slate"),
    "Magus": ("pointy-hat", "red"),
    "Orc": ("orc-head", "green"),
    "Paladin": ("templar-shield", "blue"),
    "Ranger": ("archer", "green"),
    "Sylvan Elf": ("woman-elf-face", "teal"),
    "Thief": ("cowled", "indigo"),
}
ICONS: dict[str, str] = {
    "Axes": "battle-axe",
    "Bludgeons": "flanged-mace",
    "Daggers": "plain-dagger",
    "Pole Weapons": "halberd",
    "Projectiles": "pocket-bow",
    "Swords": "broadsword",
    "Single Weapon": "sword-brandish",
    "Weapon and Shield": "round-shield",
    "Two-Handed Weapon": "two-handed-sword",
    "Two-Weapon": "crossed-swords",
    "Ranged": "arrow-flights",
    "Fire": "flame",
    "Sea": "big-wave",
    "Sky": "lightning-trio",
    "Stone": "stone-block",
    "Primal": "oak-leaf",
    "Sacred": "sun",
    "Profane": "death-skull",
    "Void": "vortex",
    "Alertness": "semi-closed-eye",
    "Athletics": "sprint",
    "Lore": "book-cover",
    "Presence": "conversation",
    "Spellcraft": "spell-book",
    "Stealth": "hood",
    "Tactics": "chess-knight",
    "Thievery": "lockpicks",
    "Wilderness": "pine-tree",
    "Trade (Alchemist)": "round-bottom-flask",
    "Trade (Blacksmith)": "anvil",
    "Trade (Healer)": "healing",
    "Trade (Scribe)": "quill-ink",
}
_HOMEBREW_LIKE = {
    Kind.WEAPON_TYPE: "Swords",
    Kind.COMBAT_STYLE: "Two-Weapon",
    Kind.ELEMENTAL_FORM: "Spellcraft",
    Kind.ENTROPIC_FORM: "Spellcraft",
    Kind.SKILL: "Lore",
}


def icon_of(mastery: Mastery) -> str:
    return ICONS.get(mastery.key) or ICONS[_HOMEBREW_LIKE[mastery.kind]]


def weapon_icon(rulebook: Rulebook, weapon: Weapon) -> str:
    return icon_of(rulebook.masteries[weapon.type]) if weapon.type else ICONS["Athletics"]


def look_of(character_class: CharacterClass) -> Look:
    emblem, colour = (
        _CLASSES.get(character_class.key) or _CLASSES["Magus" if character_class.casts else "Fighter"]
    )
    return Look(emblem, colour)
