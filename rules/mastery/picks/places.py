"""One mechanism for every list: the places that a character has earned, and what its picks there give."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.mastery.masteries.ranks import RANK_NAMED, RANKS
from rules.mastery.picks.catalog import (
    ALIGNMENTS,
    CLASS_SOURCES,
    LISTS,
    MASTERY_SOURCES,
    NO_SOURCE,
    Ability,
    Effect,
    PickList,
)
from rules.mastery.rulebook import CharacterClass
from rules.problem import Problem
from rules.words import a, did_you_mean, listed, sentence

AWARDED = "Awarded"  # What earns a place that an adjustment gives.
# The lists in which a pick can be awarded. The places of the others go with other picks, or with ranks.
AWARDABLE = [name for name, each in LISTS.items() if not (each.one_for_each or each.borrows)]


class Earner(NamedTuple):
    """All that a character's places and abilities depend on, but for the picks themselves."""

    class_key: str
    class_name: str
    level: int
    ranks: tuple[tuple[str, int], ...]  # The rank's number in each source.
    weapon_ranks: tuple[int, ...]  # Of every type and style.
    traits: frozenset[str]  # Its alignment and entropic forms.
    printing: str
    extra_picks: tuple[str, ...] = ()  # A list's name, once for each pick that was awarded in it.


class Place(NamedTuple):
    earned_by: str  # "Basic", "Level 4" or the pick that it goes with
    name: str = ""  # Empty while it is still to be filled.
    fault: str = ""  # A bad pick uses its place and gives nothing.


@dataclass(frozen=True)
class Earned:
    """One list, for one character."""

    list: PickList
    places: tuple[Place, ...]
    waiting: tuple[str, ...]  # The picks that have no place yet.

    @property
    def names(self) -> tuple[str, ...]:
        return (*(place.name for place in self.places), *self.waiting)

    @property
    def open_positions(self) -> range:
        """The places that can be set. In a list that goes by order, only the first empty one can."""
        if self.list.is_matched_by_name:
            return range(len(self.places))
        return range(len(self.places) - max(0, self.left - 1))

    def can_drop(self, position: int) -> bool:
        """Not when the later picks would move up to go with other picks of the leading list."""
        if not self.list.one_for_each or self.list.is_matched_by_name or position >= len(self.places):
            return True
        return not any(self.names[position + 1 :])

    @property
    def left(self) -> int:
        return sum(not place.name for place in self.places)

    @cached_property
    def abilities(self) -> tuple[Ability, ...]:
        return tuple(self.list.entries[each.name] for each in self.places if each.name and not each.fault)


@dataclass(frozen=True, eq=False)
class Picks:
    """What a character has at one level. Picks beyond its places wait, and are no fault."""

    earner: Earner
    earned: Mapping[str, Earned]  # The lists in which it has a place.
    held: frozenset[str]  # What a requirement can be met by.

    @cached_property
    def abilities(self) -> tuple[Ability, ...]:
        """Those that come by themselves, and then the picks."""
        of_class = CLASS_SOURCES.get(self.earner.class_key, NO_SOURCE).gives
        given = (
            *(
                each
                for each in of_class
                if each.level <= self.earner.level and each.printing in ("", self.earner.printing)
            ),
            *(
                each
                for key, rank in self.earner.ranks
                for each in MASTERY_SOURCES[key].gives
                if each.rank_number <= rank and _is_met(each, self.held)
            ),
        )
        return tuple(
            dict.fromkeys([*given, *(one for each in self.earned.values() for one in each.abilities)])
        )

    @cached_property
    def disciplines(self) -> tuple[Ability, ...]:
        return tuple(each for each in self.abilities if each.kind == "discipline")

    @cached_property
    def effects(self) -> Mapping[str, Sequence[tuple[Ability, Effect]]]:
        """By what they change."""
        found: dict[str, list[tuple[Ability, Effect]]] = {}
        for ability in self.abilities:
            for effect in ability.effects:
                found.setdefault(effect.on, []).append((ability, effect))
        return found

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        return tuple(
            Problem("bad_pick", f"{each.list.label}: {place.fault}", subject=f"{name}:{place.name}")
            for name, each in self.earned.items()
            for place in each.places
            if place.fault
        )

    def why_not(self, list_name: str, position: int, name: str) -> str:
        """Why that pick cannot go in that place, beside those in the list's other places."""
        earned = self.earned[list_name]
        others = [
            each.name
            for at, each in enumerate(earned.places)
            if at != position and each.name and not each.fault
        ]
        replaced = earned.places[position].name
        held = self.held if replaced in others else self.held - {replaced}
        if reason := _why_not(self.earner, earned.list, name, others, held):
            return reason
        leader = earned.places[position].earned_by
        if earned.list.is_matched_by_name and leader not in earned.list.requirements_of(name):
            return f"{name} does not go with {leader}."
        return ""


def _is_met(ability: Ability, held: Collection[str]) -> bool:
    return not ability.requires or any(each in held for each in ability.requires)


