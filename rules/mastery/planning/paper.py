"""A character kept on paper has totals and no history. This finds one that is legal."""

from collections.abc import Mapping
from dataclasses import replace

from rules.mastery.choices import Choices
from rules.mastery.evaluation import Evaluation, evaluate
from rules.mastery.masteries import access
from rules.mastery.masteries.ranks import Rank, rank_for
from rules.mastery.planning.planner import Clash, meet
from rules.mastery.planning.reach import Horizon
from rules.mastery.planning.solver import Need
from rules.mastery.rulebook import Rulebook
from rules.problem import Refused
from rules.words import count


class CannotBeLegal(Refused):
    def __init__(self, code: str, reason: str, keys: list[str]) -> None:
        super().__init__(reason)
        self.code = code
        self.keys = keys  # The masteries at fault.


def with_history(rulebook: Rulebook, sheet: Choices, totals: Mapping[str, Rank | int]) -> Choices:
    """`sheet` has the class and level, and any points to keep where they are if that can be legal.

    A rank means its least points. May raise `Undecided`.
    """
    character_class = rulebook.played_class(sheet.class_key)
    needs = []
    for key, total in totals.items():
        points = total.points if isinstance(total, Rank) else total
        if key in character_class.granted_skills:
            granted = access.granted_points(sheet.level)
            if total not in (granted, rank_for(granted)):
                has = f"{rank_for(granted).name} with {count(granted, 'point')}"
                raise CannotBeLegal(
                    "no_access",
                    f"{rulebook.name_of(key)} advances by itself, and is {has} at level {sheet.level}.",
                    [key],
                )
        elif points:
            needs.append(Need(key, points, sheet.level))

    forms = [
        need.key
        for need in needs
        if need.key in character_class.entropic_forms and character_class.chooses_forms
    ]
    sheet = replace(sheet, entropic_forms=tuple(rulebook.in_order(forms)))
    if sheet.ledger and (kept := _keeping(rulebook, sheet, needs)):
        return kept
    start = evaluate(rulebook, replace(sheet, level=1, ledger=frozenset()))
    if start.problems:
        raise CannotBeLegal(start.problems[0].code, start.problems[0].message, forms)
    found = meet(Horizon(start, 1), needs)
    if isinstance(found, Clash):
        clashing = [needs[position] for position in found.positions]
        raise CannotBeLegal(_code(start, clashing[0]), found.reason, [need.key for need in clashing])
    return replace(found.choices, level=sheet.level)


def _keeping(rulebook: Rulebook, sheet: Choices, needs: list[Need]) -> Choices | None:
    """Each mastery keeps its earliest points, as many as it needs."""
    earliest = sorted(point for point in sheet.ledger if point[0] <= sheet.level)
    kept = ([point for point in earliest if point[1] == need.key][: need.points] for need in needs)
    start = evaluate(rulebook, replace(sheet, ledger=frozenset().union(*kept)))
    found = meet(Horizon(start, sheet.level, fill_past=True), needs)
    return None if isinstance(found, Clash) else found.choices


def _code(start: Evaluation, need: Need) -> str:
    """The fault that any history with these totals would have."""
    if need.key in start.closed:
        return "no_access"
    if need.points > start.standing(need.key, 1).cap:
        return "over_cap"
    return "twice_in_level" if need.points > need.level else "over_budget"
