"""One pass over the choices: where each weapon and maneuver stands, and what breaks a rule."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.competencies.budget import Account, general_points_at, keep_accounts
from rules.competencies.choices import Choices
from rules.competencies.maneuvers import (
    MANEUVERS,
    TRAINABLE,
    ManeuverStanding,
    bonus_for,
    most_at_one_level,
    most_in_all,
)
from rules.competencies.names import distinct, spelled
from rules.competencies.rulebook import COLUMN_NAMED, GROUPS, UNSCHOOLED, CharacterClass, Rulebook, named
from rules.competencies.weapons import Weapon, WeaponStanding, shifts
from rules.problem import Problem
from rules.words import a, count, listed, sentence

_UNTRAINABLE = MANEUVERS.keys() - TRAINABLE


class Totals(NamedTuple):
    earned: int
    spent: int
    left: int


@dataclass(frozen=True)
class Evaluation:
    rulebook: Rulebook
    choices: Choices

    @cached_property
    def character_class(self) -> CharacterClass:
        return self.choices.class_in(self.rulebook)

    @property
    def may_enter_proficiencies(self) -> bool:
        """Not where the GM lists the class's weapons."""
        return not (self.rulebook.in_campaign and self.character_class.proficiencies)

    @cached_property
    def counted(self) -> Mapping[int, Mapping[str, int]]:
        """The points that cost something and buy something, lowest level first."""
        return {
            level: {name: points for name, points in here.items() if name not in _UNTRAINABLE}
            for level, here in sorted(self.choices.points.items())
            if level not in self.choices.unconfirmed
        }

    @cached_property
    def accounts(self) -> Mapping[int, Account]:
        return keep_accounts(GROUPS[self.character_class.group], self.counted)

    @cached_property
    def weapons(self) -> Mapping[str, Weapon]:
        """By `spelled` name, in alphabetical order."""
        own = self.character_class
        choices = self.choices
        lists = [(own.name, (*own.proficiencies, *choices.proficiencies))]
        lists += [(each.name, each.proficiencies) for each in choices.backgrounds_in(self.rulebook)]
        sources = {spelled(name): source for source, names in reversed(lists) for name in names}
        weapons = {}
        for name in distinct([*(name for _, names in lists for name in names), *choices.weapons]):
            source = sources.get(spelled(name), "")
            start = COLUMN_NAMED[own.column] if source else UNSCHOOLED
            weapons[spelled(name)] = Weapon(name, source, start, shifts(self.rulebook, start))
        return weapons

    def points_by(self, level: int) -> Counter[str]:
        """The points in all, by `spelled` name."""
        totals: Counter[str] = Counter()
        for at, here in self.counted.items():
            if at <= level:
                for name, points in here.items():
                    totals[spelled(name)] += points
        return totals

    def weapon_standings(self, level: int) -> list[WeaponStanding]:
        totals = self.points_by(level)
        return [WeaponStanding(weapon, totals[key], level) for key, weapon in self.weapons.items()]

    def maneuver_standings(self, level: int) -> list[ManeuverStanding]:
        totals = self.points_by(level)
        held = ((MANEUVERS[name], totals[spelled(name)]) for name in TRAINABLE)
        return [ManeuverStanding(each, points, bonus_for(self.rulebook, points)) for each, points in held]

    @cached_property
    def weapons_now(self) -> list[WeaponStanding]:
        """Those that are proficient or have points."""
        standings = self.weapon_standings(self.choices.level)
        return [each for each in standings if each.points or each.weapon.proficient_by]

    @cached_property
    def best_weapons(self) -> list[WeaponStanding]:
        """`weapons_now`, with the best first."""
        return sorted(self.weapons_now, key=lambda each: (-each.column.number, -each.points))

    @cached_property
    def maneuvers_now(self) -> dict[str, ManeuverStanding]:
        return {each.maneuver.name: each for each in self.maneuver_standings(self.choices.level)}

    def totals(self) -> dict[str, Totals]:
        level = self.choices.level
        played = [self.accounts[each] for each in range(1, level + 1)]
        now = self.accounts[level]
        combat = GROUPS[self.character_class.group].combat_points_by(level)
        general = sum(map(general_points_at, range(1, level + 1)))
        return {
            "combat": Totals(combat, sum(each.combat_spent for each in played), now.combat_left),
            "general": Totals(general, sum(each.general_spent for each in played), now.general_left),
        }

    @cached_property
    def faults(self) -> list[Problem]:
        found = [*_against_the_table(self), *_overspending(self), *_past_limits(self), *_wasted(self.choices)]
        return sorted(found, key=lambda fault: (fault.level or 0, fault.mastery or ""))

    @cached_property
    def problems(self) -> list[Problem]:
        return [each for each in self.faults if (each.level or 0) <= self.choices.level]

    @cached_property
    def plan_problems(self) -> list[Problem]:
        return [each for each in self.faults if (each.level or 0) > self.choices.level]


def _against_the_table(evaluation: Evaluation) -> Iterator[Problem]:
    """A player's own entries cannot replace a class that the GM defined, or add to its weapons."""
    rulebook = evaluation.rulebook
    choices = evaluation.choices
    own = evaluation.character_class
    if not rulebook.in_campaign:
        return
    if named(rulebook.classes, own.name) not in (None, own):
        yield Problem("foreign_class", f"This table has its own {own.name}. Pick that one.")
    allowed = set(map(spelled, own.proficiencies))
    extra = [name for name in choices.proficiencies if spelled(name) not in allowed]
    if extra and not evaluation.may_enter_proficiencies:
        message = f"{sentence(a(own.name))} at this table is not proficient with {listed(extra[:10], 'or')}."
        yield Problem("foreign_proficiency", message)


def _overspending(evaluation: Evaluation) -> Iterator[Problem]:
    for level, account in evaluation.accounts.items():
        if account.short:
            spare = " Combat points cannot buy other skills." if account.combat_left else ""
            message = f"Level {level} spends {count(account.short, 'point')} more than it has.{spare}"
            yield Problem("over_budget", message, level)


def _past_limits(evaluation: Evaluation) -> Iterator[Problem]:
    held: Counter[str] = Counter()
    for level, here in evaluation.counted.items():
        for name, points in here.items():
            before = held[name]
            held[name] = total = before + points
            if name in MANEUVERS:
                if points > (most := most_at_one_level(level)):
                    message = (
                        f"{name} takes {points} points at level {level}. The most is {most} (level + 1)."
                    )
                    yield Problem("over_level_limit", message, level, name)
                if total > (most := most_in_all(level)):
                    message = f"{name} holds {total} points at level {level}. The most is {most} (level + 3)."
                    yield Problem("over_cap", message, level, name)
            elif (weapon := evaluation.weapons.get(spelled(name))) and before <= weapon.cap < total:
                mastered = f"is Mastered with {weapon.cap}" if weapon.cap else "starts on Mastered"
                message = f"{weapon.name} has {count(total, 'point')} by level {level}, but {mastered}."
                yield Problem("over_cap", message, level, weapon.name)


def _wasted(choices: Choices) -> Iterator[Problem]:
    for level, here in choices.points.items():
        for name in _UNTRAINABLE.intersection(here) if level not in choices.unconfirmed else ():
            message = f"{name} takes no points. {MANEUVERS[name].takes_no_points}."
            yield Problem("no_access", message, level, name)
