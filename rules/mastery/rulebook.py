"""What a table plays by: masteries, progressions, classes and house rules.

Entries refer to each other by key. A key never changes, so a name can.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from rules.homebrew import name_in
from rules.mastery.data_files import data_file
from rules.mastery.masteries.ranks import RANK_NAMED, Rank
from rules.words import folded

LAST_PRINTED_LEVEL = 30
HIGHEST_LEVEL = 50
PRINTINGS = ("chapter", "later")
VITALS = ("xp_step", "health_per_3_levels", "magan_base", "heaviest_armor", "shield", "small")
MAGAN_BASES = {"tier": "its tier", "half_score": "half its score", "score": "its score"}


class Pool(StrEnum):
    WEAPON = "weapon"
    SPELL = "spell"
    SKILL = "skill"


class Kind(StrEnum):
    WEAPON_TYPE = "weapon_type"
    COMBAT_STYLE = "combat_style"
    ELEMENTAL_FORM = "elemental_form"
    ENTROPIC_FORM = "entropic_form"
    SKILL = "skill"

    @property
    def label(self) -> str:
        return self.replace("_", " ")


POOL_OF = {
    Kind.WEAPON_TYPE: Pool.WEAPON,
    Kind.COMBAT_STYLE: Pool.WEAPON,
    Kind.ELEMENTAL_FORM: Pool.SPELL,
    Kind.ENTROPIC_FORM: Pool.SPELL,
    Kind.SKILL: Pool.SKILL,
}


@dataclass(frozen=True)
class Mastery:
    key: str
    name: str
    kind: Kind
    attributes: tuple[str, ...] = ()
    archived: bool = False  # Its points still count, but it takes no new ones.
    line: str = ""  # What it does, in its maker's words. The official lines are in a data file of their own.

    @cached_property
    def pool(self) -> Pool:
        return POOL_OF[self.kind]

    @cached_property
    def is_style(self) -> bool:
        return self.kind == Kind.COMBAT_STYLE


@dataclass(frozen=True)
class Progression:
    key: str
    name: str
    starting: int
    rates: tuple[tuple[int, int], ...]  # (from level, points a level), in order
    archived: bool = False

    @cached_property
    def grants(self) -> tuple[int, ...]:
        """The points that each level brings, indexed by level."""
        later = (self._rate(min(level, LAST_PRINTED_LEVEL)) for level in range(2, HIGHEST_LEVEL + 1))
        return (0, self.starting, *later)

    @property
    def total(self) -> int:
        return self.total_by(LAST_PRINTED_LEVEL)

    def total_by(self, level: int) -> int:
        return sum(self.grants[: level + 1])

    def _rate(self, level: int) -> int:
        return next((rate for start, rate in reversed(self.rates) if start <= level), 0)


@dataclass(frozen=True)
class CharacterClass:
    key: str
    name: str
    weapon_cap: str
    free_styles: bool
    weapon_progression: str = ""
    spell_progression: str = ""
    skill_progression: str = ""
    granted_skills: tuple[str, ...] = ()
    barred_skills: tuple[str, ...] = ()
    barred_grips: tuple[str, ...] = ()
    entropic_forms: tuple[str, ...] = ()
    entropic_count: int = 0
    casting_attribute: str = ""
    hallmark: str = ""
    hallmark_attribute: str = ""
    archived: bool = False  # Those who have it keep it.
    # The vitals. A homebrew class starts with these.
    xp_step: int = 200
    health_per_3_levels: int = 2
    magan_base: str = "half_score"
    heaviest_armor: str = "Heavy"
    shield: bool = True
    small: bool = False
    line: str = ""  # As for a mastery.

    @property
    def cap(self) -> Rank:
        return RANK_NAMED[self.weapon_cap]

    @property
    def casts(self) -> bool:
        return bool(self.spell_progression)

    @property
    def chooses_forms(self) -> bool:
        return len(self.entropic_forms) > self.entropic_count


@dataclass(frozen=True)
class HouseRules:
    banking: bool = True
    max_level: int = LAST_PRINTED_LEVEL
    d2_explodes: bool = True
    printing: str = PRINTINGS[0]
    only_masteries: bool = False  # Nobody is asked for attributes, picks, spells or equipment.

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> "HouseRules":
        """Unless it is set, the d2 follows the printing."""
        return cls(**{"d2_explodes": values.get("printing") != "later", **values})


@dataclass(frozen=True)
class Rulebook:
    masteries: Mapping[str, Mastery]
    progressions: Mapping[str, Progression]
    classes: Mapping[str, CharacterClass]
    house_rules: HouseRules = field(default_factory=HouseRules)
    # Keys of a character's own homebrew, which its campaign does not allow.
    foreign_masteries: frozenset[str] = frozenset()
    foreign_classes: frozenset[str] = frozenset()

    @property
    def classes_on_offer(self) -> list[CharacterClass]:
        return [
            self.played_class(each.key)
            for each in self.classes.values()
            if not each.archived and each.key not in self.foreign_classes
        ]

    def played_class(self, key: str) -> CharacterClass:
        """With any entropic forms that the later printing adds to its choice."""
        found = self.classes[key]
        if self.house_rules.printing != "later" or not found.chooses_forms:
            return found
        added = data_file("mastery-classes").get(key, {}).get("later_forms", ())
        return replace(found, entropic_forms=tuple(dict.fromkeys((*found.entropic_forms, *added))))

    def progression(self, character_class: CharacterClass, pool: Pool) -> Progression | None:
        return self.progressions.get(getattr(character_class, f"{pool}_progression"))

    def name_of(self, key: str) -> str:
        """An unknown mastery's key is the name that it came in with."""
        return self.masteries[key].name if key in self.masteries else name_in(key)

    def mastery_named(self, name: str) -> Mastery | None:
        return self._by_name.get(folded(name))

    def class_named(self, name: str) -> CharacterClass | None:
        return next((each for each in self.classes.values() if folded(each.name) == folded(name)), None)

    def in_order(self, keys: Iterable[str]) -> list[str]:
        """As the rulebook lists them, unknown ones last."""
        return sorted(keys, key=lambda key: (self.position(key), key))

    def position(self, key: str) -> int:
        return self._positions.get(key, len(self._positions))

    def names(self, keys: Iterable[str]) -> list[str]:
        return [self.name_of(key) for key in self.in_order(keys)]

    @cached_property
    def _by_name(self) -> dict[str, Mastery]:
        return {folded(mastery.name): mastery for mastery in self.masteries.values()}

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {key: position for position, key in enumerate(self.masteries)}
