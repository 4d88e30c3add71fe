"""Changes to a set of needs that make all of them possible at once."""

from collections.abc import Iterator, Mapping, Sequence

from rules.mastery.planning.reach import Horizon
from rules.mastery.planning.solver import Need, least_late, schedule
from rules.mastery.rulebook import Pool

MOST_REMEDIES = 3

Remedy = Mapping[int, int | None]  # By a need's position, its new level, or None to drop it.


def remedies_for(
    horizon: Horizon, needs: Sequence[Need], clashing: Sequence[int], deadline: float
) -> list[Remedy]:
    """Each settles every pool. They differ in how they settle the clash that was found."""
    masteries = horizon.evaluation.rulebook.masteries
    common: dict[int, int | None] = {}
    pools: dict[Pool, dict[int, Need]] = {}
    for position, need in enumerate(needs):
        earliest = horizon.earliest(need.key, need.points) if need.key in masteries else None
        if earliest is None or earliest > need.level:
            common[position] = earliest
        if earliest is not None and horizon.evaluation.can_learn(need.key):
            pools.setdefault(masteries[need.key].pool, {})[position] = need._replace(
                level=max(earliest, need.level), urgent=False
            )

    ways: list[Remedy] = []
    for in_pool in pools.values():
        if movable := [each for each in clashing if each in in_pool]:
            ways = list(_single_moves(horizon, in_pool, movable, deadline))
        if not (movable and ways):
            common |= _all_moves(horizon, in_pool, deadline)
    return [dict(sorted({**common, **way}.items())) for way in ways or [{}]]


def _single_moves(
    horizon: Horizon, needs: Mapping[int, Need], movable: Sequence[int], deadline: float
) -> Iterator[Remedy]:
    for position in sorted(movable, key=lambda each: -needs[each].level)[:MOST_REMEDIES]:
        others = [need for each, need in needs.items() if each != position]
        if level := _earliest(horizon, needs[position], others, deadline):
            yield {position: level}


def _earliest(horizon: Horizon, need: Need, others: list[Need], deadline: float) -> int | None:
    """The first level, from its own on, that works for `need` beside the others."""
    works = None
    level = horizon.last_level
    # A schedule that hurries this need gives a level that works. Then one less is tried, until it fails.
    while level >= need.level:
        added = schedule(horizon, [need._replace(level=level, urgent=True), *others], deadline, thrifty=False)
        if added is None:
            break
        levels = sorted([*horizon.kept(need.key), *(at for at, key in added if key == need.key)])
        works = max(need.level, levels[need.points - 1])
        level = works - 1
    return works


def _all_moves(horizon: Horizon, needs: Mapping[int, Need], deadline: float) -> Remedy:
    """Where even the last level is too soon for all, the latest and largest go."""
    if schedule(horizon, list(needs.values()), deadline, best=False) is not None:
        return {}

    def fit(positions: Sequence[int]) -> bool:
        at_last = [needs[each]._replace(level=horizon.last_level) for each in positions]
        return schedule(horizon, at_last, deadline, best=False) is not None

    kept = sorted(needs, key=lambda each: (needs[each].level, needs[each].points))
    dropped: list[int] = []
    while not fit(kept):
        dropped.insert(0, kept.pop())
    for position in dropped[1:]:  # A smaller one may have room after all.
        if fit([*kept, position]):
            kept.append(position)
    levels = least_late(horizon, [needs[each] for each in kept], deadline) or []
    moved = {each: level for each, level in zip(kept, levels, strict=True) if level != needs[each].level}
    return dict.fromkeys(each for each in dropped if each not in kept) | moved
