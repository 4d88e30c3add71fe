from functools import partial

import pytest

from characters.accounts import rate_limits as account_limits
from characters.accounts.models import User
from characters.core import limits, rate_limits
from characters.models import Campaign, Character, LoggedRoll
from rules.mastery.choices import Goal
from tests.factories import PASSWORD
from tests.visitor import Visitor, statements_run, stored, text_of

ATTEMPTS = {
    "GUESTS": lambda player, hero: Visitor().submits("mastery:start", "orc", level=1),
    "SIGN_UPS": lambda player, hero: Visitor().submits(
        "sign_up", username=f"u{User.objects.count()}", password1=PASSWORD, password2=PASSWORD
    ),
    "UPLOADS": lambda player, hero: player.submits("upload_party", cells="Name,Class,Level\nA,Orc,1"),
    "DOWNLOADS": lambda player, hero: player.opens("download_all"),
    "PLANS": lambda player, hero: player.opens("mastery:proposal", hero),
    "CLICKS": lambda player, hero: player.adds(hero, 1, "Swords"),
    "ROLLS": lambda player, hero: player.taps("mastery:quick_roll", hero, what="defense"),
}


@pytest.mark.parametrize("name", ATTEMPTS)
def test_past_a_rate_limit_the_answer_is_to_wait(monkeypatch, player, name):
    home, hero = (
        rate_limits if hasattr(rate_limits, name) else account_limits,
        player.makes(goals=(Goal("Swords", "Basic"),)),
    )
    monkeypatch.setattr(home, name, getattr(home, name)._replace(most=2, minutes=60))
    assert [ATTEMPTS[name](player, hero).status_code for _ in range(2)] == [200, 200]
    before = (User.objects.count(), LoggedRoll.objects.count())
    refused = ATTEMPTS[name](player, hero)
    assert (refused.status_code, 0 < int(refused["Retry-After"]) <= 3600) == (429, True)
    assert "the limit is 2 in 60 minutes" in text_of(refused)
    assert (User.objects.count(), LoggedRoll.objects.count()) == before


def test_a_user_at_the_limit_of_characters_can_erase_one(monkeypatch, player):
    monkeypatch.setattr(limits, "CHARACTERS", 2)
    first = player.makes()
    preview = player.submits("upload_party", cells="Name,Class,Level\nA,Orc,1\nB,Orc,1")
    assert "at most 2 characters" in text_of(player.confirms(preview))
    assert player.submits("erase", first).status_code == 404
    player.submits("delete", first)
    assert Visitor(User.objects.create(username="other")).submits("erase", first).status_code == 404
    player.submits("erase", first)
    player.confirms(preview)
    assert sorted(Character.objects.values_list("name", flat=True)) == ["A", "B"]


def test_the_limits_on_campaigns(monkeypatch, gm, player, stranger, campaign, brannoc):
    for name, most in (("CAMPAIGNS", 1), ("MEMBERS", 2), ("SEATS", 1)):
        monkeypatch.setattr(limits, name, most)
    assert "at most 1 campaigns" in text_of(gm.submits("campaigns:list", name="More", game="mastery"))
    assert "at most 2 members" in text_of(
        stranger.submits("campaigns:join", campaign.invite_token, name="Ren")
    )
    assert "at most 1 characters" in text_of(player.submits("mastery:start_in", campaign, "orc", level=1))
    assert (Campaign.objects.count(), campaign.members.count(), Character.objects.count()) == (1, 2, 1)


def test_a_crawler_writes_nothing_and_never_sees_an_old_page(gm, player, campaign, brannoc):
    player.submits("share", brannoc, link="make")
    gm.submits("campaigns:share_roster", campaign, link="make")
    links = [("shared_sheet", stored(brannoc).character.share_token)]
    links += [("campaigns:shared_roster", Campaign.objects.get().roster_token)]

    def crawled():
        return [text_of(Visitor().opens(*link)) for link in links]

    first = crawled()
    with statements_run() as queries:
        assert crawled() == first
    assert {each.lstrip("(").split()[0] for each in queries} == {"SELECT"}
    assert not Visitor().opens(*links[0]).cookies
    Character.objects.update(name="Renamed")
    assert all("Renamed" in page for page in crawled())
    player.submits("share", brannoc, link="revoke")
    assert Visitor().opens(*links[0]).status_code == 404


def test_only_so_many_are_in_play_and_a_larger_stored_campaign_still_opens(gm, player, campaign, monkeypatch):
    player.joins(campaign, "Oda", *(party := [player.makes(name=name) for name in "ABC"]))
    monkeypatch.setattr(limits, "IN_PLAY", 2)
    assert "C Fighter 1" in text_of(gm.opens("campaigns:table", campaign))
    rest = partial(gm.taps, "mastery:scene_rest", campaign, name="Bed Rest")
    assert "At most 2 characters can be changed at once. Retire some first." in text_of(rest())
    gm.submits("campaigns:change_seat", campaign, party[0], change="retire")
    assert "Bed Rest" in text_of(rest())
    for refused in (
        gm.submits("campaigns:change_seat", campaign, party[0], change="return"),
        player.brings(campaign, player.makes()),
    ):
        assert "at most 2 characters in play" in text_of(refused)
    answers = [text_of(gm.makes_foe(campaign)) for _ in range(3)]
    assert ["At most 2 creatures can be on the Table" in each for each in answers] == [False, False, True]
