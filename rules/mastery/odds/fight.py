"""The odds of a plain fight between a party and its foes, and our word for them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from rules.mastery.odds.exact import Exchange, exchange
from rules.mastery.odds.fighters import Fighter
from rules.mastery.odds.simulation import MOST_ROUNDS, Simulation
from rules.problem import Refused
from rules.words import some_of

RUNS, MOST_RUNS = 10_000, 1_000_000
MOST_CHARACTERS, MOST_FOES, MOST_MINIONS = 12, 30, 120  # A group of minions is one foe.
WORDS = {"Easy": 0.1, "Fair": 0.4, "Hard": 0.75, "Deadly": 1.0}  # By the chance that someone falls.
_DRAGS_ON = 0.1  # The chance of an undecided fight from which there is a warning.
_HARDLY = 0.5  # Damage a round, which does not add up to a fall in a fight of usual length.
_HARDLY_HEADS = 0.1


def verdict(win: float, someone_falls: float) -> str:
    fitting = (word for word, under in WORDS.items() if someone_falls < under and win >= 0.5)
    return next(fitting, "Deadly")


@dataclass(frozen=True)
class FightOdds:
    win: float
    someone_falls: float
    rounds: int  # The median.
    falls: list[float]  # For each of the party.
    undecided: float  # The chance that both sides still stand after the last round.

    @property
    def verdict(self) -> str:
        return verdict(self.win, self.someone_falls)

    @property
    def warning(self) -> str:
        if self.undecided < _DRAGS_ON:
            return ""
        return f"The fight may drag on. One that lasts past {MOST_ROUNDS} rounds counts as not won."


def check_size(characters: int = 0, foes: int = 0, minions: int = 0) -> None:
    for number, most, what in (
        (characters, MOST_CHARACTERS, "characters"),
        (foes, MOST_FOES, "foes"),
        (minions, MOST_MINIONS, "minions"),
    ):
        if number > most:
            raise Refused(f"That is {number:,} {what}. The odds can be worked out for at most {most}.")


def fight_odds(
    party: Sequence[Fighter], foes: Sequence[Fighter], runs: int = RUNS, seed: int = 0
) -> FightOdds:
    """The same fighters and seed give the same odds. List a creature once for each copy. Raises `Refused`."""
    check_size(len(party), len(foes), sum(each.health for each in foes if each.combatant.is_group))
    is_won, rounds, has_fallen = Simulation(party, foes).run(runs, seed)
    return FightOdds(
        win=float(is_won.mean()),
        someone_falls=float(has_fallen.any(axis=0).mean()),
        rounds=int(np.sort(rounds)[runs // 2]),
        falls=[float(each) for each in has_fallen.mean(axis=1)],
        undecided=float((~is_won & ~has_fallen.all(axis=0)).mean()),
    )


def exchanges(party: Sequence[Fighter], foes: Sequence[Fighter]) -> dict[Fighter, dict[Fighter, Exchange]]:
    return {character: {foe: exchange(character, foe) for foe in dict.fromkeys(foes)} for character in party}


def warnings(odds: FightOdds, by_character: dict[Fighter, dict[Fighter, Exchange]]) -> Iterator[str]:
    """Who can hardly hurt whom. Foes that fare alike share a sentence."""
    party = list(by_character)
    harmless: dict[tuple[Fighter, ...], list[Fighter]] = {}
    unharmed: dict[tuple[Fighter, ...], list[Fighter]] = {}
    foes = list(by_character[party[0]])
    for foe in foes:
        least = _HARDLY_HEADS if foe.combatant.is_group else _HARDLY
        safe = tuple(each for each in party if by_character[each][foe].takes < _HARDLY)
        weak = tuple(each for each in party if by_character[each][foe].deals < least)
        harmless.setdefault(safe, []).append(foe)
        unharmed.setdefault(weak, []).append(foe)

    def names(some: Sequence[Fighter], whole: Sequence[Fighter], word: str) -> str:
        return word if len(some) == len(whole) > 1 else some_of(list(dict.fromkeys(x.name for x in some)), 6)

    for safe, some_foes in harmless.items():
        if safe:
            yield f"{names(some_foes, foes, 'The foes')} can hardly hurt {names(safe, party, 'anyone')}."
    for weak, some_foes in unharmed.items():
        if weak:
            yield f"{names(weak, party, 'The party')} can hardly hurt {names(some_foes, foes, 'any foe')}."
    if odds.warning:
        yield odds.warning
