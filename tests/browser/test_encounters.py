from playwright.sync_api import expect

from tests.browser.network import double_tap


def test_an_encounter_is_prepared_started_and_used_in_another_campaign(
    phone_of, gm, campaign, player, brannoc
):
    keeper, other = phone_of(gm.user), gm.starts_campaign()
    keeper.opens("campaigns:party", campaign)
    keeper.follows("Encounters")
    keeper.page.get_by_label("A new encounter").fill("Ambush")
    keeper.taps("Prepare it")
    keeper.page.get_by_label("Find a creature").fill("bandit")
    expect(keeper.page.locator(".offers > li")).to_have_count(3)
    keeper.taps("Add: Bandit Thug")
    keeper.taps("Add: Bandit Cutthroat")
    keeper.page.get_by_label("How many of Bandit Cutthroat").select_option("2")
    keeper.page.get_by_label("Heads of Bandit Thug").select_option("12")
    keeper.sees("Worth 4 XP")
    keeper.is_accessible()
    keeper.taps("Copy to your library: Ambush")
    keeper.sees("is in your library now")
    double_tap(keeper.button("Start, shown: Ambush"), 60)
    names = ["Bandit Thug", "Bandit Cutthroat 1", "Bandit Cutthroat 2"]
    expect(keeper.page.locator("#foes .name")).to_have_text(names)
    keeper.sees("12 / 12 heads")
    keeper.page.locator("#foes a.about").first.click()
    keeper.sees("Cudgel")
    keeper.is_accessible()

    keeper.opens("mastery:encounters", other)
    keeper.taps("Add a copy: Ambush")
    keeper.taps("Start, hidden: Ambush")
    expect(keeper.page.locator("#foes .name")).to_have_text(names)
    assert [each.foes.count() for each in (campaign, other)] == [3, 3]
