import json
import re

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from rules.mastery.equipment.kit import Kit
from tests.browser.conftest import BROKEN_WORDS
from tests.browser.network import Network
from tests.scenario import example, listed_weapon
from tests.visitor import stored


def test_a_fighter_is_built_to_level_6_by_keyboard(phone_of):
    phone, wanted = phone_of(viewport={"width": 1440, "height": 900}), example("fighter")
    page = phone.page
    phone.opens("home")
    phone.presses(phone.link("Fighter"))
    phone.tabs_to(page.get_by_label("Name"))
    page.keyboard.type("Brannoc\n")
    phone.sees("These do not carry over")
    page.evaluate("window.neverReloaded = true")

    for level, names in wanted["investments"].items():
        if level != "1":
            phone.presses(phone.button(f"Level up to {level}"))
        for name in names:
            phone.presses(phone.button(re.compile(f"Add a (free )?point to {name}$")))
            expect(phone.button(re.compile(f"Remove the (free )?point in {name}$"))).to_be_focused()
    assert page.evaluate("window.neverReloaded")
    phone.sees("1 skill point")

    phone.presses(page.locator("#step-attributes"))
    phone.presses(phone.link("Scores"))
    for attribute, tier in wanted["attributes"].items():
        phone.tabs_to(page.get_by_label(attribute, exact=True))
        for _ in range(tier - 2):
            page.keyboard.press("ArrowDown")
        page.keyboard.press("Tab")
        phone.sees(f"Set {attribute} to tier {tier}")
    phone.presses(page.get_by_label("More pages"))
    phone.presses(phone.link("Share and download"))
    with page.expect_download() as download:
        phone.presses(phone.link("Download Brannoc"))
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
    expect(phone.page.locator("[name=remove]")).to_have_count(5)
    assert stored(fighter).choices.ledger == {(1, name) for name in names}

    phone.taps("Undo")
    phone.taps("Undo")
    expect(phone.page.locator("[name=remove]")).to_have_count(3)


def test_an_unreachable_server_is_reported_until_the_click_gets_through(phone, player):
    fighter = player.makes()
    phone.opens("character", fighter)
    phone.comes_to_rest()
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
    phone.hears_of_no_changes()
    phone.opens("character", fighter)
    Session.objects.all().delete()
    phone.taps("Add a point to Swords")
    phone.sees("Not saved: Add a point to Swords at level 1 for Brannoc. You are no longer signed in.")
    expect(phone.link("Sign in")).to_be_visible()
    assert not stored(fighter).choices.ledger


def test_scroll_unfolded_lists_and_half_typed_notes_survive_a_swap(phone, player):
    fighter, page = player.makes(), phone.page
    phone.opens("character", fighter)
    phone.shows(page.get_by_text("2 closed to you")).click()
    healer = page.locator("button[value='Trade (Healer)']")
    phone.comes_to_rest()
    healer.evaluate("button => button.scrollIntoView({block: 'center'})")
    before = healer.bounding_box()
    phone.taps("Add a point to Trade (Healer)")
    assert healer.bounding_box() == before
    phone.sees("A Fighter cannot learn Spellcraft")

    phone.follows("Story")
    page.get_by_label("Private notes").fill("Half a thou")
    phone.taps("Anvil")
    phone.sees("Back to the usual look")
    expect(phone.button("Undo")).to_have_count(0)
    expect(page.get_by_label("Private notes")).to_have_value("Half a thou")
    expect(page.locator("#private_notes-form .save-state")).to_have_text("Saved")
    assert stored(fighter).character.private_notes == "Half a thou"


def test_back_and_reload_show_the_character_as_it_is(phone, player):
    phone.opens("character", player.makes("Fighter", 2))
    phone.page.locator("#level-2").click()
    phone.settles()
    phone.taps("Level up to 3")
    phone.page.reload()
    phone.sees("Fighter 3")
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
    phone.taps("Add a point to Lore")
    phone.follows("granted")
    phone.sees("Granted A skill that the class gains")
    assert stored(fighter).choices.ledger == {(1, "Swords"), (2, "Swords"), (2, "Lore")}


def test_a_level_is_spent_a_pool_at_a_time_and_ends_on_the_sheet(phone, player):
    paladin = player.makes("Paladin", attributes={"Strength": 4}, house_rules={"only_masteries": True})
    network = Network(phone.context)
    phone.opens("character", paladin)
    expect(phone.button("Add a point to Sacred")).to_have_count(0)
    network.holds()
    phone.button("Add a point to Swords").click()
    expect(phone.button("Add a point to Swords")).to_contain_class("htmx-request")
    phone.link("Next: spell forms").click()
    expect(phone.button("Add a point to Sacred")).to_be_visible()  # Before any answer has come.
    network.recovers()
    phone.settles()
    phone.button("Add a point to Sacred").click()
    phone.sees("Sacred reached Untrained")
    phone.page.reload()
    phone.follows("Next: skills")
    phone.follows("granted")
    expect(phone.page.locator("#meaning")).to_contain_text("gains a point in at every level")
    phone.is_accessible()
    phone.page.keyboard.press("Escape")
    expect(phone.page.locator("#meaning")).to_be_empty()
    phone.taps("Add a point to Alertness")
    phone.page.locator("#tab-summary").click()
    phone.page.locator("#level-improved").click()
    phone.sees("Unskilled → Untrained")
    phone.follows("Go to the sheet")
    phone.taps("Roll Sacred miscast trial: d3 + d3")


def test_the_side_sheet_breaks_no_word_on_a_laptop(phone_of, player):
    laptop = phone_of(player.user, viewport={"width": 1280, "height": 800})
    kit = Kit((listed_weapon("Longsword", style="Weapon and Shield"),))
    paladin = player.makes("Paladin", 10, {range(1, 11): "Swords"}, attributes={"Strength": 5}, kit=kit)
    laptop.opens("mastery:build", paladin, 10)
    laptop.sees("▲")
    laptop.comes_to_rest()
    for width in range(1200, 1441, 20):
        laptop.page.set_viewport_size({"width": width, "height": 800})
        assert laptop.page.evaluate(BROKEN_WORDS) == [], width


def test_escape_closes_the_line_of_a_mastery_that_is_pointed_at(phone_of, player):
    laptop = phone_of(player.user, viewport={"width": 1280, "height": 800})
    laptop.opens("mastery:build", player.makes("Fighter", 1), 1)
    laptop.comes_to_rest()
    chip = laptop.button("Add a point to Swords")
    line = laptop.page.locator(".option.small", has=chip).locator("p")
    for comes_to in (chip.hover, chip.focus):
        comes_to()
        expect(line).to_be_visible()
        laptop.page.keyboard.press("Escape")
        expect(line).to_be_hidden()
        laptop.page.mouse.move(0, 0)
