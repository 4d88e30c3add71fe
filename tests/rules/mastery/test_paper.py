"""Finding a history for a character of which only the totals are known."""

import pytest

from rules.mastery.bundled import bundled_rulebook
from rules.mastery.evaluation import evaluate
from rules.mastery.masteries.ranks import RANK_NAMED
from rules.mastery.planning.paper import CannotBeLegal, with_history
from tests.scenario import choices, filled

BOOK = bundled_rulebook()


@pytest.mark.parametrize("name", BOOK.classes)
def test_any_legal_characters_totals_get_a_history_with_exactly_those_totals(name):
    forms = BOOK.classes[name].entropic_forms[: BOOK.classes[name].entropic_count]
    totals = {
        each.mastery.key: each.points
        for each in evaluate(BOOK, filled(name, 17, entropic_forms=forms)).standings(17)
    }
    rebuilt = evaluate(BOOK, with_history(BOOK, choices(name, 17), totals))
    assert not rebuilt.faults
    assert all(rebuilt.standing(key, 17).points == points for key, points in totals.items())


@pytest.mark.parametrize(
    ("name", "totals", "reason"),
    [
        ("Fighter", {"Swords": RANK_NAMED["Expert"]}, "it can take only 6 by level 6"),
        ("Fighter", {"Tactics": RANK_NAMED["Basic"]}, "is Skilled with 6 points at level 6"),
        ("Cleric", {"Sacred": 1, "Profane": 1}, "A Cleric has 1 entropic form"),
        ("Magus", {"Swords": 4, "Axes": 3}, "need 7 weapon points between them, and only 6"),
    ],
)
def test_a_paper_sheet_that_cannot_be_legal_gets_the_reason(name, totals, reason):
    with pytest.raises(CannotBeLegal, match=reason):
        with_history(BOOK, choices(name, 6), totals)
