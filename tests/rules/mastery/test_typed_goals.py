"""Reading goals from what people type."""

import pytest

from rules.mastery.bundled import bundled_rulebook
from rules.mastery.choices import AttributeGoal, Goal
from rules.mastery.planning.goals import parse, parse_all
from rules.problem import Refused

BOOK = bundled_rulebook()


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("Swords=Master@15", Goal("Swords", "Master", 15)),
        (" two-handed  weapon = GRANDMASTER @ 30", Goal("Two-Handed Weapon", "Grand Master", 30)),
        ("Trade (Healer) Grand Master by level 25", Goal("Trade (Healer)", "Grand Master", 25)),
        ("Weapon and Shield Basic", Goal("Weapon and Shield", "Basic")),
        ("sword master by level 15", Goal("Swords", "Master", 15)),
        ("two handed expert", Goal("Two-Handed Weapon", "Expert")),
        ("Expert at Stealth", Goal("Stealth", "Expert")),
        ("master of swords by 15th level", Goal("Swords", "Master", 15)),
        ("healer: skilled lvl 8", Goal("Trade (Healer)", "Skilled", 8)),
        ("GM bows asap", Goal("Projectiles", "Grand Master")),
        ("grand master in weapon & shield by L25", Goal("Weapon and Shield", "Grand Master", 25)),
    ],
)
def test_goals_as_people_type_them(text, goal):
    assert parse(BOOK, text) == goal


def test_several_goals_may_be_joined_by_and():
    assert parse_all(BOOK, "shield basic and expert in weapon and shield by 12, and lore skilled.") == [
        Goal("Weapon and Shield", "Basic"),
        Goal("Weapon and Shield", "Expert", 12),
        Goal("Lore", "Skilled"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Sords=Master", "“Sords”. Did you mean Swords?"),
        ("Single Weapon Expart by 9", "“Expart”. Did you mean Expert?"),
        ("Swords=Master@31", "from 1 to 30"),
        ("Swords=Master@", "from 1 to 30"),
        ("two expert", "could be Two-Handed Weapon or Two-Weapon"),
        ("Swords", "not a goal"),
        ("", "not a goal"),
    ],
)
def test_a_goal_that_makes_no_sense_is_named(text, cause):
    with pytest.raises(Refused, match=cause):
        parse(BOOK, text)


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("Swords expert by level ten", Goal("Swords", "Expert", 10)),
        ("Swords master by the twenty-first level", Goal("Swords", "Master", 21)),
        ("expert at two weapon by Twelve", Goal("Two-Weapon", "Expert", 12)),
        ("Lore untrained by level two", Goal("Lore", "Untrained", 2)),
        ("Strength 15 by level 6", AttributeGoal("Strength", 15, 6)),
        ("Strength=15@6", AttributeGoal("Strength", 15, 6)),
        ("20 in WIS asap", AttributeGoal("Wisdom", 20)),
        ("raise agility to twenty five by 30", AttributeGoal("Agility", 25, 30)),
    ],
)
def test_goals_with_attributes_and_with_numbers_in_words(text, goal):
    assert parse(BOOK, text) == goal


@pytest.mark.parametrize("text", ["Strength", "Strength 31", "Strength 0 by 4", "Strength 5 10"])
def test_an_attribute_goal_needs_one_score(text):
    with pytest.raises(Refused, match="Give Strength a score from 1 to 30"):
        parse(BOOK, text)
