"""A Foundry VTT actor export, turned into a character file. Formulas are read, never evaluated."""

import re
from collections import Counter
from typing import Any

from pydantic import Field

from characters.core import limits
from characters.core.games.values import Json
from characters.files.schema import Name, Part, Unreadable, parse, quoted
from characters.games.percentile.file_numbers import Ml, Score
from rules.percentile.rulebook import ATTRIBUTES, bundled_rulebook
from rules.words import folded, listed

_BY_CODE = {attribute.code: name for name, attribute in ATTRIBUTES.items()}
_SPELLINGS = (re.compile(r"(@\w+(?:,@\w+)*)"), re.compile(r"sb\((attr\.\w+(?:,attr\.\w+)*)\)"))
_LEFT_OUT = {"corpus": "body", "mysticalability": "mystical abilities"}


class _Item(Part):
    name: Name
    type: Name
    system: dict[str, Any] = {}


class _Actor(Part):
    name: Name
    type: Name
    items: list[_Item] = Field(max_length=5000)


class _Attribute(Part):
    shortcode: Name
    scorebase: Score


class _Skill(Part):
    skillbaseformula: str | None = Field(None, max_length=1000)
    initskillmult: int | None = Field(0, ge=0, le=limits.MULTIPLE)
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


def to_character_file(data: Json) -> tuple[Json, list[str]]:
    actor = parse(_Actor, data)
    if folded(actor.type) != "being":
        raise Unreadable(f"This Foundry actor is of type {quoted(actor.type)}. Only a being is a character.")
    file: Json = {"attributes": {}, "skills": {}, "custom_skills": {}, "flagged": []}
    left_out: Counter[str] = Counter()
    unread = []
    seen = set()
    for item in actor.items:
        kind = folded(item.type)
        if kind == "attribute":
            attribute = _system(item, _Attribute)
            name = _BY_CODE.get(folded(attribute.shortcode))
            if name and name not in file["attributes"]:
                file["attributes"][name] = attribute.scorebase
            else:
                left_out[f"the {'second' if name else 'unknown'} attribute {item.name}"] += 1
        elif kind == "skill" and folded(item.name) in seen:
            left_out[f"the second skill {item.name}"] += 1
        elif kind == "skill":
            seen.add(folded(item.name))
            skill = _system(item, _Skill)
            official = bundled_rulebook().skill_named(item.name)
            attributes = attributes_in(skill.skillbaseformula or "")
            multiple = skill.initskillmult or 0
            file["skills"][item.name] = skill.masterylevelbase
            if official is None or (list(official.attributes), official.multiple) != (attributes, multiple):
                file["custom_skills"][item.name] = {"attributes": attributes, "multiple": multiple}
            file["flagged"] += [item.name] if skill.improveflag else []
            unread += [] if attributes else [item.name]
        else:
            left_out["gear" if kind.endswith("gear") else _LEFT_OUT.get(kind, kind)] += 1

    warnings = []
    if left_out:
        things = [name if number == 1 else f"{name} ({number})" for name, number in left_out.most_common(12)]
        warnings.append(f"Only attributes and skills come in. Left out: {listed(things)}.")
    if unread:
        warnings.append(
            f"The formula of {listed(unread[:12])} could not be read: the ML is kept, with no base or cap."
        )
    return {"format": 1, "game": "percentile", "name": actor.name, **file}, warnings
