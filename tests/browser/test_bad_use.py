"""Double taps, slow and lost answers, stale pages and hidden pages."""

import io
import re

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect
from pypdf import PdfReader

from characters.models import Character, LoggedRoll, Seat
from tests.browser.network import Network, double_tap, waits_until
from tests.factories import PASSWORD, UserFactory
from tests.visitor import Visitor, stored

HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def keeper(phone_of, gm):
    return phone_of(gm.user)


def hears(phone):
    """Waits until the page shows what others did, so that no redraw moves a control under a later tap."""
    changes = phone.page.locator("#changes")
    event = phone.context.request.get(changes.get_attribute("data-stream")).text()
    # Under `live_server` the stream answers once, and this makes the page ask again at once.
    phone.page.evaluate("window.dispatchEvent(new Event('focus'))")
    expect(changes).to_have_attribute("data-version", re.search(r"data: (\d+)", event)[1])
    phone.settles()


def test_a_tick_stays_with_its_name_when_the_party_changes(keeper, campaign, player, brannoc):
    keeper.opens("campaigns:table", campaign)
    keeper.taps("Roll openly")
    keeper.follows("Give")
    form = keeper.page.locator("#give")
    form.get_by_label("A level for each").check()
    form.get_by_label("Brannoc").uncheck()
    player.joins(campaign, "Oda", ada := player.makes(name="Ada"))
    hears(keeper)
    expect(form.get_by_label("Ada")).to_be_checked()
    expect(form.get_by_label("Brannoc")).not_to_be_checked()
    keeper.taps("Give")
    keeper.agrees("Give")
    assert [stored(each).choices.level for each in (ada, brannoc)] == [2, 3]


def test_a_double_tap_makes_one_gm_after_a_question(keeper, campaign):
    for name in ("Oda", "Pia"):
        Visitor(UserFactory()).joins(campaign, name)
    keeper.opens("campaigns:people", campaign)
    double_tap(keeper.button("Make GM: Oda"))
    keeper.sees("Make Oda a GM?")
    assert campaign.members.filter(is_gm=True).count() == 1
    double_tap(keeper.button("Make GM"))
    keeper.sees("Oda is now a GM")
    assert list(campaign.members.filter(is_gm=False).values_list("name", flat=True)) == ["Pia"]


def test_a_double_tap_does_one_thing(phone, player):
    fighter = player.makes("Fighter", 2)
    phone.opens("mastery:build", fighter, 1)
    for control in ("#point-Swords", "#level-2", "#onward"):
        double_tap(phone.shows(phone.page.locator(control)))
        phone.settles()
    assert (stored(fighter).choices.level, stored(fighter).choices.ledger) == (3, {(1, "Swords")})

    player.taps("undo", fighter)
    phone.opens("mastery:sheet", fighter)
    for control in (phone.button("Roll Defense: d3"), phone.link("Close the drawer")):
        double_tap(control)
        phone.settles()
    assert (LoggedRoll.objects.count(), stored(fighter).choices.level) == (1, 2)


def test_a_failure_stays_by_name_and_level_from_page_to_page(phone, player):
    fighter, network = player.makes("Fighter", 3), Network(phone.context)
    phone.opens("mastery:build", fighter, 2)
    network.loses_the_request()
    phone.taps("Add a point to Swords")
    phone.follows("Level 3, has points to spend, current level")
    phone.taps("Add a point to Swords")
    phone.follows("History")
    phone.sees("Added a point to Swords")
    phone.sees("Not saved: Add a point to Swords at level 2 for Brannoc.")
    expect(phone.page.locator("#save-state")).to_have_text("Not saved")
    phone.taps("Try again")
    expect(phone.page.locator("#save-state")).to_have_text("Saved")
    expect(phone.page).to_have_url(Visitor.url("history", [fighter]))
    assert stored(fighter).choices.ledger == {(2, "Swords"), (3, "Swords")}


def test_taking_a_point_back_settles_the_failure_to_add_it(phone, player):
    network = Network(phone.context)
    phone.opens("character", player.makes())
    network.loses_the_answer()
    for name in ("Add a point to Swords", "Add a point to Axes", "Remove the point in Swords"):
        phone.taps(name)
    expect(phone.page.locator("#unsaved")).to_be_hidden()


