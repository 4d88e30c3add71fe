"""Numbers are taken as the pages print them, and no text is cut to fit."""

from pathlib import Path

import pytest
from django import forms
from django.conf import settings

from characters.web.fields import WholeNumber
from tests.visitor import markup_of, stored, text_of

FIELD = WholeNumber(-9_999_999, 9_999_999)


@pytest.mark.parametrize(
    ("typed", "number"),
    [("2,350", 2350), (" 1,000,000 ", 10**6), ("2\u202f350", 2350), ("−1,000", -1000), ("+2", 2), ("", None)],
)
def test_a_number_is_read_as_it_is_printed(typed, number):
    assert FIELD.clean(typed) == number


@pytest.mark.parametrize("typed", ["2.000", "2,35", "0,350", "23,50,0", "1 2", "1_000", "9" * 5000])
def test_a_number_that_could_be_misread_is_refused(typed):
    with pytest.raises(forms.ValidationError, match="from −9,999,999 to 9,999,999"):
        FIELD.clean(typed)


def test_a_rolls_target_and_an_adjustment_take_printed_numbers(player):
    assert "to meet 1000" in text_of(player.opens("mastery:dice", target="1,000")).replace(",", "")
    fighter = player.makes()
    player.submits("mastery:add_adjustment", fighter, level=1, pool="skill", points="−2", reason="A curse")
    assert [each.points for each in stored(fighter).choices.adjustments] == [-2]


def test_no_field_lets_the_browser_cut_what_is_pasted(player):
    page = markup_of(player.opens("story", player.makes()))
    assert ("maxlength" in page, 'pattern=".{0,200}"' in page) == (False, True)
    templates = Path(settings.TEMPLATES[0]["DIRS"][0]).rglob("*.html")
    assert [each.name for each in templates if "maxlength=" in each.read_text("utf-8")] == []
