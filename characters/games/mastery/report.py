"""What `validate` says of a Mastery character: at its level, rested and without conditions."""

from collections.abc import Iterator

from characters.core.games.values import Json
from characters.games.mastery.sheet.text import vitals_line
from rules.mastery.attributes.points import EARNED
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.dice.roll import resolve
from rules.mastery.equipment.attacks import attack_action, listed_name, weapons
from rules.mastery.equipment.defense import defense_action, defense_bonuses, form_resistances, resistances
from rules.mastery.equipment.kit import Weapon
from rules.mastery.evaluation import Evaluation
from rules.mastery.lines.lines import entries_of
from rules.mastery.picks.maneuvers import maneuvers
from rules.mastery.rulebook import Pool
from rules.mastery.spells.casting import casting
from rules.mastery.vitals.experience import experience_for, title_at
from rules.mastery.vitals.figures import health, magan, speed


def points_report(evaluation: Evaluation) -> Json:
    level = evaluation.choices.level
    return {
        "pools": {pool.value: evaluation.totals(pool, level)._asdict() for pool in Pool},
        "masteries": {
            each.mastery.name: {"points": each.points, "rank": each.rank.name, "die": each.rank.die}
            for each in evaluation.standings(level)
            if each.points
        },
    }


def _attribute_points(evaluation: Evaluation) -> Json | None:
    level = evaluation.choices.level
    ledger = evaluation.attributes
    totals = {"earned": EARNED[level], "spent": ledger.spent[level], "left": max(0, ledger.left(level))}
    return totals if ledger.held else None


def _attack(evaluation: Evaluation, weapon: Weapon) -> Json:
    action = attack_action(evaluation, evaluation.choices.level, weapon)
    throw = resolve(action.roll)
    return {
        "name": listed_name(evaluation.rulebook, weapon),
        "grip": weapon.grip,
        "pools": [str(each.entry) for each in throw.handfuls],
        "bonus": throw.bonus,
        "dc": action.dc,
    }


def report(evaluation: Evaluation) -> Json:
    level = evaluation.choices.level
    attributes = (evaluation.attribute(name, level) for name in ATTRIBUTES)
    return points_report(evaluation) | {
        "attributes": {each.name: {"score": each.score, "tier": each.tier.number} for each in attributes},
        "attribute_points": _attribute_points(evaluation),
        "health": health(evaluation, level).value,
        "magan": magan(evaluation, level).value,
        "speed": speed(evaluation, level),
        "load": evaluation.load(level).total,
        "title": title_at(evaluation.character_class, level),
        "next_xp": experience_for(evaluation.character_class, level + 1),
        "resistances": resistances(evaluation, level) | form_resistances(evaluation, level),
        "defense": {
            "die": str(defense_action(evaluation, level).roll.pools[0].dice),
            "bonus": sum(each.amount for each in defense_bonuses(evaluation, level)),
        },
        "attacks": [_attack(evaluation, each) for each in weapons(evaluation)],
        "picks_left": {name: each.left for name, each in evaluation.picks(level).earned.items()},
        "maneuvers": [each.name for each in maneuvers(evaluation, level)],
        "spells": [
            {
                "name": each.name,
                "cost": each.cost,
                "speed": each.speed,
                "dc": casting(evaluation, level, each).dc,
            }
            for each in evaluation.choices.spells
        ],
        "abilities": [
            {"name": each.name, "kind": each.kind, "text": each.line}
            for each in entries_of(evaluation, level)
        ],
    }


def report_lines(evaluation: Evaluation) -> Iterator[str]:
    level = evaluation.choices.level
    for pool in Pool:
        earned, spent, left = evaluation.totals(pool, level)
        if earned or spent or left:
            yield f"{pool.title()} points: {earned} earned, {spent} spent, {left} left"
        for each in evaluation.standings(level):
            if each.points and each.mastery.pool == pool:
                yield f"  {each.mastery.name}: {each.rank.name} ({each.rank.die}), {each.progress}"
    if points := _attribute_points(evaluation):
        yield "Attribute points: {earned} earned, {spent} spent, {left} left".format(**points)
    if line := vitals_line(evaluation):
        yield line
