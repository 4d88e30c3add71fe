"""No slow or lost answer locks anyone out, and nothing moves to another account unasked."""

import copy
import logging
import re
import smtplib
from contextlib import contextmanager

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.core.mail.backends.locmem import EmailBackend
from django.test import override_settings
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from characters.accounts import guests
from characters.accounts.models import User
from characters.models import Character
from config.environment import PublicUrl
from config.logs import Brief
from tests.factories import PASSWORD, UserFactory
from tests.visitor import Visitor, text_of

NEW = "a longer spring"


@pytest.fixture
def guest(db):
    guest = Visitor()
    guest.submits("mastery:start", "fighter", name="Tam", level=1)
    guest.user = Character.objects.get().owner
    return guest


@contextmanager
def answer_lost(visitor):
    cookies = copy.deepcopy(visitor.client.cookies)
    yield
    visitor.client.cookies = cookies


def has_tam(visitor):
    return "Tam" in text_of(visitor.opens("characters"))


def test_replacing_the_link_warns_of_other_browsers_and_survives_a_lost_answer(guest):
    (tablet := Visitor()).submits("recover", old := guest.user.recovery_token)
    assert "every other browser is signed out" in text_of(guest.opens("replace_recovery_link"))
    with answer_lost(guest):
        guest.client.post(reverse("replace_recovery_link"), {"token": old})
    new = User.objects.get().recovery_token
    assert new != old
    assert new in guest.submits("replace_recovery_link", token=old).text
    assert (has_tam(guest), has_tam(tablet)) == (True, False)


def test_a_guest_can_leave_a_browser_once_shown_the_link(guest):
    assert guest.user.recovery_token in guest.submits("sign_out").text
    assert has_tam(guest)
    guest.submits("sign_out", token=guest.user.recovery_token)
    assert not has_tam(guest)
    assert "Tam" in text_of(guest.submits("recover", guest.user.recovery_token))


def reset(visitor, user, **more):
    path = visitor.opens(
        "reset_password",
        urlsafe_base64_encode(str(user.pk).encode()),
        default_token_generator.make_token(user),
    )
    return visitor.posts(path.redirect_chain[-1][0], {"new_password1": NEW, "new_password2": NEW, **more})


WAYS_IN = {
    "sign in": lambda who, friend, **more: who.submits(
        "sign_in", username=friend.username, password=PASSWORD, **more
    ),
    "sign up": lambda who, _, **more: who.submits(
        "sign_up", username="new", password1=NEW, password2=NEW, **more
    ),
    "reset": reset,
}


@pytest.mark.parametrize("way", WAYS_IN)
def test_a_friend_at_this_browser_is_asked_and_can_leave_the_guest_out(guest, way):
    friend = UserFactory()
    assert "This browser holds a guest, with Tam." in text_of(WAYS_IN[way](guest, friend))
    assert Character.objects.get().owner.is_guest
    WAYS_IN[way](guest, friend, guest="leave")
    assert ("Signed in as" in text_of(guest.opens("account")), has_tam(guest)) == (True, False)
    assert "Tam" in text_of(Visitor().submits("recover", guest.user.recovery_token))


def test_a_link_moves_nothing_into_an_account_that_the_page_did_not_name(guest, player):
    page = player.submits("recover", guest.user.recovery_token, into="")
    assert f"a guest with Tam. You are signed in as {player.user}" in text_of(page)
    assert Character.objects.get().owner.is_guest


def test_another_program_on_this_host_signs_nobody_out(guest):
    for name in ("sessionid", "csrftoken", "messages"):
        assert name not in guest.client.cookies
        guest.client.cookies[name] = "a" * 32
    assert has_tam(guest)


def test_each_installation_has_its_own_cookies_and_a_new_port_keeps_the_sign_in(guest):
    ours = {name: each.value for name, each in guest.client.cookies.items() if name.startswith("session")}
    assert b"Tam" in guest.client.get(reverse("characters"), headers={"Host": "localhost:8001"}).content
    with override_settings(SECRET_KEY="another installation"):
        guest.submits("mastery:start", "orc", level=1)
    assert len([name for name in guest.client.cookies if name.startswith("session")]) == 3
    assert {name: guest.client.cookies[name].value for name in ours} == ours


def test_a_sign_in_from_release_0_2_is_moved_to_our_cookie_at_the_first_visit(player):
    player.makes(name="Tam")
    assert list(player.client.cookies) == ["sessionid"]
    assert has_tam(player)
    player.client.cookies["sessionid"] = "b" * 32
    assert has_tam(player)


