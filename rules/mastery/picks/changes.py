"""Making, replacing and dropping a pick."""

from collections.abc import Iterable
from dataclasses import replace

from rules.mastery.choices import Choices
from rules.mastery.evaluation import Evaluation
from rules.mastery.picks.catalog import LISTS
from rules.problem import Refused


def with_picks(choices: Choices, list_name: str, names: Iterable[str]) -> Choices:
    picks = {**choices.picks, list_name: tuple(name for name in names if name)}
    return replace(choices, picks={name: each for name, each in picks.items() if each})


def names_by_position(evaluation: Evaluation, level: int, list_name: str) -> list[str]:
    """The pick in each place that the level has, or "" for none, and then the picks that wait."""
    earned = evaluation.picks(level).earned.get(list_name)
    return list(earned.names if earned else evaluation.choices.picks.get(list_name, ()))


def set_pick(evaluation: Evaluation, level: int, list_name: str, position: int, name: str) -> Choices:
    """With no name it drops the pick there. A pick that went with the old one is dropped too."""
    pick_list = LISTS[list_name]
    picks = evaluation.picks(level)
    earned = picks.earned.get(list_name)
    names = names_by_position(evaluation, level, list_name)
    was = names[position] if position < len(names) else ""
    if name == was:
        return evaluation.choices
    if name:
        if earned is None or position not in earned.open_positions:
            raise Refused(f"Level {level} has no such place in {pick_list.label}.")
        if reason := picks.why_not(list_name, position, name):
            raise Refused(reason)
        if name in earned.waiting and not pick_list.repeats:
            # The new pick was waiting for a later place, which the old pick now waits for.
            names[names.index(name, len(earned.places))] = was
    elif earned and not earned.can_drop(position):
        raise Refused(f"Choose another in place of {was}. Dropping it would move the later ones.")
    names[position] = name
    choices = with_picks(evaluation.choices, list_name, names)

    for follower in LISTS.values():
        if follower.one_for_each != list_name or was in names:
            continue
        theirs = list(choices.picks.get(follower.name, ()))
        if follower.is_matched_by_name:
            theirs = [each for each in theirs if was not in follower.requirements_of(each)]
        elif not name:
            # The list has a place for each good pick of its leader, in order.
            bad = [at for at, place in enumerate(earned.places if earned else ()) if place.fault]
            if position not in bad:
                own = position - sum(at < position for at in bad)
                del theirs[own : own + 1]
        choices = with_picks(choices, follower.name, theirs)
    return choices
