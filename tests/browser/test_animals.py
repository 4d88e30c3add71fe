from playwright.sync_api import expect

from tests.browser.network import double_tap

PHONE = {"viewport": {"width": 390, "height": 844}}


def test_an_animal_is_bought_on_companions_and_sold_on_pack(phone_of, player):
    player.taps("mastery:change_purse", fighter := player.makes(), how="gain", amount="200")
    phone = phone_of(player.user, **PHONE)
    phone.opens("mastery:companions", fighter)
    phone.taps("Buy Ox")
    phone.sees("which holds 56 sp")
    phone.opens("mastery:pack", fighter)
    phone.page.get_by_label("More for Ox").click()
    price = phone.page.get_by_label("Price for Ox")
    expect(price).to_have_value("72 sp")
    phone.is_accessible()
    price.fill("100")
    double_tap(phone.button("Sell Ox"), 200)
    expect(phone.page.locator("#purse-worth")).to_have_text("156 sp")
    phone.button("Undo: Sold Ox for 100 sp.").click()  # The one under "Last changes" is folded away.
    expect(phone.page.locator("#animals")).to_contain_text("Ox")
    expect(phone.page.locator("#purse-worth")).to_have_text("56 sp")
