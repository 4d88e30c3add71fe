"""Counters, gear and the free roll, in each game that has them."""

import json
from types import SimpleNamespace

import pytest

from characters.files import character_file
from characters.models import Campaign, LoggedRoll, PlayStep
from tests.scenario import example
from tests.visitor import stored, text_of

PLAY = {
    "counters": [{"name": "Hit points", "value": 9, "most": 14}, {"name": "Wounds"}],
    "gear": [{"name": "Rope", "note": "50 ft"}, {"name": "Lantern"}],
}


@pytest.fixture(params=[("percentile", "climber"), ("competencies", "swordswoman")], ids=lambda each: each[0])
def table(request, gm, player):
    game, name = request.param
    campaign, hero = gm.starts_campaign(game=game), player.uploads(example(name) | {"play": PLAY})
    player.joins(campaign, "Oda", hero)
    return SimpleNamespace(
        game=game,
        file=example(name),
        campaign=campaign,
        hero=hero,
        does=lambda step, **data: player.taps(f"{game}:tracker_step", hero, step, **data),
        gm_does=lambda step, **data: gm.taps(f"{game}:table_step", campaign, hero, step, **data),
        play=lambda: stored(hero).character.play,
    )


def test_a_counter_moves_between_0_and_its_maximum(table):
    for how, amount, news in (
        ("subtract", 4, "Hit points: 9 → 5 of 14."),
        ("subtract", 7, "5 → 0 of 14 (2 more would go below 0)"),
        ("set", 13, "0 → 13 of 14"),
        ("add", 4, "13 → 14 of 14 (3 more would go over the maximum)"),
        ("set", 15, "Hit points can be at most 14."),
        ("add", "two", "Not saved. Amount: Enter a whole number from 0 to 10,000,000."),
    ):
        assert news in text_of(table.does("change-counter", name="Hit points", how=how, amount=amount))
    assert "now 10 of 10" in text_of(table.does("set-maximum", name="Hit points", most=10))
    assert "Hit points already" in text_of(table.does("add-counter", name="Hit  points"))
    table.does("remove-counter", name="Wounds")
    assert "has been removed" in text_of(table.does("change-counter", name="Wounds", how="add", amount=1))
    assert table.play()["counters"] == [{"name": "Hit points", "value": 10, "most": 10}]


def test_a_request_that_comes_twice_counts_once(table, dice_show):
    for face in (3, 5):
        dice_show(face)
        table.does("change-counter", name="Wounds", how="add", amount=1, request_id="wound")
        assert "Rolled 3 + 2" in text_of(table.does("roll", dice="d6+2", request_id="roll"))
    assert table.play()["counters"][1]["value"] == 1
    assert LoggedRoll.objects.count() == 1


def test_an_old_step_is_undone_alone_or_with_those_that_followed_it(table, player):
    table.does("remove-item", name="Rope")
    table.gm_does("change-counter", name="Hit points", how="subtract", amount=3)
    table.does("change-counter", name="Hit points", how="add", amount=1)
    table.does("add-item", name="Torch")
    rope, hit = PlayStep.objects.order_by("pk")[:2]
    table.does("undo", change=rope.pk)
    question = player.is_asked(f"{table.game}:tracker_step", table.hero, "undo", change=hit.pk)
    assert "Hit points: 6 → 7 of 14" in text_of(question)
    table.gm_does("undo", change=hit.pk)
    assert table.play() == PLAY | {"gear": [*PLAY["gear"], {"name": "Torch"}]}


def test_counters_and_gear_have_limits(table, player):
    full = {
        key: [{"name": f"No. {n}"} for n in range(most)] for key, most in (("counters", 50), ("gear", 200))
    }
    hero = player.uploads(table.file | {"play": full})
    for step, why in (("add-counter", "at most 50 counters"), ("add-item", "at most 200 items")):
        assert why in text_of(player.taps(f"{table.game}:tracker_step", hero, step, name="More"))
    refused = table.does("roll", dice="101d6")
    assert (refused.status_code, "at most 100 dice" in text_of(refused)) == (422, True)


def test_they_show_to_those_who_may_read_the_sheet(table, gm, stranger):
    stranger.joins(table.campaign, "Wyn")
    is_stale = gm.staleness_of("campaigns:table", table.campaign)
    table.does("add-item", name="<b>Axe</b>")
    assert is_stale()
    for route, *args in (("table",), ("print",), ("character", table.hero)):
        page = text_of(gm.opens(f"campaigns:{route}", table.campaign, *args))
        assert "Hit points 9 of 14" in page
        assert "<b>Axe</b>" in page
    assert "Hit points" not in text_of(stranger.opens("campaigns:table", table.campaign))
    Campaign.objects.update(open_sheets=True)
    assert "Hit points 9 of 14" in text_of(stranger.opens("campaigns:table", table.campaign))


def test_a_download_comes_back_the_same(table, player):
    downloaded = player.opens("download", table.hero).content
    assert json.loads(downloaded)["play"] == PLAY
    assert player.opens("download", player.uploads(json.loads(downloaded))).content == downloaded


@pytest.mark.parametrize(
    ("play", "kept", "warning"),
    [
        ([], {}, "must be an object"),
        ({"gear": "Rope"}, {}, "“gear” must be a list"),
        ({"health": 3}, {}, "“health” in play is unknown"),
        ({"gear": ["Rope", "rope"]}, {"gear": [{"name": "Rope"}]}, "“rope” is there twice"),
        ({"gear": [None, "Rope"]}, {"gear": [{"name": "Rope"}]}, "entry 1 of “gear”"),
        (
            {"counters": [{"name": "A", "value": -1}, {"name": "B"}]},
            {"counters": [{"name": "B"}]},
            "at least 0",
        ),
        ({"counters": [{"name": "A", "value": 5, "most": 4}]}, {}, "above its maximum of 4"),
        ({"counters": [{"name": "A", "max": 4}]}, {"counters": [{"name": "A"}]}, "“max” in entry 1"),
        (
            {"gear": [str(n) for n in range(201)]},
            {"gear": [{"name": str(n)} for n in range(200)]},
            "first 200",
        ),
    ],
)
def test_a_wrong_value_in_a_file_is_left_out_with_a_warning(play, kept, warning):
    read = character_file.from_json(example("swordswoman") | {"play": play})
    assert read.play == kept
    assert [warning in each for each in read.warnings] == [True]


def test_the_forms_work_without_javascript(table, gm, player, dice_show):
    dice_show(4)
    own, at_the_table = (f"{table.game}:tracker_step", table.hero), (table.campaign, table.hero)
    assert "Rolled 4 + 1" in text_of(player.submits(*own, "roll", dice="d6+1"))
    assert "Wounds − 2 +" in text_of(
        player.submits(*own, "change-counter", name="Wounds", how="set", amount=2)
    )
    page = gm.submits(
        f"{table.game}:table_step", *at_the_table, "change-counter", name="Wounds", how="add", amount=1
    )
    assert "Wounds − 3 +" in text_of(page)
