"""A character with its choices and rulebook loaded. Reading one makes no further queries."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic

from characters.games import GAMES, C, E, Game, R, Summary
from characters.house_rules import HouseRuleValues
from characters.models import Character
from rules.problem import Problem


@dataclass(frozen=True)
class State(Generic[R, C, E]):
    character: Character
    game: Game[R, C, E]
    choices: C
    house_rules: HouseRuleValues

    @cached_property
    def rulebook(self) -> R:
        return self.game.rulebook(self.character.rulebook, self.house_rules)

    @cached_property
    def evaluation(self) -> E:
        return self.game.evaluate(self.rulebook, self.choices)

    @property
    def faults(self) -> list[Problem]:
        return [*self.evaluation.problems, *self.evaluation.plan_problems]

    @property
    def title(self) -> str:
        return self.game.title(self.evaluation)

    @cached_property
    def summary(self) -> Summary:
        return self.game.summarise(self.evaluation)


AnyState = State[Any, Any, Any]


def load_all(characters: Iterable[Character]) -> list[AnyState]:
    characters = list(characters)
    choices: dict[int, Any] = {}
    for game_id in {character.game for character in characters}:
        choices |= GAMES[game_id].load([character for character in characters if character.game == game_id])
    return [State(each, GAMES[each.game], choices[each.pk], each.house_rules) for each in characters]


def load(character: Character) -> AnyState:
    return load_all([character])[0]
