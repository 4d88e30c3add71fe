"""What a GM does with a party: compare it, review it and roll for it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from characters.core.games.parts import (
    Party,
    Review,
)
from characters.core.games.values import Cell, MatrixRow
from characters.games.competencies import forms, results, sheet
from characters.web.tracker.meters import counter_meters
from rules.competencies.choices import Choices
from rules.competencies.evaluation import Evaluation
from rules.competencies.maneuvers import TRAINABLE
from rules.competencies.names import distinct, spelled
from rules.competencies.rulebook import UNSCHOOLED, Rulebook
from rules.words import signed


def matrix(rulebook: Rulebook, party: Sequence[Evaluation], difficulty: int) -> Iterator[MatrixRow]:
    held = [{spelled(each.weapon.name): each.column for each in member.weapons_now} for member in party]
    for name in distinct(each.weapon.name for member in party for each in member.weapons_now):
        columns = [each.get(spelled(name), UNSCHOOLED) for each in held]
        merits = [
            (column.attack_bonus(each.choices.level), column.number)
            for column, each in zip(columns, party, strict=True)
        ]
        # By level alone, someone Unschooled may have a better bonus than someone who is not.
        best = max(merits) if any(column.number for column in columns) else None
        cells = [
            Cell(
                f"{signed(merit[0])} {column.name}",
                merit if column.number or merit == best else (0,),
            )
            for column, merit in zip(columns, merits, strict=True)
        ]
        yield MatrixRow("Weapons", name, cells)
    for name in TRAINABLE:
        standings = [each.maneuvers_now[name] for each in party]
        cells = [Cell(f"{signed(each.bonus)} {each.rank.name}", (each.points,)) for each in standings]
        yield MatrixRow("Maneuvers", name, cells)


PARTY = Party[Rulebook, Evaluation](
    matrix=matrix,
    meters=counter_meters,
    trial_title="Ask for a roll",
    trial_form=lambda _, data: forms.TrialForm(data),
    trial=lambda evaluation, values: results.roll_for(
        evaluation, values["trial"], values.get("weapon", ""), values.get("modifier") or 0
    ),
    outcome=lambda result: str(result["verdict"]),
)
REVIEW = Review[Rulebook, Choices, Evaluation](
    as_played=lambda _, choices: choices.as_played(),
    without_equipment=lambda choices: replace(choices, shield=0),
    figures=sheet.figures,
)
