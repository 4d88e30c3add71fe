"""The interface through which common code reaches a game. Each game registers itself at start-up."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from django.forms import Form

from characters.core.house_rules import HouseRule, HouseRuleValues
from characters.models import Character
from rules import models as rule_models
from rules import store
from rules.homebrew import Homebrew
from rules.problem import Problem, Refused

if TYPE_CHECKING:
    from characters.core.operations import Change
    from characters.core.state import State
    from characters.web.homebrew_forms import EditablePart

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
    facts: Json  # The same for a program: {"class": "Fighter", "level": 6}
    best: Sequence[str]  # "Swords Skilled"
    todos: Sequence[str]  # What the player can still spend or choose.


class Cell(NamedTuple):
    """One character's place in a row of the party matrix."""

    text: str
    merit: tuple[float, ...]  # The highest is the party's best. All zeros for someone untrained.
    chance: float | None = None


class MatrixRow(NamedTuple):
    group: str
    name: str
    cells: Sequence[Cell | None]  # None where it is closed to the character.


class Trial(NamedTuple):
    label: str
    throw: Callable[[Random], Json]


class Award(NamedTuple):
    """An adjustment to a character's points, whoever made it."""

    key: str  # Stored in `Grant`. Equal only for the same award, unchanged.
    text: str
    origin: str  # The campaign that it says it came from, if any.


class Figure(NamedTuple):
    """One thing that the rules make of a character."""

    label: str
    value: str


class BadCell(Exception):
    """A spreadsheet's cell that can only be guessed at. Its text follows the row and column."""

    def __init__(self, heading: str, cause: str) -> None:
        super().__init__(cause)
        self.heading = heading


