"""A Mastery character as one row of a spreadsheet, in and out."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from characters.core import limits
from characters.core.games.parts import PartyRows
from characters.core.games.values import ONLY_SHOWN, BadCell, NoHistory
from characters.files.schema import Unreadable, quoted
from rules.mastery.attributes.scores import HIGHEST_SCORE, tier_for
from rules.mastery.attributes.tiers import ATTRIBUTES, DEFAULT_TIER, TIERS
from rules.mastery.choices import Adjustment, Choices
from rules.mastery.difference import describe_item
from rules.mastery.evaluation import Evaluation
from rules.mastery.masteries.ranks import RANK_NAMED, Rank
from rules.mastery.planning import solver
from rules.mastery.planning.goals import rank_named
from rules.mastery.planning.paper import CannotBeLegal, with_history
from rules.mastery.planning.program import Undecided
from rules.mastery.rulebook import Pool, Rulebook
from rules.mastery.vitals.figures import known_vitals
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
_SCORES = {name: f"{name} score" for name in ATTRIBUTES}
_TAKEN = {
    folded(each)
    for each in (
        *_FIXED,
        *_SCORES.values(),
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
    attributes = [evaluation.attribute(name, choices.level) for name in ATTRIBUTES]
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
        **{each.name: each.tier.number for each in attributes},
        **{_SCORES[each.name]: each.score for each in attributes if each.known_by != "tier"},
        **{f"{ONLY_SHOWN}{name}": value for name, value in _shown(evaluation).items() if value},
        **{
            names.get(key, f"{key} (unknown)"): points[key]
            for key in evaluation.rulebook.in_order(points)
            if points[key]
        },
        **({"Adjustments": adjustments} if adjustments else {}),
    }


def _shown(evaluation: Evaluation) -> dict[str, str | int]:
    """The rest of the sheet, which only a character file can bring back."""
    choices = evaluation.choices
    kit = choices.kit
    earned = evaluation.picks(choices.level).earned.values()
    return {
        **known_vitals(evaluation, choices.level),
        "Load": evaluation.load(choices.level).total,
        "Armor": "; ".join(filter(None, [kit.armor_name, kit.shield_name])),
        "Weapons": "; ".join(each.name for each in kit.weapons if each.name),
        "Gear": "; ".join(map(describe_item, kit.gear)),
        "Picks": "; ".join(ability.name for each in earned for ability in each.abilities),
        "Spells": "; ".join(each.name for each in choices.spells),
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


def _attributes(given: Mapping[str, str]) -> tuple[dict[str, int], dict[str, int]]:
    """The typed tiers, and the typed scores. A number is a score only where its heading says so."""
    tiers = {}
    scores = {}
    for name, heading in _SCORES.items():
        if heading in given:
            scores[name] = _number(given, heading, "score", HIGHEST_SCORE)
        if name not in given:
            continue
        if max(TIERS) < (_whole(given[name]) or 0) <= HIGHEST_SCORE:
            cause = f"the tier must be from 1 to {max(TIERS)}, not {quoted(given[name])}."
            raise BadCell(name, f"{cause} If it is a score, head the column “{heading}”.")
        tier = _number(given, name, "tier", max(TIERS))
        if name in scores and tier_for(scores[name]).number != tier:
            raise BadCell(name, f"tier {tier} does not go with a score of {scores[name]}. Keep one of them.")
        if name not in scores and tier != DEFAULT_TIER:
            tiers[name] = tier
    return tiers, scores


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
    tiers, scores = _attributes(given)
    masteries = {heading: key for heading, key in _masteries(rulebook).items() if heading in given}
    totals = {key: _total(heading, given[heading]) for heading, key in masteries.items()}
    adjustments = [each for each in given.get("Adjustments", "").split(";") if each.strip()]
    if len(adjustments) > limits.ADJUSTMENTS:
        raise BadCell("Adjustments", f"there are more than {limits.ADJUSTMENTS}.")
    sheet = Choices(
        character_class.key,
        level,
        attributes=tiers,
        attribute_scores=scores,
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
    except Undecided as error:
        raise Unreadable(f"could not decide within {solver.SECONDS:g} seconds.") from error


PARTY_ROWS = PartyRows[Rulebook, Choices](example=EXAMPLE, more_headings=tuple(_SCORES.values()), read=read)
