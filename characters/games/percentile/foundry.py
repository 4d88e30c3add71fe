"""A Foundry VTT actor export, turned into a character file. Formulas are read, never evaluated."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import AliasChoices, Field

from characters.core import limits
from characters.core.games.values import Json
from characters.files.schema import Name, Part, Unreadable, parse
from characters.games.percentile.file_numbers import Ml, Score
from rules.numbers import whole_number
from rules.percentile.evaluation import skill_base
from rules.percentile.rulebook import ATTRIBUTES, bundled_rulebook
from rules.words import folded, listed, quoted

_BY_CODE = {attribute.code: name for name, attribute in ATTRIBUTES.items()}
_SPELLINGS = (re.compile(r"(@\w+(?:,@\w+)*)"), re.compile(r"sb\((attr\.\w+(?:,attr\.\w+)*)\)"))
_CHARACTERS = ("being", "entity")
_LEFT_OUT = {"corpus": "body", "mysticalability": "mystical abilities"}


class _Item(Part):
    name: Name
    type: Name
    system: dict[str, Any] = Field({}, validation_alias=AliasChoices("system", "data"))  # Before Foundry 10.


class _Actor(Part):
    name: Name
    type: Name
    items: list[_Item] = Field(max_length=5000)


class _Attribute(Part):
    shortcode: Name
    scorebase: Score | None


class _Trait(Part):
    """How older releases of the system kept attributes, among other things."""

    abbrev: str = ""
    intensity: str = ""
    textvalue: str | int | None = None


class _Skill(Part):
    shortcode: str | None = None
    skillbaseformula: str | None = Field(None, max_length=1000)
    initskillmult: float | None = Field(0, ge=0, le=limits.MULTIPLE)
    parentskillcode: str | None = None
    adoptparentmasterylevel: bool | None = False
    masterylevelbase: Ml | None = None
    improveflag: bool | None = False


def is_actor(data: Json) -> bool:
    return "items" in data and "type" in data


def attributes_in(formula: str) -> list[str] | None:
    """None for any formula but a plain list of attributes."""
    squeezed = "".join(formula.lower().split())
    for spelling in _SPELLINGS:
        if match := spelling.fullmatch(squeezed):
            codes = [re.split(r"[@.]", part)[-1] for part in match[1].split(",")]
            if len(codes) <= len(_BY_CODE) and all(code in _BY_CODE for code in codes):
                return [_BY_CODE[code] for code in codes]
    return None


def _system(item: _Item, part: Any) -> Any:
    try:
        return parse(part, item.system)
    except Unreadable as error:
        raise Unreadable(f"In the {item.type} {quoted(item.name)}: {error}") from error


@dataclass
class _Contents:
    """An actor's items, sorted out."""

    scores: dict[str, int | None] = field(default_factory=dict)
    skills: dict[str, tuple[str, _Skill]] = field(default_factory=dict)  # By folded name.
    left_out: Counter[str] = field(default_factory=Counter)

    def add(self, item: _Item) -> None:
        kind = folded(item.type)
        if kind == "attribute":
            attribute = _system(item, _Attribute)
            self._add_attribute(item, attribute.shortcode, attribute.scorebase)
        elif kind == "trait" and item.system.get("intensity") == "attribute":
            trait = _system(item, _Trait)
            self._add_attribute(item, trait.abbrev, _score_of(item, trait))
        elif kind == "skill" and folded(item.name) in self.skills:
            self.left_out[f"the second skill {item.name}"] += 1
        elif kind == "skill":
            self.skills[folded(item.name)] = item.name, _system(item, _Skill)
        else:
            self.left_out["gear" if kind.endswith("gear") else _LEFT_OUT.get(kind, kind)] += 1

    def _add_attribute(self, item: _Item, code: str, score: int | None) -> None:
        name = _BY_CODE.get(folded(code))
        if name and name not in self.scores:
            self.scores[name] = score
        else:
            self.left_out[f"the {'second' if name else 'unknown'} attribute {item.name}"] += 1

    def check_layout(self) -> None:
        """Or an empty character would come in, or one whose skills are all capped at 0."""
        skills = [skill for _, skill in self.skills.values()]
        if skills and not any(
            {"skillbaseformula", "masterylevelbase"} & each.model_fields_set for each in skills
        ):
            lacking = "None of its skills has a “skillBaseFormula” or a “masteryLevelBase”"
        elif not self.scores and (not skills or any(each.skillbaseformula for each in skills)):
            lacking = "None of its items is an attribute"
        else:
            return
        raise Unreadable(
            f"The layout of this Foundry actor is not understood. {lacking}. "
            "Open it in a current release of the system, and export it again."
        )


