from playwright.sync_api import expect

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

    keeper.link("1 sheet to review").click()  # It appears by itself.
    keeper.follows("Review one by one")
    keeper.sees("First review")
    keeper.page.get_by_label("What should change").fill("No sneaking, please")
    keeper.taps("Ask for changes")
    keeper.sees("Asked for changes to Brannoc")

    oda.link("Level 1, has points to spend, current level").click()
    oda.sees("No sneaking, please")
    oda.taps("Take back the point in Stealth")

    keeper.sees("Changed since the request")
    keeper.link("Review Brannoc").click()
    keeper.taps("Approve and next")
    keeper.sees("Approved Brannoc")
    keeper.link("Table").click()
    keeper.page.locator("#levelling summary").click()
    keeper.taps("Level them up")
    keeper.sees("Brannoc: Fighter 1 → level 2")
    keeper.is_accessible()
    keeper.agrees("Level up")
    keeper.sees("Brannoc is level 2, with planned points to confirm")

    oda.link("Build").click()
    oda.sees("You had planned Axes")
    oda.is_accessible()
    oda.taps("Take these points")
    expect(oda.page.get_by_label("Take back the point in Axes")).to_have_count(1)


def test_the_log_refreshes_without_disturbing_what_the_gm_is_typing(phone_of, gm, campaign, player, brannoc):
    keeper = phone_of(gm.user)
    keeper.opens("campaigns:table", campaign)
    keeper.page.get_by_label("Difficulty", exact=True).select_option("12")
    keeper.taps("Roll in secret")
    keeper.page.locator("#awarding summary").click()
    reason = keeper.page.get_by_label("Reason")
    reason.press_sequentially("For the brid")
    player.taps("mastery:quick_roll", brannoc, what="defense")
    expect(keeper.page.locator("#log")).to_contain_text("Defense", timeout=10_000)
    keeper.page.keyboard.type("ge")
    expect(keeper.page.get_by_label("Difficulty", exact=True)).to_have_value("12")
    keeper.taps("Award")
    keeper.agrees("Award")
    assert stored(brannoc).choices.adjustments[0].reason == "For the bridge"
