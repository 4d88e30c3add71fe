"""Mastery's homebrew: masteries, progressions and classes."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.homebrew import Entries, Entry, Homebrew, Own, Part, Reference, overlaid
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.choices import Choices
from rules.mastery.equipment.catalog import ARMOR_WEIGHTS
from rules.mastery.equipment.grips import GRIPS
from rules.mastery.masteries.ranks import RANK_NAMED
from rules.mastery.rulebook import MAGAN_BASES, CharacterClass, Kind, Mastery, Pool, Progression, Rulebook
from rules.problem import Refused
from rules.words import folded, listed

_PROGRESSIONS = [f"{pool}_progression" for pool in Pool]
_MASTERY_LISTS = ["granted_skills", "barred_skills", "entropic_forms"]


class MasteryHomebrew(Homebrew[Rulebook, Choices]):
    parts = {
        "classes": Part("class", CharacterClass),
        "masteries": Part("mastery", Mastery),
        "progressions": Part("progression", Progression, is_chosen=False),
    }

    def official(self) -> Rulebook:
        return bundled_rulebook()

    def combined(self, own: Entries, campaign: Entries | None) -> Rulebook:
        """What a campaign lacks is kept, so that every choice still has a meaning, and is not allowed."""
        table = self.over_official(own if campaign is None else campaign)
        brought = self.marked(self.brought(own, campaign), table) if campaign is not None else {}
        merged = overlaid(table, brought)
        return Rulebook(
            merged["masteries"],
            merged["progressions"],
            merged["classes"],
            foreign_masteries=frozenset(brought.get("masteries", ())),
            foreign_classes=frozenset(brought.get("classes", ())),
        )

    def named_by(self, choices: Choices) -> set[Reference]:
        return {("classes", choices.class_key), *(("masteries", key) for key in choices.masteries_named)}

    def switched(self, choices: Choices, own: Own, key: str) -> Choices:
        if own.part == "classes":
            return replace(choices, class_key=key) if choices.class_key == own.key else choices
        if key in choices.masteries_named:
            raise Refused(f"The character uses both masteries called {own.name}. Clear one of them first.")
        return choices.rekeyed({own.key: key})

    def describe(self, rulebook: Rulebook, entry: Entry) -> str:
        if isinstance(entry, Mastery):
            return ", ".join([entry.kind.label.capitalize(), *entry.attributes])
        if isinstance(entry, Progression):
            return f"{entry.starting} points to start, {entry.total} in all"
        growth = {pool: rulebook.progression(entry, pool) for pool in Pool}
        totals = [f"{each.total} {pool} points" for pool, each in growth.items() if each]
        granted = [f"{name} granted" for name in rulebook.names(entry.granted_skills)]
        return ", ".join([*totals, f"weapons up to {entry.weapon_cap}", *granted])

    def references(self, entry: Entry) -> Iterator[Reference]:
        if isinstance(entry, CharacterClass):
            yield from (("progressions", getattr(entry, name)) for name in _PROGRESSIONS)
            yield from (("masteries", key) for name in _MASTERY_LISTS for key in getattr(entry, name))

    def with_references(self, entry: Entry, keys: Mapping[Reference, str]) -> Entry:
        if not (keys and isinstance(entry, CharacterClass)):
            return entry
        changed: dict[str, Entry] = {}
        for name in _PROGRESSIONS:
            changed[name] = keys.get(("progressions", getattr(entry, name)), getattr(entry, name))
        for name in _MASTERY_LISTS:
            changed[name] = tuple(keys.get(("masteries", key), key) for key in getattr(entry, name))
        return replace(entry, **changed)

    def flaws(self, rulebook: Rulebook) -> Iterator[str]:
        return flaws(rulebook)


def flaws(rulebook: Rulebook) -> Iterator[str]:
    """What would leave the rules without an answer. Both forms and files are held to it."""
    parts: dict[str, Mapping[str, Entry]] = {"mastery": rulebook.masteries, "class": rulebook.classes}
    for noun, entries in parts.items():
        names: set[str] = set()
        for entry in entries.values():
            if folded(entry.name) in names:
                yield f"There is already a {noun} called {entry.name}."
            names.add(folded(entry.name))
    for mastery in rulebook.masteries.values():
        if unknown := set(mastery.attributes) - set(ATTRIBUTES):
            yield f"{mastery.name} names the unknown attribute {listed(sorted(unknown))}."
    for progression in rulebook.progressions.values():
        levels = [level for level, _ in progression.rates]
        if levels != sorted(set(levels)):
            yield f"The rates of {progression.name} must each start at a later level than the one before."
    for character_class in rulebook.classes.values():
        yield from (f"{character_class.name} {flaw}." for flaw in _class_flaws(rulebook, character_class))


def _class_flaws(rulebook: Rulebook, chosen: CharacterClass) -> Iterator[str]:
    def of_kind(kind: Kind) -> set[str]:
        return {key for key, mastery in rulebook.masteries.items() if mastery.kind == kind}

    for noun, named, known in (
        (
            "progression",
            [getattr(chosen, f"{pool}_progression") for pool in Pool],
            {"", *rulebook.progressions},
        ),
        ("rank", [chosen.weapon_cap], set(RANK_NAMED)),
        ("skill", chosen.granted_skills + chosen.barred_skills, of_kind(Kind.SKILL)),
        ("entropic form", chosen.entropic_forms, of_kind(Kind.ENTROPIC_FORM)),
        ("grip", chosen.barred_grips, set(GRIPS)),
        ("base for magan", [chosen.magan_base], set(MAGAN_BASES)),
        ("weight of armor", [chosen.heaviest_armor], set(ARMOR_WEIGHTS)),
        ("attribute", [chosen.casting_attribute, chosen.hallmark_attribute], {"", *ATTRIBUTES}),
    ):
        if unknown := set(named) - known:
            yield f"names the unknown {noun} {listed(sorted(unknown))}"
    if both := set(chosen.granted_skills) & set(chosen.barred_skills):
        yield f"cannot have {listed(rulebook.names(both))} both granted and barred"
    if chosen.entropic_count > len(set(chosen.entropic_forms)):
        yield "has more entropic forms than it is offered"
    if chosen.entropic_forms and not chosen.entropic_count:
        yield "is offered entropic forms, so it must have at least one of them"
    if chosen.entropic_forms and not chosen.casts:
        yield "needs a spell progression to have entropic forms"
    if chosen.casts and not chosen.casting_attribute:
        yield "casts spells, so it needs a casting attribute"
