"""What is left to do: points to spend and choices to make. None of it is a fault."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from rules.mastery.evaluation import Evaluation
from rules.mastery.masteries import access
from rules.mastery.masteries.budget import carries_on
from rules.mastery.rulebook import Mastery, Pool
from rules.mastery.unfinished import unfinished
from rules.problem import Mark, Problem
from rules.words import count, listed


@dataclass(frozen=True)
class Outlook:
    todos: tuple[Problem, ...]
    marks: dict[int, Mark]

    @property
    def waiting(self) -> list[Problem]:
        """What the player can still do something about."""
        return [todo for todo in self.todos if todo.code != "stranded"]


def outlook(evaluation: Evaluation, *, unbegun: bool = False) -> Outlook:
    """With `unbegun`, the parts beside the masteries have to-dos even before the player has begun them."""
    todos = list(_entropic_choice(evaluation))
    for level in evaluation.choices.waiting.levels:
        todos.append(Problem("unconfirmed", "Planned points wait for a yes.", level))
    unspent: set[int | None] = set()
    for pool in Pool:
        for levels in _stretches(evaluation):
            if evaluation.accounts[pool][levels[-1]].left:
                found, waiting = _unspent(evaluation, pool, levels)
                todos += found
                unspent.update(waiting)
    free = list(_unused_free_points(evaluation))
    others = list(unfinished(evaluation, unbegun=unbegun))
    unspent.update(todo.level for todo in (*free, *others))
    planned = evaluation.choices.by_level.keys() | {
        level for level, _, _ in evaluation.choices.attribute_points
    }

    faulty = {fault.level for fault in evaluation.faults}
    marks: dict[int, Mark] = {}
    for level in range(1, evaluation.last_level + 1):
        if level in faulty:
            marks[level] = "faulty"
        elif level > evaluation.choices.level:
            marks[level] = "planned" if level in planned else "unreached"
        else:
            marks[level] = "unspent" if level in unspent else "done"
    return Outlook(tuple(sorted([*todos, *free, *others], key=lambda todo: todo.level or 0)), marks)


def starting_points_left(evaluation: Evaluation) -> list[Problem]:
    """No plan can use them: they do not carry."""
    return [
        todo
        for pool in Pool
        if evaluation.accounts[pool][1].left
        for todo in _unspent(evaluation, pool, range(1, 2))[0]
    ]


def spent_later(evaluation: Evaluation, pool: Pool, level: int) -> int:
    """How many of the points left at a played level are used by the levels since."""
    if not carries_on(evaluation.rulebook, level) or level >= evaluation.choices.level:
        return 0
    lefts = [evaluation.accounts[pool][each].left for each in range(level, evaluation.choices.level + 1)]
    return lefts[0] - min(lefts)


def _entropic_choice(evaluation: Evaluation) -> Iterator[Problem]:
    character_class = evaluation.character_class
    choices = evaluation.choices
    if (missing := access.forms_to_choose(character_class, choices)) > 0:
        names = evaluation.rulebook.names(set(character_class.entropic_forms) - set(choices.entropic_forms))
        yield Problem("choose_forms", f"Choose {count(missing, 'entropic form')} from {listed(names)}.")


def _stretches(evaluation: Evaluation) -> Iterator[range]:
    """The played levels, in runs through which points carry."""
    first = 1
    for level in range(1, evaluation.choices.level + 1):
        if level == evaluation.choices.level or not carries_on(evaluation.rulebook, level):
            yield range(first, level + 1)
            first = level + 1


def _unspent(evaluation: Evaluation, pool: Pool, levels: range) -> tuple[list[Problem], list[int]]:
    """The to-dos for the points left at the end of a stretch, and the levels at which they wait."""
    last = levels[-1]
    lefts = [evaluation.accounts[pool][level].left for level in reversed(levels)]
    # What a level can spend without overspending a later one.
    spare = dict(zip(reversed(levels), accumulate(lefts, min), strict=True))
    gained = [level for level in levels if spare[level] > spare.get(level - 1, 0)]
    stranded = _stranded(
        evaluation, pool, last, {level: lefts[0] - spare.get(level - 1, 0) for level in gained}
    )

    todos = []
    waiting = [level for level in sorted({*gained, last}) if _places(evaluation, pool, level)]
    if waiting and (usable := lefts[0] - stranded):
        level = next((each for each in waiting if each not in evaluation.choices.by_level), waiting[-1])
        if last == 1:
            message = f"{count(usable, f'starting {pool} point')} to spend, at level 1 only."
        elif not carries_on(evaluation.rulebook, last):
            message = f"{count(usable, f'{pool} point')} to spend, at level {level} only."
        else:
            message = (
                f"{count(usable, f'{pool} point')} to spend{'' if level == last else f' by level {last}'}."
            )
        todos.append(Problem("unspent", message, level))
    if stranded:
        message = f"{count(stranded, f'{pool} point')} stranded, with no legal place left."
        todos.append(Problem("stranded", message, last))
    return todos, waiting


def _stranded(evaluation: Evaluation, pool: Pool, last: int, gained_from: dict[int, int]) -> int:
    """The most by which the points gained from some level on outnumber the places from there on."""
    end = evaluation.rulebook.house_rules.max_level if carries_on(evaluation.rulebook, last) else last
    if _room(evaluation, pool, range(last, end + 1)) >= max(gained_from.values()):
        return 0
    short = (points - _room(evaluation, pool, range(level, end + 1)) for level, points in gained_from.items())
    return max(0, *short)


def _room(evaluation: Evaluation, pool: Pool, levels: range) -> int:
    """At most how many more points a pool could pay for over `levels`. The plan counts as open places."""
    now = evaluation.choices.level
    places = {True: 0, False: 0}
    for mastery in _open(evaluation, pool):
        played = [level for level in evaluation.learnable[mastery.key] if level <= now]
        vacant = len(levels) - sum(level >= levels.start and level < levels.stop for level in played)
        below_cap = access.cap_on(mastery, evaluation.character_class) - len(played)
        places[mastery.is_style] += max(0, min(vacant, below_cap))
    account = evaluation.accounts[pool][levels.start]
    if len(levels) == 1 and levels.start <= now:
        return account.with_points(styles=places[True], others=places[False]).cost - account.cost
    return sum(places.values())


def _open(evaluation: Evaluation, pool: Pool) -> list[Mastery]:
    masteries = evaluation.rulebook.masteries
    return [
        masteries[key]
        for key in evaluation.learnable
        if masteries[key].pool == pool and not masteries[key].archived
    ]


def _places(evaluation: Evaluation, pool: Pool, level: int, *, style: bool | None = None) -> bool:
    """Whether some mastery could take a point at `level` and stay within its cap up to today."""
    for key, levels in evaluation.learnable.items():
        mastery = evaluation.rulebook.masteries[key]
        fits = mastery.pool == pool and style in (None, mastery.is_style) and not mastery.archived
        if fits and level not in levels:
            standing = evaluation.standing(key, evaluation.choices.level)
            if standing.points < standing.cap:
                return True
    return False


def _unused_free_points(evaluation: Evaluation) -> Iterator[Problem]:
    for level in range(2, evaluation.choices.level + 1):
        account = evaluation.accounts[Pool.WEAPON][level]
        for unused, noun, style in (
            (account.free_styles_left, "free style point", True),
            (account.free_types_left, "free weapon type point", False),
        ):
            if unused and _places(evaluation, Pool.WEAPON, level, style=style):
                yield Problem("free_point", f"{count(unused, noun)} to place, at level {level} only.", level)
