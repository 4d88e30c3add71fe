from playwright.sync_api import expect

from characters.models import Character
from tests.scenario import example
from tests.visitor import stored


def test_a_d100_character_is_built_tested_and_improved(phone_of):
    phone = phone_of()
    page = phone.page
    phone.opens("home")
    phone.follows("Mastery Level (d100)")
    page.get_by_label("Character name").fill("Maren")
    phone.taps("Start")
    phone.taps("Roll them")
    page.get_by_label("Dexterity").click()
    page.keyboard.press("Control+a")
    page.keyboard.type("10")
    page.keyboard.press("Tab")  # On to Agility, while the answer for Dexterity is on its way.
    page.keyboard.type("11\n", delay=80)
    phone.sees("Set Agility to 11")

    phone.link("Pick skills").click()
    page.get_by_label("Search by skill").fill("climb")
    expect(phone.button("Pick up Archery")).to_have_count(0)
    phone.taps("Pick up Climbing")
    phone.is_accessible()
    phone.link("Build").click()
    phone.sees("Skill Base 11, starts at ML 33")
    trained = page.get_by_label("Trained ML of Climbing")
    trained.fill("78")
    trained.press("Enter")
    expect(trained).to_have_accessible_description("Climbing stops at 77, seven times its Skill Base of 11.")
    phone.taps("Flag Climbing for improvement")
    phone.sees("Climbing stops at 77")
    phone.taps("Undo")
    phone.is_accessible()
    trained.fill("52")
    phone.link("Play").click()  # Leaving the field saves it, and the link waits for that.
    phone.taps("Test Climbing: ML 52")
    phone.sees("Needed 52 or less")
    phone.taps("Flag Climbing for improvement")
    phone.taps("Roll improvement")
    phone.sees("Rolled improvement for 1 skill")
    phone.is_accessible()
    page.get_by_role("link", name="Climbing").click()
    page.get_by_label("+ or −").first.fill("60-")
    phone.sees("Enter a whole number")
    page.get_by_label("+ or −").first.fill("60")
    phone.sees("95% to succeed")
    page.get_by_label("Kind of test").select_option("opposed")
    page.locator("#opposition").get_by_label("Their ML").fill("40")
    phone.sees("Before any tiebreak")
    phone.taps("Roll")
    phone.sees("The opponent rolled")
    phone.is_accessible()
    assert stored(Character.objects.get()).choices.skills["Climbing"] in (52, 53)


def test_a_typed_number_is_saved_before_the_tap_that_leaves_it(phone_of, player):
    phone, maren = (
        phone_of(player.user, has_touch=True),
        player.uploads(example("climber") | {"flagged": ["Climbing"]}),
    )
    phone.opens("character", maren)
    phone.page.get_by_label("Aura", exact=True).fill("11")  # As it was, which leaves nothing to save.
    phone.page.keyboard.press("Tab")
    expect(phone.page.locator("#save-state")).to_have_text("Saved")
    phone.page.get_by_label("Trained ML of Climbing").fill("1")
    phone.button("Roll improvement").tap()
    phone.sees("Climbing to 2.")  # Any d100 plus the Skill Base beats 1.
