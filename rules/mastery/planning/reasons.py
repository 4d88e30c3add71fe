"""Why needs cannot be met, in a player's words."""

from collections.abc import Sequence

from rules.mastery.masteries import access
from rules.mastery.masteries.ranks import rank_for
from rules.mastery.planning.reach import Horizon
from rules.mastery.planning.solver import Need, why_not_the_forms
from rules.words import count, listed


def why_not_alone(horizon: Horizon, need: Need) -> str:
    """Nothing when it could be met, were it the only need."""
    evaluation = horizon.evaluation
    if need.key not in evaluation.rulebook.masteries:
        return f"The rulebook has no mastery called “{need.key}”."
    earliest = horizon.earliest(need.key, need.points)
    if earliest is not None and earliest <= need.level:
        return ""
    mastery, has, cap, granted = evaluation.standing(need.key, min(horizon.level, need.level))
    soonest = f" Level {earliest} is the earliest." if earliest else ""
    if not (evaluation.can_learn(need.key) or granted):
        return f"{evaluation.closed[need.key]}."
    if need.points > cap:
        return f"{access.cap_reason(mastery, evaluation.character_class)}."
    if granted:
        return f"{evaluation.closed[need.key]}, one point a level.{soonest}"
    if mastery.archived:
        return f"{access.archived_reason(mastery)}."
    if need.level < horizon.first:
        return f"Level {need.level} is past, and {mastery.name} had {count(has, 'point')} then.{soonest}"
    missing = count(need.points - has, "more point" if has else "point")
    lacks = f"{mastery.name} needs {missing}"
    if (rank := rank_for(need.points)).points == need.points:
        lacks += f" for {rank.name}"
    levels = len(set(range(horizon.first, need.level + 1)) - set(horizon.kept(need.key)))
    if need.points - has > cap - len(horizon.kept(need.key)):
        return f"{lacks}, and its later points leave no room under the cap.{soonest}"
    if levels < need.points - has:
        return f"{lacks}. At one a level, it can take only {levels} by level {need.level}.{soonest}"
    return f"{lacks}, and there are too few {mastery.pool} points for that by level {need.level}.{soonest}"


def why_not_together(horizon: Horizon, needs: Sequence[Need]) -> str:
    evaluation = horizon.evaluation
    if reason := why_not_the_forms(horizon, needs):
        return f"{reason}."
    now = horizon.level
    masteries = {need.key: evaluation.rulebook.masteries[need.key] for need in needs}
    pool = masteries[needs[0].key].pool
    names = listed(evaluation.rulebook.names(masteries))
    accounts = evaluation.accounts[pool]
    runs = horizon.stretches(pool)
    has_both = len({mastery.is_style for mastery in masteries.values()}) == 2
    pairs = has_both and pool == "weapon" and evaluation.character_class.free_styles
    for level in sorted({need.level for need in needs}):
        # What must be in place by this level, since the later ones add only a point each.
        due = dict.fromkeys(masteries, 0)
        for need in needs:
            gap = horizon.missing(need.key, need.points, need.level) - max(0, need.level - level)
            due[need.key] = max(due[need.key], gap)
        styles = sum(points for key, points in due.items() if masteries[key].is_style)
        others = sum(due.values()) - styles
        # A run's points are of use only so far as these masteries have levels to take them.
        spans = ([each for each in run if each <= level] for run in runs)
        paid = sum(
            min(run[span[-1]], len(span) * len(masteries))
            for run, span in zip(runs, spans, strict=True)
            if span
        )
        played = [accounts[each] for each in range(horizon.first, min(now, level) + 1)]
        free = sum(each.free_styles_left for each in played) if styles else 0
        if others:
            free += sum(each.free_types_left for each in played)
        wanted = max(styles, others) if pairs else styles + others
        if wanted > paid + free:
            return (
                f"By level {level}, {names} need {count(wanted, f'{pool} point')} between them"
                f"{', even with free styles' if pairs else ''}, and only {paid + free} can go to them."
            )
    pairing = (
        " A style is free only at a level, from 2 on, where a weapon type takes a point too." if pairs else ""
    )
    return f"{names} take one point a level each, and the {pool} points come too late for all.{pairing}"
