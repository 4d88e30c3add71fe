"""The figures that an approval records, so that a later change of rules can be seen."""

from characters.core.games.values import Figure
from rules.mastery import actions
from rules.mastery.actions import Action
from rules.mastery.dice.roll import RollKind, resolve
from rules.mastery.equipment.kit import GRIPS
from rules.mastery.evaluation import Evaluation
from rules.mastery.rulebook import Pool


def _throws_a_d2(action: Action) -> bool:
    return any(each.thrown.sides == 2 for each in resolve(action.roll).handfuls)


def _dice(action: Action) -> str:
    is_tame = not action.roll.d2_explodes and _throws_a_d2(action)
    parts = [
        action.off or str(resolve(action.roll)),
        "no d2 explodes" * is_tame,
        f"DC {action.dc}" if action.dc else "",
    ]
    return ", ".join(filter(None, parts))


def sheet_figures(evaluation: Evaluation) -> dict[str, Figure]:
    level = evaluation.choices.level
    hallmark = actions.hallmark(evaluation, evaluation.choices.level)
    found = {"hallmark": Figure("Hallmark", f"DC {hallmark.dc}" if hallmark else "none")}
    for pool in Pool:
        found[f"left:{pool}"] = Figure(
            f"{pool.title()} points left", str(evaluation.accounts[pool][level].left)
        )
    for key, mastery in evaluation.rulebook.masteries.items():
        found[f"rank:{key}"] = Figure(mastery.name, evaluation.standing(key, level).rank.name)
    rolled = actions.all_actions(evaluation, level).values()
    return found | {
        each.id: Figure(each.name, _dice(each)) for each in rolled if not each.id.startswith("attribute:")
    }


def unused_figures(evaluation: Evaluation) -> dict[str, Figure]:
    """The rules that this sheet does not depend on, but would with other equipment or pairings."""
    choices, character_class = evaluation.choices, evaluation.character_class
    found = {}
    for grip in sorted(GRIPS.keys() - {weapon.grip for weapon in actions.weapons(evaluation)}):
        verdict = "barred" if actions.cannot_wield(character_class, grip) else "allowed"
        found[f"grip:{grip}"] = Figure(f"{grip} weapons", verdict)

    usual = {
        f"usual:{key}": (mastery.name, actions.usual_attributes(mastery, character_class)[0])
        for key, mastery in evaluation.rulebook.masteries.items()
        if key in choices.kit.pairings
    }
    if character_class.hallmark and choices.kit.hallmark_attribute:
        usual["usual hallmark"] = (character_class.hallmark, character_class.hallmark_attribute)
    for key, (name, attribute) in usual.items():
        found[key] = Figure(f"Usual attribute die for {name}", f"d{choices.tier(attribute).sides}")

    rolled = actions.all_actions(evaluation, choices.level).values()
    if not any(each.roll.kind != RollKind.TRIAL and _throws_a_d2(each) for each in rolled):
        explodes = evaluation.rulebook.house_rules.d2_explodes
        found["d2"] = Figure("The d2", "explodes" if explodes else "never explodes")
    return found
