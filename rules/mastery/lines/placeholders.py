"""Fills the placeholders of a line, with a character's own numbers or with words that suit anyone.

A placeholder is a sum of figures, each of which may have a multiple: `{Wisdom score + 2 × hallmark dice}`.
A unit may follow a colon: `{5 × hallmark tier:foot}` is "15 feet", or "5 × your hallmark tier in feet".
"""  # noqa: RUF002

import re
from dataclasses import dataclass, replace

from rules.mastery import actions
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.equipment.attacks import attribute_of, weapon_dc, weapon_name, weapon_rank
from rules.mastery.equipment.kit import Weapon
from rules.mastery.evaluation import Evaluation
from rules.mastery.masteries.ranks import RANKS, Rank
from rules.mastery.masteries.standing import Standing
from rules.mastery.picks.catalog import ANY_MELEE_TYPE, ANY_RANGED_TYPE
from rules.words import some_of

_PLACEHOLDER = re.compile(r"\{([^{}:]+)(?::(\w+))?\}")
_IN_WORDS = {
    "rank": "your {source} rank number",
    "DC": "your {source} DC",
    "form die": "your {source} die",
    "weapon rank": "your rank number with the weapon",
    "weapon DC": "your weapon’s DC",
    "weapon die": "your weapon’s attribute die",
    "weapon tier": "your weapon’s attribute tier",
    "weapon score": "your weapon’s attribute score",
    "hallmark dice": "one die of each hallmark tier reached",
    "half level": "half your level",
    "half Strength": "half your Strength score",
}

_Figure = int | tuple[int, ...] | None  # A number, the sides of some dice, or unknown.


@dataclass(frozen=True)
class Subject:
    """Whom and what a line is about."""

    evaluation: Evaluation | None  # None for anyone.
    level: int = 0
    source: str = ""  # The key of the mastery that gives it.
    least_rank: Rank = RANKS[0]  # An option that is not reached yet shows its numbers at this rank.
    weapons: tuple[Weapon, ...] = ()  # Those that can make a maneuver.


def filled(line: str, subject: Subject) -> str:
    return _PLACEHOLDER.sub(lambda found: _text(found[1], found[2] or "", subject), line)


def _text(formula: str, unit: str, subject: Subject) -> str:
    """A weapon's figure is that of the first weapon, followed by any others that differ."""
    text = _for_first_weapon(formula, unit, subject)
    if subject.evaluation is None or "weapon" not in formula:
        return text
    exceptions = []
    for weapon in subject.weapons[1:]:
        other = _for_first_weapon(formula, unit, replace(subject, weapons=(weapon,)))
        if other != text:
            exceptions.append(f"{other} with {weapon_name(subject.evaluation.rulebook, weapon)}")
    return f"{text} ({some_of(list(dict.fromkeys(exceptions)), 3)})" if exceptions else text


def _for_first_weapon(formula: str, unit: str, subject: Subject) -> str:
    parts = []
    total = None
    for term in formula.split(" + "):
        times, _, name = term.rpartition(" × ")
        figure = _figure(name, subject)
        if figure is None:
            return _in_words(formula, unit, subject)
        if isinstance(figure, int):
            total = (total or 0) + int(times or 1) * figure
        else:
            parts += [f"{times}d{sides}" for sides in figure]
    text = " + ".join(parts if total is None else [*parts, str(total)])
    if formula.endswith("DC"):
        return f"DC {text}"
    return f"{text} {unit if text == '1' else _plural(unit)}" if unit else text


def _plural(unit: str) -> str:
    return "feet" if unit == "foot" else f"{unit}s"


def _in_words(formula: str, unit: str, subject: Subject) -> str:
    source = subject.evaluation.rulebook.name_of(subject.source) if subject.evaluation else subject.source
    terms = []
    for term in formula.split(" + "):
        times, _, name = term.rpartition(" × ")
        words = name if name.isdigit() else _IN_WORDS.get(name, f"your {name}").format(source=source)
        if times and name.endswith((" die", " dice")):
            words = f"{words} rolled {'twice' if times == '2' else f'{times} times'}"
        elif times:
            words = f"{times} × {words}"
        terms.append(words)
    text = " + ".join(terms)
    return f"{text} in {_plural(unit)}" if unit else text


def _figure(name: str, subject: Subject) -> _Figure:
    evaluation, level = subject.evaluation, subject.level
    if evaluation is None:
        return None
    if name.isdigit():
        return int(name)
    if name in ("rank", "DC", "form die"):
        return _of_source(evaluation, name, subject)
    if name == "level":
        return level
    if name == "half level":
        return level // 2
    if name == "half Strength":
        return evaluation.attribute("Strength", level).score // 2
    owner, measure = name.rsplit(" ", 1)
    if owner == "hallmark":
        return _of_hallmark(evaluation, level, measure)
    if owner == "weapon":
        return _of_weapon(evaluation, measure, subject)
    if owner == "casting":
        form = evaluation.rulebook.masteries.get(subject.source)
        attribute = actions.paired_attribute(evaluation, level, form) if form else ""
        return _of_attribute(evaluation, level, attribute, measure) if attribute else None
    if owner in ATTRIBUTES:
        return _of_attribute(evaluation, level, owner, measure)
    skill = _standing(evaluation, subject) if owner == subject.source else evaluation.standing(owner, level)
    return (skill.rank.sides,)


def _of_attribute(evaluation: Evaluation, level: int, name: str, measure: str) -> _Figure:
    attribute = evaluation.attribute(name, level)
    figures: dict[str, _Figure] = {
        "die": (attribute.tier.sides,),
        "tier": attribute.tier.number,
        "score": attribute.score,
    }
    return figures[measure]


def _standing(evaluation: Evaluation, subject: Subject) -> Standing:
    standing = evaluation.standing(subject.source, subject.level)
    if standing.rank.number >= subject.least_rank.number:
        return standing
    return Standing(standing.mastery, subject.least_rank.points, subject.least_rank.points, False)


def _of_source(evaluation: Evaluation, name: str, subject: Subject) -> _Figure:
    if subject.source not in evaluation.rulebook.masteries:
        return None
    standing = _standing(evaluation, subject)
    if name == "DC":
        return actions.mastery_dc(evaluation, subject.level, standing)
    return standing.rank.number if name == "rank" else (standing.rank.sides,)


def _of_hallmark(evaluation: Evaluation, level: int, measure: str) -> _Figure:
    hallmark = actions.hallmark(evaluation, level)
    if hallmark is None:
        return None
    figures: dict[str, _Figure] = {
        "die": (hallmark.sides,),
        "dice": tuple(rank.sides for rank in RANKS[: hallmark.tier]),
        "tier": hallmark.tier,
        "DC": hallmark.dc,
    }
    return figures[measure]


def _of_weapon(evaluation: Evaluation, measure: str, subject: Subject) -> _Figure:
    if not subject.weapons:
        return None
    weapon, level = subject.weapons[0], subject.level
    attribute = attribute_of(evaluation, level, weapon)
    if measure not in ("rank", "DC"):
        return _of_attribute(evaluation, level, attribute, measure)
    rank = weapon_rank(evaluation, level, weapon)
    follows_its_type = subject.source in (weapon.type, ANY_MELEE_TYPE, ANY_RANGED_TYPE)
    if follows_its_type and rank.number < subject.least_rank.number:
        rank = subject.least_rank
    if measure == "rank":
        return rank.number
    return weapon_dc(evaluation, level, weapon, rank)
