"""What common code and the games pass to each other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from characters.core.games.looks import Identity
from rules.problem import Problem

Json = dict[str, Any]
OWNED = "kit."  # Begins each key of `Playing.owned`.
ONLY_SHOWN = "Sheet: "  # Begins the heading of a roster's column that an upload leaves out.


class Verdict(Protocol):
    """The part of a game's evaluation that common code reads."""

    @property
    def problems(self) -> Sequence[Problem]: ...

    @property
    def plan_problems(self) -> Sequence[Problem]: ...


R = TypeVar("R")  # the game's rulebook
C = TypeVar("C")  # its choices
E = TypeVar("E", bound=Verdict)  # its evaluation


class Link(NamedTuple):
    label: str
    url: str


class Summary(NamedTuple):
    """A character in a list."""

    title: str  # "Fighter 6"
    facts: Json  # The same for a program: {"class": "Fighter", "level": 6}
    strengths: Sequence[tuple[str, str]]  # ("Swords", "Skilled")
    todos: Sequence[str]  # What the player can still spend or choose.
    vitals: str = ""  # "Health 16, Magan 13", for those who may read the sheet.
    todo_title: str = "Has points or choices left"  # What a list says of a character with `todos`.

    @property
    def best(self) -> list[str]:
        return [" ".join(each) for each in self.strengths]


class Starter(NamedTuple):
    """A ready character."""

    identity: Identity
    choices: Any
    play: Json | None = None


class Cell(NamedTuple):
    """One character's place in a row of the party matrix."""

    text: str
    merit: tuple[float, ...]  # The highest is the party's best. All zeros for someone untrained.
    chance: float | None = None


class MatrixRow(NamedTuple):
    group: str
    name: str
    cells: Sequence[Cell | None]  # None where it is closed to the character.
    is_training: bool = True  # False for what everyone has, such as an attribute.


class Meter(NamedTuple):
    """A bar on a character's card, such as its health."""

    name: str
    left: int
    most: int


class Trial(NamedTuple):
    label: str
    throw: Callable[[Random], Json]
    chance: float | None = None
    against: str = ""  # Its difficulty, in words.


class PlayChange(NamedTuple):
    """What an operation makes of the state of play."""

    play: Json
    summary: str = ""  # The log of play shows this. A change without one must be idempotent, and has no undo.
    news: str = ""  # The player sees this or, with none, the summary.
    rolls: Sequence[tuple[str, Json]] = ()  # The label and result of each, for the log of rolls.
    secret: bool = False  # Only GMs see the rolls.
    owned: Json | None = None  # The equipment afterwards, as `Playing.owned` gives it. None leaves it alone.


class Award(NamedTuple):
    """An adjustment to a character's points, whoever made it."""

    key: str  # Stored in `Grant`. Equal only for the same award, unchanged.
    text: str
    campaign: str  # The campaign that it says it came from, if any.
    id: str  # A GM's award keeps its id when the player edits it.


class Figure(NamedTuple):
    """One thing that the rules make of a character."""

    label: str
    value: str


@dataclass(frozen=True)
class FileChoices(Generic[R, C]):
    rulebook: R  # With the file's homebrew.
    choices: C
    warnings: Sequence[str] = ()
    # Faults of the file that the choices cannot hold, such as a point listed twice.
    problems: Sequence[Problem] = ()
    plan_problems: Sequence[Problem] = ()
