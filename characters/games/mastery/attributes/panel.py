"""The attributes as the builder shows them: each with its die, what it drives and this level's points."""

from typing import NamedTuple

from rules.mastery import actions
from rules.mastery.attributes.points import EARNED
from rules.mastery.attributes.scores import POINTS_FOR, Attribute, score_for
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.equipment.attacks import attribute_of, weapon_name, weapons
from rules.mastery.equipment.defense import defense_attribute
from rules.mastery.evaluation import Evaluation
from rules.mastery.rulebook import Pool
from rules.mastery.vitals.figures import pools_of
from rules.mastery.vitals.pools import TierPool
from rules.words import sentence

_USUAL_ATTACKS = {"Strength": "heavy weapons", "Physique": "light weapons and bows"}
_MOST_NAMED = 3


class Tile(NamedTuple):
    attribute: Attribute
    drives: str
    # Of a built one: this level's points in it, and what they would be for a score less and a score more.
    points: int = 0
    fewer: int = 0
    more: int = 0


class AttributePanel(NamedTuple):
    to_spend: int
    left: str  # In words. Empty when no attribute is built.
    is_overspent: bool
    new_dice: list[TierPool]  # The pools that ask for one.


def panel(evaluation: Evaluation, level: int) -> AttributePanel:
    ledger = evaluation.attributes
    choices = evaluation.choices
    left = ledger.left(level)
    to_spend = ledger.to_spend(level, choices.level)
    words = f"{-left} overspent" if left < 0 else f"{left} of {EARNED[level]} left" if left else "All spent"
    if 0 < to_spend < left or (left > 0 and not to_spend and level < choices.level):
        words = f"{left} left, {left - to_spend} used later"
    asks = choices.pool_dice and level == choices.level
    new_dice = [each for each in pools_of(evaluation, level) if each.missing] if asks else []
    return AttributePanel(to_spend, words if ledger.held else "", left < 0, new_dice)


def uses(evaluation: Evaluation, level: int) -> dict[str, str]:
    """What each attribute's die improves. It ignores ranks, so that a mastery point changes nothing."""
    found: dict[str, list[str]] = {name: [] for name in ATTRIBUTES}
    character_class = evaluation.character_class
    carried = weapons(evaluation)
    for weapon in carried:
        found[attribute_of(evaluation, level, weapon)].append(weapon_name(evaluation.rulebook, weapon))
    for name, attacks in () if carried else _USUAL_ATTACKS.items():
        found[name].append(attacks)
    found[defense_attribute(evaluation, level)].append("defense")
    found["Strength"].append("load")
    found["Endurance"].append("health")
    found["Agility"] += ["speed", "light armor"]
    if character_class.casts:
        found[character_class.casting_attribute].append("magan")
    standings = sorted(
        evaluation.standings(1), key=lambda each: (each.mastery.pool != Pool.SPELL, not each.granted)
    )
    for mastery in (each.mastery for each in standings if actions.has_a_trial(each.mastery)):
        found[actions.paired_attribute(evaluation, level, mastery)].append(
            "spells" if mastery.pool == Pool.SPELL else mastery.name.partition(" (")[0]
        )
    if (hallmark := actions.hallmark(evaluation, 1)) and hallmark.attribute:
        found[hallmark.attribute].append(hallmark.name)
    return {name: _in_brief(list(dict.fromkeys(each))) for name, each in found.items()}


def _in_brief(names: list[str]) -> str:
    more = f" +{len(names) - _MOST_NAMED}" if len(names) > _MOST_NAMED else ""
    return sentence(", ".join(names[:_MOST_NAMED]) + more or "its own trials, and resisting")


def _tile(evaluation: Evaluation, level: int, name: str, drives: str) -> Tile:
    """A tap is worth a whole score, since a point short of one gives nothing and would carry anyway."""
    attribute = evaluation.attribute(name, level)
    if not attribute.is_built:
        return Tile(attribute, drives)
    points = evaluation.attributes.spent_on(name, level)
    down = max(1, attribute.points - POINTS_FOR[score_for(attribute.points - 1)])
    up = min(attribute.to_next_score, evaluation.attributes.room(name, level))
    return Tile(attribute, drives, points, max(0, points - down), points + up)


def tiles(evaluation: Evaluation, level: int) -> list[Tile]:
    return [_tile(evaluation, level, name, drives) for name, drives in uses(evaluation, level).items()]
