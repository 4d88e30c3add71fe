"""Reading a Mastery character from a row of a spreadsheet."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from characters.core import limits
from characters.core.games.cells import CLASS, LEVEL, BadCell, Cells, NoHistory
from characters.core.games.parts import PartyRows
from characters.files.schema import Unreadable
from characters.games.mastery.levels.starting import starting_play
from characters.games.mastery.roster import SCORES, headings, mastery_headings
from rules.mastery.attributes.scores import HIGHEST_SCORE, tier_for
from rules.mastery.attributes.tiers import DEFAULT_TIER, TIERS
from rules.mastery.choices import Adjustment, Choices
from rules.mastery.evaluation import evaluate
from rules.mastery.masteries.access import granted_points
from rules.mastery.masteries.ranks import Rank, rank_for
from rules.mastery.masteries.typed import ALSO_CALLED, parts_of, total_meant
from rules.mastery.planning import solver
from rules.mastery.planning.paper import CannotBeLegal, with_history
from rules.mastery.planning.program import Undecided
from rules.mastery.rulebook import Pool, Rulebook
from rules.matching import is_respelling
from rules.problem import Problem, Refused
from rules.words import count, folded, quoted

EXAMPLE: dict[str, str | int] = {
    "Name": "An example to type over",
    "Class": "Fighter",
    "Level": 6,
    "Strength": 4,
    "Swords": "Skilled",
    "Two-Handed Weapon": "Basic",
    "Stealth": 2,
}
_ALSO_CALLED = ALSO_CALLED | {"AGL": "Agility", "PHYS": "Physique", "CHR": "Charisma"}
_ADJUSTMENT = re.compile(rf"([+\-−]?\d{{1,4}}) ({'|'.join(Pool)})(?: points?)? at (?:level )?(\d{{1,2}})")
_TIER = re.compile(r"^(?:tier|t) ?(?=\d)")


def _tier(cells: Cells, name: str) -> int:
    """A tier, its die, or both. A number is a score only where its heading says so."""
    words, numbers, dice = parts_of(_TIER.sub("", folded(cells[name][:100])))
    tiers = {*numbers, *(next((n for n, each in TIERS.items() if each.sides == sides), 0) for sides in dice)}
    if not words and len(tiers) == 1 and tiers <= TIERS.keys():
        if not numbers:
            cells.was_read(name, f"tier {min(tiers)}")
        return min(tiers)
    cause = f"the tier must be from 1 to {max(TIERS)}, not {quoted(cells[name])}."
    if max(TIERS) < max(numbers, default=0) <= HIGHEST_SCORE:
        cause += f" If it is a score, the column is “{SCORES[name]}”."
    elif not words and len(tiers) > 1 and tiers <= TIERS.keys():
        cause = f"{quoted(cells[name])} names two tiers. Keep one."
    raise BadCell(name, cause)


def _with_attributes(rulebook: Rulebook, cells: Cells, choices: Choices, level_before: int) -> Choices:
    """What the sheet says of an attribute, unless it already comes to that."""
    evaluation = evaluate(rulebook, choices)
    tiers, scores = dict(choices.attributes), dict(choices.attribute_scores)
    for name, heading in SCORES.items():
        score = cells.number(heading, "score", 1, HIGHEST_SCORE) if cells[heading] else None
        tier = _tier(cells, name) if cells[name] else None
        if score and tier and tier_for(score).number != tier:
            raise BadCell(name, f"tier {tier} does not go with a score of {score}. Keep one of them.")
        before, now = (evaluation.attribute(name, level) for level in (level_before, choices.level))
        agreed, agrees = (
            (each.score == score and each.known_by != "tier") if score else tier in (None, each.tier.number)
            for each in (before, now)
        )
        if agrees:
            if not score and now.known_by != "tier":
                cells.was_kept(heading, now.score)
            if not (score or tier) and now.tier.number != DEFAULT_TIER:
                cells.was_kept(name, f"tier {now.tier.number}")
            continue
        if agreed and name in choices.attribute_rolls:
            cells.readings.append(
                f"{name} is built from its roll and points, and is {now.score} (tier {now.tier.number}) "
                f"at level {choices.level}."
            )
            continue
        if name in choices.attribute_rolls:
            cause = f"{name} is built from its roll and points, which come to a score of {now.score}."
            raise BadCell(heading if score else name, f"{cause} Change it in the builder.")
        tiers.pop(name, None)
        scores.pop(name, None)
        if score:
            scores[name] = score
        elif tier and tier != DEFAULT_TIER:
            tiers[name] = tier
    return replace(choices, attributes=tiers, attribute_scores=scores)


def _total(cells: Cells, heading: str) -> Rank | int:
    try:
        total = total_meant(cells[heading]) if cells[heading] else 0
    except Refused as refusal:
        raise BadCell(heading, f"{quoted(cells[heading])} {refusal}") from refusal
    if isinstance(total, Rank) and is_respelling(parts_of(cells[heading])[0], total.name):
        cells.was_read(heading, total.name)
    return total


def _totals(rulebook: Rulebook, cells: Cells, old: Choices) -> dict[str, Rank | int]:
    """A rank that a character already has keeps the points on its way to the next."""
    held = Counter(key for level, key in old.ledger if level <= old.level and key in rulebook.masteries)
    totals: dict[str, Rank | int] = dict(held)
    for heading, key in mastery_headings(rulebook).items():
        if heading in cells.texts:
            total = _total(cells, heading)
            if total != rank_for(held[key]) and (cells[heading] or key in held):
                totals[key] = total
    return totals


def _without_granted(
    rulebook: Rulebook, cells: Cells, new: Choices, totals: dict[str, Rank | int]
) -> dict[str, Rank | int]:
    """A roster has a granted skill's points at the old level, which must not stop an update."""
    granted = rulebook.played_class(new.class_key).granted_skills
    points = granted_points(new.level)
    for heading, key in mastery_headings(rulebook).items():
        if key in granted and cells[heading] and _total(cells, heading) not in (points, rank_for(points)):
            cells.readings.append(
                f"{heading} advances by itself, and has {count(points, 'point')} at level {new.level}."
            )
    return {key: total for key, total in totals.items() if key not in granted}