def test_a_new_password_signs_out_other_browsers_and_copies_of_this_cookie(player):
    player.opens("account")
    thief, other = Visitor(), Visitor(player.user)
    thief.client.cookies = copy.deepcopy(player.client.cookies)
    page = player.submits("change_password", old_password=PASSWORD, new_password1=NEW, new_password2=NEW)
    assert "Your password is changed" in text_of(page)
    signed_in = ["Signed in as" in text_of(each.opens("account")) for each in (player, other, thief)]
    assert signed_in == [True, False, False]


def test_a_wrong_old_password_is_refused_even_when_the_new_one_is_the_current_one(player):
    values = {"old_password": "a guess", "new_password1": PASSWORD, "new_password2": PASSWORD}
    page = text_of(player.submits("change_password", **values))
    assert ("That is not your password" in page, "is changed" in page) == (True, False)


def test_signing_out_works_after_the_password_was_changed_elsewhere(player):
    values = {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW}
    Visitor(player.user).submits("change_password", **values)
    page = player.submits("sign_out")
    assert (page.status_code, page.redirect_chain) == (200, [(reverse("home"), 302)])


def test_the_page_that_a_recovery_link_leads_to_is_of_no_use_after_leaving(guest, newcomer):
    token = guest.user.recovery_token
    [(page, _)] = newcomer.opens("recover", token).redirect_chain
    assert token not in page
    assert "Tam" in text_of(newcomer.posts(page, {}))
    newcomer.submits("sign_out", token=token)
    for answer in (newcomer.client.get(page), newcomer.posts(page, {})):
        assert (answer.status_code, "Tam" in text_of(answer)) == (404, False)


def test_a_recovery_page_never_opens_the_guest_of_another_tabs_link(guest, newcomer):
    Visitor().submits("mastery:start", "orc", name="Ilse", level=1)
    [(tams_page, _)] = newcomer.opens("recover", guest.user.recovery_token).redirect_chain
    newcomer.opens("recover", Character.objects.get(name="Ilse").owner.recovery_token)
    assert newcomer.posts(tams_page, {}).status_code == 404


def test_a_second_press_of_sign_up_finds_ones_own_account(guest):
    values = {"username": "Oda", "password1": NEW, "password2": NEW, "guest": "move"}
    with answer_lost(guest):
        guest.client.post(reverse("sign_up"), values)
    assert "Welcome, Oda" in text_of(guest.submits("sign_up", **values))
    assert has_tam(guest)
    assert "username is taken" in text_of(
        Visitor().submits("sign_up", **values | dict.fromkeys(["password1", "password2"], PASSWORD))
    )


def link_to(page, words):
    return re.search(rf'href="([^"]*)">{words}</a>', page.text)[1]


def test_an_invitation_is_not_lost_on_the_way_through_sign_in_and_sign_up(campaign, newcomer):
    invitation = newcomer.opens("campaigns:join", campaign.invite_token)
    sign_up = link_to(newcomer.client.get(link_to(invitation, "sign in")), "Sign up")
    page = newcomer.posts(sign_up, {"username": "oda", "password1": NEW, "password2": NEW})
    assert "Join The Sunken Road" in text_of(page)


@pytest.mark.parametrize("ending", ["/)", "/.", "/%20", ")", ".", "/).", "/%E2%80%9D"])
def test_a_link_copied_with_the_end_of_its_sentence(campaign, newcomer, ending):
    page = newcomer.client.get(f"/join/{campaign.invite_token}{ending}", follow=True)
    assert "Join The Sunken Road" in text_of(page)


def test_a_refused_recipient_is_logged_and_not_promised(newcomer, settings, monkeypatch, caplog):
    def refuse(*_):
        raise smtplib.SMTPRecipientsRefused({"oda@example.org": (550, b"No such user")})

    settings.EMAIL_HOST, settings.PUBLIC_URL = "mail.invalid", PublicUrl("http", "testserver", "testserver")
    monkeypatch.setattr(EmailBackend, "send_messages", refuse)
    UserFactory(username="oda", email="oda@example.org")
    page = text_of(newcomer.submits("forgotten_password", email="oda@example.org"))
    assert "we have tried to send it a link" in page
    assert re.search("did not take the link for oda.*No such user", caplog.text)


def test_a_fault_on_a_recovery_link_logs_the_route_and_not_the_secret(guest, newcomer, monkeypatch, caplog):
    monkeypatch.setattr(guests, "holdings", lambda _: 1 / 0)
    caplog.handler.addFilter(Brief())
    caplog.set_level(logging.WARNING)
    newcomer.client.raise_request_exception = False
    assert newcomer.submits("recover", guest.user.recovery_token, into="nobody").status_code == 500
    newcomer.client.handler.enforce_csrf_checks = True
    assert newcomer.submits("recover", guest.user.recovery_token).status_code == 403
    assert "Internal Server Error: /account/recover/<slug:token>/" in caplog.text
    assert "Forbidden" in caplog.text
    assert guest.user.recovery_token not in caplog.text
