import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Character, LoggedRoll
from tests.visitor import hidden, stored, text_of


def test_a_class_of_ones_own_is_started_without_an_account(newcomer):
    values = {"class-name": "Hunter", "class-group": "Knave", "class-column": "Practiced", "level": 3}
    page = newcomer.submits("competencies:start", name="Roufos", proficiencies="Bow; spear, bow", **values)
    assert "Roufos Hunter 3" in text_of(page)
    assert stored(Character.objects.get()).choices.proficiencies == ("Bow", "spear")


def test_a_row_says_what_the_next_column_costs_and_brings(player, recruit):
    page = text_of(player.taps("competencies:set_points", recruit, 1, name="Axe", value="10"))
    assert "Combat points 0 General points 5" in page
    assert "15 more for Mastered: still +1, but better at level 3" in page
    assert "15 more for Mastered: attack +5" in text_of(player.opens("competencies:build", recruit, 5))


def test_each_tap_counts_once(player, recruit):
    for request_id in ("a", "b", "b"):
        player.taps("competencies:step", recruit, 1, more="Axe", request_id=request_id)
    assert stored(recruit).choices.points == {1: {"Axe": 2}}


def test_one_tap_reaches_the_next_column(player, recruit):
    player.taps("competencies:add_weapons", recruit, 1, proficiencies="Whip")
    for _ in range(2):
        page = player.taps("competencies:step", recruit, 1, reach="Familiar Whip")
    assert stored(recruit).choices.points == {1: {"Whip": 3}}
    assert "10 more for Practiced" in text_of(page)


@pytest.mark.parametrize(
    ("name", "typed", "reason"),
    [
        ("Axe", "x", "Enter a whole number from 0 to 999."),
        ("Axe", "-1", "Enter a whole number from 0 to 999."),
        ("Axe", "16", "Only 15 points left."),
        ("", "14", "Only 13 general points left."),
    ],
)
def test_a_bad_number_gets_a_message_beside_its_field(player, recruit, name, typed, reason):
    page = player.taps("competencies:set_points", recruit, 1, name=name, value=typed)
    assert page.status_code == 422
    assert f'-error" class="errorlist">{reason}<' in page.content.decode()
    assert f'value="{typed}"' in page.content.decode()
    assert not stored(recruit).choices.points


def test_both_maneuver_limits_refuse_with_their_reason(player, recruit):
    def taps(level, times):
        return [player.taps("competencies:step", recruit, level, more="Trip") for _ in range(times)][-1]

    assert "It can take at most 2 at level 1 (level + 1)." in text_of(taps(1, 3))
    taps(2, 3)
    assert "It can hold at most 6 at level 3 (level + 3)." in text_of(taps(3, 2))
    assert "Parry takes no points" in text_of(player.taps("competencies:step", recruit, 1, more="Parry"))
    assert stored(recruit).choices.points == {1: {"Trip": 2}, 2: {"Trip": 3}, 3: {"Trip": 1}}


def test_a_change_that_breaks_a_later_level_is_taken_and_flagged(player, oda):
    page = player.taps("competencies:step", oda, 1, fewer="Block")
    page = player.taps("competencies:step", oda, 2, more="Trip")
    assert "Now flagged" not in text_of(page)
    page = player.taps("competencies:step", oda, 1, more="Block")
    assert "Now flagged: Level 2 spends 1 point more than it has." in text_of(page)
    player.taps("undo", oda)
    assert not stored(oda).faults


def test_a_near_miss_gets_a_question_and_a_maneuver_is_no_weapon(player, recruit):
    asked = player.taps("competencies:add_weapons", recruit, 1, proficiencies="Cleaver")
    assert "Did you mean Cleave by “Cleaver”?" in text_of(asked)
    assert not stored(recruit).choices.weapons
    player.taps("competencies:add_weapons", recruit, 1, proficiencies="Cleaver", asked=hidden(asked, "asked"))
    assert "Knock Down is a maneuver" in text_of(
        player.taps("competencies:add_weapons", recruit, 1, proficiencies="knockdown")
    )
    assert stored(recruit).choices.weapons == ("Cleaver",)


def test_a_weapon_with_points_is_not_removed(player, oda):
    assert "has points at level 1, 2, 3 and 4" in text_of(
        player.taps("competencies:change_weapon", oda, 4, remove="Longsword")
    )
    player.taps("competencies:change_weapon", oda, 4, remove="Spear")
    page = player.taps("competencies:change_weapon", oda, 4, not_proficient="Longsword")
    assert "Longsword +2 Practiced · 25 in all" in text_of(page)
    assert "Spear" not in text_of(page)