def _why_not(
    earner: Earner, pick_list: PickList, name: str, others: Sequence[str], held: Collection[str]
) -> str:
    ability = pick_list.entries.get(name)
    if ability is None:
        return f"“{name}” is not on the list.{did_you_mean(name, pick_list.entries, 0.6)}"
    if earner.class_key in ability.barred_for:
        return f"{sentence(a(earner.class_name))} cannot pick {name}."
    if ability.printing not in ("", earner.printing):
        return f"{name} is only in the {'revised' if ability.printing == 'later' else 'original'} rules."
    if name in others and not pick_list.repeats:
        return f"{name} is picked already."
    if not pick_list.borrows and not _is_met(ability, held):
        needs = (f"the {each} alignment" if each in ALIGNMENTS else each for each in ability.requires)
        return f"{name} needs {listed(needs, 'or')}."
    for other in others:
        if ability.group and pick_list.entries[other].group == ability.group:
            return f"{name} cannot be had beside {other}."
    if pick_list.borrows and not _fit(earner, pick_list, [*others, name]):
        return f"{name} is {a(ability.rank)} maneuver, and no place of that rank is left."
    return ""


def _borrowing_ranks(earner: Earner, pick_list: PickList) -> list[int]:
    numbers = (RANK_NAMED[each].number for each in pick_list.ranks)
    return [number for number in numbers for reached in earner.weapon_ranks if reached >= number]


def _fit(earner: Earner, pick_list: PickList, names: Sequence[str]) -> bool:
    """Each takes the lowest place that can hold it, so a new place never makes an older pick a bad one."""
    needed = sorted((pick_list.entries[name].rank_number for name in names), reverse=True)
    places = reversed(_borrowing_ranks(earner, pick_list))
    return all(rank <= place for rank, place in zip(needed, places, strict=False))


def _reasons(earner: Earner, pick_list: PickList, rank: int, earned: Mapping[str, Earned]) -> list[str]:
    """What earns each place."""
    if pick_list.borrows:
        return [RANKS[number - 1].name for number in _borrowing_ranks(earner, pick_list)]
    if pick_list.one_for_each:
        leaders = earned[pick_list.one_for_each].abilities if pick_list.one_for_each in earned else ()
        entries = pick_list.entries.values()
        return [each.name for each in leaders if any(_is_met(entry, [each.name]) for entry in entries)]
    return [
        *(name for name in pick_list.ranks if RANK_NAMED[name].number <= rank),
        *(f"Level {level}" for level in pick_list.levels if level <= earner.level),
        *(AWARDED for name in earner.extra_picks if name == pick_list.name),
    ]


def _positions(
    pick_list: PickList, reasons: Sequence[str], names: Sequence[str], later_leaders: Collection[str]
) -> dict[int, int]:
    """For the index of each pick that has a place, the position of that place."""
    if not pick_list.is_matched_by_name:
        return {index: index for index in range(min(len(names), len(reasons)))}
    free = list(range(len(reasons)))
    found = {}
    for index, name in enumerate(names):
        if own := [at for at in free if reasons[at] in pick_list.requirements_of(name)]:
            found[index] = own[0]
            free.remove(own[0])
    # Any other pick uses an empty place as a bad pick, unless it waits with the pick that it goes with.
    for index, name in enumerate(names):
        waits = any(each in later_leaders for each in pick_list.requirements_of(name))
        if free and index not in found and not waits:
            found[index] = free.pop(0)
    return found


def _filled(
    earner: Earner,
    pick_list: PickList,
    reasons: Sequence[str],
    names: Sequence[str],
    later_leaders: Collection[str],
    held: set[str],
) -> Earned:
    positions = _positions(pick_list, reasons, names, later_leaders)
    places = [Place(reason) for reason in reasons]
    good: list[str] = []
    for index, position in sorted(positions.items()):
        name = names[index]
        fault = name and _why_not(earner, pick_list, name, good, held)
        if name and not fault:
            good.append(name)
            held.add(name)
        places[position] = Place(reasons[position], name, fault)
    waiting = tuple(name for index, name in enumerate(names) if index not in positions)
    return Earned(pick_list, tuple(places), waiting)


def picks_of(earner: Earner, picked: tuple[tuple[str, tuple[str, ...]], ...]) -> Picks:
    names = dict(picked)
    ranks = dict(earner.ranks)
    held = set(earner.traits)
    earned: dict[str, Earned] = {}
    for name, pick_list in LISTS.items():
        if not pick_list.is_for(earner.class_key) or (pick_list.requires and pick_list.requires not in held):
            continue
        if reasons := _reasons(earner, pick_list, ranks.get(pick_list.mastery, 0), earned):
            leader = earned.get(pick_list.one_for_each)
            later = leader.waiting if leader else ()
            filled = _filled(earner, pick_list, reasons, names.get(name, ()), later, held)
            if any(
                place.fault for place in filled.places
            ):  # What one requires may come later in its own list.
                filled = _filled(earner, pick_list, reasons, names.get(name, ()), later, held)
            earned[name] = filled
    return Picks(earner, earned, frozenset(held))


def has_an_alignment(class_key: str) -> bool:
    return any(each.by_alignment and each.is_for(class_key) for each in LISTS.values())


def suggested_forms(character_class: CharacterClass, alignment: str, printing: str) -> list[str]:
    neutral = ("Void",) if printing == "later" else ("Sacred", "Profane")
    forms = {"Lawful": ("Sacred",), "Neutral": neutral, "Chaotic": ("Profane",)}.get(alignment, ())
    offered = character_class.entropic_forms if has_an_alignment(character_class.key) else ()
    return [each for each in forms if each in offered]
