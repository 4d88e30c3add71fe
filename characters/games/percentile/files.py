"""The game's keys in the character file, and in `validate`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from characters.core import limits
from characters.core.games.parts import Files
from characters.core.games.values import FileChoices, Json
from characters.files.schema import Name, Part, Unreadable, fold_keys, parse, unknown_keys
from characters.games.percentile import foundry
from characters.games.percentile.file_numbers import Ml, Score
from characters.games.percentile.party_rows import roster_cells
from rules.percentile.choices import Choices
from rules.percentile.evaluation import Evaluation, index_of
from rules.percentile.rulebook import (
    ATTRIBUTES,
    CAMPAIGN_CATEGORY,
    Rulebook,
    Skill,
    added_skills,
    attribute_named,
    bundled_rulebook,
)
from rules.words import did_you_mean, folded, matching, quoted


class _OwnSkill(Part):
    # Null for a skill from elsewhere whose formula could not be read.
    attributes: Annotated[list[Name], Field(max_length=len(ATTRIBUTES))] | None
    multiple: int = Field(0, ge=0, le=limits.MULTIPLE)
    key: Name | None = None  # Of a skill that a campaign made.


class _File(Part):
    attributes: dict[str, Score] = {}
    skills: dict[Name, Ml | None] = Field({}, max_length=limits.SKILLS)
    custom_skills: dict[Name, _OwnSkill] = Field({}, max_length=limits.SKILLS)
    flagged: list[Name] = Field([], max_length=limits.SKILLS)


class _CampaignSkill(Part):
    key: Name | None = None
    name: Name
    attributes: list[Name] = Field(min_length=1, max_length=len(ATTRIBUTES))
    multiple: int = Field(ge=0, le=limits.MULTIPLE)
    archived: bool = False


class _Homebrew(Part):
    skills: list[_CampaignSkill] = Field([], max_length=limits.HOMEBREW_ENTRIES)


def _attribute(name: str) -> str:
    if found := attribute_named(name):
        return found
    raise Unreadable(f"The attribute {quoted(name)} is unknown.{did_you_mean(name, ATTRIBUTES)}")


def read(rulebook: Rulebook, data: Json) -> FileChoices[Rulebook, Choices]:
    file = parse(_File, data)
    for named in ("skills", "custom_skills"):
        fold_keys(data.get(named, {}))  # Refuses a name that is there twice.
    warnings = [
        *file.unknown_keys(),
        *(each for own in file.custom_skills.values() for each in own.unknown_keys("a skill")),
    ]
    warnings += unknown_keys(
        [name for name in file.attributes if not attribute_named(name)], list(ATTRIBUTES), "attributes"
    )
    attributes: dict[str, int] = {}
    for name, score in file.attributes.items():
        if (known := attribute_named(name)) and attributes.setdefault(known, score) != score:
            raise Unreadable(f"The attribute {known} is there twice.")

    keys = {folded(skill.name): key for key, skill in rulebook.skills.items()}
    own = {}
    made = {}
    for name, given in file.custom_skills.items():
        if given.attributes == []:
            raise Unreadable(f"The skill {quoted(name)} needs at least one attribute.")
        governing = tuple(map(_attribute, given.attributes or ()))
        if given.key and governing and folded(name) not in keys and given.key not in keys.values():
            keys[folded(name)] = given.key
            made[given.key] = Skill(given.key, name, governing, given.multiple, CAMPAIGN_CATEGORY)
        else:
            key = keys.setdefault(folded(name), name)
            own[key] = Skill(key, key, governing, given.multiple)
    rulebook = replace(rulebook, skills={**rulebook.skills, **made})
    skills = {keys.setdefault(folded(name), name): ml for name, ml in file.skills.items()}
    flagged = {keys.get(folded(name), name) for name in file.flagged}
    warnings += [
        f"{quoted(name)} is flagged but not among the skills." for name in sorted(flagged - set(skills))[:20]
    ]
    return FileChoices(rulebook, Choices(attributes, skills, own, frozenset(flagged & set(skills))), warnings)


def write(rulebook: Rulebook, choices: Choices) -> Json:
    """A campaign's skills are written as custom ones with a key, so that the file opens whole anywhere."""
    official = bundled_rulebook().skills
    names = {key: choices.name_of(rulebook, key) for key in {**choices.skills, **choices.own_skills}}
    defined = {
        key: skill
        for key in names
        if (skill := choices.skill(rulebook, key)) and (key in choices.own_skills or key not in official)
    }
    parts = {
        "attributes": {name: choices.attributes[name] for name in ATTRIBUTES if name in choices.attributes},
        "skills": {names[key]: choices.skills[key] for key in sorted(choices.skills, key=names.__getitem__)},
        "custom_skills": {
            names[key]: {"attributes": list(skill.attributes) or None, "multiple": skill.multiple}
            | ({} if key in choices.own_skills else {"key": key})
            for key, skill in defined.items()
        },
        "flagged": sorted(names[key] for key in choices.flagged),
    }
    return {key: value for key, value in parts.items() if value}


