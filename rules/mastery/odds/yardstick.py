"""What a choice would change in a fight against one foe, in the words of a card."""

from typing import NamedTuple

from rules.mastery.evaluation import Evaluation
from rules.mastery.odds.builds import rested
from rules.mastery.odds.exact import Exchange, exchange
from rules.mastery.odds.fighters import Fighter
from rules.mastery.sheet_changes import SheetChange


class Yardstick(NamedTuple):
    """The foe against which a character's choices are measured, at one level."""

    foe: Fighter
    level: int

    def exchange(self, evaluation: Evaluation) -> Exchange:
        return exchange(rested(evaluation, self.level), self.foe)

    def figures(self, before: Exchange, after: Exchange) -> list[SheetChange]:
        """Both figures of `after`. Their words do not depend on `before`, so that a tap moves no card."""
        return self._worded("{verb} {new} {unit}", before, after)

    def changes(self, before: Exchange, after: Exchange) -> list[SheetChange]:
        """Such as "deals 4.7 → 5.9 a round", for each figure that moves."""
        return _moved(self._worded("{verb} {old} → {new} {unit}", before, after))

    def gains(self, before: Exchange, after: Exchange) -> list[SheetChange]:
        """Such as "deals +1.2", for each figure that moves."""
        return _moved(self._worded("{verb} {by}", before, after))

    def _worded(self, form: str, before: Exchange, after: Exchange) -> list[SheetChange]:
        def worded(verb: str, unit: str, old: float, new: float) -> SheetChange:
            old, new = round(old, 1), round(new, 1)
            by = f"{new - old:+.1f}".replace("-", "−")
            is_better = new < old if verb == "takes" else new > old
            text = form.format(verb=verb, unit=unit, old=old, new=new, by=by)
            return SheetChange(text, None if old == new else is_better)

        verb, unit = ("kills", "heads a round") if self.foe.combatant.is_group else ("deals", "a round")
        return [
            worded(verb, unit, before.deals, after.deals),
            worded("takes", "a round", before.takes, after.takes),
        ]


def _moved(changes: list[SheetChange]) -> list[SheetChange]:
    return [each for each in changes if each.is_better is not None]
