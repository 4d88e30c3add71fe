"""All that a player decides. Everything else is derived."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from rules.competencies.maneuvers import MANEUVERS
from rules.competencies.names import distinct, spelled
from rules.competencies.rulebook import Background, CharacterClass, Rulebook

OTHER_SKILLS = ""  # Stands where a weapon's or maneuver's name would.


@dataclass(frozen=True)
class Choices:
    character_class: str | CharacterClass  # A key of the rulebook's, or one of the player's own.
    level: int = 1
    proficiencies: tuple[str, ...] = ()  # The class's, as the player entered them.
    backgrounds: tuple[str | Background, ...] = ()
    # By level, the points in each weapon, maneuver and OTHER_SKILLS. Levels above `level` are the plan.
    points: Mapping[int, Mapping[str, int]] = field(default_factory=dict)
    weapons: tuple[str, ...] = ()  # Listed, whether or not they have points. Those that do are spelled so.
    abilities: Mapping[str, int] = field(default_factory=dict)
    shield: int = 0
    # Levels that were reached with planned points. Those count for nothing until the player says yes.
    unconfirmed: frozenset[int] = frozenset()

    def class_in(self, rulebook: Rulebook) -> CharacterClass:
        chosen = self.character_class
        return rulebook.classes[chosen] if isinstance(chosen, str) else chosen

    def backgrounds_in(self, rulebook: Rulebook) -> list[Background]:
        return [rulebook.backgrounds[each] if isinstance(each, str) else each for each in self.backgrounds]

    def points_at(self, level: int, name: str) -> int:
        return self.points.get(level, {}).get(self.spelling_of(name), 0)

    def spelling_of(self, name: str) -> str:
        return next((each for each in self.weapons if spelled(each) == spelled(name)), name)

    def listing(self, weapons: Iterable[str]) -> "Choices":
        return replace(self, weapons=distinct([*self.weapons, *weapons]))

    def with_points(self, level: int, name: str, points: int) -> "Choices":
        name = self.spelling_of(name)
        here = {
            each: number for each, number in {**self.points.get(level, {}), name: points}.items() if number
        }
        changed = replace(
            self, points={at: each for at, each in {**self.points, level: here}.items() if each}
        )
        return changed if name == OTHER_SKILLS or name in MANEUVERS else changed.listing([name])

    def without_levels(self, levels: Iterable[int]) -> "Choices":
        gone = set(levels)
        kept = {level: each for level, each in self.points.items() if level not in gone}
        return replace(self, points=kept, unconfirmed=self.unconfirmed - gone)

    def back_at(self, level: int) -> "Choices":
        """The later levels become a plan."""
        return replace(
            self, level=level, unconfirmed=frozenset(each for each in self.unconfirmed if each <= level)
        )

    def planned_up_to(self, level: int) -> list[int]:
        return sorted(each for each in self.points if self.level < each <= level)

    def as_played(self) -> "Choices":
        """Without the plan, or weapons that are only listed."""
        played = self.without_levels(
            [*self.unconfirmed, *(each for each in self.points if each > self.level)]
        )
        used = {name for here in played.points.values() for name in here}
        return replace(played, weapons=tuple(name for name in self.weapons if name in used))
