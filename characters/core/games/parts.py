"""The parts of a game. R is its rulebook, C its choices and E their evaluation."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, NamedTuple

from django.forms import Form
from pydantic import TypeAdapter

from characters.core.games.cells import Cells
from characters.core.games.values import (
    Award,
    C,
    E,
    Figure,
    FileChoices,
    Json,
    Link,
    MatrixRow,
    PlayChange,
    R,
    Starter,
    Summary,
    Trial,
)
from characters.core.house_rules import HouseRule, HouseRuleValues
from characters.core.looks import Look
from characters.models import Character
from rules.difference import Difference
from rules.problem import Problem

FormData = Mapping[str, Any] | None


@dataclass(frozen=True, kw_only=True)
class Rules(Generic[R, C, E]):
    house_rules: Sequence[HouseRule]
    under: Callable[[R, HouseRuleValues], R]  # The rulebook with those house rules.
    evaluate: Callable[[R, C], E]
    title: Callable[[E], str]  # "Fighter 6"
    summarise: Callable[[E], Summary]
    differences: Callable[[R, C, C], Iterable[Difference]]


@dataclass(frozen=True, kw_only=True)
class Storage(Generic[C]):
    load: Callable[[Sequence[Character]], Mapping[int, C]]  # By id, in a constant number of queries.
    save: Callable[[Character, C | None, C], None]  # Takes the choices before and after.
    shape: TypeAdapter[C]  # Turns the choices into JSON for the history, and back.


@dataclass(frozen=True, kw_only=True)
class Files(Generic[R, C, E]):
    """The readers raise `Unreadable`."""

    read: Callable[[R, Json], FileChoices[R, C]]  # Takes the file without the keys that all games share.
    write: Callable[[R, C], Json]
    read_homebrew: Callable[[Json], R]
    write_homebrew: Callable[[R], Json]  # All of a campaign's own entries.
    report: Callable[[E], Json]  # The game's own keys in `validate --json`.
    report_lines: Callable[[E], Iterable[str]]  # The same, for people.
    sheet_lines: Callable[[E], Iterable[str]]  # The sheet, short enough to paste into a chat.
    roster_headings: Callable[[R], Sequence[str]]  # Those that every roster has. A row may add more.
    roster_cells: Callable[[E], Mapping[str, str | int]]
    # Another program's export as a character file, with what it leaves out. None if it is not one.
    from_another_program: Callable[[Json], tuple[Json, list[str]] | None] | None = None


@dataclass(frozen=True, kw_only=True)
class PartyRows(Generic[R, C]):
    """Reading a party from a spreadsheet."""

    example: Mapping[str, str | int]
    required: Sequence[str]  # Beside Name.
    headings: Callable[[R], Sequence[str]]
    classes: Callable[[R], Sequence[str]] = lambda _: ()  # What an unknown one can be taken for.
    also_called: Callable[[R], Mapping[str, str]] = lambda _: {}  # From other words to headings.
    # The heading of a column that is about something of a player's own, such as "Cutlass points".
    own_heading: Callable[[str, Sequence[str]], str | None] = lambda text, all_headings: None
    is_figure: Callable[[str], bool]  # Whether a cell is one, rather than a remark.
    # With the choices of a character to update, which keeps what the sheet has no column for.
    # Raises `BadCell`, `NoHistory` or `Unreadable`.
    read: Callable[[R, Cells, C | None], C]


@dataclass(frozen=True, kw_only=True)
class Review(Generic[R, C, E]):
    as_played: Callable[[R, C], C]  # What a GM reviews: the choices without the plan.
    without_equipment: Callable[[C], C] = lambda choices: choices  # What an approval covers.
    figures: Callable[[E], Mapping[str, Figure]]  # Dice and totals, under ids that no renaming changes.
    # The same for the rules that only other equipment would bring into play.
    unused_figures: Callable[[E], Mapping[str, Figure]] = lambda _: {}
    report_of_0_2: Callable[[E], Json] | None = (
        None  # What its approvals hashed, where `report` has grown since.
    )


@dataclass(frozen=True, kw_only=True)
class Party(Generic[R, E]):
    """Comparing a party, and rolling for it."""

    matrix: Callable[[R, Sequence[E], int], Iterable[MatrixRow]]  # At one of the difficulties.
    difficulties: Callable[[R], Mapping[int, str]] = lambda _: {}
    usual_difficulty: Callable[[R], int] = lambda _: 0
    trial_title: str
    trial_form: Callable[[R, FormData], Form]
    trial: Callable[[E, Json], Trial]  # Raises `Refused` when the character cannot make it.
    outcome: Callable[[Json], str]  # A logged result in a word or two.
    unjudged: Callable[[Json], Json] | None = None  # A result without all that would tell its difficulty.


@dataclass(frozen=True, kw_only=True)
class Levels(Generic[R, C, E]):
    current: Callable[[C], int]
    last: Callable[[E], int]
    at: Callable[[C, int], C]  # With the plan up to that level as played, and later levels as a plan.
    # One level up, leaving any planned points for the player to confirm. Raises `Refused` at the last.
    raised: Callable[[R, C], C]
    awaits_confirmation: Callable[[C], bool]  # At the current level.


@dataclass(frozen=True, kw_only=True)
class Awards(Generic[C]):
    """Points that a GM can give."""

    held: Callable[[C], Sequence[Award]]
    form: Callable[[FormData], Form]
    given: Callable[[C, Json, str, str], C]  # Takes the form's values, the campaign's slug and a new id.
    without: Callable[[C, str], C]  # Takes an `Award.key`.


@dataclass(frozen=True, kw_only=True)
class Playing(Generic[E]):
    """The state of play, as the JSON that a character holds."""

    read: Callable[[object], tuple[Json, list[str]]]  # From a file, with warnings of what was left out.
    counts: Collection[str]  # The keys whose changes add up, so that any one of them can be taken back.
    applied: Callable[[E, Json], E]  # The character as its conditions leave it.
    rested: Callable[[Json], Json]
    in_brief: Callable[[E, Json], Iterable[str]]  # For those who may read the sheet.


@dataclass(frozen=True, kw_only=True)
class Scene(Generic[R, E]):
    """Running a fight from the Table, in a game that has a state of play."""

    row_template: str  # Shows `row`, and its buttons for one who `acts`.
    controls_template: str  # Macros for the GM's buttons above the party and the foes.
    resists: Sequence[str]  # What one can resist with, the usual first.
    row: Callable[[E, Json], Hashable]
    foe_row: Callable[[R, Json, Json], Hashable]  # Takes a quick foe's figures and its state of play.
    foe_form: type[Form]  # Its values are those figures.
    closing_form: type[Form]  # What the end of a session gives in play.
    closing_words: Callable[[Json], str]  # Empty when that is nothing.
    close: Callable[[Json, Random, E, Json], PlayChange]


class EditablePart(NamedTuple):
    """A kind of homebrew that a GM can add."""

    form: type[Any]  # An `EntryForm`.
    changes_official: bool = True  # Whether the official entries can be changed, or only added to.
    can_delete: bool = True
    needed_by: str = ""  # The field of the choices that names it, if no step could be opened without it.


@dataclass(frozen=True, kw_only=True)
class Pages(Generic[R, E]):
    tabs: Callable[[Character], Sequence[Link]]  # The game's own: Play, Build, and any others.
    menu: Callable[[Character], Sequence[Link]] = lambda _: ()  # Its pages that are seldom needed.
    where_to_fix: Callable[[Character, Problem], Link]
    usual_look: Callable[[E], Look]
    glossary: Mapping[str, str]  # Each of the game's words, with a sentence that explains it.
    pitch: str  # The game in a sentence.
    welcome_template: str  # Its part of the front page, where a character is started.
    welcome_context: Callable[[R], Json] = lambda _: {}
    starters: Mapping[str, Starter] = field(default_factory=dict)  # By name.
    sheet_template: str
    sheet_context: Callable[[E], Json]  # For a read-only sheet.
    roll_template: str = "plain_result.html"  # Shows `result`, from the log of rolls.
    homebrew_parts: Mapping[str, EditablePart]
    reference_route: str
    campaign_reference_route: str = ""  # Where the reference can show a campaign's own rules.
    site_links: Sequence[tuple[str, str]] = ()  # The label and route of any other page for the site's menu.
