"""A Weapon Competencies character as one row of a spreadsheet, in and out."""

from contextlib import suppress
from dataclasses import replace

from characters.core import limits
from characters.core.games.cells import CLASS, LEVEL, BadCell, Cells, NoHistory
from characters.core.games.parts import PartyRows
from characters.files.schema import Unreadable
from rules.competencies.choices import OTHER_SKILLS, Choices
from rules.competencies.evaluation import Evaluation
from rules.competencies.history import with_history
from rules.competencies.maneuvers import SPELLINGS, TRAINABLE, bonus_for, points_for, rank_for
from rules.competencies.names import distinct, maneuver_named, spelled, without
from rules.competencies.rulebook import (
    ABILITIES,
    ABILITIES_IN_FULL,
    COLUMN_NAMED,
    GROUPS,
    LAST_LEVEL,
    UNSCHOOLED,
    Background,
    CharacterClass,
    Column,
    Rulebook,
    named,
    on_offer,
)
from rules.competencies.weapons import WeaponStanding
from rules.matching import Names
from rules.numbers import whole_number
from rules.words import count, folded, matching, quoted, signed

_SHIELD = "Shield"
HEADINGS = (CLASS, LEVEL, "Group", "Column", *ABILITIES, _SHIELD, *TRAINABLE)
_OTHER_SKILLS = "Other skills"
# Each follows a weapon's name.
_COLUMN, _ATTACK, _POINTS, _PROFICIENCY = _OF_A_WEAPON = (" column", " attack", " points", " proficiency")
_MOST = limits.POINTS_IN_ONE_WEAPON
_YES = {"yes", "y", "true", "t", "x", "1", "proficient", "class", "✓", "✔", "☑"}
_NO = {"no", "n", "false", "f", "0", "none", "n/a", "not proficient", "✗", "✘", "☐"}
_RANKS = Names(COLUMN_NAMED)


def roster_cells(evaluation: Evaluation) -> dict[str, str | int]:
    own, choices = evaluation.character_class, evaluation.choices
    cells: dict[str, str | int] = {
        CLASS: own.name,
        LEVEL: choices.level,
        "Group": own.group,
        "Column": own.column,
    }
    cells |= {name: choices.abilities.get(name, 0) for name in ABILITIES}
    cells[_SHIELD] = choices.shield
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


def _column(cells: Cells, name: str) -> Column | None:
    heading = name + _COLUMN
    return COLUMN_NAMED[cells.one_of(heading, "column", list(COLUMN_NAMED))] if cells[heading] else None


def _is_emptied(cells: Cells, name: str) -> bool:
    """Whether the sheet has a place for the weapon's column or points, and nothing there."""
    figures = [cells.texts[name + each] for each in (_COLUMN, _POINTS) if name + each in cells.texts]
    return bool(figures) and not any(figures)


def _source(evaluation: Evaluation, cells: Cells, name: str, held: str, *, keeping: bool) -> str:
    """The class or background that the sheet makes proficient with a weapon, if any. `held` is today's."""
    own = evaluation.character_class
    if name + _PROFICIENCY in cells.texts:
        text = " ".join(cells[name + _PROFICIENCY].split())[: limits.NAME_LENGTH]
        if folded(text) in _YES:
            return held or own.name
        if folded(text) in _NO:
            return ""
        if whole_number(text) is not None or matching(text, COLUMN_NAMED):
            raise BadCell(name + _PROFICIENCY, f"it must be yes, no, or a background, not {quoted(text)}.")
        return text
    column, start = _column(cells, name), COLUMN_NAMED[own.column]
    if column is None:
        return "" if _is_emptied(cells, name) else held
    if column.number < start.number:
        return ""
    has_points = evaluation.points_by(evaluation.choices.level)[spelled(name)] > 0
    if held or (keeping and has_points) or start == UNSCHOOLED or not evaluation.may_enter_proficiencies:
        return held
    cells.readings.append(f"{quoted(name)} was taken as one of the class’s weapons.")
    return own.name


def _without_proficiency(choices: Choices, name: str) -> Choices:
    """Only what the player entered can go. A campaign's class or background keeps its weapons."""
    backgrounds: list[str | Background] = []
    for each in choices.backgrounds:
        if isinstance(each, str) or not each.proficiencies:
            backgrounds.append(each)
        elif left := without(each.proficiencies, name):
            backgrounds.append(replace(each, proficiencies=left))
    return replace(
        choices, proficiencies=without(choices.proficiencies, name), backgrounds=tuple(backgrounds)
    )


