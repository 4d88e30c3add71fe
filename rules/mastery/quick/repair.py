"""Removing what a character's class does not allow, so that it can be placed again."""

from dataclasses import replace

from rules.mastery.choices import Choices
from rules.mastery.equipment.kit import SLOTS, stacked
from rules.mastery.evaluation import Evaluation, evaluate
from rules.mastery.masteries import access
from rules.mastery.picks.changes import with_picks
from rules.mastery.rulebook import Pool, Rulebook
from rules.mastery.trade.holdings import can_use


def _with_allowed_forms(evaluation: Evaluation) -> Choices:
    """Of those that are chosen or have points, the ones with the most."""
    choices = evaluation.choices
    character_class = evaluation.character_class
    points = {key: len(levels) for key, levels in {**evaluation.counted, **evaluation.uncounted}.items()}
    wanted = [
        key for key in character_class.entropic_forms if key in choices.entropic_forms or points.get(key)
    ]
    wanted.sort(key=lambda key: (key not in choices.entropic_forms, -points.get(key, 0)))
    kept = wanted[: character_class.entropic_count] if character_class.chooses_forms else []
    if (
        all(key in character_class.entropic_forms for key in choices.entropic_forms)
        and not character_class.chooses_forms
    ):
        return choices
    return replace(choices, entropic_forms=tuple(evaluation.rulebook.in_order(kept)))


def _without_excess(evaluation: Evaluation) -> Choices:
    masteries = evaluation.rulebook.masteries
    closed = [(level, key) for key, levels in evaluation.uncounted.items() for level in levels]
    over_cap = [
        (level, key)
        for key, levels in evaluation.counted.items()
        for level in levels[access.cap_on(masteries[key], evaluation.character_class) :]
    ]
    return evaluation.choices.without([*closed, *over_cap])


def _within_budget(evaluation: Evaluation) -> Choices:
    """An overspent level passes on no debt, so each can be cut by itself. The least trained go first."""
    choices = evaluation.choices
    masteries = evaluation.rulebook.masteries
    cut = []
    for pool in Pool:
        for level, account in evaluation.accounts[pool].items():
            here = [key for key in choices.by_level.get(level, ()) if masteries[key].pool == pool]
            here.sort(key=lambda key: -len(evaluation.counted[key]))
            account = account.with_points(-account.styles, -account.others)
            for key in here:
                if account.affords(masteries[key]):
                    account = account.with_point(masteries[key])
                else:
                    cut.append((level, key))
    return choices.without(cut)


def without_bad_picks(evaluation: Evaluation) -> Choices:
    choices = evaluation.choices
    while problems := [
        (name, earned.names[:position] + earned.names[position + 1 :])
        for name, earned in evaluate(evaluation.rulebook, choices).picks(choices.level).earned.items()
        for position, place in enumerate(earned.places)
        if place.fault
    ]:
        choices = with_picks(choices, *problems[0])
    return choices


def repaired(rulebook: Rulebook, choices: Choices) -> Choices:
    for step in (_with_allowed_forms, _without_excess, _within_budget, without_bad_picks):
        choices = step(evaluate(rulebook, choices))
    return choices


def without_barred_armor(evaluation: Evaluation) -> Choices:
    """Armor or a shield that the class cannot use is no fault, but no use either. It becomes a spare."""
    kit = evaluation.choices.kit
    for slot in SLOTS:
        if (worn := kit.worn(slot)) and worn.listed and not can_use(evaluation, worn):
            kit = replace(kit.wearing(slot, None), gear=stacked([*kit.gear, replace(worn, packed=True)]))
    return replace(evaluation.choices, kit=kit)
