"""Every discipline, ability and maneuver, and the lists from which some of them are picked."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.mastery.data_files import GAME_PAGES, data_file
from rules.mastery.items.bonuses import ItemBonus
from rules.mastery.masteries.ranks import RANK_NAMED

ALIGNMENTS = ("Lawful", "Neutral", "Chaotic")
PROJECTILES = "Projectiles"
# Sources that follow the best of several weapon types.
ANY_MELEE_TYPE = "any melee type"
ANY_RANGED_TYPE = "any ranged type"

Amount = int | str  # A number, or such as "rank", "half level", "Wisdom tier" and a multiple of one.


class Effect(NamedTuple):
    """How an ability changes a figure, or a skill's trial."""

    on: str
    add: Amount = 0
    pool: str = ""  # A pool of dice by hallmark tier, to add.
    attribute: str = ""  # In the place of the skill's usual one.
    modifier: str = ""
    requires: str = ""  # A pick, without which it adds nothing.
    when_used: bool = (
        False  # It is a standing bonus from its use until the fight ends, and `on` is as an item's.
    )


@dataclass(frozen=True, slots=True, eq=False)
class Ability:
    name: str
    source: str  # A mastery's key or a class's.
    page: str
    list_name: str = ""  # The list that it is picked from, if any.
    kind: str = "ability"  # Or "discipline", "maneuver" or "guard".
    rank: str = "Untrained"  # In its source, or the level in its class, from which it can be had.
    level: int = 1
    requires: tuple[str, ...] = ()  # Any one of these picks, alignments or entropic forms.
    group: str = ""  # A character has one of each group at most.
    barred_for: tuple[str, ...] = ()
    printing: str = ""  # The only one that has it.
    ap: int | None = None
    magan: Amount = 0
    magan_per: str = ""
    uses: Amount = 0
    recharge: str = ""
    shares: str = ""  # The ability whose uses it spends.
    effects: tuple[Effect, ...] = ()
    rolls: str = ""  # For a maneuver that is a plain "attack" or "defense", with the next two.
    modifiers: tuple[str, ...] = ()
    adds: str = ""  # "rank" or "attribute tier"
    resisted_by: tuple[str, ...] = ()
    health_damage: str = ""  # What goes straight to health: "attribute die", "attack" or "attribute tier".
    its_blow: str = ""  # "is harmless", "ignores armor" or "cannot be defended"
    exhausted: int = 0

    @property
    def rank_number(self) -> int:
        return RANK_NAMED[self.rank].number

    @property
    def is_maneuver(self) -> bool:
        return self.kind in ("maneuver", "guard")


@dataclass(frozen=True, slots=True)
class Source:
    """A mastery or a class, with what it gives by itself."""

    page: str
    gives: tuple[Ability, ...]
    can_be_borrowed: bool = False
    dc_attribute: str = ""  # Whatever attribute its trial uses.
    dc_loses_worn_load_on: str = ""  # An attribute.
    only_lends_its_die: bool = False  # It has no trial or DC.


@dataclass(frozen=True, slots=True, eq=False)
class PickList:
    """A list earns a pick at each of its `ranks` in its mastery, or `levels`, or by another list."""

    name: str
    label: str
    page: str
    entries: dict[str, Ability]
    mastery: str = ""
    ranks: tuple[str, ...] = ()
    levels: tuple[int, ...] = ()
    one_for_each: str = ""  # Pick in that list, where this one has entries to go with it.
    borrows: bool = False  # The ranks count in each type and style, and limit what their places take.
    classes: tuple[str, ...] = ()  # Empty for all.
    barred_for: tuple[str, ...] = ()
    requires: str = ""  # A pick, without which it earns nothing.
    repeats: bool = False
    by_alignment: bool = False

    @property
    def is_matched_by_name(self) -> bool:
        """Whether each entry names the pick in `one_for_each` that it goes with. Others go by their order."""
        return bool(self.one_for_each) and all(each.requires for each in self.entries.values())

    def requirements_of(self, name: str) -> tuple[str, ...]:
        return self.entries[name].requires if name in self.entries else ()

    def is_for(self, class_key: str) -> bool:
        return class_key not in self.barred_for and (not self.classes or class_key in self.classes)


def _ability(source: str, page: str, fields: dict[str, Any]) -> Ability:
    effects = tuple(Effect(**each) for each in fields.get("effects", ()))
    fields = fields | {"effects": effects}
    return Ability(source=source, page=page, **fields)


def _source(key: str, page: str, gives: tuple[dict[str, Any], ...] = (), **rest: Any) -> Source:
    url = GAME_PAGES + page
    return Source(url, tuple(_ability(key, url, each) for each in gives), **rest)


def _sources(by: str) -> dict[str, Source]:
    return {
        each[by]: _source(each[by], **{name: value for name, value in each.items() if name != by})
        for each in _DATA["sources"]
        if by in each
    }


def _pick_list(name: str, label: str = "", entries: tuple[dict[str, Any], ...] = (), **rest: Any) -> PickList:
    source = rest.get("mastery") or rest["classes"][0]
    page = (MASTERY_SOURCES if "mastery" in rest else CLASS_SOURCES)[source].page
    abilities = [_ability(source, page, each | {"list_name": name}) for each in entries]
    if rest.get("borrows"):  # The last list, so that it can draw on the others.
        given = (each for source in MASTERY_SOURCES.values() for each in source.gives)
        picked = (each for other in LISTS.values() for each in other.entries.values())
        lenders = [key for key, source in MASTERY_SOURCES.items() if source.can_be_borrowed]
        abilities = sorted(
            (each for each in (*given, *picked) if each.is_maneuver and each.source in lenders),
            key=lambda each: (lenders.index(each.source), each.rank_number),
        )
    return PickList(name, label or name, page, {each.name: each for each in abilities}, **rest)


_DATA = data_file("mastery-abilities")
MASTERY_SOURCES = _sources("mastery")
CLASS_SOURCES = _sources("class_key")
NO_SOURCE = Source("", ())  # For homebrew.
LISTS: dict[str, PickList] = {}  # Each comes after those that it depends on.
for _fields in _DATA["lists"]:
    LISTS[_fields["name"]] = _pick_list(**_fields)
ABILITIES = (
    *(each for source in (*MASTERY_SOURCES.values(), *CLASS_SOURCES.values()) for each in source.gives),
    *(each for pick_list in LISTS.values() if not pick_list.borrows for each in pick_list.entries.values()),
)


def _disciplines() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for each in ABILITIES:
        if each.kind == "discipline":
            found.setdefault(each.source, []).append(each.name)
    return found


DISCIPLINES = _disciplines()  # By skill.


@dataclass(frozen=True, slots=True)
class OwnAbility:
    """One that the player wrote in."""

    name: str
    note: str = ""
    bonuses: tuple[ItemBonus, ...] = ()
