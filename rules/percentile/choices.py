"""All that a player decides, and how two sets of choices differ."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from rules.homebrew import name_in
from rules.percentile.rulebook import ATTRIBUTES, Rulebook, Skill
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


def differences(rulebook: Rulebook, before: Choices, after: Choices) -> Iterator[tuple[str, str]]:
    """Each as what changed, and how."""

    def name(choices: Choices, key: str) -> str:
        plain = choices.name_of(rulebook, key)
        rival = rulebook.skill_named(plain)
        return f"{plain} (own)" if rival and rival.key != key else plain

    def facts(choices: Choices) -> dict[str, str]:
        found = {name: str(choices.attributes[name]) for name in ATTRIBUTES if name in choices.attributes}
        for key, trained in choices.skills.items():
            found[f"Skill {name(choices, key)}"] = "opening ML" if trained is None else f"ML {trained}"
        found |= {f"Own rule for {skill.name}": formula(skill) for skill in choices.own_skills.values()}
        return found | {f"Flag on {name(choices, key)}": "set" for key in sorted(choices.flagged)}

    old, new = facts(before), facts(after)
    for what in old | new:
        if old.get(what) != new.get(what):
            yield what, f"{old.get(what, 'none')} → {new.get(what, 'none')}"
