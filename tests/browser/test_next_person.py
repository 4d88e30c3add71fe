"""Nothing of one user is left for the next person at that browser."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from characters.models import Character
from tests.browser.network import Network
from tests.factories import PASSWORD
from tests.visitor import Visitor


def signs_in(phone, user):
    phone.opens("sign_in")
    phone.page.get_by_label("Username").fill(user.username)
    phone.page.get_by_label("Password").fill(PASSWORD)
    phone.button("Sign in").click()
    phone.sees("Your characters")


def goes_back_without_seeing(phone, secret, times):
    for _ in range(times):
        phone.page.go_back()
        expect(phone.page.locator("body")).not_to_contain_text(secret)
        assert secret not in phone.page.content()


@pytest.mark.parametrize("has_script", [True, False])
def test_back_after_signing_out_shows_nothing_of_the_user(phone_of, player, has_script):
    phone, ilse = phone_of(java_script_enabled=has_script), player.makes("Magus", 9, name="Ilse")
    signs_in(phone, player.user)
    phone.opens("delete", ilse)
    phone.sees("Delete Ilse?")
    phone.opens("account")
    phone.button("Sign out").click()
    phone.sees("Sign in")
    goes_back_without_seeing(phone, "Ilse", 3)


def test_a_page_restored_from_memory_after_signing_out_is_not_shown(phone, player):
    """Playwright turns the back-forward cache off, so this sends the event that a restored page gets."""
    phone.hears_of_no_changes()
    phone.opens("story", player.makes(name="Ilse"))
    other_tab = phone.context.new_page()
    other_tab.goto(Visitor.url("account", []))
    with other_tab.expect_navigation():
        other_tab.get_by_role("button", name="Sign out").click()
    # What one tab stores reaches another a moment later.
    phone.page.wait_for_function("() => localStorage.visitor === ''")
    restores = "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true })), document.body.hidden"
    assert phone.page.evaluate(restores)
    expect(phone.page.get_by_label("Password")).to_be_visible()


def test_back_after_leaving_does_not_reopen_a_recovery_link(phone_of):
    Visitor().submits("mastery:start", "fighter", name="Tam", level=1)
    phone, token = phone_of(), Character.objects.get().owner.recovery_token
    phone.opens("recover", token)
    phone.taps("Open the characters")
    phone.sees("now open in this browser")
    phone.opens("account")
    phone.follows("Leave this browser")
    phone.page.get_by_label("I have saved the link").check()
    phone.taps("Leave")
    phone.sees("Sign in")
    goes_back_without_seeing(phone, token, 4)
    phone.sees("Open your recovery link again")
    assert token not in phone.page.url


def test_signing_out_after_the_session_ended_elsewhere_just_signs_out(phone):
    phone.opens("account")
    Session.objects.all().delete()
    phone.taps("Sign out")
    expect(phone.page).to_have_url(Visitor.url("home", []))


def test_one_users_unsaved_changes_are_not_shown_or_sent_for_another(phone, player, stranger):
    network = Network(phone.context)
    phone.hears_of_no_changes()
    phone.opens("character", player.makes(name="Ilse"))
    network.loses_the_request()
    phone.taps("Add a point to Swords")
    phone.sees("for Ilse")
    Session.objects.all().delete()
    phone.opens("home")
    expect(phone.page.locator("#unsaved")).to_be_hidden()
    signs_in(phone, stranger.user)
    assert "Ilse" not in phone.page.evaluate("JSON.stringify(sessionStorage)")
