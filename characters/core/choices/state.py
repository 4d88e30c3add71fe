"""A character with its choices and rulebook loaded. Reading one makes no further queries."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any, Generic

from characters.core.addresses import address
from characters.core.db.locks import Gone
from characters.core.games.house_rules import HouseRuleValues
from characters.core.games.looks import Identity, Look
from characters.core.games.registry import GAMES, Game
from characters.core.games.values import C, E, Json, R, Summary
from characters.models import Campaign, Character
from rules import store
from rules.homebrew import Entries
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
        return self.game.rules.evaluate(self.rulebook, self.choices)

    @property
    def faults(self) -> list[Problem]:
        return [*self.evaluation.problems, *self.evaluation.plan_problems]

    @property
    def title(self) -> str:
        return self.game.rules.title(self.evaluation)

    @property
    def identity(self) -> Identity:
        return Identity(self.character.emblem, self.character.colour, self.character.concept)

    @property
    def look(self) -> Look:
        return self.look_by_link("portrait", self.character.slug)

    def look_by_link(self, route: str, key: str) -> Look:
        """A shared page serves the portrait under its own token, so that revoking the link covers it."""
        character, usual = self.character, self.game.pages.usual_look(self.evaluation)
        portrait = address(route, key, character.portrait) if character.portrait else ""
        return Look(character.emblem or usual.emblem, character.colour or usual.colour, portrait)

    @cached_property
    def summary(self) -> Summary:
        return self.game.rules.summarise(self.evaluation)

    @property
    def in_play(self) -> E:
        playing = self.game.playing
        return playing.applied(self.evaluation, self.character.play) if playing else self.evaluation

    @property
    def play_in_brief(self) -> list[str]:
        playing = self.game.playing
        play = self.character.play
        return list(playing.in_brief(self.evaluation, play)) if playing and play else []

    @property
    def belongings(self) -> list[str]:
        return list(self.game.playing.belongings(self.character.play)) if self.game.playing else []

    @property
    def companions(self) -> Sequence[object]:
        playing = self.game.playing
        return playing.companions(self.evaluation, self.character.play) if playing else ()

    @property
    def owned(self) -> Json:
        """The part of its choices that only the log of play changes."""
        return self.game.playing.owned(self.choices) if self.game.playing else {}

    def with_owned(self, owned: Json) -> "State[R, C, E]":
        playing = self.game.playing
        return self.with_choices(playing.with_owned(self.choices, owned)) if playing else self

    def under(self, house_rules: HouseRuleValues) -> "State[R, C, E]":
        if house_rules == self.house_rules:
            return self
        return replace(self, house_rules=house_rules, rulebook=_rulebook(self.character, house_rules))

    def with_choices(self, choices: C, house_rules: HouseRuleValues | None = None) -> "State[R, C, E]":
        """A campaign's house rules hold whatever the character's history says."""
        own = house_rules is not None and not self.character.seat
        return replace(self.under(house_rules or {}) if own else self, choices=choices)

    def new_faults(self, before: "State[R, C, E]") -> list[Problem]:
        """A fault of the plan is new again when its level is reached."""
        if not self.faults:
            return []
        played, known = (
            {each.identity for each in old} for old in (before.evaluation.problems, before.faults)
        )
        return [
            *(each for each in self.evaluation.problems if each.identity not in played),
            *(each for each in self.evaluation.plan_problems if each.identity not in known),
        ]

    @property
    def own_entries(self) -> Entries:
        return store.entries_in(self.character.rulebook)

    @property
    def campaign_entries(self) -> Entries | None:
        return store.entries_in(self.character.seat.campaign.rulebook) if self.character.seat else None

    @property
    def portable_entries(self) -> Entries:
        return self.game.homebrew.portable(self.own_entries, self.campaign_entries, self.choices)

    @property
    def portable_rulebook(self) -> R:
        """What it would play by outside its campaign."""
        return self.game.rules.under(
            self.game.homebrew.combined(self.portable_entries, None), self.house_rules
        )

    def with_campaign_entries(self, entries: Entries) -> "State[R, C, E]":
        rulebook = self.game.homebrew.combined(self.own_entries, entries)
        return replace(self, rulebook=self.game.rules.under(rulebook, self.house_rules))


AnyState = State[Any, Any, Any]


def _rulebook(character: Character, house_rules: HouseRuleValues) -> Any:
    campaign = character.seat.campaign.rulebook if character.seat else None
    return GAMES[character.game].rulebook(character.rulebook, house_rules, campaign)


def state_of(character: Character, choices: Any) -> AnyState:
    house_rules = character.seat.campaign.house_rules if character.seat else character.house_rules
    return State(character, GAMES[character.game], choices, house_rules, _rulebook(character, house_rules))


def load_all(characters: Iterable[Character]) -> list[AnyState]:
    characters = list(characters)
    choices: dict[int, Any] = {}
    for game_id in {each.game for each in characters}:
        choices |= GAMES[game_id].storage.load([each for each in characters if each.game == game_id])
    # A character without choices was erased after it was listed.
    return [state_of(each, choices[each.pk]) for each in characters if each.pk in choices]


def load_each(characters: Iterable[Character]) -> Iterator[AnyState]:
    """For any number of them, with only a few in memory at a time."""
    waiting = iter(characters)
    while batch := list(islice(waiting, 50)):
        yield from load_all(batch)


def load(character: Character) -> AnyState:
    for state in load_all([character]):
        return state
    raise Gone(f"{character.name} has been deleted meanwhile.")


def rules_of(campaign: Campaign) -> Any:
    return GAMES[campaign.game].rulebook(None, campaign.house_rules, campaign.rulebook)
