"""Levelling up, awards, rolls and what open pages learn."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Character, LoggedRoll
from tests.visitor import stored, text_of


def test_the_party_levels_up_once_and_each_player_confirms_planned_points(gm, campaign, player, brannoc):
    player.adds(brannoc, 4, "Swords")
    at_the_top = player.makes("Orc", 30, name="Old")
    player.submits("campaigns:bring", campaign, character=at_the_top.slug)
    both = [brannoc.slug, at_the_top.slug]
    first, again = (
        gm.submits("campaigns:give", campaign, level="on", who=both, request_id="same") for _ in range(2)
    )
    assert "Old: Already at the last level." in text_of(first)
    assert "That was already saved." in text_of(again)
    assert (stored(brannoc).choices.level, stored(brannoc).evaluation.standing("Swords", 4).points) == (4, 3)
    assert "You had planned Swords." in text_of(player.opens("character", brannoc))

    player.submits("upload", file=SimpleUploadedFile("a.json", player.opens("download", brannoc).content))
    assert stored(Character.objects.latest("pk")).choices == stored(brannoc).choices

    player.taps("mastery:settle_unconfirmed", brannoc, 4)
    assert stored(brannoc).evaluation.standing("Swords", 4).points == 4


def test_undo_asks_before_it_undoes_the_gms_change(gm, campaign, player, brannoc):
    gm.submits("campaigns:give", campaign, level="on", who=brannoc.slug)
    assert "by the GM keeper made it" in text_of(player.is_asked("undo", brannoc))
    assert stored(brannoc).choices.level == 4
    player.submits("undo", brannoc)
    assert stored(brannoc).choices.level == 3


def test_an_award_needs_a_reason_and_someone_to_go_to(gm, campaign, brannoc):
    page = text_of(gm.submits("campaigns:give", campaign, awards="on", pool="skill", points=1, reason=""))
    assert "This field is required" in page
    assert "Tick at least one character" in page
    assert stored(brannoc).choices.adjustments == ()


def test_the_log_is_shared_and_has_the_gms_open_rolls(gm, campaign, player, stranger, brannoc):
    knight = stranger.makes("Knight", name="Aymer")
    stranger.joins(campaign, "Ilse", knight)
    player.taps("mastery:quick_roll", brannoc, what="defense")
    both = [brannoc.slug, knight.slug]
    for _ in range(2):
        answer = gm.taps(
            "campaigns:roll", campaign, trial="trial:Stealth", difficulty=0, who=both, request_id="same"
        )
    assert "No roll for Aymer: A Knight cannot learn Stealth." in text_of(answer)
    assert LoggedRoll.objects.count() == 2
    log = text_of(stranger.opens("campaigns:table", campaign))
    assert re.search(r"Brannoc rolled by the GM Total \d+ Stealth trial .* Brannoc Total \d+ Defense", log)


@pytest.mark.django_db(transaction=True)
def test_a_stream_stirs_only_for_what_its_viewer_may_see(gm, campaign, player, brannoc):
    def stale_after(action):
        pages = [each.staleness_of("campaigns:table", campaign) for each in (gm, player)]
        action()
        return [is_stale() for is_stale in pages]

    villain = gm.makes()
    assert stale_after(lambda: None) == [False, False]
    assert stale_after(lambda: player.removes(brannoc, 3, "Stealth")) == [True, True]
    assert stale_after(lambda: player.taps("mastery:quick_roll", brannoc, what="defense")) == [True, True]
    assert stale_after(lambda: gm.approves(campaign, brannoc)) == [True, True]
    for unseen in (
        lambda: gm.taps("campaigns:roll", campaign, trial="trial:Lore", who=brannoc.slug, secret=1),
        lambda: gm.submits("campaigns:bring", campaign, character=villain.slug, hidden="on"),
        lambda: gm.adds(villain, 1, "Swords"),
    ):
        assert stale_after(unseen) == [True, False]


def test_the_tables_latest_rolls_leave_out_those_that_make_a_character(gm, campaign, player, brannoc):
    player.taps("mastery:roll_pools", brannoc)
    assert "No rolls yet" in text_of(gm.opens("campaigns:table", campaign))
    assert "A new die" in text_of(gm.opens("campaigns:table", campaign, page=1))


@pytest.mark.parametrize("route", ["campaigns:table", "campaigns:party"])
@pytest.mark.parametrize(
    ("level", "expected"), [(3, "Straightforward (4)"), (8, "Tricky (6)"), (16, "Difficult (8)")]
)
def test_the_first_difficulty_suits_the_partys_level(gm, campaign, player, route, level, expected):
    player.joins(campaign, "Oda", player.makes("Orc", level))
    page = gm.opens(route, campaign).text
    assert re.search(rf"selected\s*>\s*{re.escape(expected)}", page)
