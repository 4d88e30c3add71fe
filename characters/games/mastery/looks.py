"""The emblems, icons and one-line descriptions of Mastery's classes and masteries."""

from characters.core.looks import Look
from rules.mastery.equipment.kit import Weapon
from rules.mastery.rulebook import CharacterClass, Kind, Mastery, Rulebook

_CLASSES = {
    "Avenger": ("black-knight-helm", "wine", "A warrior who backs the blade with Profane magic."),
    "Bahador": ("turban", "ochre", "A lettered warrior with the Void at hand."),
    "Cleric": ("holy-symbol", "ochre", "A learned priest of the Sacred, or of the Profane."),
    "Cursed": ("third-eye", "plum", "Poor with weapons, and at home in the two darkest forms."),
    "Druid": ("stag-head", "olive", "Knows the wild, and draws strong Primal magic from it."),
    "Dwarf": ("dwarf-face", "brown", "A born smith who can master any weapon that fits."),
    "Fighter": ("barbute", "rust", "Goes as far with weapons as anyone, and reads a battle."),
    "Fili": ("harp", "teal", "A poet with many skills, some spells and a song."),
    "Gnome": ("bad-gnome", "plum", "Small, well read and handy with a spell."),
    "Gray Elf": ("elf-helmet", "slate", "A keen-eyed swordhand with the magic of a full caster."),
    "Halfling": ("hobbit-door", "olive", "Small and quiet, with a knack for nearly everything."),
    "Knight": ("visored-helm", "slate", "Leads from the front, and never sneaks."),
    "Magus": ("pointy-hat", "red", "A scholar of spells, with the widest choice of forms."),
    "Orc": ("orc-head", "green", "Tough and plain: good with weapons, good with skills."),
    "Paladin": ("templar-shield", "blue", "A warrior who backs the blade with Sacred magic."),
    "Ranger": ("archer", "green", "No spells, but the most points for weapons and skills."),
    "Sylvan Elf": ("woman-elf-face", "teal", "A swift hunter with the best of weapons and Primal spells."),
    "Thief": ("cowled", "indigo", "Hides and picks locks for free, with skills to spare."),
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
    emblem, colour, _ = (
        _CLASSES.get(character_class.key) or _CLASSES["Magus" if character_class.casts else "Fighter"]
    )
    return Look(emblem, colour)


def description_of(character_class: CharacterClass) -> str:
    return (
        _CLASSES[character_class.key][2]
        if character_class.key in _CLASSES
        else "A class of this campaign’s own."
    )
