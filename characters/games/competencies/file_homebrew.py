"""A campaign's classes and backgrounds, in its download."""

import secrets
from dataclasses import asdict

from pydantic import Field

from characters.core import limits
from characters.core.games.values import Json
from characters.files.schema import Name, Part, Unreadable, parse
from characters.games.competencies.file_values import Weapons, one_of
from rules.competencies.homebrew import CompetenciesHomebrew
from rules.competencies.names import distinct, maneuver_named
from rules.competencies.rulebook import (
    COLUMN_NAMED,
    GROUPS,
    Background,
    CharacterClass,
    Rulebook,
    bundled_rulebook,
    entries_from,
)
from rules.words import quoted


class _Background(Part):
    key: Name = Field(default_factory=lambda: secrets.token_hex(8))
    name: Name
    proficiencies: Weapons = []
    archived: bool = False

    def plain(self) -> Json:
        if maneuver := next(filter(maneuver_named, self.proficiencies), None):
            raise Unreadable(f"{quoted(self.name)} lists the maneuver {quoted(maneuver)} as a weapon.")
        return {
            "key": self.key,
            "name": self.name,
            "proficiencies": distinct(self.proficiencies),
            "archived": self.archived,
        }


class _Class(_Background):
    group: Name
    column: Name

    def plain(self) -> Json:
        group = one_of("group", self.group, GROUPS, None)
        column = one_of("column", self.column, COLUMN_NAMED, None)
        return super().plain() | {"group": group, "column": column}


class _Homebrew(Part):
    classes: list[_Class] = Field([], max_length=limits.HOMEBREW_ENTRIES + len(bundled_rulebook().classes))
    backgrounds: list[_Background] = Field([], max_length=limits.HOMEBREW_ENTRIES)


def read(data: Json) -> Rulebook:
    given = parse(_Homebrew, data)
    return Rulebook(
        {
            **bundled_rulebook().classes,
            **entries_from(CharacterClass, [each.plain() for each in given.classes]),
        },
        entries_from(Background, [each.plain() for each in given.backgrounds]),
    )


def write(rulebook: Rulebook) -> Json:
    homebrew = CompetenciesHomebrew()
    own = homebrew.unofficial(homebrew.entries_in(rulebook))
    return {part: [asdict(each) for each in held.values()] for part, held in own.items()}
