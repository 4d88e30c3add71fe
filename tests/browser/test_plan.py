from playwright.sync_api import expect

from characters.models import Character
from tests.visitor import stored


def test_from_goals_to_a_plan_and_on_to_the_next_level(phone, player):
    page, fighter = phone.page, player.makes()
    phone.opens("mastery:plan", fighter)
    page.get_by_label("Or type several").fill("Swords Master by 14, Stealth Skilled by 8")
    phone.taps("Add the typed goals")
    phone.link("Find a path").click()
    phone.sees("This goal cannot be met")
    phone.is_accessible()
    phone.taps("Move Swords Master to level 15")
    phone.is_accessible()
    phone.taps("Accept this plan")
    phone.sees("The plan gets there at level 15")

    phone.taps("Ranged, level 20")
    expect(phone.button("Ranged, level 20, Untrained")).to_be_focused()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(phone.button("Ranged, level 21")).to_have_attribute("aria-pressed", "true")
    expect(phone.button("Stealth, level 6, Skilled")).to_have_count(1)  # The other pools are still there.
    for heading in (
        page.get_by_role("rowheader", name="Ranged"),
        page.get_by_role("columnheader", name="21"),
    ):
        expect(heading).to_be_in_viewport()
    phone.is_accessible()

    phone.link("Build").click()
    phone.taps("Level up to 2 as planned")
    assert stored(fighter).choices.level == 2


def test_build_by_ranks_counts_as_it_is_typed(phone_of):
    phone = phone_of()
    phone.opens("mastery:paper")
    phone.page.get_by_label("Class").select_option("Orc")
    phone.page.get_by_label("Level").fill("3")
    phone.page.get_by_label("Axes").press_sequentially("Basic", delay=100)
    phone.sees("0 of 5 left and 2 for level 1 only")
    phone.page.keyboard.press("Enter")
    phone.settles()
    assert not Character.objects.exists()
    phone.opens("mastery:reference")
    phone.page.go_back()
    expect(phone.page.get_by_label("Axes")).to_have_value("Basic")
    phone.sees("0 of 5 left")
    phone.taps("Build the character")
    phone.sees("Next round")
    phone.sees("Orc 3")


def test_build_by_ranks_keeps_its_boxes_in_line(phone_of):
    desktop = phone_of(viewport={"width": 1440, "height": 900})
    desktop.opens("mastery:paper")
    desktop.comes_to_rest()
    tops = """fields => fields.map((field) => [field, field.querySelector("input, select")]
        .map((each) => Math.round(each.getBoundingClientRect().top)))"""
    placed = {tuple(each) for each in desktop.page.locator(".totals .field").evaluate_all(tops)}
    assert len(placed) == len({row for row, _ in placed}) > 3
