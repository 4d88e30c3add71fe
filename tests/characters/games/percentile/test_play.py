from functools import partial

import pytest

from characters.campaigns.review import review_of
from characters.models import LoggedRoll
from rules.percentile.choices import Choices
from tests.factories import PercentileCharacterFactory
from tests.scenario import example, faults
from tests.visitor import hidden, stored, text_of

CLIMBING = "skill:Climbing"
SAILING = {"name": "Sailing", "primary": "Agility", "multiple": 2}


def test_an_attribute_moves_every_base_opening_and_cap_at_once(player, maren):
    page = text_of(player.taps("percentile:set_attribute", maren, attribute="Dexterity", value=16))
    assert "Climbing ML 52 of 98 · Index 5 · ★ Novice Skill Base 14, starts at ML 42" in page
    assert "Melee ML 30 of 105" in page
    assert "Dowsing Aura" in page


def test_lowering_an_attribute_and_raising_it_again_restores_a_capped_skill(player, maren):
    assert "used at its cap of 42" in text_of(
        player.taps("percentile:set_attribute", maren, attribute="Agility", value=1)
    )
    player.taps("percentile:set_attribute", maren, attribute="Agility", value=13)
    assert (stored(maren).evaluation.skill_ml("Climbing"), stored(maren).faults) == (52, [])


@pytest.mark.parametrize(
    ("route", "data", "message"),
    [
        ("set_attribute", {"attribute": "Aura", "value": "twelve"}, "Enter a whole number from 0 to 99."),
        ("set_attribute", {"attribute": "Aura", "value": "999"}, "Enter a whole number from 0 to 99."),
        ("set_ml", {"key": "Climbing", "value": "-3"}, "Enter a whole number from 0 to 9,999."),
        (
            "set_ml",
            {"key": "Climbing", "value": "92"},
            "Climbing stops at 91, seven times its Skill Base of 13.",
        ),
    ],
)
def test_a_bad_number_gets_a_message_beside_its_field(player, maren, route, data, message):
    answer = player.taps(f"percentile:{route}", maren, **data)
    assert f'-error" class="errorlist">{message}' in answer.text
    assert f'value="{data["value"]}"' in answer.text
    assert maren.snapshots.count() == 1


def test_skills_are_found_picked_defined_and_dropped(player, maren):
    found = text_of(player.opens("percentile:skills", maren, search="SWIM"))
    assert ("Swimming" in found, "Archery" in found) == (True, False)
    assert "Swimming" not in text_of(player.opens("percentile:skills", maren, category="combat"))
    player.taps("percentile:change_skill", maren, add="Swimming")
    player.taps("percentile:change_skill", maren, remove="Melee")
    player.taps("percentile:define_skill", maren, **SAILING, others=["Dexterity", "Aura"])
    assert {key: each.ml for key, each in stored(maren).evaluation.standings.items()} == {
        "Climbing": 52,
        "Dowsing": 20,
        "Sailing": 24,
        "Swimming": 7,
    }
    assert "in the list already" in text_of(
        player.taps("percentile:define_skill", maren, **SAILING | {"name": "law"})
    )


def test_improvement_is_one_step_in_the_history_and_the_log_and_undo_asks(player, maren, dice_show):
    for key in ("Climbing", "Dowsing"):
        player.taps("percentile:change_skill", maren, flag=key)
    dice_show(40, 9)
    for _ in range(2):
        player.taps("percentile:improve", maren, request_id="same")
    assert "Rolled improvement for 2 skills: Climbing to 53" in text_of(player.opens("history", maren))
    assert "Dowsing: 9 + 11 against ML 20, no change" in text_of(player.opens("roll_log", maren))
    assert "Undo this step of the build?" in text_of(player.is_asked("undo", maren))
    assert (stored(maren).choices.skills["Climbing"], LoggedRoll.objects.count()) == (53, 1)


def test_a_test_shows_its_working_and_modifiers_leave_the_index_alone(player, maren, dice_show):
    dice_show(30)
    circumstances = {
        "source0": "Rope",
        "modifier0": 20,
        "secondary": "skill:Melee",
        "helper0": "Tam",
        "helper_ml0": 25,
    }
    page = text_of(
        player.taps("percentile:test", maren, what=CLIMBING, kind="value", roll=1, **circumstances)
    )
    assert (
        "Rope +20 Melee as secondary, Index 2 −15 Tam is no help, with less than half the ML +0 "
        "Effective Mastery Level 57" in page
    )
    assert "Critical success: Success Value 6, bonus value ◆◆" in page


def test_one_tap_tests_an_attribute_and_an_opposed_test_names_its_victor(player, maren, dice_show):
    dice_show(66)
    assert (
        text_of(player.taps("percentile:test", maren, roll="attribute:Agility"))
        == "66 Agility: Success test Marginal failure Needed 65 or less"
    )
    dice_show(11, 20)
    answer = player.taps(
        "percentile:test", maren, what=CLIMBING, kind="opposed", opponent="Wolf", opponent_ml=40, roll=1
    )
    assert "Wolf wins with 1 Victory Star" in text_of(answer)


