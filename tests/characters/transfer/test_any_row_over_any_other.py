"""Any legal character's row, applied over any other character, gives that row's totals."""

from dataclasses import replace
from itertools import permutations
from random import Random
from types import SimpleNamespace

import pytest

from characters.core.games.registry import GAMES
from characters.core.games.values import ONLY_SHOWN
from characters.transfer.party.games import table_of
from characters.transfer.party.sheet import PartySheet
from characters.transfer.spreadsheets import as_csv
from rules.competencies import choices as weapon_choices
from rules.competencies import rulebook as weapon_rules
from rules.competencies.evaluation import Evaluation
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.choices import Choices
from rules.mastery.evaluation import evaluate
from rules.mastery.masteries.options import why_not
from rules.percentile import choices as d100_choices
from rules.percentile import evaluation as d100_evaluation
from rules.percentile import rulebook as d100_rules

WEAPONS = ["Spear", "Bow", "Long sword"]


def mastery_character(rulebook, dice):
    tiers = {name: dice.randint(1, 6) for name in dice.sample(list(ATTRIBUTES), 3)}
    made = Choices(dice.choice(list(rulebook.classes)), dice.randint(1, 6), attributes=tiers)
    few = list(rulebook.masteries)[::3]
    for level in range(1, made.level + 1):
        for key in dice.sample(few, 5):
            if not why_not(evaluate(rulebook, made), level, key):
                made = made.adding([(level, key)])
    return made


def d100_character(rulebook, dice):
    """Scores and skills are few, so that one character's ML is often another's opening ML."""
    scores = {name: dice.choice([10, 10, 16]) for name in d100_rules.ATTRIBUTES}
    own = {
        name: d100_rules.Skill(name, name, ("Will",), dice.randint(1, 3))
        for name in dice.sample(["Juggling", "Dodge", "Stealthy art"], dice.randint(0, 2))
    }
    made = d100_choices.Choices(scores, own_skills=own)
    keys = {*dice.sample(["Climbing", "Stealth", "Dodge", "Charm"], 3), *own}
    skills = {key: dice.choice([None, None, 0, 20, 30, 70]) for key in sorted(keys)}
    made = replace(made, skills=skills)
    assert not d100_evaluation.evaluate(rulebook, made).problems
    return made


def weapons_character(rulebook, dice):
    corsair = weapon_rules.CharacterClass("Corsair", "Corsair", "Knave", "Practiced")
    sailor = weapon_rules.Background("Sailor", "Sailor", (dice.choice(WEAPONS),))
    made = weapon_choices.Choices(
        dice.choice(["Fighter", corsair]),
        dice.randint(1, 12),
        tuple(sorted(dice.sample(WEAPONS, dice.randint(0, 2)))),
        dice.choice([(), (sailor,)]),
        abilities={name: dice.choice([-1, 2]) for name in dice.sample(weapon_rules.ABILITIES, 2)},
        shield=dice.randint(0, 2),
    )
    for level in range(1, made.level + 1):
        for name in dice.sample([*WEAPONS, "Block", "Trip", weapon_choices.OTHER_SKILLS], 3):
            more = made.with_points(level, name, dice.choice([1, 2, 3, 10]))
            if not Evaluation(rulebook, more).problems:
                made = more
    return made


@pytest.mark.parametrize(
    ("game_id", "character", "number", "left_out"),
    [
        ("mastery", mastery_character, 5, ()),
        ("percentile", d100_character, 9, ()),
        ("competencies", weapons_character, 9, ()),
        # People's own sheets give a weapon's column alone.
        ("competencies", weapons_character, 9, (" points", " proficiency", " attack")),
    ],
)
def test_a_row_gives_its_totals_over_any_character(game_id, character, number, left_out):
    game, dice = GAMES[game_id], Random(4)
    rulebook = game.rulebook(None, {})

    def totals(choices):
        evaluation = game.rules.evaluate(rulebook, choices)
        assert not evaluation.problems
        return {
            heading: value
            for heading, value in game.files.roster_cells(evaluation).items()
            if not heading.startswith(ONLY_SHOWN) and not heading.endswith(left_out)
        }

    def known(cells):
        """Without its points, an Unschooled weapon is the same as none."""
        return {
            heading: value for heading, value in cells.items() if not (left_out and value == "Unschooled")
        }

    party = [character(rulebook, dice) for _ in range(number)]
    records = [{"Name": f"No. {place}", **totals(each)} for place, each in enumerate(party)]
    headings = list(dict.fromkeys(heading for each in records for heading in each))
    sheet = PartySheet(table_of(as_csv(records, headings), game), rulebook)
    for wanted, other in permutations(range(number + 1), 2):
        if wanted == number:
            continue
        old = SimpleNamespace(rulebook=rulebook, choices=party[other]) if other < number else None
        result = sheet.result(sheet.table.rows[wanted], updates=old)
        assert (result.problem, result.unreadable, result.lost) == (None, "", []), (wanted, other)
        assert known(totals(result.choices)) == known(totals(party[wanted])), (wanted, other)