def _adjustment(level: int, text: str) -> Adjustment:
    match = _ADJUSTMENT.fullmatch(folded(text))
    points = int(match[1].replace("−", "-")) if match else 0
    if not match or abs(points) > limits.ADJUSTMENT_POINTS or not 1 <= int(match[3]) <= level:
        raise BadCell(
            "Adjustments",
            f"{quoted(text)} must be like “2 skill at level {level}”, at a level that was reached.",
        )
    return Adjustment(int(match[3]), Pool(match[2]), points, "From a spreadsheet")


def _adjustments(cells: Cells, level: int, old: Choices) -> Iterator[Adjustment]:
    """Those that a character has keep their reasons. A GM's awards, and the plan's, stay whatever is said."""
    texts = [each for each in cells["Adjustments"].split(";") if each.strip()]
    if len(texts) > limits.ADJUSTMENTS:
        raise BadCell("Adjustments", f"there are more than {limits.ADJUSTMENTS}.")
    given = [_adjustment(level, text) for text in texts]
    for each in old.adjustments:
        same = Adjustment(each.level, each.pool, each.points, "From a spreadsheet")
        if each.extra_pick:  # A spreadsheet has no words for one.
            pass
        elif same in given:
            given.remove(same)
        elif "Adjustments" in cells.texts and not each.awarded_in and each.level <= old.level:
            continue
        yield each
    yield from given


def _history(rulebook: Rulebook, sheet: Choices, totals: dict[str, Rank | int]) -> Choices:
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


def read(rulebook: Rulebook, cells: Cells, old: Choices | None) -> Choices:
    classes = {each.name: key for key, each in rulebook.classes.items()}
    class_key = classes[cells.one_of(CLASS, "class", list(classes))]
    level = cells.number(LEVEL, "level", 1, rulebook.house_rules.max_level)
    is_update = old is not None
    old = old or Choices(class_key, level)
    old = old.back_at(level) if level < old.level else old
    new = _with_attributes(rulebook, cells, replace(old, class_key=class_key, level=level), old.level)
    adjustments = tuple(_adjustments(cells, level, old))
    played = tuple(each for each in adjustments if each.level <= level)
    totals = _totals(rulebook, cells, old)
    if is_update:
        totals = _without_granted(rulebook, cells, new, totals)
    found = _history(rulebook, Choices(class_key, level, old.ledger, adjustments=played), totals)
    cells.readings[:] = dict.fromkeys(cells.readings)
    untouched = {point for point in old.ledger if point[0] > level or point[1] not in rulebook.masteries}
    keeps_forms = class_key == old.class_key and set(found.entropic_forms) <= set(old.entropic_forms)
    return replace(
        new,
        ledger=found.ledger | untouched,
        unconfirmed=old.unconfirmed - found.ledger,
        entropic_forms=old.entropic_forms if keeps_forms else found.entropic_forms,
        adjustments=adjustments,
    )


def _is_figure(text: str) -> bool:
    try:
        total_meant(text)
    except Refused:
        return not parts_of(text)[0]
    return True


PARTY_ROWS = PartyRows[Rulebook, Choices](
    example=EXAMPLE,
    required=(CLASS, LEVEL),
    headings=lambda rulebook: [*headings(rulebook), *SCORES.values()],
    classes=lambda rulebook: [each.name for each in rulebook.classes_on_offer],
    also_called=lambda _: _ALSO_CALLED,
    is_figure=_is_figure,
    read=read,
    starting_play=starting_play,
)
