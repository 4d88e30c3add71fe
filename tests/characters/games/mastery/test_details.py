import pytest

from characters.core.fingerprint import fingerprint
from rules.mastery.choices import Adjustment
from rules.mastery.rulebook import Pool
from tests.visitor import stored, text_of

AWARD = {"level": 2, "pool": "skill", "points": 1, "reason": "A winter in the archive"}


def test_an_attribute_tier_is_set(player):
    fighter = player.makes()
    player.taps("mastery:set_tier", fighter, attribute="Strength", tier=5)
    assert stored(fighter).evaluation.tier("Strength", 1).sides == 8


def test_entropic_forms_are_chosen_up_to_the_classs_number(player):
    magus = player.makes("Magus")
    for form in ("Void", "Primal", "Sacred"):
        answer = player.taps("mastery:entropic_form", magus, add=form)
    assert "A Magus has 2 entropic forms. Drop Primal or Void first." in text_of(answer)
    player.taps("mastery:entropic_form", magus, remove="Void")
    assert stored(magus).choices.entropic_forms == ("Primal",)


def test_swapping_an_only_form_keeps_its_points_and_flags_them(player):
    cleric = player.makes("Cleric", 1, {1: "Sacred"}, entropic_forms=("Sacred",))
    answer = player.taps("mastery:entropic_form", cleric, add="Profane")
    assert "Now flagged: Sacred is not one of your chosen entropic forms" in text_of(answer)
    assert stored(cleric).choices.ledger == {(1, "Sacred")}


def test_an_adjustment_is_added_once_then_changed_and_removed(player):
    fighter = player.makes("Fighter", 2)
    for _ in range(2):
        player.taps("mastery:add_adjustment", fighter, request_id="same", **AWARD)
    [first] = stored(fighter).choices.adjustments
    assert first == Adjustment(2, Pool.SKILL, 1, "A winter in the archive")

    player.submits("mastery:edit_adjustment", fighter, fingerprint(first), **AWARD | {"points": -1})
    [second] = stored(fighter).choices.adjustments
    assert second.points == -1

    assert "changed or removed" in text_of(
        player.taps("mastery:remove_adjustment", fighter, fingerprint(first))
    )
    player.taps("mastery:remove_adjustment", fighter, fingerprint(second))
    assert stored(fighter).choices.adjustments == ()


@pytest.mark.parametrize(
    ("wrong", "message"),
    [({"level": 31}, "from 1 to 30"), ({"points": 0}, "other than 0"), ({"points": "two"}, "whole number")],
)
def test_a_bad_adjustment_gets_a_message_and_keeps_what_was_typed(player, wrong, message):
    fighter = player.makes()
    answer = player.taps("mastery:add_adjustment", fighter, **AWARD | wrong)
    assert message in text_of(answer)
    assert b"A winter in the archive" in answer.content
    assert stored(fighter).choices.adjustments == ()


def test_a_house_rule_is_taken_flagged_and_undone(player):
    fighter = player.makes("Fighter", 3, {3: "Swords, Axes"})
    assert "Now flagged: Level 3" in text_of(player.taps("set_house_rule", fighter, "banking", value="False"))
    player.taps("undo", fighter)
    assert stored(fighter).evaluation.legal


@pytest.mark.parametrize(
    ("route", "args", "data", "cause"),
    [
        ("mastery:point", [1], {}, "one mastery to add or to remove"),
        ("mastery:point", [1], {"add": "Swo\0rds"}, "Null characters"),
        ("mastery:set_tier", [], {"attribute": "Luck", "tier": 3}, "Luck is not one of"),
        ("mastery:set_tier", [], {"attribute": "Strength", "tier": 8}, "less than or equal to 7"),
        ("mastery:repeat", [50], {}, "The last level is 30"),
        ("mastery:set_level", [], {"level": "x"}, "Enter a level"),
        ("mastery:set_class", [], {"key": "Bard"}, "no class called “Bard”"),
        ("mastery:entropic_form", [], {"add": "Void"}, "A Fighter cannot choose Void"),
        ("set_house_rule", ["max_level"], {"value": "51"}, "51 is not one of"),
        ("undo", [], {"request_id": ""}, "request id"),
    ],
)
def test_a_broken_form_names_the_cause_and_changes_nothing(player, route, args, data, cause):
    fighter = player.makes()
    assert cause in text_of(player.submits(route, fighter, *args, **data))
    assert fighter.snapshots.count() == 1
