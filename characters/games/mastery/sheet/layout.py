"""The sheet at one level, laid out for its page."""

from collections.abc import Iterator
from typing import NamedTuple

from characters.core.games.values import Json
from characters.games.mastery.looks import icon_of
from rules.mastery import actions
from rules.mastery.actions import Action
from rules.mastery.attributes.tiers import ATTRIBUTES, TIERS
from rules.mastery.dice import trials
from rules.mastery.dice.roll import resolve
from rules.mastery.difference import describe_adjustment
from rules.mastery.equipment.kit import Weapon
from rules.mastery.evaluation import Evaluation
from rules.mastery.masteries.standing import Standing
from rules.mastery.rulebook import Kind, Pool


class Line(NamedTuple):
    action: Action
    dice: str


class MasteryLine(NamedTuple):
    standing: Standing
    trial: Line
    usual: tuple[str, ...]
    damage: Line | None


class Attack(NamedTuple):
    weapon: Weapon
    standing: Standing
    line: Line


def _line(action: Action) -> Line:
    return Line(action, str(resolve(action.roll)))


def _mastery_line(evaluation: Evaluation, standing: Standing) -> MasteryLine:
    is_form = standing.mastery.pool == Pool.SPELL
    return MasteryLine(
        standing,
        _line(actions.trial_action(evaluation, standing)),
        actions.usual_attributes(standing.mastery, evaluation.character_class),
        _line(actions.spell_damage_action(evaluation, standing)) if is_form and standing.points else None,
    )


def sheet_context(evaluation: Evaluation, level: int) -> Json:
    standings = evaluation.standings(level)
    choices = evaluation.choices
    attacks = [
        Attack(
            each, evaluation.standing(each.type, level), _line(actions.attack_action(evaluation, level, each))
        )
        for each in actions.weapons(evaluation)
    ]
    forms, skills = (
        [_mastery_line(evaluation, each) for each in standings if each.mastery.pool == pool]
        for pool in (Pool.SPELL, Pool.SKILL)
    )
    hallmark = actions.hallmark(evaluation, level)
    lines = [*(each.line for each in attacks), *(each.trial for each in (*forms, *skills))]
    dcs = {line.action.dc for line in lines if line.action.dc and not line.action.off}
    return {
        "level": level,
        "character_class": evaluation.character_class,
        "kit": choices.kit,
        "attributes": [
            (
                choices.tier(each),
                Line(actions.attribute_action(evaluation, each), f"2d{choices.tier(each).sides}"),
            )
            for each in ATTRIBUTES
        ],
        "attacks": attacks,
        "icon_of": icon_of,
        "weapon_types": [each for each in standings if each.mastery.kind == Kind.WEAPON_TYPE],
        "styles": [each for each in standings if each.mastery.is_style],
        "forms": forms,
        "skills": skills,
        "defense": _line(actions.defense_action(evaluation)),
        "hallmark": hallmark,
        "resisting": [
            (dc, trials.resisting(dc)) for dc in sorted(dcs | ({hallmark.dc} if hallmark else set()))
        ],
        "adjustments": [describe_adjustment(each) for each in choices.adjustments if each.level <= level],
        "tiers": TIERS.values(),
    }


def sheet_lines(evaluation: Evaluation) -> Iterator[str]:
    sheet = sheet_context(evaluation, evaluation.choices.level)

    def ranked(standing: Standing) -> str:
        return f"{standing.mastery.name} {standing.rank.name} ({standing.points})"

    def rolled(lines: list[MasteryLine]) -> list[str]:
        return [f"{ranked(each.standing)} {each.trial.dice}" for each in lines if each.standing.points]

    weapons = [*sheet["weapon_types"], *sheet["styles"]]
    attacks = [each.line for each in sheet["attacks"] if not each.line.action.off]
    parts = {
        "Attributes": [f"{line.action.attribute} d{tier.sides}" for tier, line in sheet["attributes"]],
        "Weapons": [ranked(each) for each in weapons if each.points],
        **{line.action.name: [line.dice] for line in attacks},
        "Defense": [sheet["defense"].dice],
        "Forms": rolled(sheet["forms"]),
        "Skills": rolled(sheet["skills"]),
        "Hallmark": [f"{each.name}, tier {each.tier}, DC {each.dc}" for each in [sheet["hallmark"]] if each],
    }
    return (f"{title}: {', '.join(entries)}" for title, entries in parts.items() if entries)
