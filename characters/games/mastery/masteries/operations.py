"""Placing and removing points. Each operation is idempotent."""

from characters.core.choices.operations import Change, Notice
from characters.games.mastery.state import MasteryState
from rules.mastery.choices import Choices, Spending
from rules.mastery.evaluation import Evaluation
from rules.mastery.levels import require_level
from rules.mastery.masteries.options import same_as_last_level, why_not
from rules.mastery.masteries.unlocks import still_to_unlock
from rules.mastery.quick.suggestions import suggested_masteries
from rules.problem import Refused
from rules.words import count, listed


def add_point(state: MasteryState, level: int, key: str) -> Change[Choices]:
    name = state.rulebook.name_of(key)
    if (level, key) in state.choices.ledger:
        return Change(state.choices, f"{name} already has its point at level {level}")
    if reason := why_not(state.evaluation, level, key):
        raise Refused(f"No point went to {name}. {reason}.")
    news = _news(state, level, key, +1)
    return Change(state.choices.adding([(level, key)]), f"Added a point to {name} at level {level}", [news])


def remove_point(state: MasteryState, level: int, key: str) -> Change[Choices]:
    name = state.rulebook.name_of(key)
    if (level, key) not in state.choices.ledger:
        return Change(state.choices, f"{name} has no point at level {level}")
    notices = [_news(state, level, key, -1)] if key in state.evaluation.counted else []
    return Change(
        state.choices.without([(level, key)]), f"Removed a point from {name} at level {level}", notices
    )


def _news(state: MasteryState, level: int, key: str, points: int) -> Notice:
    before = state.evaluation.standing(key, level)
    after = before._replace(points=before.points + points)
    name = after.mastery.name
    subject = f"In the plan, {name}" if level > state.choices.level else name
    old = before.rank
    new = after.rank
    if old == new:
        return Notice(f"{subject} is {new.name}, {after.progress}.")
    verb = "reached" if new.number > old.number else "is back to"
    if after.mastery.is_style:  # A style is trained for its maneuvers, and adds no die to an attack.
        unlocks = still_to_unlock(state.evaluation.picks(level - 1), after.mastery, new)
        gives = f", which gives {unlocks}" if points > 0 and unlocks else ""
        return Notice(f"{subject} {verb} {new.name}{gives}.")
    return Notice(f"{subject} {verb} {new.name}: d{old.sides} → d{new.sides}.")


def clear_uncounted(state: MasteryState, key: str) -> Change[Choices]:
    """Remove the points that count for nothing: those in one mastery or, with no key, all."""
    keys = [each for each in state.evaluation.uncounted if key in ("", each)]
    points = [point for point in state.choices.ledger if point[1] in keys]
    names = listed(state.rulebook.names(keys)) if 0 < len(keys) < 10 else "closed masteries"
    summary = f"Removed {count(len(points), 'point')} from {names}"
    return Change(state.choices.without(points), summary)


def repeat_last_level(state: MasteryState, level: int) -> Change[Choices]:
    require_level(state.rulebook, level)
    choices, notices = repeated(state.evaluation, level)
    return Change(choices, f"Filled level {level} the same as level {level - 1}", notices)


def repeated(evaluation: Evaluation, level: int) -> tuple[Choices, list[Notice]]:
    placed, skipped = same_as_last_level(evaluation, level, suggested_masteries(evaluation, level - 1))
    names = evaluation.rulebook.names
    added = Spending(
        frozenset((level, key) for key in placed), frozenset(evaluation.attributes.same_as_last_level(level))
    )
    notices = (
        [Notice(f"Level {level} has points in {listed(added.names(evaluation.rulebook))}.")] if added else []
    )
    for reason in dict.fromkeys(skipped.values()):
        left_out = listed(names(key for key in skipped if skipped[key] == reason))
        notices.append(Notice(f"Left out {left_out}. {reason}.", "warning"))
    nothing = Notice(f"Level {level - 1} has no more points to repeat.", "info")
    return evaluation.choices.with_spending(evaluation.choices.spending.plus(added)), notices or [nothing]