class NoHistory(Exception):
    """A spreadsheet's row whose totals no legal character has."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem


@dataclass(frozen=True)
class FileChoices(Generic[R, C]):
    rulebook: R  # With the file's homebrew.
    choices: C
    warnings: Sequence[str] = ()
    # Faults of the file that the choices cannot hold, such as a point listed twice.
    problems: Sequence[Problem] = ()
    plan_problems: Sequence[Problem] = ()


class Game(ABC, Generic[R, C, E]):
    id: str
    name: str
    credit: str
    has_levels = False  # Whether a GM levels characters up.
    has_awards = False  # Whether a GM awards them points.
    house_rules: Sequence[HouseRule]
    welcome_template: str  # Its part of the front page, where a character is started.
    details_template = ""  # Its part of a character's details page.
    sheet_template: str
    homebrew_parts: Mapping[str, "EditablePart"]  # What a GM can add to or change.
    difficulties: Mapping[int, str] = {}  # For the party matrix, each with its whole label.
    usual_difficulty = 0
    trial_title = "Roll a trial"  # Of what a GM rolls for the party.
    roll_template = "plain_result.html"  # Shows `result`, from the log of rolls.
    reference_route: str
    campaign_reference_route = ""  # Where the reference can show a campaign's own rules.
    site_links: Sequence[tuple[str, str]] = ()  # The label and route of any other page for the site's menu.

    party_example: Mapping[str, str | int] = {}  # A row, in the game whose parties come in from spreadsheets.

    # Rules

    @property
    def homebrew(self) -> Homebrew[R, C]:
        return store.STORES[self.id].homebrew

    def rulebook(
        self,
        row: rule_models.Rulebook | None,
        house_rules: HouseRuleValues,
        campaign: rule_models.Rulebook | None = None,
    ) -> R:
        """With no row, the bundled rulebook, read without a database. A campaign's row governs."""
        return self.under(store.rulebook(self.id, row, campaign), house_rules)

    @abstractmethod
    def under(self, rulebook: R, house_rules: HouseRuleValues) -> R: ...

    @abstractmethod
    def evaluate(self, rulebook: R, choices: C) -> E: ...

    @abstractmethod
    def title(self, evaluation: E) -> str: ...

    @abstractmethod
    def summarise(self, evaluation: E) -> Summary: ...

    @abstractmethod
    def differences(self, rulebook: R, before: C, after: C) -> Iterable[tuple[str, str]]:
        """Each as what changed, and how."""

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

    def from_another_program(self, data: Json) -> tuple[Json, list[str]] | None:
        """Another program's export as a character file, with what it leaves out. None if it is not one."""
        return None

    @abstractmethod
    def read_file(self, rulebook: R, data: Json) -> FileChoices[R, C]:
        """`data` is the file without the keys that all games share. Raises `Unreadable`."""

    @abstractmethod
    def write_file(self, rulebook: R, choices: C) -> Json: ...

    @abstractmethod
    def report(self, evaluation: E) -> Json:
        """The game's own keys in `validate --json`."""

    @abstractmethod
    def report_lines(self, evaluation: E) -> Iterable[str]:
        """The same, for people."""

    @abstractmethod
    def sheet_lines(self, evaluation: E) -> Iterable[str]:
        """The sheet, short enough to paste into a chat."""

    @abstractmethod
    def write_homebrew(self, rulebook: R) -> Json:
        """All of a campaign's own entries."""

    @abstractmethod
    def read_homebrew(self, data: Json) -> R:
        """Raises `Unreadable`."""

    # Spreadsheets

    @abstractmethod
    def roster_headings(self, rulebook: R) -> Sequence[str]:
        """Those that every roster has, and that a party's spreadsheet may. A row may add more."""

    @abstractmethod
    def roster_cells(self, evaluation: E) -> Mapping[str, str | int]: ...

    def read_party_row(self, rulebook: R, cells: Mapping[str, str]) -> C:
        """`cells` has the filled ones, by heading. Raises `BadCell`, `NoHistory` or `Unreadable`."""
        raise NotImplementedError

    # Campaigns

    @abstractmethod
    def as_played(self, choices: C) -> C:
        """What a GM reviews: the choices without the plan."""

    @abstractmethod
    def unmade(self, choices: C) -> C:
        """The same character before any choice, for a first review to differ from."""

    def without_equipment(self, choices: C) -> C:
        """What an approval is of."""
        return choices

    @abstractmethod
    def figures(self, evaluation: E) -> Mapping[str, Figure]:
        """The sheet's dice and totals, each under an id that no renaming changes."""

    def awards(self, choices: C) -> Sequence[Award]:
        return ()

    @abstractmethod
    def matrix(self, rulebook: R, party: Sequence[E], difficulty: int) -> Iterable[MatrixRow]: ...

    def level_of(self, choices: C) -> int | None:
        return None

    def last_level(self, evaluation: E) -> int:
        return 0

    def at_level(self, choices: C, level: int) -> C:
        """With the plan up to that level as played, and any later levels as a plan."""
        return choices

    def level_up(self, state: "State[R, C, E]") -> "Change[C]":
        """A GM's operation: one level, leaving any planned points for the player to confirm."""
        raise Refused(f"{self.name} has no levels.")

    def award_form(self, data: Mapping[str, Any] | None) -> Form:
        return Form(data)

    def award(self, state: "State[R, C, E]", values: Json, campaign: str, award_id: str) -> "Change[C]":
        raise Refused(f"{self.name} has no points to award.")

    def without_award(self, choices: C, key: str) -> C:
        return choices

    @abstractmethod
    def trial_form(self, rulebook: R, data: Mapping[str, Any] | None) -> Form: ...

    @abstractmethod
    def trial(self, evaluation: E, values: Json) -> Trial:
        """Raises `Refused` when the character cannot make it."""

    def outcome(self, result: Json) -> str:
        """A logged result in a word or two."""
        return f"{result['figure']} ({result['verdict']})"

    def sample_party(self) -> Sequence[tuple[str, C]]:
        return ()

    # Pages

    @abstractmethod
    def pages(self, character: Character) -> Sequence[Link]:
        """The game's own tabs, the builder first and the sheet last."""

    @abstractmethod
    def where_to_mend(self, character: Character, problem: Problem) -> Link: ...

    def welcome_context(self, rulebook: R) -> Json:
        return {}

    @abstractmethod
    def sheet_context(self, evaluation: E) -> Json:
        """For `sheet_template`, read-only."""

    def details_context(self, evaluation: E) -> Json:
        return {}


AnyGame = Game[Any, Any, Any]
GAMES: dict[str, AnyGame] = {}


def register(game: AnyGame) -> None:
    GAMES[game.id] = game