def _with_proficiency(rulebook: Rulebook, cells: Cells, choices: Choices, name: str, source: str) -> Choices:
    if folded(source) == folded(choices.class_in(rulebook).name):
        return replace(choices, proficiencies=distinct([*choices.proficiencies, name]))
    held = next(
        (each for each in choices.backgrounds_in(rulebook) if folded(each.name) == folded(source)), None
    )
    others = [each for each in choices.backgrounds if not held or each not in (held, held.key)]
    if len(others) >= limits.BACKGROUNDS:
        raise BadCell(name + _PROFICIENCY, f"there are more than {limits.BACKGROUNDS} backgrounds.")
    listed = named(rulebook.backgrounds, source)
    if listed and not held and spelled(name) in map(spelled, listed.proficiencies):
        return replace(choices, backgrounds=(*others, listed.key))
    if not held:
        cells.was_read(name + _PROFICIENCY, "the name of a background")
    source = held.name if held else source
    weapons = distinct([*(held.proficiencies if held else ()), name])
    return replace(choices, backgrounds=(*others, Background(source, source, weapons)))


def _with_proficiencies(rulebook: Rulebook, cells: Cells, choices: Choices, *, keeping: bool) -> Choices:
    def source_of(name: str) -> str:
        weapon = evaluation.weapons.get(spelled(name))
        return weapon.proficient_by if weapon else ""

    evaluation = Evaluation(rulebook, choices)
    for name in _weapons(cells):
        wanted = _source(evaluation, cells, name, source_of(name), keeping=keeping)
        if folded(wanted) == folded(source_of(name)):
            continue
        choices = _without_proficiency(evaluation.choices, name)
        evaluation = Evaluation(rulebook, choices)
        if stays := source_of(name):
            cells.readings.append(f"{quoted(name)} stays proficient, because it comes with {stays}.")
        elif wanted:
            evaluation = Evaluation(rulebook, _with_proficiency(rulebook, cells, choices, name, wanted))
    return evaluation.choices


def _weapon_points(cells: Cells, name: str, now: WeaponStanding) -> int:
    """A column means its least points, unless the character already stands in it."""
    heading, column = name + _COLUMN, _column(cells, name)
    if cells[name + _POINTS]:
        now = now._replace(points=cells.number(name + _POINTS, "points", 0, _MOST))
    elif column and column != now.column:
        now = now._replace(points=next((needed for needed, each in now.weapon.shifts if each == column), 0))
    elif not column and cells[name + _ATTACK]:
        raise BadCell(name + _ATTACK, f"an attack follows from the column. Add “{heading}”.")
    elif _is_emptied(cells, name):
        return 0
    if column and column != now.column:
        raise BadCell(
            heading, f"with {count(now.points, 'point')}, it is {now.column.name}, not {column.name}."
        )
    if cells[name + _ATTACK] and whole_number(cells[name + _ATTACK]) != now.attack_bonus:
        cells.was_read(name + _ATTACK, f"{signed(now.attack_bonus)}, which its column gives")
    return now.points


def _points_for_rank(rulebook: Rulebook, name: str, rank: Column, held: int) -> int:
    """A rank means its least points, unless the character already has it."""
    for points in (held, *range(LAST_LEVEL)):
        if rank_for(bonus_for(rulebook, points)) == rank:
            return points
    raise BadCell(name, f"no points make a maneuver {rank.name}: one point makes it Practiced.")


def _maneuver_points(rulebook: Rulebook, cells: Cells, name: str, held: int) -> int:
    if not cells[name]:
        return 0
    if len(ranks := _RANKS.meant(cells[name])) == 1:
        points = _points_for_rank(rulebook, name, COLUMN_NAMED[ranks[0]], held)
        cells.was_read(name, signed(bonus_for(rulebook, points)))
        return points
    bonus = cells.number(name, "bonus", UNSCHOOLED.modifier, _MOST)
    if (found := points_for(rulebook, bonus)) is not None:
        return found
    if bonus == 0:
        cells.was_read(name, f"no points, which is {signed(UNSCHOOLED.modifier)}")
        return 0
    cause = f"no points give a bonus of {signed(bonus)}. With none, it is {signed(UNSCHOOLED.modifier)}."
    raise BadCell(name, cause)


