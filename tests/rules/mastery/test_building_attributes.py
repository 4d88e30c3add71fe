"""Buying, rolling and raising attributes, with no database."""

import pytest

from rules.mastery.attributes import building
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.bundled import bundled_rulebook
from rules.problem import Refused
from tests.scenario import Loaded, choices

BOOK = bundled_rulebook()
ROLLED = choices(
    "Fighter", attribute_dice={"Strength": 12, "Agility": 4}, attribute_rolls={"Strength": 30, "Agility": 5}
)


def test_the_dice_may_cost_36_in_all():
    bought = building.buy_dice(choices("Fighter"), dict.fromkeys(ATTRIBUTES[:6], 10))  # 3d10 costs 6.
    with pytest.raises(Refused, match="would cost 37 of 36"):
        building.buy_dice(bought, {"Perception": 2})


def test_a_swap_moves_sets_and_totals_together_and_uses_up_the_reroll():
    swapped = building.swap(ROLLED, "Strength", "Agility")
    assert swapped.attribute_dice == {"Strength": 4, "Agility": 12}
    assert swapped.attribute_rolls == {"Strength": 5, "Agility": 30}
    with pytest.raises(Refused, match="only once"):
        building.reroll(swapped, "Strength", Loaded(4, 4, 4))


def test_a_reroll_stands_even_when_it_is_lower():
    rerolled, _ = building.reroll(ROLLED, "Strength", Loaded(1, 2, 3))
    assert rerolled.attribute_rolls == {"Strength": 6, "Agility": 5}


@pytest.mark.parametrize(
    ("level", "most", "reason"),
    [(1, 3, "level 1 has 3 left"), (10, 57, "57 left"), (30, 75, "stops at score 30")],
)
def test_points_stop_at_the_budget_and_at_the_cap(level, most, reason):
    assert building.set_points(BOOK, ROLLED, level, "Strength", most).attribute_points == {
        (level, "Strength", most)
    }
    with pytest.raises(Refused, match=reason):
        building.set_points(BOOK, ROLLED, level, "Strength", most + 1)


def test_no_points_are_spent_past_the_last_level():
    with pytest.raises(Refused, match="The last level is 30"):
        building.set_points(BOOK, ROLLED, 31, "Strength", 1)
