"""The Effective Mastery Level of one test, with its working."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.percentile.evaluation import index_of
from rules.problem import Refused

LOWEST_EML, HIGHEST_EML = 5, 95
MOST_HELP = 10


class Named(NamedTuple):
    """A modifier with its amount, or a helper or secondary skill with its ML."""

    name: str
    number: int


class Step(NamedTuple):
    why: str
    change: int


class Working(NamedTuple):
    ml: int
    steps: tuple[Step, ...]

    @property
    def eml(self) -> int:
        return self.ml + sum(step.change for step in self.steps)


def work_out(
    ml: int,
    modifiers: Sequence[Named] = (),
    secondary: Named | None = None,
    helpers: Sequence[Named] = (),
    *,
    clamp: bool = True,
) -> Working:
    steps = [Step(each.name or "Modifier", each.number) for each in modifiers]
    if secondary:
        if secondary.number == 0:
            raise Refused(f"{secondary.name} is at ML 0, and as a secondary skill it bars the test.")
        index = index_of(secondary.number)
        steps.append(Step(f"{secondary.name} as secondary, Index {index}", (index - 5) * 5))
    room = MOST_HELP
    for name, helpers_ml in helpers:
        offered = index_of(helpers_ml)
        if 2 * helpers_ml < ml:
            steps.append(Step(f"{name} is no help, with less than half the ML", 0))
        else:
            limited = f", but help stops at +{MOST_HELP}" if offered > room else ""
            steps.append(Step(f"{name} helps, Index {offered}{limited}", min(offered, room)))
            room -= steps[-1].change
    unclamped = Working(ml, tuple(steps)).eml
    if clamp and (held := max(LOWEST_EML, min(HIGHEST_EML, unclamped))) != unclamped:
        steps.append(Step(f"Held to {LOWEST_EML}–{HIGHEST_EML}", held - unclamped))
    return Working(ml, tuple(steps))
