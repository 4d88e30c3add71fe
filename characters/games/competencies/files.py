"""The game's keys in the character file, and in `validate`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from characters.core import limits
from characters.core.games.parts import Files
from characters.core.games.values import FileChoices, Json
from characters.files.schema import Name, Part, Unreadable, by_level, fold_keys, parse, unknown_keys
from characters.games.competencies import file_homebrew, party_rows, sheet
from characters.games.competencies.file_values import Weapons, one_of
from rules.competencies.choices import OTHER_SKILLS, Choices
from rules.competencies.evaluation import Evaluation
from rules.competencies.names import distinct, maneuver_named, near_miss, spelled
from rules.competencies.rulebook import (
    ABILITIES,
    ABILITIES_IN_FULL,
    COLUMN_NAMED,
    GROUPS,
    LAST_LEVEL,
    Background,
    CharacterClass,
    Rulebook,
    bundled_rulebook,
    named,
)
from rules.words import count, did_you_mean, folded, quoted, signed

Points = Annotated[int, Field(ge=0, le=limits.POINTS_IN_ONE_WEAPON)]
Level = Annotated[int, Field(ge=1, le=LAST_LEVEL)]


class _ListedClass(Part):
    key: Name
    proficiencies: Weapons = []  # Those in the file's own list that come with the class.
    entered: Weapons = []  # Those of them that the player has entered too.


class _Homebrew(Part):
    """Which of the file's entries a campaign made."""

    listed_class: _ListedClass | None = Field(None, alias="class")
    backgrounds: dict[Name, Name] = Field({}, max_length=limits.BACKGROUNDS)  # name: key


class _File(Part):
    class_name: Name = Field(alias="class")
    group: Name | None = None
    column: Name | None = None
    level: Level
    proficiencies: Weapons = []
    backgrounds: dict[Name, Weapons] = Field({}, max_length=limits.BACKGROUNDS)
    investments: dict[str, Annotated[dict[Name, Points], Field(max_length=2 * limits.WEAPONS)]] = {}
    other_skills: dict[str, Points] = {}
    weapons: Weapons = []
    abilities: dict[str, Annotated[int, Field(ge=-limits.ABILITY_BONUS, le=limits.ABILITY_BONUS)]] = {}
    shield: int = Field(0, ge=0, le=limits.ARMOR)
    homebrew: _Homebrew = _Homebrew()
    unconfirmed: list[Level] = Field([], max_length=LAST_LEVEL)


def _class(rulebook: Rulebook, file: _File) -> str | CharacterClass:
    preset = named(rulebook.classes, file.class_name)
    if preset is None and not (file.group or file.column):
        guess = did_you_mean(file.class_name, [each.name for each in rulebook.classes.values()])
        raise Unreadable(
            f"The class {quoted(file.class_name)} is no preset, so it needs a “group” and a “column”.{guess}"
        )
    group = one_of("group", file.group, GROUPS, preset.group if preset else None)
    column = one_of("column", file.column, COLUMN_NAMED, preset.column if preset else None)
    if preset and (group, column) == (preset.group, preset.column):
        return preset.key
    name = preset.name if preset else file.class_name
    return CharacterClass(name, name, group, column)


def read(rulebook: Rulebook, data: Json) -> FileChoices[Rulebook, Choices]:
    file = parse(_File, data)
    warnings = list(file.unknown_keys())

    def weapons(names: Iterable[str]) -> tuple[str, ...]:
        warnings.extend(
            f"{maneuver} is a maneuver, and was left out of a list of weapons."
            for name in names
            if (maneuver := maneuver_named(name))
        )
        return distinct(name for name in names if not maneuver_named(name))

    fold_keys(data.get("backgrounds", {}))  # Refuses a name that is there twice.
    given = fold_keys(file.abilities)
    given = {
        key[:3] if key in ABILITIES_IN_FULL and key[:3] not in given else key: each
        for key, each in given.items()
    }
    abilities = {name: bonus for name in ABILITIES if (bonus := given.pop(folded(name), 0))}
    warnings += unknown_keys(list(given), list(ABILITIES), "abilities")
    backgrounds = (Background(name, name, weapons(names)) for name, names in file.backgrounds.items())
    investments = by_level(file.investments, "investments", LAST_LEVEL)
    invested = (name for here in investments.values() for name in here if not maneuver_named(name))
    choices = Choices(
        _class(rulebook, file),
        file.level,
        weapons(file.proficiencies),
        tuple(backgrounds),
        weapons=distinct([*weapons(file.weapons), *invested]),
        abilities=abilities,
        shield=file.shield,
    )
    names = [each.name for each in Evaluation(rulebook, choices).weapons.values()]
    if len(names) > limits.WEAPONS:
        raise Unreadable(f"The file names more than {limits.WEAPONS} weapons.")
    warnings += _questions(names, choices)

    points: dict[int, dict[str, int]] = {}
    spellings = {
        name: maneuver_named(name) or choices.spelling_of(name)
        for here in investments.values()
        for name in here
    }
    for level, here in investments.items():
        for given_name, number in here.items():
            name = spellings[given_name]
            tally = points.setdefault(level, {})
            if name in tally:
                warnings.append(f"{quoted(name)} is named twice at level {level}. Its points were added up.")
            tally[name] = min(tally.get(name, 0) + number, limits.POINTS_IN_ONE_WEAPON)
    for level, number in by_level(file.other_skills, "other_skills", LAST_LEVEL).items():
        points.setdefault(level, {})[OTHER_SKILLS] = number
    placed = {level: kept for level, here in points.items() if (kept := {k: v for k, v in here.items() if v})}
    if any(level > file.level for level in file.unconfirmed):
        raise Unreadable("“unconfirmed” has a level above the character's own.")
    choices = replace(choices, points=placed, unconfirmed=frozenset(file.unconfirmed).intersection(placed))
    return FileChoices(*_with_keys(rulebook, choices, file.homebrew), list(dict.fromkeys(warnings)))


