"""The figures that an approval records, so that a later change of rules can be seen."""

from characters.core.games.values import Figure
from rules.mastery import actions
from rules.mastery.actions import Action
from rules.mastery.all_actions import main_actions
from rules.mastery.dice.roll import RollKind, resolve
from rules.mastery.equipment.attacks import cannot_wield, weapons
from rules.mastery.equipment.grips import GRIPS
from rules.mastery.evaluation import Evaluation
from rules.mastery.rulebook import Pool
from rules.mastery.vitals.figures import known_vitals


def _throws_a_d2(action: Action) -> bool:
    return any(each.thrown.sides == 2 for each in resolve(action.roll).handfuls)


def _dice(action: Action) -> str:
    is_tame = not action.roll.d2_explodes and _throws_a_d2(action)
    parts = [
        action.off or str(resolve(action.roll)),
        "no d2 explodes" if is_tame else "",
        f"DC {action.dc}" if action.dc else "",
    ]
    return ", ".join(filter(None, parts))


def sheet_figures(evaluation: Evaluation) -> dict[str, Figure]:
    level = evaluation.choices.level
    hallmark = actions.hallmark(evaluation, level)
    found = {"hallmark": Figure("Hallmark", f"DC {hallmark.dc}" if hallmark and hallmark.dc else "none")}
    for pool in Pool:
        found[f"left:{pool}"] = Figure(
            f"{pool.title()} points left", str(evaluation.accounts[pool][level].left)
        )
    for key, mastery in evaluation.rulebook.masteries.items():
        found[f"rank:{key}"] = Figure(mastery.name, evaluation.standing(key, level).rank.name)
    found |= {
        f"vital:{name}": Figure(name, str(value)) for name, value in known_vitals(evaluation, level).items()
    }
    return found | {each.id: Figure(each.name, _dice(each)) for each in main_actions(evaluation, level)}


def unused_figures(evaluation: Evaluation) -> dict[str, Figure]:
    """The rules that this sheet does not depend on, but would with other equipment or pairings."""
    choices = evaluation.choices
    character_class = evaluation.character_class
    level = choices.level
    found = {}
    for grip in sorted(GRIPS.keys() - {weapon.grip for weapon in weapons(evaluation)}):
        verdict = "barred" if cannot_wield(character_class, grip) else "allowed"
        found[f"grip:{grip}"] = Figure(f"{grip} weapons", verdict)

    usual = {
        f"usual:{key}": (mastery.name, actions.usual_attributes(evaluation, level, mastery)[0])
        for key, mastery in evaluation.rulebook.masteries.items()
        if key in choices.kit.pairings
    }
    if character_class.hallmark and character_class.hallmark_attribute and choices.kit.hallmark_attribute:
        usual["usual hallmark"] = (character_class.hallmark, character_class.hallmark_attribute)
    for key, (name, attribute) in usual.items():
        found[key] = Figure(f"Usual attribute die for {name}", f"d{evaluation.tier(attribute, level).sides}")

    if not any(
        each.roll.kind != RollKind.TRIAL and _throws_a_d2(each) for each in main_actions(evaluation, level)
    ):
        explodes = evaluation.rulebook.house_rules.d2_explodes
        found["d2"] = Figure("The d2", "explodes" if explodes else "never explodes")
    return found
