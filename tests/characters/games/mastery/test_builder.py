import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Character
from tests.factories import MasteryCharacterFactory
from tests.scenario import choices, complete, faults, filled, ledger, through
from tests.visitor import hidden, stored, text_of


def test_a_character_starts_at_any_level_and_opens_at_the_first(newcomer):
    page = newcomer.submits("mastery:start", "gray elf", name="Ilse", level=12)
    assert "Ilse Gray Elf 12" in text_of(page)
    assert page.request["PATH_INFO"].endswith("/build/1/")


@pytest.mark.parametrize("level", ["0", "31", "six", ""])
def test_a_bad_starting_level_is_named_and_makes_nothing(newcomer, level):
    page = newcomer.submits("mastery:start", "fighter", name="Kept", level=level)
    assert "Enter a level from 1 to 30." in text_of(page)
    assert b'value="Kept"' in page.content
    assert not Character.objects.exists()


def test_a_click_answers_with_all_that_it_changed(player):
    fighter = player.makes("Fighter", 6, {through(1, 5): "Swords"})
    answer = player.adds(fighter, 6, "Swords")
    assert b"<html" not in answer.content
    for expected in (
        "Swords reached Skilled: d4 → d6",
        "Swords ○○○○ Skilled 0 of 4 to Expert",
        "Weapons 1 left + 1 free style",
        "Still to do 1 weapon point + 1 free style",
        "Tactics ○○○○ Skilled 0 of 4 to Expert",
    ):
        assert expected in text_of(answer)


def test_a_repeated_request_spends_one_point(player):
    fighter = player.makes()
    assert [player.adds(fighter, 1, "Swords").status_code for _ in range(2)] == [200, 200]
    assert stored(fighter).choices.ledger == {(1, "Swords")}
    assert fighter.snapshots.count() == 2


@pytest.mark.parametrize(
    ("level", "key", "reason"),
    [
        (7, "Daggers", "A Magus stops at Skilled (6 points) in weapons"),
        (2, "Axes", "No weapon points left at level 2"),
        (2, "Void", "Void is not one of your chosen entropic forms"),
        (2, "Juggling", "The rulebook has no mastery called “Juggling”"),
    ],
)
def test_a_click_that_is_illegal_at_its_own_level_is_refused(player, level, key, reason):
    magus = player.makes("Magus", 7, {through(1, 6): "Daggers"})
    answer = player.adds(magus, level, key)
    assert answer.status_code == 409
    assert f"No point went to {key}. {reason}." in text_of(answer)
    assert magus.snapshots.count() == 1


def test_a_change_to_an_earlier_level_is_taken_and_what_it_broke_is_flagged(player):
    fighter = player.makes("Fighter", 3, {3: "Swords, Axes"})
    answer = player.adds(fighter, 2, "Daggers")
    assert "Now flagged: Level 3 spends 2 weapon points but has 1 to spend. Level 3" in text_of(answer)
    assert stored(fighter).choices.ledger == ledger({2: "Daggers", 3: "Swords, Axes"})


def test_a_click_works_without_javascript(player):
    fighter = player.makes()
    page = player.submits("mastery:point", fighter, 1, add="Swords")
    assert b"<html" in page.content
    assert "Swords reached Untrained" in text_of(page)


def test_level_up_the_same_as_last_level(player):
    magus = player.makes("Magus", 6, {through(1, 6): "Daggers, Fire, Lore"})
    answer = text_of(player.taps("mastery:set_level", magus, level=7, points="same"))
    assert "Left out Daggers. A Magus stops at Skilled" in answer
    assert (stored(magus).choices.level, stored(magus).choices.by_level[7]) == (7, ["Fire", "Lore"])


def test_between_equals_the_same_as_last_level_keeps_what_was_suggested(player):
    knight = player.makes("Knight", 1, {1: "Axes, Bludgeons, Swords, Weapon and Shield"})
    player.taps("mastery:set_level", knight, level=2, points="same")
    assert set(stored(knight).choices.by_level[2]) == {"Swords", "Weapon and Shield"}


def test_a_repeated_level_up_gains_one_level(player):
    fighter = player.makes("Fighter", 2)
    for _ in range(2):
        player.taps("mastery:set_level", fighter, level=3)
    assert stored(fighter).choices.level == 3


def test_level_up_reminds_of_starting_points_but_goes_ahead(player):
    fighter = player.makes("Fighter", 1, {1: "Swords, Axes, Daggers"})
    answer = text_of(player.taps("mastery:set_level", fighter, level=2))
    assert "Level 1 still has 1 weapon point and 3 skill points" in answer
    assert stored(fighter).choices.level == 2