@pytest.mark.parametrize(
    ("route", "width", "height"),
    [("character", 390, 844), ("character", 1440, 1200), ("mastery:plan", 390, 844)],
)
def test_the_bar_of_failures_moves_no_control_and_hides_no_tab(phone_of, player, route, width, height):
    phone = phone_of(player.user, viewport={"width": width, "height": height})
    network, control = Network(phone.context), phone.page.locator("main button[name=add]:visible").first
    phone.opens(route, player.makes("Fili"))
    phone.comes_to_rest()
    place = control.bounding_box()
    network.loses_the_request()
    phone.page.mouse.click(place["x"] + 9, place["y"] + 9)
    phone.sees("Not saved: ")
    assert control.bounding_box() == pytest.approx(place, abs=1)
    bar, header, dock = (phone.page.locator(each).bounding_box() for each in ("#unsaved", ".band", "#dock"))
    assert header["y"] + header["height"] < bar["y"] <= dock["y"] - bar["height"] + 1
    phone.comes_to_rest()
    dismiss = phone.button("Dismiss").bounding_box()
    phone.page.mouse.click(dismiss["x"] + 9, dismiss["y"] + 9)  # Playwright's own click would scroll.
    expect(phone.page.locator("#unsaved")).to_be_hidden()
    assert control.bounding_box() == pytest.approx(place, abs=1)


def test_a_step_whose_answer_was_lost_counts_once(phone, player):
    fighter, network = player.makes("Fighter", 1), Network(phone.context)
    for name in ("Swords", "Axes"):
        player.adds(fighter, 1, name)
    phone.opens("character", fighter)
    network.loses_the_answer()
    phone.taps("Undo")
    phone.taps("Try again")
    assert stored(fighter).choices.ledger == {(1, "Swords")}


def test_a_tap_while_another_level_loads_stays_on_its_own_level(phone, player):
    fighter, network = player.makes("Fighter", 13), Network(phone.context)
    phone.opens("mastery:build", fighter, 13)
    network.holds()
    phone.page.locator(".strip a[href$='/11/']").click()
    waits_until(phone.page, lambda: network.held)
    phone.taps("Add a point to Swords")
    network.recovers()
    expect(phone.page.get_by_role("heading", name="Level 13", exact=True)).to_be_visible()
    expect(phone.page).to_have_url(Visitor.url("mastery:build", [fighter, 13]) + "?part=weapon")
    assert stored(fighter).choices.ledger == {(13, "Swords")}


def test_gm_notes_are_saved_by_the_tap_that_approves(keeper, campaign, brannoc):
    keeper.opens("campaigns:character", campaign, brannoc)
    keeper.page.get_by_label("GM notes").fill("Owes the ferryman")
    keeper.taps("Approve and next")
    keeper.sees("Approved Brannoc")
    assert Seat.objects.get().gm_notes == "Owes the ferryman"


def test_text_is_saved_when_the_page_is_hidden_and_then_closed(phone, player):
    fighter, page = player.makes(), phone.page
    page.clock.install()
    phone.opens("story", fighter)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)  # No timer fires on a frozen page.
    page.get_by_label("Private notes").fill("The key is under the mat")
    with page.expect_response(lambda answer: answer.request.resource_type == "fetch"):
        page.evaluate(HIDE)
    page.close()
    assert Character.objects.get().private_notes == "The key is under the mat"


def test_text_goes_on_saving_after_a_lost_answer(phone, player):
    fighter, network = player.makes(), Network(phone.context)
    phone.opens("story", fighter)
    notes = phone.page.get_by_label("Notes", exact=True)
    network.loses_the_answer()
    notes.fill("Żółw\none")
    phone.sees("Not saved: Notes for Brannoc")
    notes.fill("Żółw\none and two")
    expect(phone.page.locator("#notes-form .save-state")).to_have_text("Saved")
    assert Character.objects.get().notes == "Żółw\none and two"


