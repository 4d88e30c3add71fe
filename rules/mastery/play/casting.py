"""What one casting of a spell costs, and whether it can go wrong."""

from typing import NamedTuple

from rules.mastery.dice.trials import miscast_dc
from rules.mastery.play.state import Play
from rules.mastery.spells.spell import DAMAGE_AGES, MATERIALS, TRAUMAS, Spell


class Cast(NamedTuple):
    cost: int
    paid: int
    miscast_dc: int | None  # None where no trial is due.
    why_a_trial: str


def recorded_cost(spell: Spell, age: str = "", trauma: str = "") -> int | None:
    """The damage's age stands for the duration, and a trauma for the condition's tier."""
    if not (spell.sample and spell.sample.asks):
        return spell.cost
    return spell.cost_by_formula * DAMAGE_AGES.get(age, 1) * TRAUMAS.get(trauma, 1)


def _has(spell: Spell, component: str) -> bool:
    return bool(component) and component not in spell.omitted


def why_barred(play: Play, spell: Spell) -> str:
    """Why a condition forbids the spell. The table may overrule it, so this is a warning."""
    for each in play.conditions:
        if each.effect.bars_casting:
            return f"You are {each}, so you cannot cast."
        if _has(spell, component := each.effect.bars_component):
            return f"You are {each}, so you cannot cast a spell with a {component.lower()} component."
    return ""


def cast_for(play: Play, spell: Spell, cost: int, recorded: int | None, material: str = "") -> Cast:
    """`recorded` is None for a spell that is made up on the spot."""
    paid = max(1, cost - MATERIALS.get(material, 0))
    if recorded is None:
        return Cast(cost, paid, miscast_dc(cost), "it is a new spell")
    for each in play.conditions:
        if each.effect.always_miscasts or _has(spell, each.effect.miscasts_with):
            return Cast(cost, paid, miscast_dc(cost), f"you are {each}")
    if cost != recorded:
        return Cast(cost, paid, miscast_dc(cost, recorded), "it is not cast as recorded")
    return Cast(cost, paid, None, "")