def test_there_is_no_level_past_the_last(player):
    fighter = player.makes("Fighter", 30)
    assert "The last level is 30." in text_of(player.taps("mastery:set_level", fighter, level=31))


def test_a_plan_leaves_todays_sheet_alone(player):
    fighter = player.makes("Fighter", 2, {through(1, 2): "Swords"})
    player.taps("mastery:repeat", fighter, 3)
    assert (3, "Swords") in stored(fighter).choices.ledger
    assert "Swords Untrained" in text_of(player.opens("mastery:sheet", fighter))


def test_going_from_12_to_5_and_back_loses_nothing(player):
    fili = MasteryCharacterFactory(owner=player.user, choices=filled("Fili", 12))
    before = stored(fili).choices
    player.taps("mastery:set_level", fili, level=5)
    question = player.taps("mastery:set_level", fili, level=12)
    assert "Level up to 12 with these points?" in text_of(question)
    assert stored(fili).choices.level == 5
    player.taps(
        "mastery:set_level", fili, level=12, points="planned", plan_seen=hidden(question, "plan_seen")
    )
    assert stored(fili).choices == before


def test_planned_points_are_replaced_only_after_they_were_shown(player):
    fighter = player.makes("Fighter", 2, {2: "Swords", 3: "Axes"})
    seen = hidden(player.taps("mastery:set_level", fighter, level=3, points="same"), "plan_seen")
    player.adds(fighter, 3, "Lore")
    again = player.taps("mastery:set_level", fighter, level=3, points="same", plan_seen=seen)
    assert "Level 3 Axes and Lore" in text_of(again)
    player.taps("mastery:set_level", fighter, level=3, points="same", plan_seen=hidden(again, "plan_seen"))
    assert stored(fighter).choices.by_level[3] == ["Swords"]


def test_changing_class_keeps_every_choice_and_flags_what_no_longer_fits(player):
    magus = player.makes("Magus", 2, {through(1, 2): "Void, Daggers"}, entropic_forms=("Void",))
    before = stored(magus).choices
    player.taps("mastery:set_class", magus, key="Fighter")
    assert faults(stored(magus).faults) == [
        ("entropic_choice", None, "Void"),
        ("no_access", 1, "Void"),
        ("no_access", 2, "Void"),
    ]
    assert "Points that count for nothing" in text_of(player.opens("mastery:build", magus, 2))
    player.taps("mastery:set_class", magus, key="Magus")
    assert stored(magus).choices == before


def test_points_that_count_for_nothing_can_be_taken_back_at_once(player):
    fighter = player.makes("Fighter", 3, {through(1, 3): "Fire, Swords"})
    player.taps("mastery:clear", fighter, key="Fire")
    assert stored(fighter).choices.ledger == ledger({through(1, 3): "Swords"})


def test_a_click_makes_as_many_queries_for_a_whole_character_as_for_a_bare_one(player):
    counts = []
    for made in (choices("Gray Elf", 1, {1: "Fire"}), complete("Gray Elf")):
        character = MasteryCharacterFactory(owner=player.user, choices=made)
        player.opens("mastery:build", character, 1)
        with CaptureQueriesContext(connection) as queries:
            player.removes(character, 1, "Fire")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_click_makes_as_many_queries_at_level_30_as_at_level_1(player):
    counts = []
    for level in (1, 30):
        choices = filled("Fili", level)
        fili, key = MasteryCharacterFactory(owner=player.user, choices=choices), choices.by_level[level][0]
        player.opens("mastery:build", fili, level)
        with CaptureQueriesContext(connection) as queries:
            assert (
                player.removes(fili, level, key).status_code
                == player.adds(fili, level, key).status_code
                == 200
            )
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 28


def test_the_sheet_has_every_rank_and_die(player):
    page = text_of(player.opens("mastery:sheet", player.makes("Fighter", 6, {through(1, 3): "Swords"})))
    for expected in (
        "Swords Basic",
        "Alertness Unskilled",
        "Tactics Skilled",
        "Strength Tier 2 2d3",
    ):
        assert expected in page


def test_level_up_in_a_stale_tab_does_not_lower_the_level(player):
    fighter = player.makes("Fighter", 15)
    assert "has reached level 15 meanwhile" in text_of(
        player.taps("mastery:set_level", fighter, level=13, up=1)
    )
    assert stored(fighter).choices.level == 15


def test_a_free_style_explains_itself_and_a_styles_rank_names_its_maneuvers(player):
    knight = player.makes("Knight", 3, {through(1, 2): "Swords, Weapon and Shield"})
    assert "also pays for one in a combat style" in text_of(player.adds(knight, 3, "Swords"))
    answer = text_of(player.adds(knight, 3, "Weapon and Shield"))
    assert "Weapon and Shield reached Basic, which gives Intercept." in answer
