"""Homebrew is a sparse rulebook laid over the official one: only the entries that are new or differ."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from rules.mastery.attributes import ATTRIBUTES
from rules.mastery.choices import Choices
from rules.mastery.kit import GRIPS
from rules.mastery.ranks import RANK_NAMED
from rules.mastery.rulebook import CharacterClass, Kind, Mastery, Pool, Progression, Rulebook
from rules.words import folded, listed

Entry = Mastery | Progression | CharacterClass
AnEntry = TypeVar("AnEntry", Mastery, Progression, CharacterClass)


def overlaid(base: Rulebook, homebrew: Rulebook) -> Rulebook:
    return Rulebook(
        {**base.masteries, **homebrew.masteries},
        {**base.progressions, **homebrew.progressions},
        {**base.classes, **homebrew.classes},
        base.house_rules,
    )


def homebrew_in(rulebook: Rulebook, base: Rulebook) -> Rulebook:
    """The reverse of `overlaid`."""

    def differing(ours: Mapping[str, AnEntry], theirs: Mapping[str, AnEntry]) -> dict[str, AnEntry]:
        return {key: entry for key, entry in ours.items() if theirs.get(key) != entry}

    return Rulebook(
        differing(rulebook.masteries, base.masteries),
        differing(rulebook.progressions, base.progressions),
        differing(rulebook.classes, base.classes),
    )


def with_own(campaign: Rulebook, own: Rulebook) -> Rulebook:
    """A campaign's rulebook for a character that brought homebrew of its own.

    What the campaign lacks is kept, so that every choice still has a meaning, and marked as not allowed.
    """

    def lacking(ours: Mapping[str, AnEntry], theirs: Mapping[str, AnEntry]) -> dict[str, AnEntry]:
        taken = {folded(entry.name) for entry in theirs.values()}
        return {
            key: replace(entry, name=f"{entry.name} (own)") if folded(entry.name) in taken else entry
            for key, entry in ours.items()
            if key not in theirs
        }

    brought = Rulebook(
        lacking(own.masteries, campaign.masteries),
        lacking(own.progressions, campaign.progressions),
        lacking(own.classes, campaign.classes),
    )
    return replace(
        overlaid(campaign, brought),
        foreign_masteries=frozenset(brought.masteries),
        foreign_classes=frozenset(brought.classes),
    )


def matched_by_name(choices: Choices, own: Rulebook, campaign: Rulebook) -> Choices:
    """A character's own homebrew and unknown names become the campaign's entries of the same name."""
    allowed = replace(
        campaign,
        masteries={
            key: each for key, each in campaign.masteries.items() if key not in campaign.foreign_masteries
        },
    )
    keys = {
        key: same.key
        for key in choices.masteries_named - set(allowed.masteries)
        if (same := allowed.mastery_named(own.name_of(key)))
    }
    class_key = choices.class_key
    if class_key in campaign.foreign_classes and (named := campaign.class_named(own.classes[class_key].name)):
        class_key = named.key
    return choices.rekeyed(class_key, keys)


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
    if chosen.hallmark and not chosen.hallmark_attribute:
        yield "has a hallmark, so it needs an attribute for its DC"
