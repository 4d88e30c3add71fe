"""A character's spells: which it can cast, their DCs, and how many it has come by."""

from typing import NamedTuple

from rules.mastery import actions
from rules.mastery.evaluation import Evaluation
from rules.mastery.masteries.ranks import RANK_NAMED
from rules.mastery.masteries.standing import Standing
from rules.mastery.rulebook import Pool
from rules.mastery.spells.spell import Spell

STARTING_SPELLS = 2
_RANKS_THAT_TEACH = (RANK_NAMED["Basic"], RANK_NAMED["Skilled"])


class Casting(NamedTuple):
    spell: Spell
    form: Standing | None  # None where the rulebook has no such form.
    dc: int | None
    off: str  # Why it cannot be cast. That is a note, and no fault.


def casting(evaluation: Evaluation, level: int, spell: Spell) -> Casting:
    mastery = evaluation.rulebook.masteries.get(spell.form)
    if mastery is None or mastery.pool != Pool.SPELL:
        name = evaluation.rulebook.name_of(spell.form)
        return Casting(spell, None, None, f"The rulebook has no form called “{name}”")
    form = evaluation.standing(spell.form, level)
    off = "" if form.points else evaluation.closed.get(spell.form, f"Needs {mastery.name} at Untrained")
    return Casting(spell, form, actions.mastery_dc(evaluation, level, form), off)


def spells_given(evaluation: Evaluation, level: int) -> int:
    """Those that come by themselves. A caster may learn any number more."""
    if not evaluation.character_class.casts:
        return 0
    best = max(each.rank.number for each in evaluation.standings(level, Pool.SPELL))
    return STARTING_SPELLS + sum(best >= rank.number for rank in _RANKS_THAT_TEACH)
