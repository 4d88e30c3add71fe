"""Work that is too long for one transaction, here with a batch for every step."""

from datetime import timedelta
from threading import RLock
from time import monotonic
from types import SimpleNamespace

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.utils import timezone

from characters.accounts.models import Tally, User
from characters.campaigns import gifts
from characters.core import lifecycle, limits
from characters.core.db import batches, erasing
from characters.models import Campaign, Character, Receipt, Snapshot
from config import pruning
from rules.models import Rulebook
from tests.factories import PASSWORD
from tests.visitor import Visitor, stored, text_of


@pytest.fixture(autouse=True)
def between_batches(monkeypatch):
    """What to do in the next pauses, one in each."""
    actions = []
    monkeypatch.setattr(batches, "BATCH_SECONDS", 0)
    monkeypatch.setattr(batches, "_queue", RLock())
    monkeypatch.setattr(
        batches, "time", SimpleNamespace(monotonic=monotonic, sleep=lambda _: actions and actions.pop(0)())
    )
    return actions


@pytest.fixture
def party(gm, player, campaign):
    gm.adds_homebrew(campaign, "masteries", name="Sailing", kind="skill")
    player.joins(campaign, "Oda", *(made := [player.makes(name=name) for name in "ABC"]))
    return made


def stop():
    raise OperationalError("database is locked")


def levels(party):
    return [stored(each).choices.level for each in party]


def test_a_level_up_that_fails_halfway_levels_nobody(gm, campaign, party, monkeypatch):
    level_up = gifts.level_up

    def failing_at_the_last(state):
        return stop() if levels(party) == [2, 2, 1] else level_up(state)

    monkeypatch.setattr(gifts, "level_up", failing_at_the_last)
    with pytest.raises(OperationalError):
        gm.submits("campaigns:give", campaign, level="on", who=[each.slug for each in party])
    assert levels(party) == [1, 1, 1]


def test_those_who_leave_a_campaign_share_one_copy_of_its_rules_until_the_last_is_erased(
    gm, player, campaign, party
):
    before = Rulebook.objects.count()
    gm.submits("campaigns:delete", campaign)
    for character in party:
        assert Rulebook.objects.count() == before + 1
        assert "Sailing" in [each.name for each in stored(character).rulebook.masteries.values()]
        player.submits("delete", character)
        player.submits("erase", character)
    assert Rulebook.objects.count() == before


def test_an_upload_shows_nothing_until_it_is_whole(gm, stranger, campaign, party, between_batches):
    download, seen = gm.opens("download_campaign", campaign).content, []
    between_batches += [lambda: seen.append(stranger.user.characters.count())] * 3 + [stop]
    with pytest.raises(OperationalError):
        stranger.sends(a_zip=download)
    assert (seen, Character.objects.count(), Campaign.objects.count()) == ([0, 0, 0], 3, 1)
    assert "Uploaded 3 characters and 1 campaign" in text_of(stranger.sends(a_zip=download))
    assert (
        stranger.user.characters.filter(
            seat__campaign__members__user=stranger.user, cursor__actor=stranger.user
        ).count()
        == 3
    )
    assert not User.objects.exclude(expires=None).exists()


def test_a_campaign_that_is_uploaded_again_seats_all_of_its_characters_or_none(gm, campaign, between_batches):
    gm.joins(campaign, "keeper", *(gm.makes(name=name) for name in "ABC"))
    download = gm.opens("download_campaign", campaign).content
    gm.submits("campaigns:delete", campaign)
    seen = set()
    between_batches += [lambda: seen.add(Character.objects.exclude(seat=None).count())] * 20
    gm.sends(a_zip=download)
    assert seen == {0, 3}


def test_an_upload_past_the_users_limit_leaves_nothing(monkeypatch, gm, stranger, campaign, party):
    download = gm.opens("download_campaign", campaign).content
    monkeypatch.setattr(limits, "CHARACTERS", 3)
    stranger.makes()
    assert "at most 3 characters" in text_of(stranger.sends(a_zip=download))
    assert (Character.objects.count(), Campaign.objects.count()) == (4, 1)


def test_two_long_uploads_of_one_zip_bring_it_once(gm, stranger, campaign, party, between_batches):
    download = gm.opens("download_campaign", campaign).content
    between_batches.append(lambda: Visitor(stranger.user).sends(a_zip=download))
    stranger.sends(a_zip=download)
    assert (stranger.user.characters.count(), Campaign.objects.count()) == (3, 2)


def test_a_spreadsheet_that_was_cut_short_saves_the_rest_when_sent_again(player, between_batches):
    preview = player.submits("upload_party", cells="Name,Class,Level\nA,Orc,1\nB,Orc,1\nC,Orc,1")
    between_batches.append(stop)
    with pytest.raises(OperationalError):
        player.confirms(preview)
    player.confirms(preview)
    assert sorted(Character.objects.values_list("name", flat=True)) == ["A", "B", "C"]


def test_a_spreadsheet_says_how_far_it_got(monkeypatch, player, between_batches):
    monkeypatch.setattr(limits, "CHARACTERS", 2)
    preview = player.submits("upload_party", cells="Name,Class,Level\nA,Orc,1\nB,Orc,1")
    between_batches.append(player.makes)
    assert "Only the first 1 of the ticked rows were saved. A user can" in text_of(player.confirms(preview))


def test_a_deleted_account_is_out_of_sight_at_once_and_pruning_finishes_it(
    gm, player, campaign, party, between_batches
):
    player.submits("share", party[0], link="make")
    token, other_tab = stored(party[0]).character.share_token, Visitor(player.user)
    between_batches.append(stop)
    assert "are deleted" in text_of(player.submits("delete_account", password=PASSWORD, sure=1))
    assert Character.objects.exists()
    assert Visitor().opens("shared_sheet", token).status_code == 404
    assert other_tab.adds(party[0], 1, "Swords").status_code == 401
    assert "Nobody is in the party" in text_of(gm.opens("campaigns:party", campaign))
    pruning.prune()
    assert (Character.objects.count(), Snapshot.objects.count(), list(User.objects.all())) == (
        0,
        0,
        [gm.user],
    )


def test_pruning_takes_what_has_expired_and_nothing_else(gm, player, campaign, party):
    now = timezone.now()
    for hero, days in zip(party, (31, 29, 0), strict=True):
        Receipt.objects.create(character=hero, request_id=days, made=now - timedelta(days))
    for name, seconds in (("old", -5), ("new", 500)):
        Session.objects.create(session_key=name, expire_date=now + timedelta(seconds=seconds))
        Tally.objects.create(pk=name, used=1, until=now.timestamp() + seconds)
    unused = Rulebook.objects.create(game="mastery")
    player.submits("campaigns:leave", campaign)
    lifecycle.delete(party[0])
    with erasing.stand_in() as uploading:
        kept = [model.objects.count() for model in (User, Character, Snapshot, Campaign)]
        pruning.prune()
        assert [model.objects.count() for model in (User, Character, Snapshot, Campaign)] == kept
    assert not User.objects.filter(pk=uploading.pk).exists()
    assert sorted(Receipt.objects.values_list("request_id", flat=True)) == ["0", "29"]
    for model in (Session, Tally):
        assert [each.pk for each in model.objects.filter(pk__in=["old", "new"])] == ["new"]
    assert (
        Rulebook.objects.filter(pk=unused.pk).exists(),
        Rulebook.objects.filter(official=False).count(),
    ) == (False, 2)
