"""The d20 of each weapon and maneuver. At level 4 the Attack Matrix gives Experienced +3 and Mastered +4."""

import pytest

from characters.models import Ask, LoggedRoll
from tests.visitor import text_of


@pytest.fixture
def roufos(player):
    return player.uploads(
        {
            "format": 1,
            "game": "competencies",
            "name": "Roufos",
            "class": "Fighter",
            "level": 4,
            "proficiencies": ["Axe", "Spear"],
            "investments": {"1": {"Block": 1, "Spear": 14}, "4": {"Spear": 11}},
        }
    )


def total():
    return LoggedRoll.objects.latest("pk").result["figure"]


@pytest.mark.parametrize(
    ("button", "expected"),
    [
        ({"attack": "Spear"}, "6"),
        ({"attack": "Axe"}, "5"),
        ({"roll": "maneuver:Block"}, "3"),
        ({"roll": "maneuver:Trip"}, "−1"),
    ],
)
def test_a_tap_rolls_a_d20_with_the_bonus(player, roufos, dice_show, button, expected):
    dice_show(2)
    player.taps("competencies:roll", roufos, **button)
    assert total() == expected


def test_a_maneuver_is_rolled_as_it_was_worked_out(player, roufos, dice_show):
    """As in the game's example: +1 for Block, 1 less for the foe's level and +2 for Initiative."""
    dice_show(20)
    foe = {"hit_dice": 5, "initiative": 8, "their_initiative": 6}
    player.taps("competencies:roll", roufos, maneuver="Block", figure="Your Test", **foe)
    assert total() == "22"
    assert player.taps("competencies:roll", roufos, maneuver="Block", figure="Your AC").status_code == 400


def test_a_total_parry_is_the_attack_bonus_and_one(player, roufos):
    sheet = text_of(player.opens("competencies:sheet", roufos))
    assert "Axe Experienced · Total Parry : AC +4" in sheet
    assert "Total Parry with Spear: AC +5" in sheet


def test_a_gm_asks_for_them_or_rolls_them(gm, player, table, roufos, dice_show):
    player.joins(table, "Oda", roufos)
    dice_show(10)
    gm.submits("campaigns:ask_for_a_roll", table, who=roufos.slug, trial="attack", modifier="−2")
    assert "asks for your Attack with Spear, at −2" in text_of(player.opens("competencies:sheet", roufos))
    player.submits("campaigns:answer_ask", roufos, ask=Ask.objects.get().pk)
    assert Ask.objects.get().outcome == "10 + 2 = 12"
    for values, expected in (
        ({"trial": "attack", "weapon": "axe"}, "13"),
        ({"trial": "maneuver:Block"}, "11"),
    ):
        gm.submits("campaigns:roll", table, who=roufos.slug, **values)
        assert total() == expected
