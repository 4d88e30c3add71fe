from playwright.sync_api import expect

from characters.models import Character
from tests.visitor import stored


def test_a_fighter_is_built_and_played(phone_of):
    phone = phone_of()
    page = phone.page
    phone.opens("home")
    phone.follows("Weapon Competencies")
    phone.follows("Fighter")
    page.get_by_label("Weapons that the class").fill("Longsword, Spear")
    phone.is_accessible()
    phone.taps("Start building")
    phone.button("Add a point to Longsword").click(click_count=4)  # Faster than the answers come.
    phone.sees("Longsword has 4 points")
    typed = page.get_by_label("Points in Longsword at level 1")
    typed.fill("40")
    typed.press("Enter")
    expect(typed).to_have_accessible_description("Only 11 points left.")
    phone.is_accessible()
    typed.fill("14")
    phone.taps("Add a point to Block")
    expect(phone.button("Add a point to Block")).to_have_accessible_description("No points left at level 1")
    for level in (2, 3, 4):
        phone.taps(f"Level up to {level}")
        phone.sees(f"Levelled up to {level}")
    phone.taps("Spend 11 on Longsword")
    phone.sees("Longsword reached Mastered: attack +3 → +4")
    assert stored(Character.objects.get()).choices.points == {
        1: {"Longsword": 14, "Block": 1},
        4: {"Longsword": 11},
    }

    phone.follows("Abilities and backgrounds")
    page.get_by_label("STR", exact=True).fill("2")
    phone.is_accessible()
    phone.follows("Play")
    page.get_by_text("17 other maneuvers").click()
    phone.sees("Pushed with both hands: 7 ft")
    phone.taps("Roll the injury")
    phone.sees("The Injure table")
    phone.is_accessible()
    page.get_by_role("link", name="Block").click()
    for label, number in (("Their level", "5"), ("Your Initiative", "8"), ("Their Initiative", "6")):
        page.get_by_label(label).fill(number)
    expect(page.locator("#figures dd").first).to_have_text("d20 +2")
    phone.is_accessible()
