"""A Druid takes a Puca and a pony, and the GM runs them at the Table."""

from playwright.sync_api import expect

from characters.models import PlayStep
from tests.browser.network import double_tap
from tests.browser.test_bad_use import hears
from tests.characters.games.mastery.test_companions import GONE, held, hurts, made, takes


def test_a_player_takes_companions_and_plays_them(phone, player, dice_show):
    ilse = made(player)
    page = phone.page
    phone.opens("mastery:sheet", ilse)
    double_tap(phone.button("Add your Puca"), 60)
    page.get_by_label("Its name").fill("Bramble")
    page.get_by_label("Its name").press("Tab")
    page.get_by_label("How it moves").select_option("Flies")
    phone.sees("It flies at speed 8")
    dice_show(2, 2)
    phone.taps("Roll its health")
    expect(page.get_by_label("Health from 2d2")).to_have_value("4")
    expect(phone.button("Roll its health")).to_be_disabled()
    phone.is_accessible()
    phone.follows("Back to Play")

    dice_show(5, 2)
    phone.taps("Roll Attack for Bramble: d6 + d2")
    phone.sees("7 damage")
    phone.is_accessible()
    phone.follows("Close the drawer")
    phone.follows("Companions")
    phone.is_accessible()
    phone.taps("Add Pony / Donkey")
    page.get_by_label("Barding").select_option("Chain Barding")
    phone.sees("Chain Barding, durability 54")
    phone.follows("Edit its figures")
    page.get_by_label("Name", exact=True).first.fill("Mule")
    phone.taps("Save")
    phone.sees("is now called Mule")
    phone.follows("Back to Play")

    phone.shows(page.locator(".companion .gauge").first).click()
    page.get_by_label("Hit by an attack of").fill("10")
    phone.taps("Don’t defend")
    double_tap(phone.button("Apply it"), 60)
    phone.sees("Bramble: Took 4 damage: health 17 of 21")
    phone.settles()
    assert [(each.called, each.health_lost) for each in held(ilse)] == [("Bramble", 4), ("Mule", 0)]
    phone.follows("+ Condition for Mule")
    phone.taps("Prone")
    phone.taps("Prone on Mule: end it")
    phone.follows("Trials, real dice for Mule")
    phone.sees("Wisdom trial")


def test_a_stale_tab_is_told_that_its_companion_has_gone(phone, player):
    ilse = made(player)
    puca = takes(player, ilse)
    hurts(player, ilse, puca, 3)
    phone.hears_of_no_changes()
    phone.opens("mastery:sheet", ilse)
    phone.shows(phone.page.locator(".companion .gauge")).click()
    phone.sees("17 of 20")
    player.taps("mastery:remove_companion", ilse, puca)
    phone.taps("Lose 1 health")
    phone.sees(GONE)
    expect(phone.page.locator(".companion, #drawer-health")).to_have_count(0)

    phone.follows("Changes")
    wound = PlayStep.objects.get(summary__startswith="Puca: Lost 3")
    phone.page.locator(f"#drawer button[value='{wound.pk}']").click()
    phone.agrees("Undo them all")
    expect(phone.page.locator(".companion .gauge")).to_contain_text("20 / 20")


def test_a_foe_hits_a_companion_at_the_table(phone_of, gm, campaign, player, dice_show):
    player.joins(campaign, "Oda", ilse := made(player))
    puca = takes(player, ilse)
    takes(player, ilse, "wolf-beta")
    gm.makes_foe(campaign)
    keeper, oda = phone_of(gm.user), phone_of(player.user)
    keeper.opens("campaigns:table", campaign)
    oda.opens("mastery:sheet", ilse)
    dice_show(5, 4)
    keeper.follows("Attack for Orc: d6 + d6")
    keeper.taps("Ilse’s Puca")
    hears(oda)
    oda.sees("Something attacks Ilse’s Puca")
    dice_show(1, 1)
    oda.page.locator(".call .primary").click()
    oda.sees("Something → Ilse’s Puca: 1 damage")
    hears(keeper)
    expect(keeper.page.locator(f"#place-{ilse.slug}-{puca} .health")).to_contain_text("19 / 20")

    keeper.hears_of_no_changes()
    keeper.opens("campaigns:table", campaign)  # The page before may have been asking for its version.
    player.taps("mastery:remove_companion", ilse, puca)
    keeper.page.locator(f"#hurt-{ilse.slug}-{puca}").click()
    keeper.sees("They are no longer at the Table.")
