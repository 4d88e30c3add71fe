"""A game is the sum of its parts, and registers itself when its app is ready."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic

from characters.core.games.giving import Giving
from characters.core.games.house_rules import HouseRuleValues
from characters.core.games.parts import (
    Awards,
    Files,
    Levels,
    Pages,
    Party,
    PartyRows,
    Playing,
    Review,
    Rules,
    Scene,
    Storage,
)
from characters.core.games.values import Award, C, E, R
from rules import store
from rules.homebrew import Homebrew
from rules.models import Rulebook


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Game(Generic[R, C, E]):
    id: str
    name: str
    credit: str
    rules: Rules[R, C, E]
    storage: Storage[C]
    files: Files[R, C, E]
    party_rows: PartyRows[R, C]
    review: Review[R, C, E]
    party: Party[R, E]
    pages: Pages[R, E]
    giving: Giving
    levels: Levels[R, C, E] | None = None
    awards: Awards[C] | None = None
    playing: Playing[E] | None = None
    scene: Scene | None = None

    @property
    def homebrew(self) -> Homebrew[R, C]:
        return store.STORES[self.id].homebrew

    def rulebook(
        self, row: Rulebook | None, house_rules: HouseRuleValues, campaign: Rulebook | None = None
    ) -> R:
        """With no row, the bundled rulebook, read without a database. A campaign's row takes precedence."""
        return self.rules.under(store.rulebook(self.id, row, campaign), house_rules)

    def awards_in(self, choices: C) -> Sequence[Award]:
        return self.awards.held(choices) if self.awards else ()


AnyGame = Game[Any, Any, Any]
GAMES: dict[str, AnyGame] = {}


def register(game: AnyGame) -> None:
    GAMES[game.id] = game
