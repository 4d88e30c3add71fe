from playwright.sync_api import expect

from tests.browser.test_bad_use import hears
from tests.visitor import stored


def test_a_gm_and_a_player_side_by_side(phone_of, gm):
    keeper, oda = phone_of(gm.user), phone_of()

    keeper.opens("campaigns:list")
    keeper.page.get_by_label("Campaign name").fill("The Sunken Road")
    keeper.taps("Start as GM")
    oda.page.goto(keeper.page.get_by_label("Invitation link").input_value())
    oda.is_accessible()
    oda.page.get_by_label("Your name").fill("Oda")
    oda.taps("Join")

    oda.link("Fighter").click()
    oda.page.get_by_label("Name").fill("Brannoc")
    oda.taps("Start building")
    for name in ("Swords", "Stealth"):
        oda.taps(f"Add a point to {name}")
    oda.link("Level 2, not reached").click()
    expect(oda.page.locator("#level-heading")).to_contain_text("A plan leaves")
    oda.taps("Add a point to Axes")

    keeper.sees("1 sheet to review")  # It appears by itself.
    hears(keeper)
    keeper.link("1 sheet to review").click()
    keeper.follows("Review one by one")
    keeper.sees("First review")
    keeper.page.get_by_label("What should change").fill("No sneaking, please")
    keeper.taps("Ask for changes")
    keeper.sees("Asked for changes to Brannoc")

    hears(oda)
    oda.link("Level 1, has points to spend, current level").click()
    oda.sees("No sneaking, please")
    oda.taps("Remove the point in Stealth")

    keeper.sees("Changed since the request")
    keeper.link("Review Brannoc").click()
    keeper.taps("Approve and next")
    keeper.sees("Approved Brannoc")
    keeper.link("Table").click()
    keeper.follows("Give")
    keeper.page.get_by_label("A level for each").check()
    keeper.taps("Give")
    keeper.sees("Brannoc: Fighter 1 → level 2")
    keeper.is_accessible()
    keeper.agrees("Give")
    keeper.sees("Brannoc is level 2, with planned points to confirm")

    hears(oda)
    oda.link("Build").click()
    oda.sees("You had planned Axes")
    oda.is_accessible()
    oda.taps("Take these points")
    expect(oda.page.get_by_label("Remove the point in Axes")).to_have_count(1)


def test_a_page_refreshes_without_disturbing_what_the_gm_is_typing(phone_of, gm, campaign, player, brannoc):
    keeper = phone_of(gm.user)
    keeper.opens("campaigns:table", campaign)
    keeper.page.get_by_label("Difficulty", exact=True).select_option("12")
    keeper.taps("Roll in secret")
    player.taps("mastery:quick_roll", brannoc, what="defense")
    expect(keeper.page.locator("#log")).to_contain_text("Defense")
    expect(keeper.page.get_by_label("Difficulty", exact=True)).to_have_value("12")
    keeper.follows("Give")
    keeper.page.get_by_label("Points to spend").check()
    reason = keeper.page.get_by_label("Reason")
    reason.press_sequentially("For the brid")
    player.writes("save_text", brannoc, "name", text="Brann", over="Brannoc")
    expect(keeper.page.get_by_label("Brann", exact=True)).to_be_checked()
    keeper.page.keyboard.type("ge")
    keeper.taps("Give")
    keeper.agrees("Give")
    assert stored(brannoc).choices.adjustments[0].reason == "For the bridge"


def test_the_review_shows_a_problem_once(phone_of, gm, campaign, player):
    knight = player.makes("Knight", 2, {range(1, 3): "Stealth"})
    player.joins(campaign, "Oda", knight)
    phone = phone_of(gm.user)
    phone.opens("campaigns:review", campaign)
    expect(phone.page.get_by_label("What each player has to do")).to_be_hidden()
    assert phone.page.locator("main").inner_text().count("cannot learn Stealth") == 1
    phone.opens("campaigns:character", campaign, knight)
    assert phone.page.locator("main").inner_text().count("cannot learn Stealth") == 1