def test_a_test_at_ml_0_needs_the_gms_leave(player, maren):
    assert "needs the GM’s permission" in text_of(
        player.taps("percentile:test", maren, what="attribute:Will", roll=1)
    )
    assert not LoggedRoll.objects.exists()
    assert "The GM allows a test at ML 0" in text_of(
        player.opens("percentile:test", maren, what="attribute:Will")
    )
    assert "Needed 5 or less" in text_of(
        player.taps("percentile:test", maren, what="attribute:Will", roll=1, allowed="on")
    )


def test_helpers_come_from_the_party_but_never_a_hidden_character(gm, player, maren, table):
    friend, villain = (gm.uploads(example("climber") | {"name": name}) for name in ("Friend", "Villain"))
    gm.submits("campaigns:bring", table, character=friend.slug)
    gm.submits("campaigns:bring", table, character=villain.slug, hidden="on")
    assert "Friend helps, Index 5 +5" in text_of(
        player.opens("percentile:test", maren, what=CLIMBING, party=friend.slug)
    )
    assert "Villain" not in text_of(player.opens("percentile:test", maren, what=CLIMBING, party=villain.slug))


def test_review_matrix_rolls_and_house_rules_work_in_this_game_too(gm, player, maren, table):
    gm.approves(table, maren)
    player.taps("percentile:change_skill", maren, flag="Melee")
    assert review_of(stored(maren)).status.key == "approved"
    player.taps("percentile:set_ml", maren, key="Climbing", value=91)
    assert "Skill Climbing: ML 52 → ML 91 Oda" in text_of(gm.opens("campaigns:character", table, maren))
    assert "Climbing ★ ML 91 95%" in text_of(gm.opens("campaigns:party", table, difficulty=10))
    gm.submits("campaigns:rules", table, clamp_eml="False")
    log = text_of(
        gm.submits("campaigns:roll", table, trial=CLIMBING, kind="success", modifier=10, who=maren.slug)
    )
    assert "Needed 101 or less" in log
    assert "A level for each" not in text_of(gm.opens("campaigns:give", table))
    assert "has no levels" in text_of(gm.submits("campaigns:give", table, level="on", who=maren.slug))
    assert player.submits("campaigns:bring", table, character=player.makes().slug).status_code == 404


def test_a_campaigns_skill_is_previewed_renamed_archived_and_goes_along(gm, player, stranger, maren, table):
    sailing = gm.adds_homebrew(table, "skills", **SAILING)
    edit = partial(gm.changes_homebrew, table, "skills", sailing)
    player.taps("percentile:change_skill", maren, add=sailing)
    player.taps("percentile:set_ml", maren, key=sailing, value=90)
    harder = SAILING | {"name": "Seacraft", "primary": "Aura"}
    question = edit(**harder, agreed="")
    assert "Maren: Seacraft is trained to 90, but is used at its cap of 77" in text_of(question)
    edit(**harder, agreed=hidden(question, "agreed"))
    assert "Archived Seacraft" in text_of(edit(how="delete"))
    player.submits("campaigns:leave", table)
    for character in (maren, stranger.uploads(player.opens("download", maren).json())):
        assert faults(stored(character).faults) == [("over_cap", None, "Seacraft")]


def test_a_shared_sheet_is_read_only(player, maren, newcomer):
    player.submits("share", maren, link="make")
    page = newcomer.opens("shared_sheet", stored(maren).character.share_token)
    assert "Climbing Skill Base 13 · can reach 91 · Index 5 · ★ Novice 52" in text_of(page)
    assert "<form" not in page.text


def test_the_starter_set_is_one_step_and_keeps_training(player):
    wren = PercentileCharacterFactory(owner=player.user, choices=Choices(skills={"Climbing": 0}))
    assert "Picked up 11 skills" in text_of(player.taps("percentile:change_skill", wren, starters=1))
    assert (len(stored(wren).choices.skills), stored(wren).choices.skills["Climbing"]) == (12, 0)
    player.taps("undo", wren)
    assert stored(wren).choices.skills == {"Climbing": 0}


def test_a_game_without_points_never_says_that_some_are_left(gm, player, maren, table):
    player.taps("percentile:change_skill", maren, flag="Climbing")
    review = text_of(gm.opens("campaigns:review", table))
    assert "Has rolls still to make" in review
    assert "points or choices" not in review + text_of(player.opens("percentile:sheet", maren))


def test_improvement_takes_a_real_d100_for_each_flagged_skill(player, maren, dice_show):
    for key in ("Climbing", "Dowsing"):
        player.taps("percentile:change_skill", maren, flag=key)
    assert "d100 for Dowsing" in player.opens("percentile:build", maren).text
    assert "between 1 and 100, not 101" in text_of(
        player.taps("percentile:improve", maren, total=["", "101"])
    )
    assert (len(stored(maren).choices.flagged), LoggedRoll.objects.count()) == (2, 0)
    dice_show(40)
    player.taps("percentile:improve", maren, total=["", "00"])
    log = text_of(player.opens("roll_log", maren))
    assert "Improvement · real dice" in log
    assert "Climbing: 40 + " in log
    assert "Dowsing: 100 + 11 against ML 20, now 21" in log
