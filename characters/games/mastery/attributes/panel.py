"""The attributes as the builder shows them: each with its die and what it drives."""

from typing import NamedTuple

from rules.mastery import actions
from rules.mastery.attributes.tiers import ATTRIBUTES, Tier
from rules.mastery.equipment.kit import GRIPS
from rules.mastery.evaluation import Evaluation
from rules.mastery.rulebook import Pool
from rules.words import sentence

_USUAL_ATTACKS = {"Strength": "heavy weapons", "Physique": "light weapons and bows"}
_MOST_NAMED = 3


class AttributeTile(NamedTuple):
    name: str
    tier: Tier
    drives: str


def _uses(evaluation: Evaluation) -> dict[str, list[str]]:
    """Without regard to points, so that spending one changes nothing here."""
    uses: dict[str, list[str]] = {name: [] for name in ATTRIBUTES}
    rulebook = evaluation.rulebook
    weapons = actions.weapons(evaluation)
    for weapon in weapons:
        uses[weapon.attribute or GRIPS[weapon.grip].attribute].append(rulebook.name_of(weapon.type))
    for name, attacks in () if weapons else _USUAL_ATTACKS.items():
        uses[name].append(attacks)
    uses[actions.defense_action(evaluation).attribute].append("defense")
    standings = sorted(
        evaluation.standings(1), key=lambda each: (each.mastery.pool != Pool.SPELL, not each.granted)
    )
    for mastery in (each.mastery for each in standings if each.mastery.pool != Pool.WEAPON):
        uses[actions.paired_attribute(evaluation, mastery)].append(
            "spells" if mastery.pool == Pool.SPELL else mastery.name
        )
    if hallmark := actions.hallmark(evaluation, 1):
        uses[hallmark.attribute].append(hallmark.name)
    return {name: list(dict.fromkeys(found)) for name, found in uses.items()}


def tiles(evaluation: Evaluation) -> list[AttributeTile]:
    found = []
    for name, uses in _uses(evaluation).items():
        more = f" and {len(uses) - _MOST_NAMED} more" if len(uses) > _MOST_NAMED else ""
        drives = ", ".join(uses[:_MOST_NAMED]) + more or "its own trials, and resisting"
        found.append(AttributeTile(name, evaluation.choices.tier(name), sentence(drives)))
    return found
