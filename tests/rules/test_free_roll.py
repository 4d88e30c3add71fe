import pytest

from rules.free_roll import parse
from rules.problem import Refused
from tests.scenario import Loaded


@pytest.mark.parametrize(
    ("typed", "faces", "name", "total", "working"),
    [
        ("d20+3", [14], "d20 + 3", 17, "14 + 3"),
        ("2d6", [6, 1], "2d6", 7, "6 + 1"),
        ("d100", [100], "d100", 100, "100"),
        ("d%", [100], "d100", 100, "100"),
        (" D20 − 1 ", [1], "d20 − 1", 0, "1 − 1"),
        ("1d8 + 2 d4-d6–9", [8, 4, 3, 6], "d8 + 2d4 − d6 − 9", 0, "8 + 4 + 3 − 6 − 9"),
        ("-3+d4", [1], "−3 + d4", -2, "−3 + 1"),
        ("100d1000+9999", [1000] * 100, "100d1000 + 9999", 109_999, "1000 + " * 100 + "9999"),
    ],
)
def test_dice_are_read_as_people_type_them(typed, faces, name, total, working):
    dice, roll = Loaded(*faces), parse(typed)
    assert (str(roll), *roll.throw(dice), dice.faces) == (name, total, working, [])


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("", "Type dice such as"),
        *(
            (each, "cannot be rolled")
            for each in ("sword", "d", "2d", "d20+", "d20 3", "d6d6", "d6*2", "d6+-1")
        ),
        ("d20 with advantage", "cannot be rolled"),
        ("1.5d6", "cannot be rolled"),
        ("7", "has no dice"),
        ("0d6", "no dice at all"),
        *((each, "from 2 to 1,000 sides") for each in ("d0", "d1", "d1001")),
        *((each, "at most 100 dice") for each in ("101d6", "60d6-41d4", "99999999999d6")),
        ("d6+10000", "at most 9,999"),
        ("d6" + "+1" * 30, "at most 60 characters"),
    ],
)
def test_nonsense_and_too_much_are_refused(typed, why):
    with pytest.raises(Refused, match=why):
        parse(typed)
