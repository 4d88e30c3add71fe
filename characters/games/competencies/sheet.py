"""What the sheet shows: on a page, as text, and as a row of a roster."""

from collections.abc import Iterator
from typing import NamedTuple

from characters.core.games.values import Figure, Json
from characters.games.competencies.results import ROLLED
from rules.competencies import workings
from rules.competencies.choices import OTHER_SKILLS
from rules.competencies.dice import INJURIES, stun_dice
from rules.competencies.evaluation import Evaluation
from rules.competencies.maneuvers import MANEUVERS, Maneuver, ManeuverStanding
from rules.competencies.rulebook import ABILITIES, COLUMNS, UNSCHOOLED
from rules.competencies.workings import Situation, work_out, working_of
from rules.words import signed


class ManeuverLine(NamedTuple):
    maneuver: Maneuver
    standing: ManeuverStanding | None  # Cover and Parry have none.
    figures: list[workings.Figure]
    dice: str


def _total_parry(evaluation: Evaluation) -> workings.Figure:
    """The figure for the best weapon. Each weapon's row has its own."""
    best = next(iter(evaluation.best_weapons), None)
    bonus = best.attack_bonus if best else UNSCHOOLED.attack_bonus(evaluation.choices.level)
    label = f"Total Parry with {best.weapon.name if best else 'any weapon'}"
    return workings.Figure(label, f"AC {signed(workings.total_parry(bonus))}")


def maneuver_line(evaluation: Evaluation, name: str) -> ManeuverLine:
    shown = working_of(name).on_sheet
    standings = evaluation.maneuvers_now
    figures = (
        [each for each in work_out(evaluation, name, Situation()) if each.label in shown] if shown else []
    )
    if name == "Parry":
        figures = [_total_parry(evaluation)]
    dice = "" if name not in ROLLED else stun_dice(standings[name].rank) if name == "Stun" else "1d8"
    return ManeuverLine(MANEUVERS[name], standings.get(name), figures, dice)


def sheet_context(evaluation: Evaluation) -> Json:
    choices = evaluation.choices
    return {
        "own_class": evaluation.character_class,
        "backgrounds": choices.backgrounds_in(evaluation.rulebook),
        "abilities": {name: choices.abilities.get(name, 0) for name in ABILITIES},
        "matrix_columns": COLUMNS,
        "weapons": evaluation.best_weapons,
        "maneuvers": [maneuver_line(evaluation, name) for name in MANEUVERS],
        "injuries": INJURIES,
        "total_parry": workings.total_parry,
        "totals": evaluation.totals(),
        "other_skills": evaluation.points_by(choices.level)[OTHER_SKILLS],
        "editable": False,
    }


def sheet_lines(evaluation: Evaluation) -> Iterator[str]:
    sheet = sheet_context(evaluation)
    level = evaluation.choices.level
    own = sheet["own_class"]
    maneuvers = evaluation.maneuvers_now
    weapons = [
        f"{each.weapon.name} {signed(each.attack_bonus)} ({each.column.name})" for each in sheet["weapons"]
    ]
    trained = [
        f"{name} {signed(each.bonus)} ({each.rank.name})" for name, each in maneuvers.items() if each.points
    ]
    yield ", ".join([f"{own.group} on {own.column}", *(each.name for each in sheet["backgrounds"])])
    if bonuses := [f"{name} {signed(bonus)}" for name, bonus in sheet["abilities"].items() if bonus]:
        yield f"Abilities: {', '.join(bonuses)}"
    yield f"Weapons: {', '.join([*weapons, f'any other {signed(UNSCHOOLED.attack_bonus(level))}'])}"
    yield f"Maneuvers: {', '.join([*trained, f'any other {signed(UNSCHOOLED.modifier)}'])}"


def figures(evaluation: Evaluation) -> dict[str, Figure]:
    weapons = ", ".join(
        f"{each.weapon.name} {signed(each.attack_bonus)} {each.column.name}"
        for each in evaluation.weapons_now
    )
    return {
        "weapons": Figure("Weapons", weapons or "none"),
        **{
            f"left:{pool}": Figure(f"{pool.title()} points left", str(each.left))
            for pool, each in evaluation.totals().items()
        },
        **{name: Figure(name, signed(each.bonus)) for name, each in evaluation.maneuvers_now.items()},
    }
