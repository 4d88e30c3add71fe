"""An action as conditions and standing modifiers leave it."""

from dataclasses import replace

from rules.mastery.actions import Action
from rules.mastery.circumstances import Influence
from rules.mastery.dice.roll import Bonus, Modifier, RollKind
from rules.mastery.evaluation import Evaluation
from rules.words import signed

_PHYSICAL = ("Strength", "Agility", "Physique", "Endurance")
_BY_ID = {
    "attribute": ("attribute trial",),
    "sheltered": ("attribute trial", "resisting spell damage"),
    "trial": ("mastery trial",),
    "lacking": ("mastery trial",),
    "miscast": ("mastery trial",),
    "spell": ("spell damage",),
}
_CHANGE_EXPLOSIONS = (Modifier.SUPERIORITY, Modifier.INFERIORITY)


def kinds_of(action: Action) -> set[str]:
    """Every weapon attack and defense is physical, and all that a spell does is mental."""
    kind = action.roll.kind
    is_physical = action.attribute in _PHYSICAL if kind == RollKind.TRIAL else kind != RollKind.DAMAGE
    side = "physical" if is_physical else "mental"
    return {"all", side, kind.value, f"{side} {kind.value}", *_BY_ID.get(action.id.partition(":")[0], ())}


def _words(influence: Influence) -> str:
    what = influence.modifier.title() if influence.modifier else signed(influence.bonus)
    return f"{influence.source}: {what}" if influence.source else what


def affected(evaluation: Evaluation, action: Action) -> Action:
    circumstances = evaluation.circumstances
    if circumstances.is_helpless and action.roll.kind == RollKind.DEFENSE:
        action = replace(action, off="Helpless, so no defense")
    if not circumstances.influences:
        return action
    kinds = kinds_of(action)
    roll = action.roll
    felt = [
        each
        for each in circumstances.influences
        if each.on & kinds and not (roll.kind == RollKind.TRIAL and each.modifier in _CHANGE_EXPLOSIONS)
    ]
    roll = replace(
        roll,
        modifiers=roll.modifiers.union(each.modifier for each in felt if each.modifier),
        bonuses=(*roll.bonuses, *(Bonus(each.bonus, each.source) for each in felt if each.bonus)),
    )
    raised = (f"{by}: {name} a tier up" for name, by in circumstances.raised if name == action.attribute)
    return replace(action, roll=roll, why=(*action.why, *map(_words, felt), *raised))
