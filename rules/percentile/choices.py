"""All that a player decides. Everything else is derived."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.homebrew import name_in
from rules.percentile.rulebook import Rulebook, Skill
from rules.words import listed


@dataclass(frozen=True)
class Choices:
    attributes: Mapping[str, int] = field(default_factory=dict)
    # Each skill that the character has, with its trained ML. None stands at the opening ML.
    skills: Mapping[str, int | None] = field(default_factory=dict)
    own_skills: Mapping[str, Skill] = field(default_factory=dict)  # These go before the rulebook's.
    flagged: frozenset[str] = frozenset()

    def skill(self, rulebook: Rulebook, key: str) -> Skill | None:
        return self.own_skills.get(key) or rulebook.skills.get(key)

    def name_of(self, rulebook: Rulebook, key: str) -> str:
        """An unknown skill's key is the name that it came in with."""
        skill = self.skill(rulebook, key)
        return skill.name if skill else name_in(key)


def formula(skill: Skill) -> str:
    return (
        f"{listed(skill.attributes)}, opens at ×{skill.multiple}"
        if skill.attributes
        else "Skill Base unknown"
    )
