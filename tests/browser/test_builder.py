import json
import re

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from characters.core.fingerprint import fingerprint
from tests.scenario import example, through
from tests.visitor import stored


def test_a_fighter_is_built_to_level_6_by_keyboard(phone_of):
    phone, wanted = phone_of(), example("fighter")
    page = phone.page
    phone.opens("home")
    phone.presses(phone.link("Fighter"))
    phone.tabs_to(page.get_by_label("Name"))
    page.keyboard.type("Brannoc\n")
    phone.sees("Starting points")
    page.evaluate("window.neverReloaded = true")

    for level, names in wanted["investments"].items():
        if level != "1":
            phone.presses(phone.button(f"Level up to {level}"))
        for name in names:
            phone.presses(phone.button(re.compile(f"Add a (free )?point to {name}$")))
            expect(phone.button(re.compile(f"Take back the (free )?point in {name}$"))).to_be_focused()
    assert page.evaluate("window.neverReloaded")
    phone.sees("1 skill point to spend")

    phone.presses(phone.link("Details"))
    for attribute, tier in wanted["attributes"].items():
        phone.tabs_to(page.get_by_label(attribute))
        for _ in range(tier - 2):
            page.keyboard.press("ArrowDown")
        page.keyboard.press("Tab")
        phone.sees(f"Set {attribute} to tier {tier}")
    with page.expect_download() as download:
        phone.presses(phone.link("Download"))
    built = json.loads(download.value.path().read_text())
    for file in (built, wanted):
        file["investments"] = {level: sorted(names) for level, names in file["investments"].items()}
    assert built == wanted


def test_five_fast_clicks_all_land(phone, player):
    fighter, names = player.makes(), ["Swords", "Axes", "Ranged", "Lore", "Stealth"]
    phone.opens("character", fighter)
    phone.page.evaluate(
        "names => names.forEach(name => document.querySelector(`[value='${name}']`).click())", names
    )
    expect(phone.button(re.compile("Take back the point"))).to_have_count(5)
    assert stored(fighter).choices.ledger == {(1, name) for name in names}

    phone.page.evaluate("[1, 2].forEach(() => document.getElementById('undo').click())")
    expect(phone.button(re.compile("Take back the point"))).to_have_count(3)


def test_an_unreachable_server_is_reported_until_the_click_gets_through(phone, player):
    fighter = player.makes()
    phone.opens("character", fighter)
    phone.context.set_offline(True)
    phone.taps("Add a point to Swords")
    phone.sees("Not saved: Add a point to Swords at level 1 for Brannoc. The server cannot be reached.")
    phone.is_accessible()
    phone.context.set_offline(False)
    phone.taps("Add a point to Axes")
    expect(phone.page.locator("#save-state")).to_have_text("Not saved")
    phone.taps("Try again")
    expect(phone.page.locator("#save-state")).to_have_text("Saved")
    assert stored(fighter).choices.ledger == {(1, "Swords"), (1, "Axes")}


def test_an_expired_sign_in_is_reported(phone, player):
    fighter = player.makes()
    phone.opens("character", fighter)
    Session.objects.all().delete()
    phone.taps("Add a point to Swords")
    phone.sees("Not saved: Add a point to Swords at level 1 for Brannoc. You are no longer signed in.")
    expect(phone.link("Sign in")).to_be_visible()
    assert not stored(fighter).choices.ledger


def test_scroll_unfolded_lists_and_half_typed_notes_survive_a_swap(phone, player):
    fighter, page = player.makes(), phone.page
    phone.opens("character", fighter)
    page.get_by_text("2 closed to you").click()
    healer = page.locator("button[value='Trade (Healer)']")
    healer.evaluate("button => button.scrollIntoView({block: 'center'})")
    before = healer.bounding_box()
    phone.taps("Add a point to Trade (Healer)")
    assert healer.bounding_box() == before
    phone.sees("A Fighter cannot learn Spellcraft")

    phone.opens("details", fighter)
    page.get_by_label("Private notes").fill("Half a thou")
    page.get_by_label("Strength").select_option("4")
    phone.sees("Set Strength to tier 4")
    phone.taps("Undo")
    expect(page.get_by_label("Strength")).to_have_value("2")
    expect(page.get_by_label("Private notes")).to_have_value("Half a thou")
    expect(page.locator("#private_notes-form [data-text-state]")).to_have_text("Saved")
    assert stored(fighter).character.private_notes == "Half a thou"


def test_back_and_reload_show_the_character_as_it_is(phone, player):
    phone.opens("character", player.makes("Fighter", 2))
    phone.link("On to 2").click()
    phone.sees("Level up to 3")
    phone.taps("Level up to 3")
    phone.page.reload()
    phone.sees("Level up to 4")
    phone.page.go_back()
    expect(phone.page.get_by_role("heading", name="Level 2 of 3")).to_be_visible()


def test_the_builder_works_without_javascript(phone_of, player):
    phone, fighter = phone_of(player.user, java_script_enabled=False), player.makes()
    phone.opens("character", fighter)
    for name in (
        "Add a point to Swords",
        "Level up, same as last level",
        "Add a free point to Ranged",
        "Undo",
    ):
        phone.taps(name)
    phone.sees("Undone: Added a point to Ranged")
    assert stored(fighter).choices.ledger == {(1, "Swords"), (2, "Swords")}


def test_axe_finds_nothing_on_a_characters_pages(phone, player):
    levels = {through(1, 9): "Daggers, Fire", 2: "Juggling, Sacred"}
    magus = player.makes("Magus", 7, levels, adjustments=[(2, "skill", 1)], entropic_forms=("Void",))
    player.submits("delete", player.makes())
    player.adds(magus, 7, "Lore")
    for route, *args in [
        ("mastery:build", 2),
        ("mastery:build", 7),
        ("mastery:confirm_plan", 8),
        ("mastery:edit_adjustment", fingerprint(stored(magus).choices.adjustments[0])),
        ("mastery:sheet",),
        ("details",),
        ("history",),
        ("restore", magus.cursor_id),
        ("delete",),
    ]:
        phone.opens(route, magus, *args)
        phone.is_accessible()
    for route in ("characters", "account", "change_password"):
        phone.opens(route)
        phone.is_accessible()


def test_axe_finds_nothing_on_a_guests_pages(phone_of):
    phone, other = phone_of(), phone_of()
    for route, *args in [
        ("home",),
        ("characters",),
        ("upload",),
        ("sign_in",),
        ("sign_up",),
        ("recover", "gone"),
    ]:
        phone.opens(route, *args)
        phone.is_accessible()
    phone.opens("mastery:start", "magus")
    phone.is_accessible()
    phone.taps("Start building")
    phone.link("Keep it safe").click()
    other.page.goto(phone.page.get_by_label("Recovery link").input_value())
    phone.is_accessible()
    other.is_accessible()
    other.taps("Open the characters")
    other.sees("Magus 1")
    other.page.goto("/nowhere/")
    other.is_accessible()
