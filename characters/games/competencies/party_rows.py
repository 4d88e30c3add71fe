"""A Weapon Competencies character as one row of a spreadsheet, in and out."""

from collections.abc import Iterator
from dataclasses import replace

from characters.core import limits
from characters.core.games.cells import CLASS, LEVEL, BadCell, Cells, NoHistory, own_heading
from characters.core.games.parts import PartyRows
from characters.files.schema import Unreadable
from rules.competencies.choices import OTHER_SKILLS, Choices
from rules.competencies.evaluation import Evaluation
from rules.competencies.history import with_history
from rules.competencies.maneuvers import SPELLINGS, TRAINABLE, points_for
from rules.competencies.names import distinct, maneuver_named, spelled
from rules.competencies.rulebook import (
    ABILITIES,
    ABILITIES_IN_FULL,
    COLUMN_NAMED,
    GROUPS,
    LAST_LEVEL,
    UNSCHOOLED,
    Background,
    CharacterClass,
    Rulebook,
    named,
    on_offer,
)
from rules.competencies.weapons import WeaponStanding
from rules.numbers import whole_number
from rules.words import count, folded, matching, quoted, signed

HEADINGS = (CLASS, LEVEL, "Group", "Column", *ABILITIES, *TRAINABLE)
_OTHER_SKILLS = "Other skills"
# Each follows a weapon's name.
_COLUMN, _ATTACK, _POINTS, _PROFICIENCY = _OF_A_WEAPON = (" column", " attack", " points", " proficiency")
_MOST = limits.POINTS_IN_ONE_WEAPON


def roster_cells(evaluation: Evaluation) -> dict[str, str | int]:
    own, choices = evaluation.character_class, evaluation.choices
    cells: dict[str, str | int] = {
        CLASS: own.name,
        LEVEL: choices.level,
        "Group": own.group,
        "Column": own.column,
    }
    cells |= {name: choices.abilities.get(name, 0) for name in ABILITIES}
    for each in evaluation.weapons_now:
        figures: tuple[str | int, ...] = (
            each.column.name,
            each.attack_bonus,
            each.points,
            each.weapon.proficient_by,
        )
        cells |= {
            each.weapon.name + ending: value for ending, value in zip(_OF_A_WEAPON, figures, strict=True)
        }
    if other_skills := evaluation.points_by(choices.level)[OTHER_SKILLS]:
        cells[_OTHER_SKILLS] = other_skills
    return cells | {name: each.bonus for name, each in evaluation.maneuvers_now.items()}


def _class(rulebook: Rulebook, cells: Cells, old: Choices | None) -> str | CharacterClass:
    """With a group and a column, any name is a class."""
    listed = {each.name: each for each in [*rulebook.classes.values(), *on_offer(rulebook.classes)]}
    listed |= {each.name: each for each in [old.class_in(rulebook)]} if old else {}
    name = matching(cells[CLASS], listed)
    if not name and cells["Group"] and cells["Column"] and 0 < len(cells[CLASS]) <= limits.NAME_LENGTH:
        name = " ".join(cells[CLASS].split())
    name = name or cells.one_of(CLASS, "class", list(listed))
    usual = listed.get(name) or CharacterClass(name, name, "", "")
    group = cells.one_of("Group", "group", list(GROUPS)) if cells["Group"] else usual.group
    column = cells.one_of("Column", "column", list(COLUMN_NAMED)) if cells["Column"] else usual.column
    if (group, column) != (usual.group, usual.column):
        return CharacterClass(name, name, group, column)
    return usual.key if rulebook.classes.get(usual.key) == usual else usual


def _weapons(cells: Cells) -> list[str]:
    names = list(dict.fromkeys(name for ending in _OF_A_WEAPON for name in cells.ending_in(ending)))
    filled: dict[str, str] = {}
    for name in names:
        for heading in (name + ending for ending in _OF_A_WEAPON if cells[name + ending]):
            if maneuver := maneuver_named(name):
                raise BadCell(heading, f"{maneuver} is a maneuver, and no weapon.")
            if filled.setdefault(spelled(name), name) != name:
                raise BadCell(heading, f"{quoted(filled[spelled(name)])} is the same weapon. Keep one.")
    # Another character of the roster may spell it otherwise.
    return [name for name in names if filled.get(spelled(name), name) == name]


def _sources(rulebook: Rulebook, cells: Cells, choices: Choices) -> Iterator[tuple[str, str]]:
    """The weapons that the sheet says a character is proficient with, and by which class or background."""
    own = choices.class_in(rulebook)
    known = Evaluation(rulebook, choices).weapons
    for name in _weapons(cells):
        if source := " ".join(cells[name + _PROFICIENCY].split())[: limits.NAME_LENGTH]:
            yield name, own.name if folded(source) in ("yes", "x", "true") else source
        elif cells[name + _COLUMN] and name + _PROFICIENCY not in cells.texts and spelled(name) not in known:
            column = COLUMN_NAMED[cells.one_of(name + _COLUMN, "column", list(COLUMN_NAMED))]
            if column.number >= COLUMN_NAMED[own.column].number > UNSCHOOLED.number:
                cells.readings.append(f"{quoted(name)} was taken as one of the class’s weapons.")
                yield name, own.name


