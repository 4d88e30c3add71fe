from playwright.sync_api import expect

from tests.browser.network import double_tap
from tests.visitor import stored

PHONE = {"viewport": {"width": 390, "height": 844}}


def test_a_party_loots_a_hoard_splits_it_and_goes_shopping(phone_of, gm, campaign, player, stranger, brannoc):
    stranger.joins(campaign, "Pia", ada := stranger.makes(name="Ada"))
    keeper, oda = phone_of(gm.user, **PHONE), phone_of(player.user, **PHONE)
    oda.opens("mastery:pack", brannoc)
    keeper.opens("campaigns:give", campaign)
    field = keeper.page.get_by_label
    field("Coins and items go to").select_option("stash")
    field("Coins", exact=True).fill("3gs, 1 farthing")
    keeper.page.locator("#made-up summary").first.click()
    field("What is it?").select_option("Longsword")
    field("Name", exact=True).fill("Emberfang")
    field("Bonus 1 is on").select_option("attack")
    field("Bonus 1 adds").fill("+2")
    keeper.is_accessible()
    keeper.taps("Give")
    keeper.agrees("Give")

    expect(oda.page.locator("#stash")).to_contain_text("Emberfang")
    oda.taps("Take Emberfang")
    oda.page.locator("#stash-coins summary").click()
    oda.is_accessible()
    oda.taps("Split 720.25 sp evenly")
    expect(oda.page.locator("#purse-worth")).to_have_text("360 sp")
    expect(oda.page.locator("#stash-worth")).to_have_text("0.25 sp")
    oda.follows("Shop")
    oda.page.get_by_label("Search the shop").fill("torch")
    oda.sees("Load 1 for 5.")
    oda.comes_to_rest()
    double_tap(oda.button("Buy Torch for 0.5 sp"), 200)
    expect(oda.page.locator("#purse-worth")).to_have_text("359.5 sp")
    oda.is_accessible()

    oda.follows("Play")
    oda.page.locator("button[aria-label*=Emberfang]").locator("visible=true").first.click()
    expect(oda.page.locator("#drawer")).to_contain_text("Emberfang: +2 attack")
    assert [each.count for each in stored(brannoc).choices.kit.gear] == [1]
    assert stored(ada).character.play == {"purse": {"gs": 1, "ss": 10}}
