"""The attributes as the builder shows them: each with its die, what it drives and this level's points."""

from typing import NamedTuple

from characters.core.games.values import Json
from rules.mastery import actions
from rules.mastery.attributes.points import EARNED
from rules.mastery.attributes.scores import POINTS_FOR, Attribute, score_for
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.equipment.attacks import attribute_of, weapon_name, weapons
from rules.mastery.equipment.defense import defense_attribute, usual_defense_attribute
from rules.mastery.equipment.kit import DEFENSE_ATTRIBUTES
from rules.mastery.evaluation import Evaluation
from rules.mastery.rulebook import Pool

_USUAL_ATTACKS = {"Strength": "heavy weapons", "Physique": "light weapons and bows"}
_MOST_NAMED = 5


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


def panel(evaluation: Evaluation, level: int) -> AttributePanel:
    ledger = evaluation.attributes
    choices = evaluation.choices
    left = ledger.left(level)
    to_spend = ledger.to_spend(level, choices.level)
    words = f"{-left} overspent" if left < 0 else f"{left} of {EARNED[level]} left" if left else "All spent"
    if 0 < to_spend < left or (left > 0 and not to_spend and level < choices.level):
        words = f"{left} left, {left - to_spend} used later"
    return AttributePanel(to_spend, words if ledger.held else "", left < 0)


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
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more


def tile(evaluation: Evaluation, level: int, name: str, drives: str = "") -> Tile:
    """A tap on a stepper moves a whole score, because points short of the next score give nothing."""
    attribute = evaluation.attribute(name, level)
    if not attribute.is_built:
        return Tile(attribute, drives)
    points = evaluation.attributes.spent_on(name, level)
    down = max(1, attribute.points - POINTS_FOR[score_for(attribute.points - 1)])
    up = min(attribute.to_next_score, evaluation.attributes.room(name, level))
    return Tile(attribute, drives, points, max(0, points - down), points + up)


def tiles(evaluation: Evaluation, level: int) -> list[Tile]:
    return [tile(evaluation, level, name, drives) for name, drives in uses(evaluation, level).items()]


def pairings_context(evaluation: Evaluation) -> Json:
    """Which attribute goes with defense, the hallmark, and each skill and form."""
    level = evaluation.choices.level
    usual = f"{usual_defense_attribute(evaluation, level)} (usual)"
    paired = {
        title: [
            (
                each.mastery,
                actions.paired_attribute(evaluation, level, each.mastery),
                actions.usual_attributes(evaluation, level, each.mastery),
            )
            for each in evaluation.standings(level, pool)
            if actions.has_a_trial(each.mastery)
        ]
        for title, pool in (("Skills", Pool.SKILL), ("Forms", Pool.SPELL))
    }
    return {
        "kit": evaluation.choices.kit,
        "defense_attributes": {"": usual} | {name: f"Always {name}" for name in DEFENSE_ATTRIBUTES},
        "hallmark": actions.hallmark(evaluation, level),
        "paired": paired,
        "attribute_names": ATTRIBUTES,
    }
