from playwright.sync_api import expect

from characters.models import Character, LoggedRoll
from tests.browser.network import double_tap
from tests.scenario import through
from tests.visitor import stored


def test_four_taps_lead_from_the_front_page_to_a_playable_level_10_sheet(phone_of, db):
    phone = phone_of(viewport={"width": 390, "height": 844}, has_touch=True)
    page = phone.page
    page.goto("/")
    expect(phone.link("Sneaky archer")).to_be_in_viewport()
    phone.link("Sneaky archer").tap()
    phone.sees("Build it for me")
    phone.is_accessible()
    page.get_by_label("Level").select_option("10")  # Two taps: the menu, and the level.
    expect(phone.button("Build it for me")).to_be_in_viewport()
    phone.button("Build it for me").tap()

    phone.sees("Ranger 10")
    attack = page.get_by_role("button", name="Roll Warbow attack")
    expect(attack).to_be_in_viewport()
    assert stored(Character.objects.get()).summary.todos == []
    phone.comes_to_rest()
    attack.tap()
    phone.settles()
    phone.sees("Total")
    assert LoggedRoll.objects.latest("pk").label == "Warbow attack, heavy projectile"


def test_a_build_shows_that_it_is_busy_and_a_double_tap_makes_one_character(phone):
    phone.page.goto("/mastery/quick/?concept=Berserker")
    phone.page.evaluate(
        """addEventListener("submit", () => sessionStorage.setItem("busy", busy.textContent))"""
    )
    phone.button("Build it for me").dblclick()
    phone.sees("Orc 1")
    assert (phone.page.evaluate("sessionStorage.busy"), Character.objects.count()) == ("Building…", 1)


def test_a_player_raises_a_rank_has_the_rest_spent_and_compares(phone, player):
    page = phone.page
    fighter = player.makes("Fighter", 10, {through(1, 2): "Swords"})
    phone.opens("mastery:build", fighter, 3)
    page.locator("#about-Swords").click()
    phone.comes_to_rest()
    double_tap(phone.button("Raise Swords to Expert"))
    phone.sees("Swords reaches Expert at level 10")
    phone.is_accessible()
    phone.follows("Spend the rest for me")
    phone.is_accessible()
    phone.taps("Take it")
    phone.sees("Longsword")
    assert fighter.snapshots.count() == 4  # The start, the rank, the equipment and the rest.

    phone.follows("Compare")
    page.get_by_label("Compared with").select_option("class:Knight")
    phone.sees("As a Knight, level 10")
    page.get_by_label("Show", exact=True).select_option("trial:Athletics")
    phone.settles()
    page.reload()
    expect(page.get_by_label("Show", exact=True)).to_have_value("trial:Athletics")
    phone.is_accessible()


def test_building_it_oneself_keeps_the_name_and_level(phone):
    phone.page.goto("/mastery/quick/?concept=Berserker")
    phone.page.get_by_label("Level").select_option("4")
    phone.page.get_by_label("Name").fill("Ulf")
    phone.button("I’ll build it myself").click()
    phone.sees("Orc 4")
    assert (Character.objects.get().name, stored(Character.objects.get()).choices.ledger) == ("Ulf", set())
