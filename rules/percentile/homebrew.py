"""The skills that a campaign adds, and those that a player defines."""

from dataclasses import replace

from rules.homebrew import Entries, Entry, Homebrew, Own, Part, Reference, overlaid
from rules.percentile.choices import Choices, formula
from rules.percentile.rulebook import CAMPAIGN_CATEGORY, Rulebook, Skill, bundled_rulebook
from rules.problem import Refused


class PercentileHomebrew(Homebrew[Rulebook, Choices]):
    parts = {"skills": Part("skill", Skill)}

    def official(self) -> Rulebook:
        return bundled_rulebook()

    def combined(self, own: Entries, campaign: Entries | None) -> Rulebook:
        """A player may define any skill, so those of a campaign that was left stay usable in the next."""
        table = self.over_official(campaign or {})
        return Rulebook(overlaid(table, self.marked(self.brought(own, campaign or {}), table))["skills"])

    def named_by(self, choices: Choices) -> set[Reference]:
        return {("skills", key) for key in choices.skills if key not in choices.own_skills}

    def inline(self, choices: Choices) -> Entries:
        return {"skills": choices.own_skills}

    def switched(self, choices: Choices, own: Own, key: str) -> Choices:
        if key != own.key and {key, own.key} <= set(choices.skills):
            raise Refused(f"The character has both skills called {own.name}. Drop one of them first.")
        keys = {own.key: key}
        return Choices(
            choices.attributes,
            {keys.get(each, each): ml for each, ml in choices.skills.items()},
            {each: skill for each, skill in choices.own_skills.items() if each != own.key},
            frozenset(keys.get(each, each) for each in choices.flagged),
        )

    def describe(self, rulebook: Rulebook, entry: Entry) -> str:
        return formula(entry)

    def for_a_campaign(self, entry: Entry, choices: Choices) -> Entry:
        if not entry.attributes:
            raise Refused(f"{entry.name} has no Skill Base. Its player can define one first.")
        return replace(entry, category=CAMPAIGN_CATEGORY)
