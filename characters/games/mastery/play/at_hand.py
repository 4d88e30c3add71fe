"""The few lines on the first screen: those that the character really uses, and those that are pinned."""

from characters.core.games.values import Json
from characters.games.mastery.sheet.lines import Line
from rules.mastery.evaluation import Evaluation
from rules.mastery.play.state import Play

USUAL_LINES = 7
MOST_ATTACKS = 3
MOST_SPELLS = 3
LEAST_SKILLS = 2


def pinnable(sheet: Json) -> dict[str, list[Line]]:
    """Every line of a sheet, by where it is."""
    groups = {
        "Saved rolls": sheet["saved_rolls"],
        "Attacks and defense": [*sheet["attacks"], sheet["defense"], *sheet["resistances"]],
        "Spells": [*sheet["spells"], *sheet["forms"][0]],
        "Skills": [*sheet["skills"][0], *sheet["skills"][1]],
        "Attributes": sheet["attributes"],
        "Maneuvers and guards": [*sheet["maneuvers"], *sheet["guards"]],
        "Abilities": [each for lines in sheet["abilities"].values() for each in lines],
    }
    return {
        title: list({each.id: each for each in lines}.values()) for title, lines in groups.items() if lines
    }


def _usual(evaluation: Evaluation, sheet: Json) -> list[str]:
    def usable(lines: list[Line]) -> list[Line]:
        return [each for each in lines if not (each.is_off or each.is_under)]

    def points(line: Line) -> int:
        return evaluation.standing(line.id.partition(":")[2], evaluation.choices.level).points

    attacks = usable(sheet["attacks"])[:MOST_ATTACKS]
    aim = [each for each in sheet["attacks"][1:2] if each.is_under]  # Where the first weapon shoots.
    spells = sorted(usable(sheet["spells"]), key=lambda each: not each.dice) or usable(sheet["forms"][0])
    first = [*attacks, *aim, sheet["defense"], *spells[:MOST_SPELLS]]
    skills = sorted(usable(sheet["skills"][0]), key=points, reverse=True)
    shown = [*first, *skills[: max(LEAST_SKILLS, USUAL_LINES - len(first))], *sheet["saved_rolls"]]
    return [each.id for each in shown]


def at_hand(evaluation: Evaluation, play: Play, sheet: Json) -> list[Line]:
    wanted = {*_usual(evaluation, sheet), *play.pinned} - set(play.unpinned)
    return [each for lines in pinnable(sheet).values() for each in lines if each.id in wanted]
