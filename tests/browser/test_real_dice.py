"""A typed total meets what the page shows at that moment, waits until it is used, and is used once."""

from playwright.sync_api import expect

from characters.models import LoggedRoll
from tests.browser.network import Network
from tests.browser.test_bad_use import hears
from tests.characters.games.mastery.test_play import made
from tests.scenario import example
from tests.visitor import Visitor


def enters_before_the_redraw(phone, field, text, total):
    network = Network(phone.context)
    phone.page.locator("#real-dice-0").fill(total)
    network.holds()
    field.fill(text)
    phone.button("Enter").click()
    network.recovers()
    phone.settles()


def test_a_d100_total_meets_a_modifier_that_was_only_just_typed(phone, player):
    phone.opens("percentile:sheet", player.uploads(example("climber")))
    phone.page.get_by_role("link", name="Climbing").click()
    enters_before_the_redraw(phone, phone.page.get_by_label("+ or −").first, "-20", "44")
    phone.sees("Marginal failure")
    phone.sees("Needed 32 or less")
    expect(phone.page.get_by_label("+ or −").first).to_have_value("-20")


def test_a_mastery_total_meets_a_target_that_was_only_just_typed(phone, player):
    phone.page.goto(Visitor.url("mastery:roll", [made(player)]) + "?what=attribute:Strength")
    enters_before_the_redraw(phone, phone.page.get_by_label("Or a number"), "7", "5")
    phone.sees("Fails against 7")


def test_a_gms_totals_wait_through_other_rolls_and_refusals_and_serve_once(phone_of, gm, player):
    campaign = gm.starts_campaign(game="competencies")
    player.joins(campaign, "Ada", player.uploads(example("swordswoman") | {"name": "Oda"}))
    keeper = phone_of(gm.user)
    keeper.opens("campaigns:table", campaign)
    keeper.page.get_by_text("They rolled real dice").click()
    total = keeper.page.get_by_label("Oda’s total with real dice")
    total.fill("99")

    keeper.follows("Counters and dice of Oda")
    keeper.page.get_by_label("Roll any dice").fill("d8")
    keeper.page.locator("#free-total").fill("7")
    keeper.taps("Roll these dice")
    expect(keeper.page.locator("#free-total")).to_have_value("")
    expect(keeper.page.get_by_label("Roll any dice")).to_have_value("d8")
    keeper.follows("Close the drawer")
    hears(keeper)
    expect(total).to_have_value("99")

    keeper.taps("Roll openly")
    expect(keeper.page.locator("#notices .error")).to_be_visible()
    expect(total).to_have_value("99")
    total.fill("14")
    keeper.taps("Ask them")
    keeper.sees("not yet")
    expect(total).to_have_value("14")

    network = Network(keeper.context)
    network.holds()
    keeper.button("Roll openly").click()
    keeper.page.get_by_label("Roll", exact=True).select_option("Block")
    network.recovers()
    keeper.settles()
    expect(total).to_have_value("")
    assert [each.result["figure"] for each in LoggedRoll.objects.order_by("pk")] == ["7", "14"]
