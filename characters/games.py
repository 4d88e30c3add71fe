"""The interface through which common code reaches a game. Each game registers itself at start-up."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from characters.house_rules import HouseRule, HouseRuleValues
from characters.models import Character
from rules import models as rule_models
from rules.problem import Problem

Json = dict[str, Any]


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
    best: Sequence[str]  # "Swords Skilled"
    has_todos: bool


@dataclass(frozen=True)
class FileChoices(Generic[C]):
    choices: C
    warnings: Sequence[str] = ()
    # Faults of the file that the choices cannot hold, such as a point listed twice.
    problems: Sequence[Problem] = ()
    plan_problems: Sequence[Problem] = ()


class Game(ABC, Generic[R, C, E]):
    id: str
    name: str
    house_rules: Sequence[HouseRule]
    welcome_template: str  # Its part of the front page, where a character is started.
    details_template: str  # Its part of a character's details page.
    roll_template: str  # Shows `result`, from the log of rolls.
    site_links: Sequence[tuple[str, str]]  # The label and route of each page that needs no character.

    # Rules

    @abstractmethod
    def rulebook(self, row: rule_models.Rulebook | None, house_rules: HouseRuleValues) -> R:
        """With no row, the bundled rulebook, read without a database."""

    @abstractmethod
    def evaluate(self, rulebook: R, choices: C) -> E: ...

    @abstractmethod
    def title(self, evaluation: E) -> str: ...

    @abstractmethod
    def summarise(self, evaluation: E) -> Summary: ...

    @abstractmethod
    def differences(self, rulebook: R, before: C, after: C) -> Iterable[str]: ...

    # Storage

    @abstractmethod
    def load(self, characters: Sequence[Character]) -> Mapping[int, C]:
        """The choices by character id, in a number of queries that does not grow."""

    @abstractmethod
    def save(self, character: Character, before: C | None, after: C) -> None: ...

    @abstractmethod
    def to_snapshot(self, choices: C) -> Json: ...

    @abstractmethod
    def from_snapshot(self, data: Json) -> C: ...

    # Files

    @abstractmethod
    def read_file(self, rulebook: R, data: Json) -> FileChoices[C]:
        """`data` is the file without the keys that all games share. Raises `Unreadable`."""

    @abstractmethod
    def write_file(self, rulebook: R, choices: C) -> Json: ...

    @abstractmethod
    def report(self, evaluation: E) -> Json:
        """The game's own keys in `validate --json`."""

    @abstractmethod
    def report_lines(self, evaluation: E) -> Iterable[str]:
        """The same, for people."""

    # Pages

    @abstractmethod
    def pages(self, character: Character) -> Sequence[Link]:
        """The game's own tabs, the builder first."""

    @abstractmethod
    def where_to_mend(self, character: Character, problem: Problem) -> Link: ...

    @abstractmethod
    def welcome_context(self) -> Json: ...

    @abstractmethod
    def details_context(self, evaluation: E) -> Json: ...


AnyGame = Game[Any, Any, Any]
GAMES: dict[str, AnyGame] = {}


def register(game: AnyGame) -> None:
    GAMES[game.id] = game
