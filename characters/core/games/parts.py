"""The parts of a game. R is its rulebook, C its choices and E their evaluation."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol

from django.forms import Form
from pydantic import TypeAdapter

from characters.core.games.cells import Cells
from characters.core.games.house_rules import HouseRule, HouseRuleValues
from characters.core.games.looks import Look
from characters.core.games.values import (
    Award,
    C,
    E,
    Figure,
    FileChoices,
    Json,
    Link,
    MatrixRow,
    Meter,
    R,
    Starter,
    Summary,
    Trial,
)
from characters.models import Campaign, Character, Foe, Membership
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
    # A library item's name and its stored form, in a game that has them. It takes the list of warnings too.
    read_item: Callable[[Json, list[str]], tuple[str, Json]] | None = None


@dataclass(frozen=True, kw_only=True)
class PartyRows(Generic[R, C]):
    """Reading a party from a spreadsheet."""

    example: Mapping[str, str | int]
    required: Sequence[str]  # Beside Name.
    headings: Callable[[R], Sequence[str]]
    classes: Callable[[R], Sequence[str]] = lambda _: ()  # What an unknown one can be taken for.
    also_called: Callable[[R], Mapping[str, str]] = lambda _: {}  # From other words to headings.
    # A column about something that players name has that name and an ending, as in "Cutlass points". These
    # are the endings, each with its words in the preview. The name alone stands for the first ending.
    own_endings: Mapping[str, str] = field(default_factory=dict)
    is_own_figure: Callable[[str], bool] = lambda _: False  # Whether a cell can only be under that first one.
    is_figure: Callable[[str], bool]  # Whether a cell is one, rather than a remark.
    # With the choices of a character to update, which keeps what the sheet has no column for.
    # Raises `BadCell`, `NoHistory` or `Unreadable`.
    read: Callable[[R, Cells, C | None], C]
    starting_play: Callable[[R, C], Json] = lambda rulebook, choices: {}  # Of a new character.


@dataclass(frozen=True, kw_only=True)
class Review(Generic[R, C, E]):
    as_played: Callable[[R, C], C]  # What a GM reviews: the choices without the plan.
    without_equipment: Callable[[C], C] = lambda choices: choices  # What an approval covers.
    abilities: Callable[[E], Mapping[str, str]] = lambda _: {}  # What each one does, by its name.
    bonuses: Callable[[E], Sequence[tuple[str, str]]] = lambda _: ()  # Each item that has some, and what.
    figures: Callable[[E], Mapping[str, Figure]]  # Dice and totals, under ids that no renaming changes.
    # The same for the rules that only other equipment would bring into play.
    unused_figures: Callable[[E], Mapping[str, Figure]] = lambda _: {}


@dataclass(frozen=True, kw_only=True)
class Party(Generic[R, E]):
    """Comparing a party, and rolling for it."""

    matrix: Callable[[R, Sequence[E], int], Iterable[MatrixRow]]  # At one of the difficulties.
    meters: Callable[[E, Json], Iterable[Meter]]  # From the state of play, with health first.
    conditions: Callable[[Json], Iterable[str]] = lambda _: ()
    difficulties: Callable[[R], Mapping[int, str]] = lambda _: {}
    usual_difficulty: Callable[[R, Sequence[E]], int] = lambda _, __: 0  # One that suits this party.
    trial_title: str
    trial_form: Callable[[R, FormData], Form]
    trial: Callable[[E, Json], Trial]  # Raises `Refused` when the character cannot make it.
    outcome: Callable[[Json], str]  # A logged result in a word or two.
    # This strips a result of all that would tell its difficulty. It gives None where nothing would be left.
    unjudged: Callable[[Json], Json | None] | None = None


@dataclass(frozen=True, kw_only=True)
class Levels(Generic[R, C, E]):
    current: Callable[[C], int]
    last: Callable[[E], int]
    highest: Callable[[R], int]  # That a new character can start at.
    at: Callable[[C, int], C]  # With the plan up to that level as played, and later levels as a plan.
    # One level up, leaving any planned points for the player to confirm. Raises `Refused` at the last.
    raised: Callable[[R, C], C]
    awaits_confirmation: Callable[[C], bool]  # At the current level.


@dataclass(frozen=True, kw_only=True)
class Awards(Generic[C]):
    """Points and picks that a GM can give."""

    held: Callable[[C], Sequence[Award]]
    form: Callable[[FormData], Form]
    pick_form: Callable[[FormData], Form]  # For an extra pick, in place of points.
    given: Callable[[C, Json, str, str], C]  # Takes either form's values, the campaign's slug and a new id.
    without: Callable[[C, str], C]  # Takes an `Award.key`.


@dataclass(frozen=True, kw_only=True)
class Playing(Generic[E]):
    """The state of play, as the JSON that a character holds."""

    read: Callable[[object], tuple[Json, list[str]]]  # From a file, with warnings of what was left out.
    # These keys hold several values that are undone separately. A list's entry here is the field that names
    # each of its items, and a mapping's is empty.
    collections: Mapping[str, str]
    # To undo, a change under one of these keys is a change of the other key, as armor's wear is of the armor.
    part_of: Mapping[str, str] = field(default_factory=dict)
    # The equipment in some choices, under keys that begin with `OWNED`, and the choices with
    # other equipment. Only the log of play changes it: see `core.choices.history`.
    owned: Callable[[Any], Json] = lambda choices: {}
    with_owned: Callable[[Any, Json], Any] = lambda choices, owned: choices
    # An undo can bring back what there is no longer room for. This raises `Refused` for such a state.
    check_room: Callable[[Json], None] = lambda stored: None
    # The character as its conditions leave it.
    applied: Callable[[E, Json], E] = lambda evaluation, _: evaluation
    rested: Callable[[Json], Json] = lambda stored: stored  # What a copy of the character starts with.
    in_brief: Callable[[E, Json], Iterable[str]] = lambda *_: ()  # For those who may read the sheet.
    # Experience and money, for a printed or read-only sheet.
    belongings: Callable[[Json], Iterable[str]] = lambda _: ()
    # The game's sheet draws these, and the sheet as text has the `str` of each.
    companions: Callable[[E, Json], Sequence[object]] = lambda *_: ()
    # In a game without a `Scene`, the Table's rows draw what `shown` returns, as `play`, with this template.
    row_template: str = ""
    shown: Callable[[Json], object] = lambda stored: stored


class Board(Protocol):
    """The Table as one member may see it. Its game's templates read the rest of it."""

    @property
    def states(self) -> Sequence[Any]:
        """For a GM, the `State` of each character in play."""