def _bonus(cells: Cells, heading: str, held: int, least: int, most: int) -> int:
    if cells[heading]:
        return cells.number(heading, "bonus", least, most)
    if held:
        cells.was_kept(heading, signed(held))
    return held


def _read(rulebook: Rulebook, cells: Cells, old: Choices | None, *, keeping: bool) -> Choices:
    """`keeping` leaves a weapon's spare points, and its lack of proficiency, where the sheet does not say."""
    character_class = _class(rulebook, cells, old)
    level = cells.number(LEVEL, "level", 1, LAST_LEVEL)
    old = old or Choices(character_class, level)
    old = old.back_at(level) if level < old.level else old
    held = Evaluation(rulebook, old).points_by(old.level)
    most = limits.ABILITY_BONUS
    abilities = {name: _bonus(cells, name, old.abilities.get(name, 0), -most, most) for name in ABILITIES}
    sheet = replace(
        old,
        character_class=character_class,
        level=level,
        abilities={name: bonus for name, bonus in abilities.items() if bonus},
        shield=_bonus(cells, _SHIELD, old.shield, 0, limits.ARMOR),
    )
    sheet = _with_proficiencies(rulebook, cells, sheet, keeping=keeping)
    names = _weapons(cells)
    weapons = Evaluation(rulebook, sheet.listing(names)).weapons
    if len(weapons) > limits.WEAPONS:
        raise Unreadable(f"it names more than {limits.WEAPONS} weapons.")
    totals = {name: held[spelled(name)] for name in (OTHER_SKILLS, *TRAINABLE)}
    totals |= {each.name: held[key] for key, each in weapons.items()}
    for name in names:
        weapon = weapons[spelled(name)]
        points = held[spelled(name)] if keeping or not cells[name + _COLUMN] else 0
        totals[weapon.name] = _weapon_points(cells, name, WeaponStanding(weapon, points, level))
    for name in (each for each in TRAINABLE if each in cells.texts):
        totals[name] = _maneuver_points(rulebook, cells, name, totals[name] if keeping else 0)
    if _OTHER_SKILLS in cells.texts:
        totals[OTHER_SKILLS] = cells.number(_OTHER_SKILLS, "points", 0, _MOST) if cells[_OTHER_SKILLS] else 0
    evaluation = with_history(rulebook, sheet, totals)
    if evaluation.problems:
        raise NoHistory(evaluation.problems[0])
    new = evaluation.choices
    used = {name for here in new.points.values() for name in here}
    cells.readings[:] = dict.fromkeys(cells.readings)
    return replace(
        new, weapons=tuple(name for name in new.weapons if name in used or not held[spelled(name)])
    )


def read(rulebook: Rulebook, cells: Cells, old: Choices | None) -> Choices:
    """An update keeps all that it can. If that is not legal, it reads each column at its least cost."""
    if old:
        with suppress(NoHistory, BadCell):
            return _read(rulebook, cells, old, keeping=True)
        cells.readings.clear()
    return _read(rulebook, cells, old, keeping=False)


PARTY_ROWS = PartyRows[Rulebook, Choices](
    example={
        "Name": "An example to type over",
        CLASS: "Fighter",
        LEVEL: 3,
        "STR": 2,
        "Trip": 2,
        "Spear column": "Experienced",
    },
    required=(CLASS, LEVEL),
    headings=lambda _: [*HEADINGS, _OTHER_SKILLS],
    classes=lambda rulebook: [each.name for each in on_offer(rulebook.classes)],
    also_called=lambda _: SPELLINGS | dict(zip(ABILITIES_IN_FULL, ABILITIES, strict=True)),
    own_endings={
        _COLUMN: "The weapon {}: its column",
        _ATTACK: "The weapon {}: its attack bonus",
        _POINTS: "The weapon {}: its points",
        _PROFICIENCY: "The weapon {}: proficient or not",
    },
    is_own_figure=lambda text: bool(matching(text[:100], COLUMN_NAMED)),
    is_figure=lambda text: whole_number(text) is not None or bool(matching(text, COLUMN_NAMED)),
    read=read,
)
