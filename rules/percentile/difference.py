"""How two sets of choices differ, in a player's words."""

from collections.abc import Iterator

from rules.difference import Difference, changed_facts
from rules.percentile.choices import Choices, formula
from rules.percentile.rulebook import ATTRIBUTES, Rulebook


def differences(rulebook: Rulebook, before: Choices, after: Choices) -> Iterator[Difference]:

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

    return changed_facts(facts(before), facts(after))
