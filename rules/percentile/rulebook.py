"""The attributes and skills that a table plays with."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from rules.words import folded

OWN_CATEGORY = "own"
CAMPAIGN_CATEGORY = "campaign"


@dataclass(frozen=True, slots=True)
class Attribute:
    name: str
    code: str
    dice: int


@dataclass(frozen=True, slots=True)
class Skill:
    key: str
    name: str
    attributes: tuple[str, ...]  # The primary first. None at all when its formula could not be read.
    multiple: int
    category: str = OWN_CATEGORY
    archived: bool = False  # Those who have it keep it.


@dataclass(frozen=True)
class Rulebook:
    skills: Mapping[str, Skill]
    clamp_eml: bool = True

    def skill_named(self, name: str) -> Skill | None:
        return self._by_name.get(folded(name))

    @cached_property
    def _by_name(self) -> dict[str, Skill]:
        return {folded(skill.name): skill for skill in self.skills.values()}


def skill_from(entry: Mapping[str, Any]) -> Skill:
    values: dict[str, Any] = {"key": entry["name"], **entry, "attributes": tuple(entry["attributes"])}
    return Skill(**values)


_DATA = tomllib.loads((files("rules") / "data" / "percentile.toml").read_text("utf-8"))
ATTRIBUTES = {entry["name"]: Attribute(**entry) for entry in _DATA["attributes"]}
_ATTRIBUTE_SPELLINGS = {folded(name): name for name in ATTRIBUTES} | {"reason": "Reasoning"}


def attribute_named(name: str) -> str | None:
    return _ATTRIBUTE_SPELLINGS.get(folded(name))


@cache
def bundled_rulebook() -> Rulebook:
    return Rulebook({skill.key: skill for skill in map(skill_from, _DATA["skills"])})


def added_skills(rulebook: Rulebook) -> list[Skill]:
    return [skill for key, skill in rulebook.skills.items() if key not in bundled_rulebook().skills]


# Our own pick for a new character: what most adventurers roll in their first session.
STARTER_SKILLS = (
    "Dodge",
    "Initiative",
    "Melee",
    "Shock",
    "Awareness",
    "Climbing",
    "Jumping",
    "Stealth",
    "Charm",
    "Guile",
    "Folklore",
    "Survival",
)
