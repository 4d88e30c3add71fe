"""The "spells" key of a character file."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from pydantic import Field

from characters.core import limits
from characters.core.games.values import Json
from characters.files.schema import Name, Part, Unreadable
from characters.games.mastery.file_values import filled, key_of, one_of
from rules.mastery.rulebook import Pool, Rulebook
from rules.mastery.spells.spell import (
    COMMANDS,
    COMPONENTS,
    CONDITION_TIERS,
    DURATIONS,
    REACHES,
    SAMPLES,
    SCALES,
    Spell,
)
from rules.words import did_you_mean, folded, matching, quoted

_NAMED = {"command": COMMANDS, "reach": REACHES, "scale": SCALES, "duration": DURATIONS}


class SpellPart(Part):
    name: Name
    form: Name | None = None
    command: Name | None = None
    reach: Name | None = None
    scale: Name | None = None
    duration: Name | None = None
    condition_tier: int | None = Field(None, ge=1, le=max(CONDITION_TIERS))
    effects: int | None = Field(None, ge=1, le=limits.SPELL_EFFECTS)
    omitted: list[Name] | None = Field(None, max_length=len(COMPONENTS))


def _spell(rulebook: Rulebook, given: SpellPart, warnings: list[str]) -> Spell:
    """A sample's name gives its parameters, unless a form says that the spell is the player's own."""
    warnings += given.unknown_keys("a spell")
    of = f"of {quoted(given.name)}"
    fields = filled(
        condition_tier=given.condition_tier,
        effects=given.effects,
        **{key: one_of(getattr(given, key), known, f"The {key} {of}") for key, known in _NAMED.items()},
    )
    if given.omitted is not None:
        omitted = {one_of(each, COMPONENTS, f"A component {of}") for each in given.omitted}
        fields["omitted"] = tuple(each for each in COMPONENTS if each in omitted)
    sample = SAMPLES.get(matching(given.name, SAMPLES) or "")
    form = key_of(rulebook, given.form)
    if sample and (not form or (form == sample.spell.form and not fields)):
        return replace(sample.spell, **fields)
    if given.form is None:
        guess = did_you_mean(given.name, SAMPLES, 0.6)
        raise Unreadable(f"The spell {quoted(given.name)} is no sample, so it needs a “form”.{guess}")
    forms = {key: each.name for key, each in rulebook.masteries.items() if each.pool == Pool.SPELL}
    if form not in forms:
        guess = did_you_mean(given.form, forms.values(), 0.6)
        warnings.append(f"The form {of}, {quoted(given.form)}, is unknown, so it cannot be cast.{guess}")
    return Spell(given.name, form, **fields)


def read(rulebook: Rulebook, parts: Sequence[SpellPart], warnings: list[str]) -> tuple[Spell, ...]:
    spells: dict[str, Spell] = {}
    for part in parts:
        spell = _spell(rulebook, part, warnings)
        if spells.get(folded(spell.name)) == spell:
            warnings.append(f"The spell {quoted(spell.name)} is listed twice, and counts once.")
        elif spells.setdefault(folded(spell.name), spell) != spell:
            raise Unreadable(f"There are two spells called {quoted(spell.name)}.")
    return tuple(spells.values())


def write(rulebook: Rulebook, spells: Sequence[Spell]) -> list[Json]:
    return [
        {"name": each.name}
        if each.sample
        else filled(**asdict(each) | {"form": rulebook.name_of(each.form), "omitted": list(each.omitted)})
        for each in spells
    ]
