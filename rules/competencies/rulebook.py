"""The Attack Matrix, and the classes, backgrounds and house rules that a table plays with."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, TypeVar

from rules.words import folded

DATA = tomllib.loads((files("rules") / "data" / "competencies.toml").read_text("utf-8"))
LAST_LEVEL = 20
ABILITIES = ("STR", "DEX", "CON", "INT", "WIS", "CHA", "PER")
ABILITIES_IN_FULL = (
    "strength",
    "dexterity",
    "constitution",
    "intelligence",
    "wisdom",
    "charisma",
    "perception",
)


class Column(NamedTuple):
    """A column of the Attack Matrix. The same five names are the ranks of a maneuver."""

    number: int
    name: str
    cost: int
    modifier: int
    stun: tuple[int, ...]
    attack: tuple[int, ...]

    def attack_bonus(self, level: int) -> int:
        return self.attack[level - 1]


class Group(NamedTuple):
    name: str
    points: int
    levels: int

    def combat_points_by(self, level: int) -> int:
        return self.points * level // self.levels


COLUMNS = tuple(
    Column(number, each["name"], each["cost"], each["modifier"], tuple(each["stun"]), tuple(each["attack"]))
    for number, each in enumerate(DATA["columns"])
)
COLUMN_NAMED = {column.name: column for column in COLUMNS}
UNSCHOOLED = COLUMNS[0]
GROUPS = {name: Group(name, **rate) for name, rate in DATA["groups"].items()}


@dataclass(frozen=True, slots=True)
class CharacterClass:
    key: str
    name: str
    group: str
    column: str
    proficiencies: tuple[str, ...] = ()  # With none listed, the player enters them.
    archived: bool = False  # Those who have it keep it.


@dataclass(frozen=True, slots=True)
class Background:
    key: str
    name: str
    proficiencies: tuple[str, ...] = ()
    archived: bool = False


@dataclass(frozen=True)
class Rulebook:
    classes: Mapping[str, CharacterClass]
    backgrounds: Mapping[str, Background] = field(default_factory=dict)
    column_costs: str = "per_step"
    maneuver_bonus: str = "points"
    in_campaign: bool = False


Entry = TypeVar("Entry", CharacterClass, Background)


def entries_from(shape: type[Entry], rows: Iterable[Mapping[str, Any]]) -> dict[str, Entry]:
    values: list[dict[str, Any]] = [
        {"key": row["name"], **row, "proficiencies": tuple(row.get("proficiencies", ()))} for row in rows
    ]
    return {each["key"]: shape(**each) for each in values}


def on_offer(entries: Mapping[str, Entry]) -> list[Entry]:
    return [each for each in entries.values() if not each.archived]


def named(entries: Mapping[str, Entry], name: str) -> Entry | None:
    return next((each for each in on_offer(entries) if folded(each.name) == folded(name)), None)


@cache
def bundled_rulebook() -> Rulebook:
    return Rulebook(entries_from(CharacterClass, DATA["classes"]))
