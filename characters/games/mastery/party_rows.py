"""A Mastery character as one row of a spreadsheet, in and out."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from characters.core import limits
from characters.core.games.parts import PartyRows
from characters.core.games.values import BadCell, NoHistory
from characters.files.schema import Unreadable, quoted
from rules.mastery.attributes.tiers import ATTRIBUTES, DEFAULT_TIER, TIERS
from rules.mastery.choices import Adjustment, Choices
from rules.mastery.evaluation import Evaluation
from rules.mastery.masteries.ranks import RANK_NAMED, Rank
from rules.mastery.planning import solver
from rules.mastery.planning.goals import rank_named
from rules.mastery.planning.paper import CannotBeLegal, with_history
from rules.mastery.rulebook import Pool, Rulebook
from rules.problem import Problem
from rules.words import did_you_mean, folded

EXAMPLE: dict[str, str | int] = {
    "Name": "An example to type over",
    "Class": "Fighter",
    "Level": 6,
    "Strength": 4,
    "Swords": "Skilled",
    "Two-Handed Weapon": "Basic",
    "Stealth": 2,
}
_FIXED = ("Class", "Level", *ATTRIBUTES)
_TAKEN = {
    folded(each)
    for each in (
        *_FIXED,
        "Adjustments",
        "Name",
        "Player",
        "Legal",
        "Review",
        "Status",
        "Closed sheet",
        "Game",
    )
}
# Not "1.000", which is a thousand in half of the world.
_WHOLE = re.compile(r"\+?(\d{1,6})(?:[.,](?:0{1,2}|0{4,}))?")
_ADJUSTMENT = re.compile(rf"([+\-−]?\d{{1,4}}) ({'|'.join(Pool)})(?: points?)? at (?:level )?(\d{{1,2}})")


def _masteries(rulebook: Rulebook) -> dict[str, str]:
    """Each heading, with its mastery's key. Homebrew may have taken the name of another column."""
    return {
        f"{each.name} (mastery)" if folded(each.name) in _TAKEN else each.name: key
        for key, each in rulebook.masteries.items()
    }


def headings(rulebook: Rulebook) -> list[str]:
    return [*_FIXED, *_masteries(rulebook), "Adjustments"]


def cells(evaluation: Evaluation) -> dict[str, str | int]:
    choices = evaluation.choices.as_played()
    # Points that count for nothing are written too, or the row would come back legal without them.
    points = dict(Counter(key for _, key in choices.ledger))
    points |= {each.mastery.key: each.points for each in evaluation.standings(choices.level)}
    names = {key: heading for heading, key in _masteries(evaluation.rulebook).items()}
    adjustments = "; ".join(
        f"{each.points} {each.pool} at level {each.level}" for each in choices.adjustments
    )
    return {
        "Class": evaluation.character_class.name,
        "Level": choices.level,
        **{name: choices.tier(name).number for name in ATTRIBUTES},
        **{
            names.get(key, f"{key} (unknown)"): points[key]
            for key in evaluation.rulebook.in_order(points)
            if points[key]
        },
        **({"Adjustments": adjustments} if adjustments else {}),
    }


def _whole(text: str) -> int | None:
    match = _WHOLE.fullmatch(text)
    return int(match[1]) if match else None


def _number(given: Mapping[str, str], heading: str, noun: str, most: int) -> int:
    if heading not in given:
        raise BadCell(heading, f"the {noun} is missing.")
    number = _whole(given[heading])
    if number is None or not 1 <= number <= most:
        raise BadCell(heading, f"the {noun} must be from 1 to {most}, not {quoted(given[heading])}.")
    return number


def _total(heading: str, text: str) -> Rank | int:
    total = _whole(text)
    if total is not None:
        return total
    if rank := rank_named(text[:100]):
        return rank
    guess = did_you_mean(text[:100], RANK_NAMED)
    raise BadCell(heading, f"{quoted(text)} is neither a rank nor a whole number of points.{guess}")


def _adjustment(level: int, text: str) -> Adjustment:
    match = _ADJUSTMENT.fullmatch(folded(text))
    points = int(match[1].replace("−", "-")) if match else 0
    if not match or abs(points) > limits.ADJUSTMENT_POINTS or not 1 <= int(match[3]) <= level:
        raise BadCell(
            "Adjustments",
            f"{quoted(text)} must be like “2 skill at level {level}”, at a level that was reached.",
        )
    return Adjustment(int(match[3]), Pool(match[2]), points, "From a spreadsheet")


def read(rulebook: Rulebook, given: Mapping[str, str]) -> Choices:
    if "Class" not in given:
        raise BadCell("Class", "the class is missing.")
    character_class = rulebook.class_named(given["Class"])
    if character_class is None:
        guess = did_you_mean(given["Class"][:100], [each.name for each in rulebook.classes_on_offer], 0.6)
        raise BadCell("Class", f"the class {quoted(given['Class'])} is unknown.{guess}")
    level = _number(given, "Level", "level", rulebook.house_rules.max_level)
    tiers = {name: _number(given, name, "tier", max(TIERS)) for name in ATTRIBUTES if name in given}
    masteries = {heading: key for heading, key in _masteries(rulebook).items() if heading in given}
    totals = {key: _total(heading, given[heading]) for heading, key in masteries.items()}
    adjustments = [each for each in given.get("Adjustments", "").split(";") if each.strip()]
    if len(adjustments) > limits.ADJUSTMENTS:
        raise BadCell("Adjustments", f"there are more than {limits.ADJUSTMENTS}.")
    sheet = Choices(
        character_class.key,
        level,
        attributes={name: tier for name, tier in tiers.items() if tier != DEFAULT_TIER},
        adjustments=tuple(map(partial(_adjustment, level), adjustments)),
    )
    if archived := [each for key in totals if (each := rulebook.masteries[key]).archived]:
        # They take no new points, and these are old ones.
        reopened = {each.key: replace(each, archived=False) for each in archived}
        rulebook = replace(rulebook, masteries={**rulebook.masteries, **reopened})
    try:
        return with_history(rulebook, sheet, totals)
    except CannotBeLegal as refusal:
        name = rulebook.name_of(refusal.keys[0]) if len(refusal.keys) == 1 else None
        raise NoHistory(Problem(refusal.code, str(refusal), mastery=name)) from refusal
    except solver.Undecided as error:
        raise Unreadable(f"could not decide within {solver.SECONDS:g} seconds.") from error


PARTY_ROWS = PartyRows[Rulebook, Choices](example=EXAMPLE, read=read)
