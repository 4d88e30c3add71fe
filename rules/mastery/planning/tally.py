"""The points that a set of totals leaves, for showing while they are typed."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.mastery.choices import Choices
from rules.mastery.evaluation import evaluate
from rules.mastery.masteries.ranks import Rank
from rules.mastery.planning.paper import with_history
from rules.mastery.rulebook import Pool, Rulebook


class Tally(NamedTuple):
    earned: int
    left: int  # To spend at the character's level.
    left_at_first: int  # Starting points, which stay behind at level 1.


def tally(rulebook: Rulebook, sheet: Choices, pool: Pool, totals: Mapping[str, Rank | int]) -> Tally:
    """Read from the history that the character would get. May raise `CannotBeLegal` or `Undecided`."""
    own = {key: total for key, total in totals.items() if rulebook.masteries[key].pool == pool}
    evaluation = evaluate(rulebook, with_history(rulebook, sheet, own))
    earned, _, left = evaluation.totals(pool, sheet.level)
    return Tally(earned, left, evaluation.accounts[pool][1].left if sheet.level > 1 else 0)