def test_planned_points_are_shown_before_they_are_played(player, recruit):
    for level in (2, 3):
        player.taps("competencies:set_points", recruit, level, name="Axe", value=4)
    page = player.opens("competencies:build", recruit, 1)
    assert "Planned for 2: Axe 4" in text_of(page)
    player.taps("competencies:set_level", recruit, level=2, plan_seen=hidden(page, "plan_seen"))
    assert "You had planned Axe 4" in text_of(player.taps("competencies:set_level", recruit, level=3))
    assert stored(recruit).evaluation.weapons_now[0].points == 4
    assert player.taps("competencies:step", recruit, 3, more="Trip").status_code == 409
    player.taps("competencies:settle_unconfirmed", recruit, 3)
    assert stored(recruit).evaluation.weapons_now[0].points == 8


def test_a_new_class_or_house_rule_keeps_every_point(player, oda):
    before = stored(oda).choices.points
    page = player.taps("competencies:set_class", oda, name="Sage", group="Scholar", column="Familiar")
    assert "Now flagged: Level 1 spends 2 points more than it has." in text_of(page)
    player.taps("set_house_rule", oda, "column_costs", value="total")
    player.taps("set_house_rule", oda, "maneuver_bonus", value="from_unschooled")
    assert stored(oda).choices.points == before
    assert stored(oda).summary.best == ["Longsword Mastered", "Spear Familiar", "Block −1"]


def test_a_background_adds_weapons(player, recruit):
    player.taps("competencies:change_background", recruit, name="Mercenary", proficiencies="Pike, Crossbow")
    assert "Pike Experienced" in text_of(player.opens("competencies:sheet", recruit))
    player.taps("competencies:change_background", recruit, drop="Mercenary")
    assert "Pike Experienced" not in text_of(player.opens("competencies:sheet", recruit))


def test_bonuses_are_entered_once_and_reach_the_workings(player, oda):
    assert player.taps("competencies:set_bonus", oda, bonus="STR", value="strong").status_code == 422
    player.taps("competencies:set_bonus", oda, bonus="STR", value="+3")
    player.taps("competencies:set_bonus", oda, bonus="DEX", value="−1")
    assert stored(oda).choices.abilities == {"STR": 3, "DEX": -1}
    sheet = text_of(player.opens("competencies:sheet", oda))
    assert "Pushed with both hands: 8 ft" in sheet
    assert "Damage to them: 4" in sheet


def test_a_parry_takes_no_more_than_the_weapons_attack_bonus(player, oda):
    assert "Partial parry: your attack Attack bonus +4, moved to AC −4 d20 +0" in text_of(
        player.opens("competencies:maneuver", oda, "parry", parried=4)
    )
    assert "from 0 to 3" in text_of(
        player.opens("competencies:maneuver", oda, "parry", column="Spear", parried=4)
    )


def test_stun_and_injure_are_rolled_into_the_log(player, oda, dice_show):
    dice_show(3, 2)
    assert "−2 DEX Half speed, and no two-handed weapons, for 2 hours" in text_of(
        player.taps("competencies:roll", oda, roll="Injure")
    )
    assert "Stunned for 1 round" in text_of(player.submits("competencies:roll", oda, roll="Stun"))
    assert LoggedRoll.objects.count() == 2


def test_a_click_makes_as_many_queries_at_level_20(player, recruit):
    """But for every 16th, which reads the steps that it skips."""

    def queries(level):
        with CaptureQueriesContext(connection) as made:
            assert player.taps("competencies:step", recruit, level, more="Axe").status_code == 200
        return len(made)

    queries(1)
    first = queries(1)
    for level in range(2, 20):
        queries(level)
    assert queries(20) == first <= 16


def test_a_background_named_again_gains_the_weapons(player, recruit):
    for name, weapons in (("Mercenary", "Pike"), ("mercenary", "Mace")):
        player.taps("competencies:change_background", recruit, name=name, proficiencies=weapons)
    assert [(each.name, each.proficiencies) for each in stored(recruit).choices.backgrounds] == [
        ("Mercenary", ("Mace", "Pike"))
    ]


def test_the_first_list_of_weapons_gets_the_question_too(newcomer):
    values = {"class-name": "Hunter", "class-group": "Knave", "class-column": "Practiced", "level": 1}
    asked = newcomer.submits("competencies:start", proficiencies="Bow, Blok", **values)
    assert "Did you mean Block by “Blok”?" in text_of(asked)
    newcomer.submits("competencies:start", proficiencies="Bow, Blok", asked=hidden(asked, "asked"), **values)
    assert stored(Character.objects.get()).choices.proficiencies == ("Blok", "Bow")


def test_a_level_ends_with_what_improved(player, recruit):
    player.taps("competencies:set_points", recruit, 1, name="Block", value="2")
    assert "Block −3 → +2 Unschooled → Practiced" in text_of(
        player.opens("competencies:improved", recruit, 1)
    )