@pytest.mark.parametrize(("button", "kept"), [("Keep mine", "Mine"), ("Use the other", "Theirs")])
def test_another_tabs_text_is_overwritten_only_by_choice(phone, player, button, kept):
    fighter = player.makes()
    phone.hears_of_no_changes()
    phone.opens("story", fighter)
    notes = phone.page.get_by_label("Notes", exact=True)
    player.writes("save_text", fighter, "notes", text="Theirs")
    notes.fill("Mine")
    phone.sees("this was changed elsewhere")
    assert Character.objects.get().notes == "Theirs"
    phone.is_accessible()
    phone.taps(button)
    expect(notes).to_have_value(kept)
    expect(phone.page.locator("#notes-form .save-state")).to_have_text("Saved")
    assert Character.objects.get().notes == kept


def test_arrow_keys_on_a_closed_menu_save_only_where_they_stop(phone, player):
    fighter = player.makes()
    phone.opens("mastery:attributes", fighter)
    phone.follows("Scores")
    phone.page.get_by_label("Strength").focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "Tab"):
        phone.page.keyboard.press(key)
    phone.sees("Set Strength to tier 5")
    assert fighter.snapshots.count() == 2


def test_signing_in_from_the_bar_leads_back_to_the_same_roll(phone, player):
    fighter, page = player.makes(), phone.page
    phone.hears_of_no_changes()
    page.goto(f"{Visitor.url('mastery:roll', [fighter])}?what=defense")
    Session.objects.all().delete()
    phone.taps("Roll")
    page.locator("#unsaved").get_by_role("link", name="Sign in").click()
    page.get_by_label("Username").fill(player.user.username)
    page.get_by_label("Password").fill(PASSWORD)
    phone.button("Sign in").click()
    phone.taps("Try again")
    expect(page.locator("#notices")).to_contain_text("Defense")
    assert LoggedRoll.objects.count() == 1


def test_back_shows_what_was_entered(phone_of):
    phone = phone_of()
    phone.opens("mastery:start", "fighter")
    phone.page.get_by_label("Name").fill("Brannoc")
    phone.page.route("**/new/fighter/", lambda route: route.fulfill(status=503, body="Busy"), times=1)
    phone.taps("Start building")
    phone.sees("Busy")
    phone.page.go_back()
    expect(phone.page.get_by_label("Name")).to_have_value("Brannoc")


def test_open_pages_hear_of_others(keeper, phone, gm, campaign, brannoc):
    keeper.opens("campaigns:people", campaign)
    phone.opens("mastery:sheet", brannoc)
    Visitor(UserFactory()).joins(campaign, "Pia")
    gm.submits("campaigns:give", campaign, level="on", who=brannoc.slug)
    keeper.sees("Pia")
    phone.sees("Fighter 4")


def test_a_version_that_arrives_after_a_taps_answer_redraws_nothing(phone, player):
    fighter, page, streams, redraws = player.makes(), phone.page, [], []
    page.route("**/changes/**", lambda route: streams.append(route))
    phone.opens("mastery:build", fighter, 1)
    waits_until(page, lambda: streams)
    before_the_tap = streams[0].fetch()
    phone.taps("Add a point to Swords")
    page.on("request", lambda request: request.resource_type == "xhr" and redraws.append(request.url))
    streams[0].fulfill(response=before_the_tap)
    waits_until(page, lambda: len(streams) > 1)
    assert redraws == []


def test_a_page_follows_its_version_down_after_a_restore(phone, player):
    fighter = player.makes()
    player.adds(fighter, 1, "Swords")
    phone.opens("history", fighter)
    Character.objects.update(name="Restored", version=fighter.version)
    phone.sees("Restored")


def test_printing_the_story_page_leaves_out_the_private_notes(phone, player):
    fighter = player.makes()
    Character.objects.update(private_notes="Hush")
    phone.opens("story", fighter)
    printed = " ".join(page.extract_text() for page in PdfReader(io.BytesIO(phone.page.pdf())).pages)
    assert ("Brannoc" in printed, "Hush" in printed) == (True, False)
