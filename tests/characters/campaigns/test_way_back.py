"""A GM's link for a guest who is locked out."""

import re
from datetime import timedelta
from types import SimpleNamespace

import pytest

from characters.accounts.models import User
from characters.campaigns import way_back
from characters.models import Character, Membership
from tests.characters.web.test_access import unpacked
from tests.visitor import Visitor, stored, text_of


@pytest.fixture
def lost(gm, campaign, stranger):
    """A guest with a character in the campaign, and another in a stranger's campaign."""
    guest, elsewhere = Visitor(), stranger.starts_campaign()
    elsewhere.name = "OTHER-CAMPAIGN"
    elsewhere.save()
    guest.accepts_invitation(campaign, "Oda")
    member = campaign.members.get(name="Oda")
    guest.user = member.user
    hero = guest.makes(levels={1: "Swords"})
    guest.joins(elsewhere, "Oda", guest.makes(name="OTHER-CHARACTER"))
    guest.brings(elsewhere, hero)
    stranger.submits(
        "campaigns:give", elsewhere, awards="on", who=hero.slug, pool="skill", points=1, reason="Bridge"
    )
    stranger.submits("campaigns:roll", elsewhere, trial="trial:Lore", who=hero.slug)
    guest.submits("campaigns:change_seat", elsewhere, hero, change="take_out")
    guest.brings(campaign, hero)
    Character.objects.update(private_notes="PRIVATE-NOTE")
    page = gm.opens("campaigns:give_way_back", campaign, member.pk)
    link = re.search(r'/back/[^"]+', page.text)[0]
    return SimpleNamespace(guest=guest, hero=hero, link=link, member=member)


def test_the_link_reaches_that_campaigns_characters_and_nothing_else(lost, campaign, newcomer, settings):
    settings.INVITED_ONLY = True
    seat = stored(lost.hero).character.seat_id
    assert "for Oda, who plays Brannoc" in text_of(newcomer.client.get(lost.link))
    assert "Welcome back, Oda" in text_of(newcomer.posts(lost.link, {}))
    assert newcomer.opens("mastery:sheet", lost.hero).status_code == 200
    assert stored(lost.hero).character.seat_id == seat
    pages = [newcomer.opens(route) for route in ("characters", "campaigns:list", "account", "download_all")]
    pages += [
        newcomer.opens(route, lost.hero) for route in ("story", "history", "download", "seat", "roll_log")
    ]
    shown = b"".join(map(unpacked, pages)).decode()
    assert "Brannoc" in shown
    assert not re.search(f"PRIVATE-NOTE|OTHER-C|{lost.guest.user.recovery_token}", shown)
    assert Visitor().posts(lost.link, {}).status_code == 404


def test_the_guest_loses_nothing_to_whoever_uses_the_link(lost, newcomer):
    newcomer.posts(lost.link, {})
    copy = lost.guest.user.characters.get(name="Brannoc")
    assert stored(copy).choices == stored(lost.hero).choices
    assert "PRIVATE-NOTE" in lost.guest.opens("story", copy).text
    assert "OTHER-CAMPAIGN" in lost.guest.opens("campaigns:list").text


def test_someone_who_has_joined_again_is_one_member_afterwards(lost, campaign, newcomer):
    newcomer.accepts_invitation(campaign, "Oda again")
    newcomer.posts(lost.link, {})
    assert sorted(each.name for each in campaign.members.all()) == ["Oda again", "keeper"]
    assert newcomer.opens("mastery:sheet", lost.hero).status_code == 200


@pytest.mark.parametrize("event", ["a day", "signed up", "suspended", "no longer GM"])
def test_the_link_ends(lost, gm, newcomer, monkeypatch, event):
    guest = User.objects.filter(pk=lost.guest.user.pk)
    {
        "a day": lambda: monkeypatch.setattr(way_back, "LASTS", timedelta(seconds=-1)),
        "signed up": lambda: guest.update(username="oda"),
        "suspended": lambda: guest.update(is_active=False),
        "no longer GM": lambda: Membership.objects.filter(user=gm.user).update(is_gm=False),
    }[event]()
    assert newcomer.posts(lost.link, {}).status_code == 404


def test_a_gm_or_the_guest_who_tries_the_link_moves_nothing(lost, gm):
    assert "Open it on the device of Oda" in text_of(gm.posts(lost.link, {}))
    lost.guest.posts(lost.link, {})
    assert [each.private_notes for each in lost.guest.user.characters.all()] == ["PRIVATE-NOTE"] * 2


def test_an_account_gets_no_link(gm, campaign, brannoc):
    page = gm.opens("campaigns:give_way_back", campaign, campaign.members.get(name="Oda").pk)
    assert "Only a guest" in text_of(page)
