"""What one mastery can still come to, by arithmetic. This runs on every click, and never calls the solver."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Literal, NamedTuple

from rules.mastery.choices import AnyGoal, AttributeGoal, Goal
from rules.mastery.evaluation import Evaluation
from rules.mastery.masteries import access
from rules.mastery.masteries.budget import carries_on
from rules.mastery.masteries.ranks import RANK_NAMED, Rank, rank_for
from rules.mastery.masteries.standing import Standing
from rules.mastery.planning.attributes import AttributePlanner, without_attribute_plan
from rules.mastery.rulebook import Mastery, Pool
from rules.problem import Problem
from rules.words import count


class Horizon:
    """The levels from `level` on, as if nothing were planned after it. `fill_past` adds the earlier ones."""

    def __init__(self, evaluation: Evaluation, level: int, *, fill_past: bool = False) -> None:
        self.evaluation = evaluation
        self.level = level  # Points up to here are kept.
        self.first = 1 if fill_past else level
        self.last_level = evaluation.rulebook.house_rules.max_level

    def kept(self, key: str) -> list[int]:
        """The levels of a mastery's points so far."""
        return [level for level in self.evaluation.counted.get(key, ()) if level <= self.level]

    def missing(self, key: str, points: int, level: int) -> int:
        """How many must be added for it to have that many by that level."""
        return points - self.evaluation.standing(key, min(level, self.level)).points

    def stretches(self, pool: Pool) -> list[dict[int, int]]:
        """Runs of levels through which points carry, each with the most that can be spent up to it."""
        accounts = self.evaluation.accounts[pool]
        rulebook = self.evaluation.rulebook
        left = accounts[self.first].left
        runs = [{self.first: left}]
        for level in range(self.first + 1, max(self.level, self.last_level) + 1):
            carries = carries_on(rulebook, level - 1)
            available = (left if carries else 0) + accounts[level].grant
            available -= accounts[level].cost if level <= self.level else 0
            if not carries or available < 0:  # A level that adjustments alone overspend starts afresh.
                runs.append({})
            runs[-1][level] = left = max(0, available)
        # What a later level uses or takes away cannot be spent earlier.
        return [dict(zip(run, [*accumulate(reversed(run.values()), min)][::-1], strict=True)) for run in runs]

    def slots(self, standing: Standing, *, skipping_now: bool = False) -> list[int]:
        """The earliest levels at which a mastery could take its next points, were it the only one wanted."""
        mastery = standing.mastery
        evaluation = self.evaluation
        if standing.granted:
            later = list(range(self.level + 1, self.last_level + 1))
        elif not evaluation.can_learn(mastery.key) or mastery.archived:
            later = []
        else:
            later = list(self._affordable_levels(mastery, skipping_now))
        return later[: max(0, standing.cap - standing.points)]

    def _affordable_levels(self, mastery: Mastery, skipping_now: bool) -> Iterator[int]:
        skipped = set(self.kept(mastery.key))
        if skipping_now:
            skipped.add(self.level)
        accounts = self.evaluation.accounts[mastery.pool]
        for run in self.stretches(mastery.pool):
            spent = 0
            for level, most in run.items():
                is_free = level <= self.level and accounts[level].is_free(mastery)
                if level not in skipped and (is_free or most > spent):
                    spent += not is_free
                    yield level

    def best_rank(self, standing: Standing) -> Rank:
        return rank_for(min(standing.cap, standing.points + len(self.slots(standing))))

    def earliest(self, key: str, points: int, *, skipping_now: bool = False) -> int | None:
        """The first level at which a mastery has, or could have, that many points."""
        standing = self.evaluation.standing(key, self.level)
        if points > standing.cap:
            return None
        if not points or (standing.granted and points <= standing.points):
            return max(1, points)
        kept = list(range(1, standing.points + 1)) if standing.granted else self.kept(key)
        levels = sorted([*kept, *self.slots(standing, skipping_now=skipping_now)])
        return levels[points - 1] if points <= len(levels) else None

    def due(self, goal: Goal) -> int:
        return min(goal.level or self.last_level, self.last_level)

    def can_meet(self, goal: Goal, *, skipping_now: bool = False) -> bool:
        if goal.key not in self.evaluation.rulebook.masteries:
            return False
        level = self.earliest(goal.key, RANK_NAMED[goal.rank].points, skipping_now=skipping_now)
        return level is not None and level <= self.due(goal)

    def last_chances(self) -> Iterator[Problem]:
        """The goals that are lost unless their mastery gets a point at this very level."""
        whole = Horizon(self.evaluation, self.level, fill_past=True)
        for goal in self.evaluation.choices.goals:
            if whole.can_meet(goal) and not whole.can_meet(goal, skipping_now=True):
                name = self.evaluation.rulebook.name_of(goal.key)
                message = f"Skip {name} now and {goal.rank} by {self.due(goal)} is lost."
                yield Problem("last_chance", message, self.level, name)


