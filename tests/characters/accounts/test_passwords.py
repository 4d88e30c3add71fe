"""Forgotten passwords, invitations and the throttle."""

import re
import socket
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from characters.accounts.models import Invitation, Tally, User
from config.environment import PublicUrl
from tests.factories import PASSWORD, UserFactory
from tests.visitor import Visitor, text_of

NEW = {"new_password1": "a short summer", "new_password2": "a short summer"}


@pytest.fixture
def hosted(settings):
    settings.PUBLIC_URL, settings.EMAIL_HOST = PublicUrl("http", "testserver", "testserver"), "mail"


def signs_up(visitor, name, route="sign_up", *args, **more):
    return visitor.submits(route, *args, username=name, password1=PASSWORD, password2=PASSWORD, **more)


def follows(visitor, link):
    form = visitor.client.get(link, follow=True)
    return visitor.client.post(form.request["PATH_INFO"], NEW, follow=True)


def test_a_forgotten_password_is_reset_by_mail_once(hosted, newcomer, mailoutbox):
    signs_up(newcomer, "pia", email="Pia@example.org")
    elsewhere = Visitor()
    answers = {
        text_of(elsewhere.submits("forgotten_password", email=each))
        for each in ("pia@example.org", "no@example.org")
    }
    assert len(answers) == 1
    [mail] = mailoutbox
    link = re.search(r"http://testserver/account/\S+", mail.body)[0]
    assert "you are signed in" in text_of(follows(elsewhere, link))
    assert User.objects.get().check_password("a short summer")
    assert "Sign in" in text_of(newcomer.opens("characters"))
    assert "This link has been used" in text_of(follows(Visitor(), link))


def test_an_address_is_optional_and_needs_the_password_to_change(hosted, player):
    assert "not your password" in text_of(player.submits("change_email", email="a@example.org", password="x"))
    assert "a@example.org" in text_of(
        player.submits("change_email", email="a@example.org", password=PASSWORD)
    )
    assert "Welcome, pia" in text_of(signs_up(Visitor(), "pia"))


def test_nobody_is_flooded_with_mail(hosted, newcomer, mailoutbox):
    UserFactory(email="pia@example.org")
    statuses = [newcomer.submits("forgotten_password", email="pia@example.org").status_code for _ in range(4)]
    assert (statuses, len(mailoutbox)) == ([200, 200, 200, 429], 3)


def test_a_mail_server_that_is_down_is_owned_up_to(hosted, settings, newcomer):
    with socket.create_server(("127.0.0.1", 0)) as closed:
        settings.EMAIL_HOST, settings.EMAIL_PORT = closed.getsockname()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    assert "Mail cannot be sent just now" in text_of(
        newcomer.submits("forgotten_password", email="a@example.org")
    )


@pytest.fixture
def migrated(monkeypatch):
    monkeypatch.setattr("config.database.migrate", lambda: None)


def test_without_mail_the_host_makes_the_link(migrated, player, newcomer, command):
    assert "This server sends no mail" in text_of(newcomer.opens("forgotten_password"))
    link = command("resetlink", player.user.username.upper()).out.strip()
    assert "you are signed in" in text_of(follows(newcomer, link))


def test_sign_up_by_invitation(migrated, settings, campaign, command):
    settings.INVITED_ONLY = True
    for attempt in (signs_up(Visitor(), "pia"), Visitor().submits("mastery:start", "orc", level=1)):
        assert (attempt.status_code, "for invited people" in text_of(attempt)) == (403, True)
    first, second = (line.split("/")[-2] for line in command("invite", 2).out.split())
    assert "Welcome, pia" in text_of(signs_up(Visitor(), "pia", "invited", first))
    Invitation.objects.update(expires=timezone.now() - timedelta(seconds=1))
    for token in (first, second):
        assert "has been used, or has run out" in text_of(signs_up(Visitor(), "ren", "invited", token))
    (guest := Visitor()).accepts_invitation(campaign, "Ren")
    assert "Welcome, ren" in text_of(signs_up(guest, "ren", guest="move"))


def tries(name, password, sender="203.0.113.5", **headers):
    visitor = Visitor()
    visitor.client.defaults |= {"REMOTE_ADDR": sender, **headers}
    return visitor.submits("sign_in", username=name, password=password)


def is_in(answer):
    return bool(answer.redirect_chain)


def test_wrong_guesses_lock_out_one_name_on_one_network_for_a_while(db):
    for name in ("pia", "ren"):
        UserFactory(username=name)
    assert [tries("PIA", "guess").status_code for _ in range(250)] == [200] * 10 + [429] * 240
    assert "Try again in 15 minutes" in text_of(tries("pia", PASSWORD))
    assert is_in(tries("ren", PASSWORD))
    assert is_in(tries("pia", PASSWORD, "203.0.113.6"))
    Tally.objects.update(until=F("until") - 15 * 60)
    assert is_in(tries("pia", PASSWORD))


def test_signing_in_is_never_held_against_anyone(player):
    assert all(is_in(tries(player.user.username, PASSWORD)) for _ in range(12))
    assert not Tally.objects.filter(used__gt=0).exists()


def test_behind_a_proxy_the_sender_is_whom_the_proxy_heard(hosted, player):
    name = player.user.username
    for number in range(10):
        tries(name, "guess", "127.0.0.1", HTTP_X_FORWARDED_FOR=f"10.0.0.{number}, 2001:db8::{number}")
    assert not is_in(tries(name, PASSWORD, "127.0.0.1", HTTP_X_FORWARDED_FOR="2001:db8::ff"))
    assert not is_in(tries(name, PASSWORD, "2001:db8::ff", HTTP_X_FORWARDED_FOR="203.0.113.9"))
    assert is_in(tries(name, PASSWORD, "127.0.0.1", HTTP_X_FORWARDED_FOR="203.0.113.9"))
