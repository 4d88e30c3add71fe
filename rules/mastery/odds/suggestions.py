"""Encounters from the bestiary that have a chosen difficulty for a party.

Every candidate gets a rough measure from the exact figures. A few are then simulated briefly, each chosen by
how far the last one missed, and only those that fit are simulated in full.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from random import Random
from statistics import fmean
from typing import NamedTuple

from rules.mastery.creatures.bestiary import bestiary, prices
from rules.mastery.creatures.creature import LEVELS_BY_TIER, RANKS, USUAL_HEADS, Creature
from rules.mastery.odds.exact import Exchange, exchange
from rules.mastery.odds.fight import FightOdds, check_size, fight_odds
from rules.mastery.odds.fighters import Fighter
from rules.words import folded

WANTED = 3
AIMS = {"Easy": 0.04, "Fair": 0.24, "Hard": 0.57, "Deadly": 0.9}  # The chance that someone falls.
_MOST_TRIALS, _TRIAL_RUNS, _MOST_FULL_RUNS = 14, 400, 4
_MOST_COPIES = 10
_LONGEST = 25  # Rounds. A longer fight is a chore, whatever its odds.
_TIMID = ("deer", "elk")  # Like the animals that are for sale, they would not attack a party.


class Band(NamedTuple):
    key: str  # In the bestiary.
    number: int  # For minions, the heads of one group.

    @property
    def creature(self) -> Creature:
        listed = bestiary()[self.key]
        return replace(listed, health=self.number) if listed.is_group else listed

    @property
    def copies(self) -> int:
        return 1 if bestiary()[self.key].is_group else self.number


Bands = tuple[Band, ...]  # The chief comes first.


class Suggestion(NamedTuple):
    bands: Bands
    odds: FightOdds

    @property
    def name(self) -> str:
        return name_of(self.bands)

    @property
    def code(self) -> str:
        """What a form sends to choose it, such as "wolf-alpha:1,wolf-runt:6"."""
        return ",".join(f"{key}:{number}" for key, number in self.bands)


def name_of(bands: Bands) -> str:
    return " and ".join(
        f"{number} × {bestiary()[key].name}" if number > 1 else bestiary()[key].name for key, number in bands
    )


def _are_kin(one: Creature, other: Creature) -> bool:
    """Beasts keep to their own sort, such as wolves, which their names tell."""
    words = (set(folded(each.name).replace(",", "").split()) - {"giant", "swarm"} for each in (one, other))
    return one.kind == other.kind and (one.kind != "Beast" or bool(set.intersection(*words)))


def _candidates(level: int, size: int, random: Random) -> Iterator[Bands]:
    """One chief with followers, or several of one sort. An Epic or Legendary creature fights alone."""
    harmless = {*prices(), *_TIMID}
    wild = {key: each for key, each in bestiary().items() if key not in harmless}
    suited = {key: each for key, each in wild.items() if LEVELS_BY_TIER[each.tier][0] <= level}
    top = max(each.tier for each in suited.values())
    copies = range(1, min(2 * size + 1, _MOST_COPIES) + 1)

    def numbers(creature: Creature) -> Sequence[int]:
        return USUAL_HEADS if creature.is_group else copies

    for key, chief in suited.items():
        if chief.tier < top - 2:
            continue
        if chief.phases:
            yield (Band(key, 1),)
            continue
        yield from ((Band(key, number),) for number in numbers(chief))
        below = RANKS[: RANKS.index(chief.rank)]
        followers = [name for name, each in suited.items() if each.rank in below and _are_kin(chief, each)]
        for name in random.sample(followers, min(2, len(followers))):
            yield from ((Band(key, 1), Band(name, number)) for number in numbers(suited[name]))


def _toughness(fighter: Fighter) -> int:
    return fighter.health + (fighter.combatant.armor.left or 0) + (fighter.combatant.shield.left or 0)


def _log_odds(chance: float) -> float:
    chance = min(0.99, max(0.01, chance))
    return math.log(chance / (1 - chance))


class _Search:
    def __init__(self, party: Sequence[Fighter]) -> None:
        self.party = party
        self.toughness = [_toughness(each) for each in party]
        self.fighter = cache(lambda band: Fighter.of_creature(band.creature))
        self.exchanges = cache(self._exchanges)

    def _one_of(self, band: Band) -> Fighter:
        return self.fighter(band if bestiary()[band.key].is_group else band._replace(number=1))

    def _exchanges(self, foe: Fighter) -> list[Exchange]:
        return [exchange(each, foe) for each in self.party]

    def foes(self, bands: Bands) -> list[Fighter]:
        return [self._one_of(band) for band in bands for _ in range(band.copies)]

    def danger_and_length(self, bands: Bands) -> tuple[float, float]:
        """The danger is the logarithm of how much of its toughness the frailest character would lose."""
        foes = self.foes(bands)
        rounds = sum(_toughness(foe) / (0.01 + sum(x.deals for x in self.exchanges(foe))) for foe in foes)
        share = max(
            fmean(self.exchanges(foe)[at].takes + 0.2 for foe in foes) * len(foes) * rounds / toughness
            for at, toughness in enumerate(self.toughness)
        ) / len(self.party)
        return math.log(share), rounds / max(1, share / 2)


def suggest(party: Sequence[Fighter], word: str, seed: int = 0) -> list[Suggestion]:
    """Each has another chief. Where none has that word, it returns the nearest. Raises `Refused`."""
    check_size(characters=len(party))
    random, search, aim = Random(seed), _Search(party), AIMS[word]
    level = sum(each.combatant.level for each in party) // len(party)
    measured = {each: search.danger_and_length(each) for each in _candidates(level, len(party), random)}
    brief = {bands: danger for bands, (danger, rounds) in measured.items() if rounds <= _LONGEST}
    dangers = brief or {bands: danger for bands, (danger, _) in measured.items()}
    # A random handicap makes another seed give other encounters. Large ones have more of it.
    handicaps = {bands: random.uniform(0, 0.3) + 0.02 * sum(x.copies for x in bands) for bands in dangers}
    found: list[Suggestion] = []
    misses: dict[Bands, float] = {}
    danger, full_runs = _log_odds(aim) / 4, 0
    while len(found) < WANTED and len(misses) < _MOST_TRIALS and full_runs < _MOST_FULL_RUNS:
        chiefs = {each.bands[0].key for each in found}
        left = [bands for bands in dangers if bands not in misses and bands[0].key not in chiefs]
        if not left:
            break
        bands = min(left, key=lambda each: abs(dangers[each] - danger) + handicaps[each])
        trial = fight_odds(party, search.foes(bands), _TRIAL_RUNS)
        miss = _log_odds(aim) - _log_odds(max(trial.someone_falls, trial.undecided))
        misses[bands], danger = abs(miss), dangers[bands] + miss / 6
        if trial.verdict == word and not trial.warning:
            full_runs += 1
            if (odds := fight_odds(party, search.foes(bands))).verdict == word:
                found.append(Suggestion(bands, odds))
    if found:
        return found
    nearest = min(misses, key=lambda each: misses[each])
    return [Suggestion(nearest, fight_odds(party, search.foes(nearest)))]
