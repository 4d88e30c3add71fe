"""The party at a glance: what each is best at, what nobody covers, and the matrix that both come from."""

from collections.abc import Sequence
from typing import NamedTuple

from characters.campaigns.roster import Row
from characters.core.choices.state import rules_of
from characters.core.games.registry import GAMES
from characters.core.games.values import Cell
from characters.models import Campaign

STRENGTHS_SHOWN = 4
WEAK_SPOTS_SHOWN = 5
EVEN_CHANCE = 0.5


class Standing(NamedTuple):
    """One character's cell in a line of the matrix."""

    name: str  # That of the skill, weapon or attribute.
    who: str
    cell: Cell | None  # None where it is closed to the character.
    is_best: bool

    @property
    def is_trained(self) -> bool:
        return bool(self.cell and any(self.cell.merit))

    @property
    def chance(self) -> float | None:
        return self.cell.chance if self.cell else None


class Group(NamedTuple):
    is_training: bool
    lines: list[list[Standing]]  # Each has a standing for each character.
    untrained: list[str]  # What nobody has trained.


Matrix = dict[str, Group]


def _merit(cell: Cell | None) -> tuple[float, ...]:
    """The best chance comes first, where there is one."""
    return (round(cell.chance or 0, 4), *cell.merit) if cell else (0,)


def matrix(campaign: Campaign, party: Sequence[Row], difficulty: int) -> Matrix:
    evaluations = [row.state.evaluation for row in party]
    groups: Matrix = {}
    for line in GAMES[campaign.game].party.matrix(rules_of(campaign), evaluations, difficulty):
        group = groups.setdefault(line.group, Group(line.is_training, [], []))
        if not any(any(cell.merit) for cell in line.cells if cell):
            group.untrained.append(line.name)
            continue
        merits = [_merit(cell) for cell in line.cells]
        best = max(merits) if len(merits) == 1 or max(merits) != min(merits) else None
        group.lines.append(
            [
                Standing(line.name, row.character.label, cell, merit == best)
                for row, cell, merit in zip(party, line.cells, merits, strict=True)
            ]
        )
    return groups


def _training(found: Matrix) -> list[list[Standing]]:
    return [line for group in found.values() if group.is_training for line in group.lines]


def strengths(found: Matrix, place: int) -> list[Standing]:
    """The highest of the character at that place in the party. Among equals, those that lead come first."""
    trained = [line[place] for line in _training(found) if line[place].is_trained]
    trained.sort(key=lambda each: (each.cell.merit[0] if each.cell else 0, each.is_best), reverse=True)
    return trained[:STRENGTHS_SHOWN]


def lacking(found: Matrix) -> dict[str, list[str]]:
    """What nobody has learned, by group. It names no character, so every member may see it."""
    return {title: group.untrained for title, group in found.items() if group.is_training and group.untrained}


def weak_spots(found: Matrix) -> list[Standing]:
    """The party's best at each thing in which even they fail more often than not, the worst first."""
    bests = (max(line, key=lambda each: _merit(each.cell)) for line in _training(found))
    weak = [each for each in bests if each.chance is not None and round(each.chance, 2) < EVEN_CHANCE]
    return sorted(weak, key=lambda each: each.chance or 0)[:WEAK_SPOTS_SHOWN]
