"""A GM makes a creature by the formulas, and changes one from the bestiary."""

from playwright.sync_api import expect

from tests.browser.network import double_tap


def test_a_creature_is_worked_out_as_it_is_typed(phone_of, gm, campaign):
    keeper = phone_of(gm.user)
    page = keeper.page
    keeper.opens("mastery:new_creature", campaign)
    page.locator("#creature-name").press_sequentially("Bog Troll")
    page.get_by_label("Tier", exact=True).select_option("2")
    page.get_by_label("Rank", exact=True).select_option("Champion")
    keeper.sees("Division 5")
    expect(page.get_by_label("DC", exact=True)).to_have_attribute("placeholder", "6")
    page.get_by_label("Health", exact=True).fill("lots")
    keeper.taps("Add a trait")
    keeper.sees("Health: Enter a whole number")
    page.locator("#trait-1-name").fill("Regrow")
    page.get_by_label("Health", exact=True).fill("50")
    expect(page.locator("#creature-preview")).to_contain_text("Regrow")
    keeper.sees("50 health")
    keeper.is_accessible()
    double_tap(page.locator("[name=save]"))
    keeper.sees("Saved Bog Troll")
    expect(page.locator(".name", has_text="Bog Troll")).to_have_count(1)


def test_a_copy_keeps_its_figures_until_they_are_worked_out_again(phone_of, gm, campaign):
    keeper = phone_of(gm.user)
    keeper.page.goto(gm.url("mastery:new_creature", [campaign]) + "?from=woodsman")
    keeper.page.get_by_label("Rank", exact=True).select_option("Leader")
    keeper.sees("Tier 2 Leader Folk · 8 health · Selfbow d4 + d4")
    keeper.taps("Work out the figures by the formulas")
    keeper.sees("Tier 2 Leader Folk · 10 health · Selfbow d6 + d4")
    keeper.sees("no defense while it uses this")
    expect(keeper.page.get_by_label("Health", exact=True)).to_have_value("")
