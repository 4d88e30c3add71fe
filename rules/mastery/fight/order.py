"""The round of a fight: who acts when, and the AP that each has spent.

Everyone is known by an id. The order is worked out from whoever takes part now, so anyone can join or leave.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules.mastery.creatures.creature import PHASES

PARTY_FIRST_UP_TO = 3  # On the d6 for sides.


@dataclass(frozen=True, slots=True)
class Turn:
    id: str  # The id of whoever takes it. One who has several turns a round adds "@" and the phase.
    phase: str

    @property
    def who(self) -> str:
        return self.id.partition("@")[0]


@dataclass(frozen=True)
class Round:
    """A fight as it stands. Its field names are stored data, and the keys in a zip."""

    number: int = 0  # It is 0 while there is no fight.
    die: int = 0  # The d6 for sides.
    line: tuple[Turn, ...] = ()  # The turns that were still to come when the present one began.
    done: tuple[Turn, ...] = ()
    spent: Mapping[str, int] = field(default_factory=dict)  # AP, under the key that `purse_of` gives.
    # The extra attacks that creatures with two weapons have made, under the same keys.
    extra_attacks: Mapping[str, int] = field(default_factory=dict)
    attacks: Mapping[str, int] = field(default_factory=dict)  # Creatures' attacks and casters' spells.
    # The rest last from round to round, and are by id.
    using: Mapping[str, str] = field(default_factory=dict)  # The attack or spell that each has declared.
    phases: Mapping[str, str] = field(default_factory=dict)  # A phase that was chosen by hand.
    absent: tuple[str, ...] = ()  # Those who are at the Table but take no part.
    gm_rolls: bool = False  # A GM is asked for the foes' defenses and trials, in order to use real dice.

    @property
    def party_first(self) -> bool:
        return self.die <= PARTY_FIRST_UP_TO


class Entrant(NamedTuple):
    """Someone who takes turns. Within a phase and a side, they go in the order in which they are listed."""

    id: str
    is_foe: bool
    phases: tuple[str, ...]  # An Epic or Legendary creature has several.

    @property
    def turns(self) -> list[Turn]:
        if len(self.phases) == 1:
            return [Turn(self.id, self.phases[0])]
        return [Turn(f"{self.id}@{phase}", phase) for phase in self.phases]


def current(now: Round, entrants: Sequence[Entrant]) -> Turn | None:
    """Whose turn it is. It is None when all have acted. One who joins waits until the present turn ends."""
    waiting = {each.id: each for each in _to_come(now, entrants)}
    return next((each for each in now.line if each.id in waiting), next(iter(waiting.values()), None))


def _sorted(now: Round, entrants: Sequence[Entrant], turns: Sequence[Turn]) -> list[Turn]:
    goes_second = {each.id: each.is_foe == now.party_first for each in entrants}
    return sorted(turns, key=lambda turn: (PHASES.index(turn.phase), goes_second[turn.who]))


def _to_come(now: Round, entrants: Sequence[Entrant]) -> list[Turn]:
    done = {each.id for each in now.done}
    return _sorted(now, entrants, [turn for each in entrants for turn in each.turns if turn.id not in done])


def in_order(now: Round, entrants: Sequence[Entrant]) -> list[Turn]:
    """All of the round's turns. One that has begun stays in its phase, whatever has changed since."""
    present = current(now, entrants)
    begun = {each.id: each for each in (*now.done, *([present] if present else []))}
    return _sorted(now, entrants, [begun.get(turn.id, turn) for each in entrants for turn in each.turns])


def lined_up(now: Round, entrants: Sequence[Entrant]) -> Round:
    """The turn goes to the first who has not acted."""
    return replace(now, line=tuple(_to_come(now, entrants)))


def begun(now: Round, entrants: Sequence[Entrant], die: int) -> Round:
    """The next round, in which everyone has their AP again."""
    fresh = replace(now, number=now.number + 1, die=die, done=(), spent={}, extra_attacks={}, attacks={})
    return lined_up(fresh, entrants)


def ended(now: Round, entrants: Sequence[Entrant], turn: Turn) -> Round:
    """A turn may end before it has come up, and then the present one goes on."""
    after = replace(now, done=(*now.done, turn))
    present = current(now, entrants)
    return after if present and present.id != turn.id else lined_up(after, entrants)


def given_to(now: Round, entrants: Sequence[Entrant], turn_id: str) -> Round:
    """A side orders its members as it likes. Whoever had the turn has not lost it, and comes up again."""
    after = replace(now, done=tuple(each for each in now.done if each.id != turn_id))
    return replace(after, line=tuple(sorted(_to_come(after, entrants), key=lambda each: each.id != turn_id)))


def redeclared(now: Round, entrants: Sequence[Entrant], who: str) -> Round:
    """Takes the entrants after `who` has changed its phase. Another's turn that is under way goes on."""
    present = current(now, entrants)
    has_begun = bool(now.done or now.spent)
    return now if has_begun and present and present.who != who else lined_up(now, entrants)


def is_before_its_turn(now: Round, entrants: Sequence[Entrant], who: str) -> bool:
    """A side orders its members as it likes, so all of its part of a phase counts as each one's turn."""
    present = current(now, entrants)
    its_own = next((each for each in _to_come(now, entrants) if each.who == who), None)
    if present is None or its_own is None or present.who == who:
        return False
    is_foe = {each.id: each.is_foe for each in entrants}
    return (present.phase, is_foe[present.who]) != (its_own.phase, is_foe[who])


def purse_of(entrant: Entrant, phase: str) -> str | None:
    """The key in `Round.spent` of the AP that it has in that phase.

    One who acts in several phases gets its AP anew as each begins, and has none before the first.
    """
    if len(entrant.phases) == 1:
        return entrant.id
    granted = [turn.id for turn in entrant.turns if PHASES.index(turn.phase) <= PHASES.index(phase)]
    return granted[-1] if granted else None
