"""Skill Bases, Mastery Levels and what follows from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.percentile.choices import Choices
from rules.percentile.rulebook import Rulebook, Skill
from rules.problem import Problem
from rules.words import did_you_mean, folded

CAP_MULTIPLE = 7
ATTRIBUTE_MULTIPLE = 5
# Each with the ML at which it begins. Its place is its number of stars.
COMPETENCE = (
    ("Inept", 0),
    ("Novice", 50),
    ("Aspirant", 60),
    ("Professional", 70),
    ("Expert", 80),
    ("Paragon", 90),
)


def skill_base(scores: Sequence[int]) -> int:
    """The mean. With two attributes it leans to the primary; with more it goes to the nearest, halves up."""
    total = sum(scores)
    number = len(scores)
    if number == 2:
        return max(0, (total + (scores[0] > scores[1])) // 2)
    return max(0, (2 * total + number) // (2 * number))


def index_of(ml: int) -> int:
    return ml // 10


def stars_for(ml: int) -> int:
    return sum(ml >= least for _, least in COMPETENCE[1:])


class Standing(NamedTuple):
    """Where a character stands in a skill. Without a readable formula it has no base, opening or cap."""

    skill: Skill
    trained: int | None
    base: int | None
    flagged: bool

    @property
    def opening(self) -> int | None:
        return None if self.base is None else self.base * self.skill.multiple

    @property
    def cap(self) -> int | None:
        return None if self.base is None else self.base * CAP_MULTIPLE

    @property
    def ml(self) -> int:
        """Training past the cap is kept, and used at the cap: a drained attribute erases none of it."""
        wanted = (self.opening or 0) if self.trained is None else self.trained
        return wanted if self.base is None else min(wanted, self.base * CAP_MULTIPLE)

    @property
    def index(self) -> int:  # type: ignore[override]
        return index_of(self.ml)

    @property
    def stars(self) -> int:
        return stars_for(self.ml)

    @property
    def competence(self) -> str:
        return COMPETENCE[self.stars][0]

    @property
    def aura_governed(self) -> bool:
        return "Aura" in self.skill.attributes

    @property
    def is_over_cap(self) -> bool:
        return self.trained is not None and self.trained > self.ml

    @property
    def is_below_opening(self) -> bool:
        return self.trained is not None and self.trained < (self.opening or 0)


def standing_in(skill: Skill, choices: Choices) -> Standing:
    scores = [choices.attributes.get(name, 0) for name in skill.attributes]
    base = skill_base(scores) if scores else None
    return Standing(skill, choices.skills.get(skill.key), base, skill.key in choices.flagged)


@dataclass(frozen=True)
class Evaluation:
    rulebook: Rulebook
    choices: Choices
    standings: Mapping[str, Standing]  # By key, in the order of their names.
    problems: tuple[Problem, ...]
    plan_problems: tuple[Problem, ...] = ()

    def attribute_ml(self, name: str) -> int:
        return max(0, self.choices.attributes.get(name, 0)) * ATTRIBUTE_MULTIPLE

    def skill_ml(self, key: str) -> int:
        """A skill that was never picked up is at 0."""
        return self.standings[key].ml if key in self.standings else 0


def evaluate(rulebook: Rulebook, choices: Choices) -> Evaluation:
    standings: list[Standing] = []
    problems: list[Problem] = []
    for key in choices.skills:
        skill = choices.skill(rulebook, key)
        name = choices.name_of(rulebook, key)
        standing = standing_in(skill or Skill(key, name, (), 0), choices)
        standings.append(standing)
        if skill is None:
            guess = (
                did_you_mean(name, [each.name for each in rulebook.skills.values()])
                if len(problems) < 20
                else ""
            )
            problems.append(
                Problem("unknown_mastery", f"“{name}” is neither listed nor defined.{guess}", None, name, key)
            )
        elif standing.is_over_cap:
            message = (
                f"{skill.name} is trained to {standing.trained}, but is used at its cap of {standing.cap}."
            )
            problems.append(Problem("over_cap", message, mastery=skill.name, subject=key))
    standings.sort(key=lambda each: folded(each.skill.name))
    return Evaluation(rulebook, choices, {each.skill.key: each for each in standings}, tuple(problems))
