"""A campaign's classes and backgrounds, and those that a character defines or keeps from elsewhere."""

from dataclasses import replace

from rules.competencies.choices import Choices
from rules.competencies.rulebook import Background, CharacterClass, Rulebook, bundled_rulebook
from rules.homebrew import Entries, Entry, Homebrew, Own, Part, Reference, overlaid
from rules.words import listed


def _held(choices: Choices) -> dict[str, tuple[Entry, ...]]:
    return {"classes": (choices.character_class,), "backgrounds": choices.backgrounds}


class CompetenciesHomebrew(Homebrew[Rulebook, Choices]):
    parts = {"classes": Part("class", CharacterClass), "backgrounds": Part("background", Background)}

    def official(self) -> Rulebook:
        return bundled_rulebook()

    def combined(self, own: Entries, campaign: Entries | None) -> Rulebook:
        """What a character keeps from elsewhere is not on offer to it, but stays for its history."""
        kept = {
            part: {key: replace(entry, archived=True) for key, entry in held.items()}
            for part, held in self.brought(own, campaign or {}).items()
        }
        merged = overlaid(self.over_official(own if campaign is None else campaign), kept)
        return Rulebook(merged["classes"], merged["backgrounds"], in_campaign=campaign is not None)

    def named_by(self, choices: Choices) -> set[Reference]:
        return {
            (part, each) for part, held in _held(choices).items() for each in held if isinstance(each, str)
        }

    def inline(self, choices: Choices) -> Entries:
        return {
            part: {each.key: each for each in held if not isinstance(each, str)}
            for part, held in _held(choices).items()
        }

    def switched(self, choices: Choices, own: Own, key: str) -> Choices:
        if own.part == "classes":
            return replace(choices, character_class=key)
        old = own.entry if own.is_inline else own.key
        backgrounds = (key if each == old else each for each in choices.backgrounds)
        return replace(choices, backgrounds=tuple(dict.fromkeys(backgrounds)))

    def describe(self, rulebook: Rulebook, entry: Entry) -> str:
        if isinstance(entry, Background):
            return listed(entry.proficiencies) or "No weapons"
        return (
            f"{entry.group} on {entry.column}. {listed(entry.proficiencies) or 'Players enter its weapons'}"
        )

    def is_copy(self, entry: Entry, original: Entry) -> bool:
        """A class that a player entered has its weapons among the choices."""
        if isinstance(entry, CharacterClass) and not entry.proficiencies:
            original = replace(original, proficiencies=())
        return super().is_copy(entry, original)
