"""A character with its choices and rulebook loaded. Reading one makes no further queries."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any, Generic

from characters.games import GAMES, C, E, Game, R, Summary
from characters.house_rules import HouseRuleValues
from characters.models import Campaign, Character
from rules.problem import Problem


@dataclass(frozen=True)
class State(Generic[R, C, E]):
    character: Character
    game: Game[R, C, E]
    choices: C
    house_rules: HouseRuleValues
    rulebook: R

    @cached_property
    def evaluation(self) -> E:
        return self.game.evaluate(self.rulebook, self.choices)

    @property
    def faults(self) -> list[Problem]:
        return [*self.evaluation.problems, *self.evaluation.plan_problems]

    @property
    def version(self) -> str:
        return version_of(self.character)

    @property
    def title(self) -> str:
        return self.game.title(self.evaluation)

    @cached_property
    def summary(self) -> Summary:
        return self.game.summarise(self.evaluation)

    def under(self, house_rules: HouseRuleValues) -> "State[R, C, E]":
        if house_rules == self.house_rules:
            return self
        return replace(self, house_rules=house_rules, rulebook=_rulebook(self.character, house_rules))

    def with_choices(self, choices: C, house_rules: HouseRuleValues | None = None) -> "State[R, C, E]":
        """A campaign's house rules hold whatever the character's history says."""
        own = house_rules is not None and not self.character.seat
        return replace(self.under(house_rules or {}) if own else self, choices=choices)

    def new_faults(self, before: "State[R, C, E]") -> list[Problem]:
        if not self.faults:
            return []
        known = {(fault.code, fault.level, fault.mastery) for fault in before.faults}
        # Counted without their names too, so that a renamed mastery's old fault is not taken for a new one.
        more = Counter((each.code, each.level) for each in self.faults)
        more -= Counter((each.code, each.level) for each in before.faults)
        return [
            each
            for each in self.faults
            if more[each.code, each.level] and (each.code, each.level, each.mastery) not in known
        ]


AnyState = State[Any, Any, Any]


def version_of(character: Character) -> str:
    """Differs whenever the choices or the rules do."""
    rules = character.seat.campaign.rulebook if character.seat else character.rulebook
    return f"{character.cursor_id}-{rules.revision[:12]}"


def _rulebook(character: Character, house_rules: HouseRuleValues) -> Any:
    campaign = character.seat.campaign.rulebook if character.seat else None
    return GAMES[character.game].rulebook(character.rulebook, house_rules, campaign)


def state_of(character: Character, choices: Any) -> AnyState:
    house_rules = character.seat.campaign.house_rules if character.seat else character.house_rules
    return State(character, GAMES[character.game], choices, house_rules, _rulebook(character, house_rules))


def load_all(characters: Iterable[Character]) -> list[AnyState]:
    characters = list(characters)
    choices: dict[int, Any] = {}
    for game_id in {character.game for character in characters}:
        choices |= GAMES[game_id].load([character for character in characters if character.game == game_id])
    return [state_of(each, choices[each.pk]) for each in characters]


def load_each(characters: Iterable[Character]) -> Iterator[AnyState]:
    """For any number of them, with only a few in memory at a time."""
    waiting = iter(characters)
    while batch := list(islice(waiting, 50)):
        yield from load_all(batch)


def load(character: Character) -> AnyState:
    return load_all([character])[0]


def rules_of(campaign: Campaign) -> Any:
    return GAMES[campaign.game].rulebook(None, campaign.house_rules, campaign.rulebook)
