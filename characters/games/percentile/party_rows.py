"""A d100 character as one row of a spreadsheet, in and out."""

import re
from dataclasses import replace

from characters.core import limits
from characters.core.games.cells import BadCell, Cells, NoHistory
from characters.core.games.parts import PartyRows
from characters.files.schema import Unreadable
from rules.matching import Names
from rules.numbers import whole_number
from rules.percentile.choices import Choices
from rules.percentile.evaluation import Evaluation, evaluate, standing_in
from rules.percentile.rulebook import ATTRIBUTES, Rulebook, Skill
from rules.words import folded, quoted

_ML, _FORMULA, _UNKNOWN = " ML", " formula", "Unknown"
_UNLIKELY_SCORE = 30  # Scores are rolled on 3d6, so a higher one may well be an ML.
_CODES = {each.code: name for name, each in ATTRIBUTES.items()}
_ATTRIBUTES = Names(ATTRIBUTES, _CODES)
_FORMULA_PARTS = re.compile(r"(.{1,300}?) ?[×x*] ?(\d{1,2})")


def _formula(skill: Skill) -> str:
    return f"{', '.join(skill.attributes)} ×{skill.multiple}" if skill.attributes else _UNKNOWN


def roster_cells(evaluation: Evaluation) -> dict[str, str | int]:
    cells: dict[str, str | int] = {**evaluation.choices.attributes}
    for key, each in evaluation.standings.items():
        skill = each.skill
        cells[skill.name + _ML] = each.ml
        if key in evaluation.choices.own_skills:
            cells[skill.name + _FORMULA] = _formula(skill)
    return cells


def _own_skill(cells: Cells, key: str, name: str) -> Skill:
    text = cells[name + _FORMULA]
    if folded(text) == folded(_UNKNOWN):
        return Skill(key, name, (), 0)
    match = _FORMULA_PARTS.fullmatch(text)
    found = [_ATTRIBUTES.meant(each) for each in match[1].split(",")] if match else []
    if not match or len(found) > len(ATTRIBUTES) or any(len(each) != 1 for each in found):
        raise BadCell(name + _FORMULA, f"{quoted(text)} must be like “Agility, Dexterity ×3”.")
    return Skill(key, name, tuple(each[0] for each in found), int(match[2]))


def _scores(cells: Cells, old: Choices) -> dict[str, int]:
    scores = dict(old.attributes)
    for name in ATTRIBUTES:
        if not cells[name]:
            if name in scores:
                cells.was_kept(name, scores[name])
        elif name not in scores or whole_number(cells[name]) != scores[name]:
            scores[name] = cells.number(name, "score", -limits.SCORE, limits.SCORE)
            if scores[name] > _UNLIKELY_SCORE:
                cells.readings.append(
                    f"{name} {scores[name]} was read as a score, though 3d6 rolls 18 at most."
                )
    return scores


def read(rulebook: Rulebook, cells: Cells, old: Choices | None) -> Choices:
    old = old or Choices()
    skills, own = dict(old.skills), dict(old.own_skills)
    new = replace(old, attributes=_scores(cells, old), skills=skills, own_skills=own)
    keys = {folded(each.name): key for key, each in {**rulebook.skills, **own}.items()}
    for name in dict.fromkeys([*cells.ending_in(_ML), *cells.ending_in(_FORMULA)]):
        key = keys.get(folded(name), name)
        if cells[name + _FORMULA]:
            defined = _own_skill(cells, key, name)
            if key not in own or _formula(own[key]) != _formula(defined):
                own[key] = defined
        elif key in own and cells[name + _ML] and name + _FORMULA in cells.texts:
            if key in rulebook.skills:
                del own[key]
            else:
                cells.was_kept(name + _FORMULA, _formula(own[key]))
        if not cells[name + _ML]:
            if name + _ML in cells.texts:
                skills.pop(key, None)
            continue
        ml = cells.number(name + _ML, "ML", 0, limits.ML, unit="%")
        if (skill := new.skill(rulebook, key)) is None:
            skill = own[key] = Skill(key, name, (), 0)
            cells.readings.append(f"{quoted(name)} is not listed, and comes in as a skill of its own.")
        if key not in skills or ml != standing_in(skill, new).ml:
            skills[key] = None if ml == standing_in(skill, new).opening else ml
    if max(len(skills), len(own)) > limits.SKILLS:
        raise Unreadable(f"it would have more than {limits.SKILLS} skills.")
    known = evaluate(rulebook, old).problems
    if problem := next((each for each in evaluate(rulebook, new).problems if each not in known), None):
        raise NoHistory(problem)
    return replace(new, flagged=old.flagged.intersection(skills))


PARTY_ROWS = PartyRows[Rulebook, Choices](
    example={"Name": "An example to type over", "Agility": 13, "Dexterity": 12, "Climbing ML": 52},
    required=(),
    headings=lambda rulebook: [*ATTRIBUTES, *(each.name + _ML for each in rulebook.skills.values())],
    also_called=lambda rulebook: {each.name: each.name + _ML for each in rulebook.skills.values()} | _CODES,
    own_endings={_ML: "The ML of your own skill, {}", _FORMULA: "The formula of your own skill, {}"},
    is_figure=lambda text: whole_number(text.removesuffix("%")) is not None,
    read=read,
)
