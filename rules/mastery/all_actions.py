"""Everything that a character rolls or sets a DC with, at one level."""

from collections.abc import Iterable

from rules.mastery import actions
from rules.mastery.actions import Action
from rules.mastery.affected import affected
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.creatures.creature import HIT_TYPES
from rules.mastery.equipment.attacks import aim_action, attack_action, weapons
from rules.mastery.equipment.defense import defense_action
from rules.mastery.evaluation import Evaluation
from rules.mastery.picks.catalog import DISCIPLINES
from rules.mastery.picks.maneuvers import maneuver_actions
from rules.mastery.rulebook import Pool


def main_actions(evaluation: Evaluation, level: int) -> list[Action]:
    """Those of weapons and masteries, from which the others follow."""
    found = [attack_action(evaluation, level, weapon) for weapon in weapons(evaluation)]
    found.append(defense_action(evaluation, level))
    for standing in evaluation.standings(level):
        if standing.mastery.pool != Pool.WEAPON:
            found.append(actions.trial_action(evaluation, level, standing))
        if standing.mastery.pool == Pool.SPELL:
            found.append(actions.spell_damage_action(evaluation, level, standing))
    return found


def actions_like(evaluation: Evaluation, level: int, action_id: str) -> list[Action]:
    """The few among which that id would be: for a maneuver, its roll with each weapon."""
    return [affected(evaluation, each) for each in _alike(evaluation, level, action_id)]


def _alike(evaluation: Evaluation, level: int, action_id: str) -> Iterable[Action]:
    kind, _, rest = action_id.partition(":")
    if kind == "maneuver":
        return maneuver_actions(evaluation, level, rest.partition(":")[0])
    if kind == "attack":
        return (attack_action(evaluation, level, weapon) for weapon in weapons(evaluation))
    if kind == "defense":
        return (defense_action(evaluation, level, each) for each in ("", *HIT_TYPES))
    if kind == "aim":
        return [aim_action(evaluation, level)]
    if kind in ("attribute", "sheltered") and rest in ATTRIBUTES:
        return [
            each(evaluation, level, rest) for each in (actions.attribute_action, actions.sheltered_action)
        ]
    found = []
    for standing in evaluation.standings(level):
        mastery = standing.mastery
        if mastery.key == rest and mastery.pool != Pool.WEAPON:
            found.append(actions.trial_action(evaluation, level, standing))
            if mastery.pool == Pool.SPELL:
                found.append(actions.spell_damage_action(evaluation, level, standing))
                found.append(actions.healing_action(evaluation, level, standing))
            elif mastery.key in DISCIPLINES:
                found.append(actions.lacking_action(evaluation, level, standing))
    return found


def action_named(evaluation: Evaluation, level: int, action_id: str) -> Action | None:
    found = next((each for each in _alike(evaluation, level, action_id) if each.id == action_id), None)
    return found and affected(evaluation, found)
