"""Build as one path: its steps, the stops within each, what is left at them, and where Next leads."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.http import urlencode

from characters.core.addresses import address
from characters.core.games.values import Link
from characters.games.mastery.masteries.builder import Panel
from characters.games.mastery.state import MasteryState
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.equipment.attacks import weapon_name
from rules.mastery.rulebook import Pool
from rules.mastery.unfinished import picks_to_make, spells_to_learn, unfinished
from rules.problem import Problem
from rules.words import count

ALIGNMENT = "alignment"
# Each step has the route "mastery:<its id>", except that the masteries have "mastery:build".
_ICONS = {
    "masteries": "crossed-swords",
    "attributes": "hearts",
    "abilities": "sprint",
    "spells": "spell-book",
    "equipment": "round-shield",
}
# The step and the part in which a problem or a to-do is dealt with, by its code. Others are in the masteries.
PLACES = {
    "set_attributes": ("attributes", "dice"),
    "roll_attributes": ("attributes", "dice"),
    "attribute_dice": ("attributes", "dice"),
    "impossible_roll": ("attributes", "dice"),
    "attribute_points": ("attributes", "scores"),
    "attribute_over_budget": ("attributes", "scores"),
    "attribute_over_cap": ("attributes", "scores"),
    "pool_die": ("attributes", "health"),
    "alignment": ("abilities", ALIGNMENT),
    "picks": ("abilities", ""),
    "bad_pick": ("abilities", ""),
    "spells": ("spells", ""),
    "weapon": ("equipment", "weapons"),
}


class Stop(NamedTuple):
    """One screen of a step."""

    step: str
    part: str
    title: str
    url: str
    next_label: str  # What follows "Next: " on the way to it.
    left: int = 0
    is_faulty: bool = False
    is_untouched: bool = False  # It is optional and still empty, so Next passes through it within its step.

    @property
    def is_due(self) -> bool:
        return bool(self.left or self.is_faulty)

    @property
    def badge(self) -> str:
        return "!" if self.is_faulty else str(self.left or "")


class Step(NamedTuple):
    id: str
    icon: str
    note: str
    url: str
    badge: str  # Empty when nothing is left.
    is_optional: bool


def with_part(url: str, part: str) -> str:
    return f"{url}?{urlencode({'part': part})}" if part else url


def step_url(slug: str, step: str, level: int) -> str:
    """Spells and equipment are the same at every level."""
    if step in ("spells", "equipment"):
        return address(f"mastery:{step}", slug)
    return address("mastery:build" if step == "masteries" else f"mastery:{step}", slug, level)


def place_id(list_name: str, position: int) -> str:
    return f"{list_name}:{position}"


def missing_steps(state: MasteryState) -> list[Link]:
    """What a sheet cannot do without. Neither is a fault, or anything that a GM is told of."""
    return [
        Link(todo.message.removesuffix("."), address(f"mastery:{PLACES[todo.code][0]}", state.character.slug))
        for todo in unfinished(state.evaluation, unbegun=True)
        if todo.code in ("set_attributes", "weapon")
    ]


class Path:
    """The masteries are those of `level`. The other steps are today's, unless `level` is in the plan."""

    def __init__(
        self, state: MasteryState, level: int, panels: Sequence[Panel], todos: Sequence[Problem]
    ) -> None:
        self.state = state
        self.level = level
        self.later = max(level, state.choices.level)
        self.only_masteries = state.rulebook.house_rules.only_masteries
        self._todos = todos
        self._faults = {PLACES.get(each.code, ("masteries", "")) for each in state.evaluation.problems}
        self._urls = {
            step: step_url(state.character.slug, step, level if step == "masteries" else self.later)
            for step in _ICONS
        }
        self.stops = [
            *self._masteries(panels),
            *self._attributes(),
            *self._abilities(),
            *self._spells(panels),
            *self._equipment(),
        ]

    def _stop(self, step: str, part: str, title: str, label: str, left: int = 0, **more: bool) -> Stop:
        more.setdefault("is_faulty", (step, part) in self._faults)
        if self.only_masteries and step != "masteries":
            left = 0
        return Stop(step, part, title, with_part(self._urls[step], part), label, left, **more)

    def _count(self, *codes: str) -> int:
        return sum(todo.code in codes for todo in self._todos)

    def _masteries(self, panels: Sequence[Panel]) -> Iterator[Stop]:
        levels = {todo.level for todo in self._todos if todo.code in ("unspent", "free_point")}
        for level in sorted(each for each in levels if each and each != self.level):
            url = step_url(self.state.character.slug, "masteries", level)
            yield Stop("levels", str(level), f"Level {level}", url, f"level {level}", 1)
        for panel in panels:
            left = panel.to_spend or (self._count("choose_forms") if panel.pool == Pool.SPELL else 0)
            yield self._stop(
                "masteries", panel.pool, panel.title, panel.title.lower(), left, is_faulty=panel.is_overspent
            )

    def _attributes(self) -> Iterator[Stop]:
        evaluation = self.state.evaluation
        points = evaluation.attributes.to_spend(self.later, evaluation.choices.level)
        health = "health and magan" if evaluation.character_class.casts else "health"
        unset = self._count("set_attributes", "roll_attributes")
        yield self._stop("attributes", "dice", "Dice", "attributes", unset)
        yield self._stop("attributes", "scores", "Scores", "attribute points", points)
        yield self._stop("attributes", "health", "Health", health, self._count("pool_die"))
        yield self._stop("attributes", "pairings", "Pairings", "pairings")

    def _abilities(self) -> Iterator[Stop]:
        yield self._stop("abilities", ALIGNMENT, "Alignment", "alignment", self._count("alignment"))
        for name, earned in self.state.evaluation.picks(self.later).earned.items():
            for position in earned.open_positions:
                place = earned.places[position]
                label = earned.list.label
                part = place_id(name, position)
                left = int(not place.name)
                yield self._stop("abilities", part, label, label, left, is_faulty=bool(place.fault))

    def _spells(self, panels: Sequence[Panel]) -> Iterator[Stop]:
        if self.state.choices.spells or any(panel.pool == Pool.SPELL for panel in panels):
            yield self._stop("spells", "", "Spells", "spells", spells_to_learn(self.state.evaluation))

    def _equipment(self) -> Iterator[Stop]:
        kit = self.state.choices.kit
        can_wear = self.state.evaluation.character_class.heaviest_armor != "None"
        is_bare = can_wear and not (kit.armor_name or kit.armor)
        yield self._stop("equipment", "weapons", "Weapons", "a weapon", self._count("weapon"))
        yield self._stop("equipment", "armor", "Armor", "armor", is_untouched=is_bare)
        could_hold = self.state.evaluation.character_class.shield and not (kit.shield_name or kit.shield)
        yield self._stop("equipment", "shield", "Shield", "a shield", is_untouched=could_hold)
        yield self._stop("equipment", "gear", "Gear", "gear", is_untouched=not kit.gear)

    def stops_in(self, step: str) -> list[Stop]:
        return [stop for stop in self.stops if stop.step == step]

    def part_in_view(self, step: str, asked: str, otherwise: str) -> str:
        """The part that was asked for, or else the first at which something is left."""
        stops = self.stops_in(step)
        if asked == otherwise or any(stop.part == asked for stop in stops):
            return asked
        return next((stop.part for stop in stops if stop.is_due), otherwise)

    def next_stop(self, step: str, part: str) -> Stop | None:
        """The next stop at which something is left, and after the last of them any that was passed."""
        places = [(stop.step, stop.part) for stop in self.stops]
        ahead, behind = self.stops, []
        if (step, part) in places:
            position = places.index((step, part))
            ahead, behind = self.stops[position + 1 :], self.stops[:position]
        today = self.state.choices.level
        if self.level > today:
            return next((stop for stop in ahead if stop.is_due and _can_be_planned(stop)), None)
        if self.level < today and step == "masteries":
            # Attribute points and picks can wait for today's level, so the way leads on through the levels.
            return next((stop for stop in ahead if stop.is_due and stop.step == step), None)
        for stop in ahead:
            if stop.is_due or (stop.is_untouched and stop.step == step and not self.only_masteries):
                return stop
        return next((stop for stop in behind if stop.is_due), None)

    def next_beyond_masteries(self) -> Stop | None:
        """Where Next leads on a screen that shows all of the level's pools at once."""
        stop = self.next_stop("masteries", self.stops_in("masteries")[-1].part)
        return None if stop and stop.step == "masteries" else stop

    def steps(self) -> Iterator[Step]:
        for step, icon in _ICONS.items():
            if stops := self.stops_in(step):
                is_optional = self.only_masteries and step != "masteries"
                yield Step(step, icon, self._note(step), self._urls[step], self._badge(stops), is_optional)

    def _badge(self, stops: Sequence[Stop]) -> str:
        step = stops[0].step
        if any(stop.is_faulty for stop in stops) or (step, "") in self._faults:
            return "!"
        left = sum(stop.left for stop in stops)
        if step == "abilities" and left:  # The later places of a list are no stops yet.
            left = stops[0].left + picks_to_make(self.state.evaluation, self.later)
        if step == "masteries" and not left and self.stops_in("levels"):
            return "•"
        return str(left or "")

    def _note(self, step: str) -> str:
        """A few words on what the step holds."""
        evaluation = self.state.evaluation
        choices = evaluation.choices
        if step == "masteries":
            begun = [key for key, levels in evaluation.counted.items() if levels and levels[0] <= self.level]
            begun.sort(key=lambda key: -evaluation.standing(key, self.level).points)
            return ", ".join(map(evaluation.rulebook.name_of, begun[:2])) or "What you train"
        if step == "attributes":
            best = max((evaluation.attribute(name, self.later) for name in ATTRIBUTES), key=lambda a: a.score)
            if not choices.has_attributes:
                return "Body and mind"
            return (
                f"{best.name} d{best.tier.sides}" if best.known_by == "tier" else f"{best.name} {best.score}"
            )
        if step == "abilities":
            return f"{len(evaluation.picks(self.later).abilities) + len(choices.own_abilities)} in all"
        if step == "spells":
            return f"{count(len(choices.spells), 'spell')} known"
        weapons = [weapon_name(evaluation.rulebook, each) for each in choices.kit.weapons[:1]]
        return ", ".join(filter(None, [*weapons, choices.kit.armor_name])) or "Arms and gear"


def _can_be_planned(stop: Stop) -> bool:
    return stop.step in ("masteries", "abilities") or stop.part == "scores"