def _score_of(item: _Item, trait: _Trait) -> int | None:
    text = "" if trait.textvalue is None else str(trait.textvalue).strip()
    score = whole_number(text)
    if text and score is None:
        raise Unreadable(f"In the trait {quoted(item.name)}: {quoted(text)} is no score.")
    return score


def _opening(skill: _Skill, scores: Mapping[str, int]) -> int:
    attributes = attributes_in(skill.skillbaseformula or "")
    base = skill_base([scores.get(name, 0) for name in attributes]) if attributes else 0
    return int(round(base * (skill.initskillmult or 0), 6))


def _skills(skills: list[tuple[str, _Skill]], scores: Mapping[str, int]) -> tuple[Json, dict[str, list[str]]]:
    """The file's keys, and each warning with the skills that it is about."""
    file: Json = {"skills": {}, "custom_skills": {}, "flagged": []}
    unread, adopted, fractional = [], [], []
    by_code = {each.shortcode: each for _, each in reversed(skills) if each.shortcode}
    for name, skill in skills:
        official = bundled_rulebook().skill_named(name)
        attributes = attributes_in(skill.skillbaseformula or "")
        has_multiple = "initskillmult" in skill.model_fields_set
        multiple = official.multiple if official and not has_multiple else skill.initskillmult or 0
        ml = skill.masterylevelbase
        if skill.adoptparentmasterylevel and (parent := by_code.get(skill.parentskillcode or "")):
            ml = parent.masterylevelbase or 0  # As in Foundry, a parent's opening ML is not adopted.
            adopted.append(name)
        if multiple % 1:
            ml = _opening(skill, scores) if ml is None else ml
            fractional.append(name)
        file["skills"][name] = ml
        if official is None or (list(official.attributes), official.multiple) != (attributes, multiple):
            file["custom_skills"][name] = {"attributes": attributes, "multiple": int(multiple)}
        file["flagged"] += [name] if skill.improveflag else []
        unread += [name] if (skill.skillbaseformula or "").strip() and not attributes else []
    return file, {
        "The formula of {} could not be read: the ML is kept, with no base or cap.": unread,
        "The ML of {} is its parent skill’s, and will not follow that skill here.": adopted,
        "The multiple of {} was rounded down to a whole number. The ML is kept.": fractional,
    }


def to_character_file(data: Json) -> tuple[Json, list[str]]:
    actor = parse(_Actor, data)
    if folded(actor.type) not in _CHARACTERS:
        raise Unreadable(f"This Foundry actor is of type {quoted(actor.type)}. Only a being is a character.")
    contents = _Contents()
    for item in actor.items:
        contents.add(item)
    contents.check_layout()
    scores = {name: score for name, score in contents.scores.items() if score is not None}
    file, notes = _skills(list(contents.skills.values()), scores)
    most_left_out = contents.left_out.most_common(12)
    notes = {
        "Only attributes and skills come in. Left out: {}.": [
            name if number == 1 else f"{name} ({number})" for name, number in most_left_out
        ],
        "There is no score for {}, which counts as 0.": [
            name for name in contents.scores if name not in scores
        ],
        **notes,
    }
    warnings = [words.format(listed(names[:12])) for words, names in notes.items() if names]
    return {"format": 1, "game": "percentile", "name": actor.name, "attributes": scores, **file}, warnings
