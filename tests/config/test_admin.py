"""The host's admin. The table in test_access.py says who may open each of its routes."""

import re
from datetime import date

import pytest
from django.core.management import CommandError
from django.test import Client
from django.utils import timezone

from characters.accounts.models import User
from characters.accounts.passwords import reset_path
from characters.models import Campaign, Character
from config.admin.urls import site
from tests.factories import PASSWORD, UserFactory
from tests.visitor import Visitor, stored, text_of

USERS = "/admin/accounts/user/"


@pytest.fixture
def host(db):
    return Visitor(UserFactory(username="warden", is_staff=True))


@pytest.fixture
def guest(campaign):
    visitor = Visitor()
    visitor.accepts_invitation(campaign, "Wren")
    visitor.user = campaign.members.get(name="Wren").user
    visitor.makes(name="Tam")
    return visitor


def does(host, action, visitor, **values):
    return host.posts(f"{USERS}{visitor.user.pk}/{action}/", {"password": PASSWORD} | values)


def is_signed_in(visitor):
    return visitor.client.get("/account/").status_code == 200


def test_the_command_opens_and_closes_the_admin(player, command):
    assert site.check(None) == []
    command("admin", player.user.username.upper())
    assert "Your server" in text_of(player.client.get("/admin", follow=True))
    command("admin", player.user.username, "--remove")
    assert player.client.get("/admin/").status_code == 404
    with pytest.raises(CommandError, match="no user called nobody"):
        command("admin", "nobody")


@pytest.mark.parametrize("is_known", [True, False])
def test_to_anyone_else_it_is_like_any_address_that_does_not_exist(player, is_known):
    client = Client(enforce_csrf_checks=True)
    if is_known:
        client.force_login(player.user)
    client.get("/")
    for rest in ("", "/", "/.", "/login/", "/accounts/user", "/accounts/user/", "/accounts/user/1/delete/"):
        for method in ("GET", "HEAD", "POST", "OPTIONS"):
            admin, nowhere = (client.generic(method, start + rest) for start in ("/admin", "/nidma"))
            assert admin.status_code == nowhere.status_code == 404
            assert (admin.content, dict(admin.headers)) == (nowhere.content, dict(nowhere.headers))


def test_users_are_found_with_their_last_visit_and_what_they_own(host, guest):
    User.objects.update(last_visit=date(2020, 1, 2))
    Visitor(User.objects.get(pk=guest.user.pk)).opens("characters")
    assert User.objects.get(pk=guest.user.pk).last_visit == timezone.localdate()
    for search in ("wren", "tam"):
        listed = text_of(host.client.get(USERS, {"q": search}))
        assert re.search(rf"Guest {guest.user.pk} Active \S+ \d+, \d+ 1 1 ", listed)
        assert "keeper" not in listed
    assert "keeper Active Jan. 2, 2020 0 1" in text_of(host.client.get(USERS, {"q": "KEEP"}))
    assert "keeper" not in text_of(host.client.get(USERS, {"kind": "Guests"}))
    campaigns = host.client.get("/admin/characters/campaign/", {"members__user": guest.user.pk})
    assert "keeper 2" in text_of(campaigns)
    assert "Tam Guest" in text_of(host.client.get("/admin/characters/character/", {"owner": guest.user.pk}))


def test_no_filter_reads_what_a_list_does_not_show(host):
    for url in ("/admin/characters/character/?private_notes__contains=a", f"{USERS}?recovery_token__gt=a"):
        assert host.client.get(url).status_code == 400


def test_suspending_ends_sign_ins_and_links_and_lifting_it_loses_nothing(host, gm, campaign, newcomer):
    gm.submits("share", hero := gm.makes(), link="make")
    gm.submits("campaigns:share_roster", campaign, link="make")
    campaign.refresh_from_db()
    gm.user.refresh_from_db()
    sheet = f"/shared/sheet/{stored(hero).character.share_token}/"
    links = [sheet, f"/shared/roster/{campaign.roster_token}/", f"/join/{campaign.invite_token}/"]
    does(host, "suspend", gm)
    assert not is_signed_in(gm)
    assert {newcomer.client.get(each).status_code for each in links} == {404}
    assert "new_password1" not in newcomer.client.get(reset_path(gm.user), follow=True).text
    assert "is suspended" in text_of(newcomer.submits("sign_in", username="keeper", password=PASSWORD))
    assert "do not match" in text_of(newcomer.submits("sign_in", username="keeper", password="wrong"))

    does(host, "suspend", gm, lift=1)
    assert not is_signed_in(gm)
    assert {newcomer.client.get(each).status_code for each in links} == {200}
    newcomer.submits("sign_in", username="keeper", password=PASSWORD)
    assert newcomer.opens("mastery:sheet", hero).status_code == 200


def test_many_are_suspended_at_once_but_never_a_host(host, guest, newcomer):
    host.posts(
        USERS, {"action": "suspend_selected", "index": 0, "_selected_action": [host.user.pk, guest.user.pk]}
    )
    assert (is_signed_in(host), is_signed_in(guest)) == (True, False)
    assert newcomer.opens("recover", guest.user.recovery_token).status_code == 404
    assert {does(host, action, host).status_code for action in ("suspend", "delete", "link")} == {403}


def test_deleting_a_gm_leaves_the_players_their_characters(host, gm, campaign, brannoc):
    gm.makes(name="Villain")
    assert campaign.name in text_of(does(host, "delete", gm, password="wrong"))
    assert is_signed_in(gm)
    assert "Deleted keeper" in text_of(does(host, "delete", gm))
    assert not User.objects.filter(pk=gm.user.pk).exists()
    assert not Campaign.objects.exists()
    assert list(Character.objects.values_list("name", "seat")) == [("Brannoc", None)]


def test_the_host_is_told_which_campaigns_would_lose_a_players_characters(host, player, campaign, brannoc):
    assert f"{campaign.name} loses 1." in text_of(does(host, "delete", player, password="wrong"))


def test_the_hosts_links_open_everything_and_need_the_hosts_password(host, guest, player, newcomer):
    def link(visitor):
        return re.search(r'id="link"[^>]*value="([^"]+)"', does(host, "link", visitor).text)[1]

    assert "Tam" in text_of(newcomer.posts(link(guest), {}))
    assert "new_password1" in Visitor().client.get(link(player), follow=True).text
    for _ in range(10):
        assert "not your password" in text_of(does(host, "link", guest, password="wrong"))
    assert does(host, "link", guest).status_code == 429
