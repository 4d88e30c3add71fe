"""The places of a character's lists, each as a menu."""

from functools import lru_cache
from typing import NamedTuple

from rules.mastery.evaluation import Evaluation
from rules.mastery.picks.catalog import LISTS, Ability, PickList
from rules.mastery.picks.places import Picks, Place


class PickLine(NamedTuple):
    list: PickList
    position: int
    place: Place
    options: dict[str, str]
    more: int  # Further places in the list, which open once this one is filled.


def _label(pick_list: PickList, ability: Ability) -> str:
    return f"{ability.name} ({ability.source}, {ability.rank})" if pick_list.borrows else ability.name


@lru_cache(maxsize=256)
def _line(picks: Picks, list_name: str, position: int) -> PickLine:
    pick_list = LISTS[list_name]
    earned = picks.earned[list_name]
    place = earned.places[position]
    on_offer = {
        name: _label(pick_list, ability)
        for name, ability in pick_list.entries.items()
        if name == place.name or not (ability in picks.abilities and pick_list.borrows)
        if not picks.why_not(list_name, position, name)
    }
    first = "Choose an alignment first" if pick_list.by_alignment else "Needs an earlier pick"
    empty = "None" if place.name else "Choose…" if on_offer else first
    options = {"": empty} | ({place.name: place.name} if place.fault else {}) | on_offer
    return PickLine(pick_list, position, place, options, 0 if place.name else earned.left - 1)


def all_lines(evaluation: Evaluation, level: int) -> list[PickLine]:
    """Picks are kept in order, so only a list's first empty place has a line."""
    picks = evaluation.picks(level)
    return [
        _line(picks, name, position)
        for name, earned in picks.earned.items()
        for position in range(len(earned.places) - max(0, earned.left - 1))
    ]


def lines_at(evaluation: Evaluation, level: int) -> list[PickLine]:
    """The places that this level earns and, once picking has begun, any that are empty or wrong."""
    picks = evaluation.picks(level)
    before = evaluation.picks(level - 1).earned if level > 1 else {}
    has_begun = bool(evaluation.choices.picks)
    found = []
    for name, earned in picks.earned.items():
        had = len(before[name].places) if name in before else 0
        for position, place in enumerate(earned.places[: len(earned.places) - max(0, earned.left - 1)]):
            is_due = not place.name and (has_begun or len(earned.places) > had)
            if position >= had or is_due or place.fault:
                found.append(_line(picks, name, position))
    return found


def waiting(evaluation: Evaluation) -> list[tuple[PickList, int, str]]:
    """Picks beyond today's places, each with its position."""
    earned = evaluation.picks(evaluation.choices.level).earned
    return [
        (LISTS[name], position, pick)
        for name, picks in evaluation.choices.picks.items()
        for position, pick in enumerate(picks)
        if name not in earned or position >= len(earned[name].places)
    ]