def _with_proficiencies(rulebook: Rulebook, cells: Cells, choices: Choices) -> Choices:
    own = choices.class_in(rulebook)
    for name, source in list(_sources(rulebook, cells, choices)):
        weapon = Evaluation(rulebook, choices).weapons.get(spelled(name))
        if weapon and weapon.proficient_by:
            continue
        if folded(source) == folded(own.name):
            choices = replace(choices, proficiencies=distinct([*choices.proficiencies, name]))
            continue
        others = [each for each in choices.backgrounds if isinstance(each, str) or each.name != source]
        held = next((each for each in choices.backgrounds_in(rulebook) if each.name == source), None)
        listed = named(rulebook.backgrounds, source)
        if listed and not held and spelled(name) in map(spelled, listed.proficiencies):
            choices = replace(choices, backgrounds=(*others, listed.key))
        else:
            weapons = distinct([*(held.proficiencies if held else ()), name])
            others = [each for each in others if not held or each != held.key]
            choices = replace(choices, backgrounds=(*others, Background(source, source, weapons)))
        if len(choices.backgrounds) > limits.BACKGROUNDS:
            raise BadCell(name + _PROFICIENCY, f"there are more than {limits.BACKGROUNDS} backgrounds.")
    return choices


def _weapon_points(cells: Cells, name: str, now: WeaponStanding) -> int:
    """A column means its least points, unless the character already stands in it."""
    heading = name + _COLUMN
    column = COLUMN_NAMED[cells.one_of(heading, "column", list(COLUMN_NAMED))] if cells[heading] else None
    if cells[name + _POINTS]:
        now = now._replace(points=cells.number(name + _POINTS, "points", 0, _MOST))
    elif column and column != now.column:
        now = now._replace(points=next((needed for needed, each in now.weapon.shifts if each == column), 0))
    elif not column and cells[name + _ATTACK]:
        raise BadCell(name + _ATTACK, f"an attack follows from the column. Add “{heading}”.")
    elif not column and {heading, name + _POINTS} & cells.texts.keys():
        return 0
    if column and column != now.column:
        raise BadCell(
            heading, f"with {count(now.points, 'point')}, it is {now.column.name}, not {column.name}."
        )
    if cells[name + _ATTACK] and whole_number(cells[name + _ATTACK]) != now.attack_bonus:
        cells.was_read(name + _ATTACK, f"{signed(now.attack_bonus)}, which its column gives")
    return now.points


def _maneuver_points(rulebook: Rulebook, cells: Cells, name: str) -> int:
    bonus = cells.number(name, "bonus", UNSCHOOLED.modifier, _MOST) if cells[name] else UNSCHOOLED.modifier
    if (found := points_for(rulebook, bonus)) is None:
        cause = f"no points give a bonus of {signed(bonus)}. With none, it is {signed(UNSCHOOLED.modifier)}."
        raise BadCell(name, cause)
    return found


def read(rulebook: Rulebook, cells: Cells, old: Choices | None) -> Choices:
    character_class = _class(rulebook, cells, old)
    level = cells.number(LEVEL, "level", 1, LAST_LEVEL)
    old = old or Choices(character_class, level)
    old = old.back_at(level) if level < old.level else old
    held = Evaluation(rulebook, old).points_by(old.level)
    most = limits.ABILITY_BONUS
    abilities = {
        **old.abilities,
        **{each: cells.number(each, "bonus", -most, most) for each in ABILITIES if cells[each]},
    }
    sheet = replace(
        old,
        character_class=character_class,
        level=level,
        abilities={name: bonus for name, bonus in abilities.items() if bonus},
    )
    sheet = _with_proficiencies(rulebook, cells, sheet)
    names = _weapons(cells)
    weapons = Evaluation(rulebook, sheet.listing(names)).weapons
    totals = {name: held[spelled(name)] for name in (OTHER_SKILLS, *TRAINABLE)}
    totals |= {each.name: held[key] for key, each in weapons.items()}
    for name in names:
        weapon = weapons[spelled(name)]
        totals[weapon.name] = _weapon_points(cells, name, WeaponStanding(weapon, held[spelled(name)], level))
    totals |= {name: _maneuver_points(rulebook, cells, name) for name in TRAINABLE if name in cells.texts}
    if _OTHER_SKILLS in cells.texts:
        totals[OTHER_SKILLS] = cells.number(_OTHER_SKILLS, "points", 0, _MOST) if cells[_OTHER_SKILLS] else 0
    cells.readings[:] = dict.fromkeys(cells.readings)
    if len(weapons) > limits.WEAPONS:
        raise Unreadable(f"it names more than {limits.WEAPONS} weapons.")
    evaluation = with_history(rulebook, sheet, totals)
    if evaluation.problems:
        raise NoHistory(evaluation.problems[0])
    return evaluation.choices


PARTY_ROWS = PartyRows[Rulebook, Choices](
    example={"Name": "An example to type over", CLASS: "Fighter", LEVEL: 3, "STR": 2, "Trip": 2},
    required=(CLASS, LEVEL),
    headings=lambda _: [*HEADINGS, _OTHER_SKILLS],
    classes=lambda rulebook: [each.name for each in on_offer(rulebook.classes)],
    also_called=lambda _: SPELLINGS | dict(zip(ABILITIES_IN_FULL, ABILITIES, strict=True)),
    own_heading=own_heading(*_OF_A_WEAPON),
    is_figure=lambda text: whole_number(text) is not None or bool(matching(text, COLUMN_NAMED)),
    read=read,
)