@dataclass(frozen=True, kw_only=True)
class Scene:
    """Running a fight from the Table, in a game that has creatures."""

    board: Callable[[Membership], Board]
    templates: str  # The folder with its table.html, waiting.html and side.html, which show `board`.
    # The fight on the pages of a user, or of one of their characters. It has a `template`, which shows it as
    # `fight`, and is None when there is nothing to show.
    phone: Callable[[Campaign, int, Character | None], object]
    # These two give values that change whenever the players' pages must be redrawn.
    outward: Callable[[Character | Foe], object]
    players_view: Callable[[Campaign], object]
    fight_collections: Mapping[str, str]  # As `Playing.collections`, for `Fight.play`.
    read_fight: Callable[[Json], Json]  # Checks the fight in a zip. Raises `Refused`.
    rename_in_fight: Callable[[Json, Mapping[str, str]], Json]  # Gives that fight's members other ids.
    read_creature: Callable[[Json], Json]  # Checks a stat block from a file. Raises `Refused`.
    library_tabs: Mapping[str, str] = field(default_factory=dict)  # The routes of its pages there, by label.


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
    campaign_reference_route: str  # The reference with a campaign's homebrew and house rules.
    site_links: Sequence[tuple[str, str]] = ()  # The label and route of any other page for the site's menu.