class Progress(NamedTuple):
    goal: AnyGoal
    state: Literal["met", "on track", "slipping", "not rolled", "out of reach"]
    level: int | None  # At which it is met, planned or, at the earliest, possible.


def progress(evaluation: Evaluation) -> list[Progress]:
    choices = evaluation.choices
    horizon = Horizon(evaluation, choices.level, fill_past=True)
    return [
        *(_progress(horizon, goal) for goal in choices.goals),
        *(_attribute_progress(evaluation, goal) for goal in choices.attribute_goals),
    ]


def attribute_horizon(evaluation: Evaluation) -> AttributePlanner:
    """Attribute points at every level, as if none were planned."""
    return AttributePlanner(evaluation.rulebook, without_attribute_plan(evaluation.choices))


def still_wanted(evaluation: Evaluation) -> list[AnyGoal]:
    """The goals that points could bring nearer: those not met, and those met late that could be on time."""
    horizon = Horizon(evaluation, evaluation.choices.level, fill_past=True)

    def could_be_on_time(goal: AnyGoal) -> bool:
        if isinstance(goal, Goal):
            return horizon.can_meet(goal)
        return attribute_horizon(evaluation).can_meet([goal])

    return [
        goal
        for goal, state, level in progress(evaluation)
        if state not in ("met", "not rolled")
        or (level and goal.level and level > goal.level and could_be_on_time(goal))
    ]


def _attribute_progress(evaluation: Evaluation, goal: AttributeGoal) -> Progress:
    ledger = evaluation.attributes
    levels = range(1, evaluation.last_level + 1)
    reached = next((at for at in levels if ledger.attribute(goal.key, at).score >= goal.score), None)
    if reached and reached <= evaluation.choices.level:
        return Progress(goal, "met", reached)
    if goal.key not in ledger.held:
        return Progress(goal, "not rolled", None)
    planner = attribute_horizon(evaluation)
    if not planner.can_meet([goal]):
        return Progress(goal, "out of reach", planner.earliest(goal))
    if reached and reached <= planner.due(goal) and all(ledger.left(at) >= 0 for at in levels[:reached]):
        return Progress(goal, "on track", reached)
    return Progress(goal, "slipping", planner.earliest(goal))


def _progress(horizon: Horizon, goal: Goal) -> Progress:
    evaluation = horizon.evaluation
    points = RANK_NAMED[goal.rank].points
    if goal.key not in evaluation.rulebook.masteries:
        return Progress(goal, "out of reach", None)
    earliest = horizon.earliest(goal.key, points)
    standing = evaluation.standing(goal.key, horizon.level)
    if min(standing.points, standing.cap) >= points:  # However late.
        return Progress(goal, "met", Horizon(evaluation, horizon.level).earliest(goal.key, points))
    if not horizon.can_meet(goal):
        return Progress(goal, "out of reach", earliest)
    if standing.granted:
        return Progress(goal, "on track", earliest)
    planned = evaluation.counted.get(goal.key, ())[points - 1 : points]
    accounts = evaluation.accounts[standing.mastery.pool]
    if planned and planned[0] <= horizon.due(goal):
        is_paid_for = not any(
            accounts[level].over_budget for level in range(horizon.level + 1, planned[0] + 1)
        )
        if is_paid_for:
            return Progress(goal, "on track", planned[0])
    return Progress(goal, "slipping", earliest)


def stranded_by_plan(evaluation: Evaluation) -> Iterator[Problem]:
    """Points that the plan passes over, and that the levels after it have no place for."""
    rulebook = evaluation.rulebook
    today = evaluation.choices.level
    last_level = rulebook.house_rules.max_level
    if max(evaluation.choices.by_level, default=0) <= today:
        return
    for pool in Pool:
        masteries = [each for key in evaluation.learnable if (each := rulebook.masteries[key]).pool == pool]
        end = min(
            last_level,
            max((level for each in masteries for level in evaluation.learnable[each.key][-1:]), default=0),
        )
        if end <= today:
            continue
        accounts = evaluation.accounts[pool]
        if rulebook.house_rules.banking:
            to_come = accounts[end].left + sum(
                accounts[level].grant for level in range(end + 1, last_level + 1)
            )
            below_caps = (
                access.cap_on(each, evaluation.character_class) - len(evaluation.learnable[each.key])
                for each in masteries
                if not each.archived
            )
            places = sum(max(0, min(last_level - end, room)) for room in below_caps)
            if pool == Pool.WEAPON and evaluation.character_class.free_styles:
                styles = sum(each.is_style for each in masteries)  # A level pays for the larger side only.
                places = min(places, (last_level - end) * max(styles, len(masteries) - styles))
            stranded = to_come - places
        else:
            stranded = sum(accounts[level].left for level in range(today + 1, end + 1))
        if stranded > 0:
            points = count(stranded, f"{pool} point")
            message = f"As it stands, the plan strands {points}. Place more by level {end}."
            yield Problem("plan_strands", message, end)
