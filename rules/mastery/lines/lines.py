"""The line of each thing in the game: a sentence or two that say what it does.

With an evaluation, a line has that character's own dice and DCs, at `level` or else at its current level.
With none it suits anyone, and says "your Strength die". A line that a user typed is returned as it is.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rules.homebrew import name_in
from rules.mastery.data_files import data_file
from rules.mastery.equipment.catalog import ListedWeapon
from rules.mastery.evaluation import Evaluation
from rules.mastery.lines.own_spells import own_spell_line
from rules.mastery.lines.placeholders import Subject, filled
from rules.mastery.masteries.ranks import RANK_NAMED, RANKS
from rules.mastery.picks.catalog import CLASS_SOURCES, Ability
from rules.mastery.picks.maneuvers import maneuvers, weapons_for
from rules.mastery.rulebook import CharacterClass, Mastery
from rules.mastery.spells.spell import Spell


class Entry(NamedTuple):
    name: str
    kind: str
    line: str


def _lines(table: str) -> dict[str, str]:
    lines: dict[str, str] = data_file("mastery-lines")[table]
    return lines


def _subject(evaluation: Evaluation | None, level: int | None, source: str = "") -> Subject:
    if evaluation is None:
        return Subject(None, source=source)
    return Subject(evaluation, level or evaluation.choices.level, source)


def ability_line(ability: Ability, evaluation: Evaluation | None = None, level: int | None = None) -> str:
    """Of an ability, an option of a pick, a discipline, a maneuver or a guard, whether it is had or not."""
    tables = data_file("mastery-ability-lines")
    own = tables.get(ability.list_name or ability.source, {})
    line: str = own.get(ability.name) or tables["Several classes"][ability.name]
    if evaluation is None or (
        ability.source in CLASS_SOURCES and ability.source != evaluation.character_class.key
    ):
        return filled(line, Subject(None, source=ability.source))
    level = level or evaluation.choices.level
    is_had = ability in evaluation.picks(level).abilities
    least_rank = RANKS[0] if is_had else RANK_NAMED[ability.rank]
    weapons = tuple(weapons_for(evaluation, level, ability)) if "{weapon" in line else ()
    return filled(line, Subject(evaluation, level, ability.source, least_rank, weapons))


def spell_line(spell: Spell, evaluation: Evaluation | None = None, level: int | None = None) -> str:
    """The line of a player's own spell is put together from its parameters."""
    subject = _subject(evaluation, level, spell.form)
    if spell.sample:
        return filled(data_file("mastery-spell-lines")["samples"][spell.name], subject)
    form_name = evaluation.rulebook.name_of(spell.form) if evaluation else name_in(spell.form)
    return own_spell_line(spell, form_name, subject)


def condition_line(name: str, tier: int = 1, evaluation: Evaluation | None = None) -> str:
    """A condition without tiers has the same line at any `tier`."""
    tiers = data_file("mastery-lines")["conditions"][name]
    return filled(tiers[min(tier, len(tiers)) - 1], _subject(evaluation, None))


def class_line(character_class: CharacterClass) -> str:
    usual = _lines("homebrew")["caster" if character_class.casts else "non_caster"]
    return character_class.line or _lines("classes").get(character_class.key, usual)


def mastery_line(mastery: Mastery) -> str:
    """Of a weapon type, a combat style, a form or a skill."""
    return mastery.line or _lines("masteries").get(mastery.key, _lines("homebrew")[mastery.kind])


def attribute_line(name: str) -> str:
    return _lines("attributes")[name]


def grip_line(name: str) -> str:
    return _lines("grips")[name]


def weapon_properties(weapon: ListedWeapon) -> list[Entry]:
    """All that sets this weapon apart, but for its grips, speed and types of damage."""
    found = []

    def add(name: str, key: str, **values: object) -> None:
        found.append(Entry(name, "property", _lines("properties")[key].format(**values)))

    if weapon.attack_bonus:
        add(f"Attack +{weapon.attack_bonus}", "Attack", bonus=weapon.attack_bonus)
    if weapon.defense_bonus:
        add(f"Defense +{weapon.defense_bonus}", "Defense", bonus=weapon.defense_bonus)
    if weapon.reach:
        add("Reach", "Reach", feet=weapon.reach)
    if weapon.ranges:
        near, middle, far = weapon.ranges
        add("Range", "Range", near=near, middle=middle, far=far)
    if weapon.reload_ap:
        add("Reload", "Reload", ap=weapon.reload_ap)
    if weapon.strength_tier:
        add("Needs Strength", "Strength", tier=weapon.strength_tier)
    if weapon.is_for_riders:
        add("Mounted", "Mounted")
    for name in weapon.properties:
        add(name, name)
    for maneuver in weapon.lends:
        add(f"Lends {maneuver}", "Lends", maneuver=maneuver)
    for maneuver, roll, bonus in weapon.improves:
        add(f"{maneuver} +{bonus}", "Improves", maneuver=maneuver, roll=roll, bonus=bonus)
    return found


def entries_of(evaluation: Evaluation, level: int) -> Iterator[Entry]:
    """Every ability, pick, discipline, maneuver, guard and spell that the character has."""
    earned = evaluation.picks(level).abilities
    lent = [each for each in maneuvers(evaluation, level) if each not in earned]
    for ability in (*earned, *lent):
        yield Entry(ability.name, ability.kind, ability_line(ability, evaluation, level))
    for own in evaluation.choices.own_abilities:
        yield Entry(own.name, "ability", own.note)
    for spell in evaluation.choices.spells:
        yield Entry(spell.name, "spell", spell_line(spell, evaluation, level))
