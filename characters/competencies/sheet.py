"""What the sheet shows. It is the same for the player, the GM and the printer."""

from typing import NamedTuple

from characters.competencies.results import ROLLED
from characters.games import Json
from rules.competencies.choices import OTHER_SKILLS
from rules.competencies.dice import stun_dice
from rules.competencies.evaluation import Evaluation
from rules.competencies.maneuvers import MANEUVERS, Maneuver, ManeuverStanding
from rules.competencies.rulebook import ABILITIES, COLUMNS
from rules.competencies.workings import Figure, Situation, work_out, working_of


class ManeuverLine(NamedTuple):
    maneuver: Maneuver
    standing: ManeuverStanding | None  # Cover and Parry have none.
    figures: list[Figure]
    dice: str


def maneuver_line(evaluation: Evaluation, name: str) -> ManeuverLine:
    shown, standings = working_of(name).on_sheet, evaluation.maneuvers_now
    figures = (
        [each for each in work_out(evaluation, name, Situation()) if each.label in shown] if shown else []
    )
    dice = "" if name not in ROLLED else stun_dice(standings[name].rank) if name == "Stun" else "1d8"
    return ManeuverLine(MANEUVERS[name], standings.get(name), figures, dice)


def sheet_context(evaluation: Evaluation) -> Json:
    choices = evaluation.choices
    return {
        "own_class": evaluation.character_class,
        "backgrounds": choices.backgrounds_in(evaluation.rulebook),
        "abilities": {name: choices.abilities.get(name, 0) for name in ABILITIES},
        "matrix_columns": COLUMNS,
        "weapons": sorted(evaluation.weapons_now, key=lambda each: (-each.column.number, -each.points)),
        "maneuvers": [maneuver_line(evaluation, name) for name in MANEUVERS],
        "totals": evaluation.totals(),
        "other_skills": evaluation.points_by(choices.level)[OTHER_SKILLS],
        "editable": False,
    }