def _with_keys(rulebook: Rulebook, choices: Choices, given: _Homebrew) -> tuple[Rulebook, Choices]:
    """A campaign's entries go into the rulebook, and the choices refer to them."""
    classes = dict(rulebook.classes)
    backgrounds = dict(rulebook.backgrounds)
    if listed_class := given.listed_class:
        with_class = set(map(spelled, listed_class.proficiencies)) & set(map(spelled, choices.proficiencies))
        classes[listed_class.key] = replace(
            choices.class_in(rulebook),
            key=listed_class.key,
            proficiencies=distinct(
                each for each in listed_class.proficiencies if spelled(each) in with_class
            ),
        )
        entered = [each for each in listed_class.entered if spelled(each) in with_class]
        entered += [each for each in choices.proficiencies if spelled(each) not in with_class]
        choices = replace(choices, character_class=listed_class.key, proficiencies=distinct(entered))
    held: list[str | Background] = []
    for each in choices.backgrounds_in(rulebook):
        key = given.backgrounds.get(each.name)
        if key and key not in backgrounds:
            backgrounds[key] = replace(each, key=key)
            held.append(key)
        else:
            held.append(each)
    return replace(rulebook, classes=classes, backgrounds=backgrounds), replace(
        choices, backgrounds=tuple(held)
    )


def _keys(rulebook: Rulebook, choices: Choices) -> Json:
    own = choices.class_in(rulebook)
    found: Json = {}
    if isinstance(choices.character_class, str) and own != bundled_rulebook().classes.get(own.key):
        with_class = set(map(spelled, own.proficiencies))
        entered = [each for each in choices.proficiencies if spelled(each) in with_class]
        found["class"] = {"key": own.key, "proficiencies": list(own.proficiencies), "entered": entered}
    keys = {rulebook.backgrounds[each].name: each for each in choices.backgrounds if isinstance(each, str)}
    return found | ({"backgrounds": keys} if keys else {})


def _questions(names: list[str], choices: Choices) -> Iterator[str]:
    """A slip in a name would start a new weapon on Unschooled."""
    proficient = [name for name in names if name not in choices.weapons or name in choices.proficiencies]
    for name in names[:50]:
        if near := near_miss(name, () if name in proficient else proficient):
            yield f"{quoted(name)} is taken as a weapon of its own. Did you mean {near}?"


def write(rulebook: Rulebook, choices: Choices) -> Json:
    """A campaign's class and backgrounds are written out, so that the file opens whole anywhere."""
    own = choices.class_in(rulebook)
    levels = sorted(choices.points.items())
    used = {name for _, here in levels for name in here}
    optional = {
        "proficiencies": list(distinct([*own.proficiencies, *choices.proficiencies])),
        "backgrounds": {each.name: list(each.proficiencies) for each in choices.backgrounds_in(rulebook)},
        "investments": {
            str(level): {name: here[name] for name in sorted(here) if name != OTHER_SKILLS}
            for level, here in levels
            if here.keys() - {OTHER_SKILLS}
        },
        "other_skills": {str(level): here[OTHER_SKILLS] for level, here in levels if OTHER_SKILLS in here},
        "weapons": [name for name in choices.weapons if name not in used],
        "abilities": {name: choices.abilities[name] for name in ABILITIES if name in choices.abilities},
        "shield": choices.shield,
        "unconfirmed": sorted(choices.unconfirmed),
        "homebrew": _keys(rulebook, choices),
    }
    required = {"class": own.name, "group": own.group, "column": own.column, "level": choices.level}
    return required | {key: value for key, value in optional.items() if value}


def report(evaluation: Evaluation) -> Json:
    return {
        "weapons": {
            each.weapon.name: {
                "points": each.points,
                "column": each.column.name,
                "attack_bonus": each.attack_bonus,
            }
            for each in evaluation.weapons_now
        },
        "maneuvers": {
            name: {"points": each.points, "bonus": each.bonus, "rank": each.rank.name}
            for name, each in evaluation.maneuvers_now.items()
        },
        "pools": {pool: totals._asdict() for pool, totals in evaluation.totals().items()},
    }


def report_lines(evaluation: Evaluation) -> Iterator[str]:
    for pool, (earned, spent, left) in evaluation.totals().items():
        yield f"{pool.title()} points: {earned} earned, {spent} spent, {left} left"
    for held in evaluation.weapons_now:
        attack = f"attack {signed(held.attack_bonus)}"
        yield f"{held.weapon.name}: {held.column.name}, {attack}, {count(held.points, 'point')}"
    for name, each in evaluation.maneuvers_now.items():
        if each.points:
            yield f"{name}: {each.rank.name}, {signed(each.bonus)}, {count(each.points, 'point')}"


FILES = Files[Rulebook, Choices, Evaluation](
    read=read,
    write=write,
    read_homebrew=file_homebrew.read,
    write_homebrew=file_homebrew.write,
    report=report,
    report_lines=report_lines,
    sheet_lines=sheet.sheet_lines,
    roster_headings=lambda _: party_rows.HEADINGS,
    roster_cells=party_rows.roster_cells,
)
