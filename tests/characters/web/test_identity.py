"""A character's emblem, colour and concept."""

import re
from pathlib import Path

import pytest

from characters.core.games.looks import COLOURS
from characters.files import character_file
from characters.models import Campaign, Character
from tests.icons import icons_in_use
from tests.scenario import example
from tests.visitor import Visitor, markup_of, stored

STATIC = Path(__file__).parents[3] / "static"


def is_shown(page):
    return all(each in markup_of(page) for each in ("#harp", "colour-teal", "Sings &lt;off&gt; key"))


def test_they_are_shown_wherever_the_character_is(gm, campaign, player, brannoc):
    player.submits("share", brannoc, link="make")
    gm.submits("campaigns:share_roster", campaign, link="make")
    crawler = Visitor()
    pages = [
        *((player, route, brannoc) for route in ("mastery:sheet", "mastery:open", "mastery:plan", "story")),
        (player, "characters"),
        *((gm, f"campaigns:{route}", campaign) for route in ("party", "print")),
        (gm, "campaigns:character", campaign, brannoc),
        (crawler, "shared_sheet", stored(brannoc).character.share_token),
        (crawler, "campaigns:shared_roster", Campaign.objects.get().roster_token),
    ]
    assert not any(is_shown(visitor.opens(*page)) for visitor, *page in pages)
    player.taps("set_look", brannoc, emblem="harp")
    player.taps("set_look", brannoc, colour="teal")
    player.writes("save_text", brannoc, "concept", text="Sings <off> key")
    assert [page for visitor, *page in pages if not is_shown(visitor.opens(*page))] == []


def test_they_are_outside_the_history_and_the_review_and_in_a_copy(gm, campaign, player, brannoc):
    player.removes(brannoc, 1, "Axes")
    gm.approves(campaign, brannoc)
    player.taps("set_look", brannoc, emblem="harp", colour="teal")
    assert "Changed since" not in gm.opens("campaigns:party", campaign).text
    player.taps("undo", brannoc)
    player.submits("duplicate", brannoc)
    assert [stored(each).look for each in Character.objects.all()] == [("harp", "teal", "")] * 2


def test_the_look_follows_the_class_until_it_is_chosen(player):
    hero = player.makes("Thief")
    player.taps("set_look", hero, colour="wine")
    player.taps("mastery:set_class", hero, key="Orc")
    assert stored(hero).look == ("orc-head", "wine", "")
    player.taps("set_look", hero, emblem="", colour="")
    assert stored(hero).look == ("orc-head", "green", "")


@pytest.mark.parametrize(
    ("given", "warning"),
    [
        ({"emblem": "harpp"}, "The emblem “harpp” is unknown and was left out. Did you mean harp?"),
        ({"colour": {"r": 1}}, "is unknown and was left out."),
        ({"concept": "x" * 121}, "at most 120 characters"),
        ({"concept": ["a"]}, "must be text"),
    ],
)
def test_a_file_that_release_0_2_took_with_a_warning_still_opens(given, warning):
    file = character_file.from_json(example("fighter") | given)
    assert file.identity == ("", "", "")
    assert warning in file.warnings[0]


def test_the_sprite_has_the_icons_in_use_and_no_others():
    assert (
        set(re.findall('id="(.*?)"', (STATIC / "vendor/game-icons/icons.svg").read_text())) == icons_in_use()
    )


def test_every_colour_has_a_style():
    assert re.findall(r"\.colour-(\w+)", (STATIC / "css/tokens.css").read_text()) == list(COLOURS)