def write_homebrew(rulebook: Rulebook) -> Json:
    fields = _CampaignSkill.model_fields
    return {"skills": [{name: getattr(each, name) for name in fields} for each in added_skills(rulebook)]}


def read_homebrew(data: Json) -> Rulebook:
    skills = dict(bundled_rulebook().skills)
    for each in parse(_Homebrew, data).skills:
        key = each.key or each.name
        if key in skills or matching(each.name, (other.name for other in skills.values())):
            raise Unreadable(f"The skill {quoted(each.name)} is there twice.")
        attributes = tuple(map(_attribute, each.attributes))
        skills[key] = Skill(key, each.name, attributes, each.multiple, CAMPAIGN_CATEGORY, each.archived)
    return Rulebook(skills)


def report(evaluation: Evaluation) -> Json:
    figures = ("base", "opening", "cap", "ml", "index", "competence", "aura_governed")
    scores = {
        name: evaluation.choices.attributes[name]
        for name in ATTRIBUTES
        if name in evaluation.choices.attributes
    }
    mls = {name: evaluation.attribute_ml(name) for name in scores}
    return {
        "skills": {
            each.skill.name: {name: getattr(each, name) for name in figures}
            for each in evaluation.standings.values()
        },
        "attributes": {
            name: {"score": scores[name], "ml": ml, "index": index_of(ml)} for name, ml in mls.items()
        },
    }


def report_lines(evaluation: Evaluation) -> Iterator[str]:
    figures = report(evaluation)
    for name, each in figures["attributes"].items():
        yield f"{name} {each['score']}: ML {each['ml']}"
    for name, each in figures["skills"].items():
        cap = "" if each["cap"] is None else f" of at most {each['cap']}"
        yield f"{name}: ML {each['ml']}{cap}, Index {each['index']}, {each['competence']}"


def sheet_lines(evaluation: Evaluation) -> Iterator[str]:
    scores = evaluation.choices.attributes
    if scores:
        yield "Attributes: " + ", ".join(f"{name} {scores[name]}" for name in ATTRIBUTES if name in scores)
    if skills := [f"{each.skill.name} {each.ml}" for each in evaluation.standings.values()]:
        yield f"Mastery Levels: {', '.join(skills)}"


def from_another_program(data: Json) -> tuple[Json, list[str]] | None:
    return foundry.to_character_file(data) if foundry.is_actor(data) else None


FILES = Files[Rulebook, Choices, Evaluation](
    read=read,
    write=write,
    read_homebrew=read_homebrew,
    write_homebrew=write_homebrew,
    report=report,
    report_lines=report_lines,
    sheet_lines=sheet_lines,
    roster_headings=lambda _: list(ATTRIBUTES),
    roster_cells=roster_cells,
    from_another_program=from_another_program,
)
