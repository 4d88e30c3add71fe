"""A GM and two players run a scene. Nobody reloads a page."""

import re

from playwright.sync_api import expect

from characters.models import Foe
from tests.browser.network import double_tap
from tests.browser.test_bad_use import hears
from tests.characters.games.mastery.test_play import left, made
from tests.factories import UserFactory
from tests.visitor import Visitor


def test_a_scene(phone_of, gm, campaign, player, stranger, brannoc, dice_show):
    stranger.joins(campaign, "Pia", aldith := made(stranger, armor=""))
    keeper, oda, pia = (phone_of(each.user) for each in (gm, player, stranger))
    oda.opens("mastery:sheet", brannoc)
    pia.opens("mastery:sheet", aldith)
    keeper.opens("campaigns:table", campaign)

    keeper.follows("Add a foe")
    keeper.page.get_by_label("Name").fill("Orc")
    keeper.taps("Add, hidden")
    keeper.taps("3 more")
    keeper.sees("Orc 4")

    # Pia is typing in a drawer when the blow lands.
    pia.page.locator("a[href$='drawer=health']").first.click()
    pia.page.get_by_label("Amount of health").press_sequentially("1")
    dice_show(5, 4, 2)
    keeper.taps("Attack for Orc: d6 + d6")
    keeper.sees("9 damage")
    keeper.is_accessible()
    dice_show(2)
    keeper.taps("Aldith")
    keeper.sees("Nothing is taken yet")

    # Meanwhile someone joins, and someone retires.
    late = Visitor(UserFactory())
    late.accepts_invitation(campaign, "Una")
    late.brings(campaign, late.makes(name="Tam"))
    player.joins(campaign, "Oda", old := player.makes(name="Old"))
    hears(keeper)
    expect(keeper.page.locator("#party .place")).to_have_count(4)
    player.submits("campaigns:change_seat", campaign, old, change="retire")
    hears(keeper)
    expect(keeper.page.locator("#party .name")).to_have_text(["Aldith", "Brannoc", "Tam"])
    expect(keeper.page.get_by_label("To health")).to_have_value("7")
    double_tap(keeper.button("Apply it"), 60)
    expect(keeper.page.locator(f"#place-{aldith.slug} .health")).to_contain_text("9 / 16")

    pia.sees("From your GM")  # By the poll's own timer.
    pia.page.keyboard.type("2")
    expect(pia.page.get_by_label("Amount of health")).to_have_value("12")
    pia.follows("Close the drawer")
    pia.page.locator("#from-the-gm button").click()
    pia.sees("Taken back")
    assert left(aldith) == 16
    hears(keeper)
    expect(keeper.page.locator(f"#place-{aldith.slug} .health")).to_contain_text("16 / 16")

    keeper.page.get_by_label("Trial").select_option("trial:Stealth")
    keeper.page.get_by_label("Difficulty", exact=True).select_option("6")
    expect(keeper.page.locator(f"#chance-{brannoc.slug}")).to_have_text("25%")
    player.removes(brannoc, 3, "Stealth")  # From Basic's d4 to a d3, with which 6 takes two threes.
    hears(keeper)
    expect(keeper.page.locator(f"#chance-{brannoc.slug}")).to_have_text("11%")
    player.adds(brannoc, 3, "Stealth")
    keeper.page.get_by_label("Keep the difficulty secret").check()
    keeper.taps("Ask them")
    hears(oda)
    dice_show(3, 4)
    oda.taps("Roll Stealth trial, as asked")
    oda.sees("Stealth trial: 7.")
    hears(keeper)
    keeper.sees("Brannoc: 7")
    keeper.sees("Tam: not yet")

    keeper.taps("Next round")
    keeper.sees("round 2")
    assert {each.play["round"] for each in Foe.objects.all()} == {1}

    keeper.follows("End the session")
    keeper.page.get_by_label("Give each a level").check()
    keeper.taps("End the session")
    keeper.agrees("End the session")
    keeper.sees("The session is over")
    hears(oda)
    oda.sees("Fighter 4")


def test_a_poll_that_lands_while_a_step_is_on_its_way_leaves_no_row_wrong(phone_of, gm, campaign, player):
    player.joins(campaign, "Oda", aldith := made(player), bran := player.makes(name="Bran"))
    keeper, whole, polls, steps = phone_of(gm.user), left(aldith), [], []
    page = keeper.page
    keeper.opens("campaigns:table", campaign)
    keeper.taps("Hurt or heal Aldith", "link")
    page.route(re.compile("/news/"), lambda route: polls.append(route))
    page.route(re.compile("change-gauge"), lambda route: steps.append(route))
    for who in (aldith, bran):
        gm.taps("mastery:scene_step", campaign, who, "change-gauge", gauge="health", how="lose", amount=1)
    page.evaluate("document.dispatchEvent(new Event('page:check'))")
    while not polls:
        page.wait_for_timeout(20)
    hurt = polls[-1].fetch()

    page.get_by_label("Amount of health").fill("1")
    page.locator("#drawer button[name=how]:not([value=lose])").first.click()
    while not steps:
        page.wait_for_timeout(20)
    polls[-1].fulfill(response=hurt)
    page.wait_for_timeout(200)
    steps[0].fallback()
    keeper.settles()
    page.unroute_all(behavior="ignoreErrors")
    assert left(aldith) == whole
    expect(page.locator(f"#cells-{aldith.slug} .health b")).to_have_text(str(whole))
