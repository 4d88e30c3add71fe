"""A GM and two players run a scene. Nobody reloads a page."""

from playwright.sync_api import expect

from tests.browser.network import double_tap, waits_until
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

    gm.makes_foe(campaign)
    hears(keeper)
    keeper.taps("3 more")
    keeper.sees("Orc 4")

    # Pia is typing in a drawer when the blow lands.
    pia.page.locator("a[href$='drawer=health']").first.click()
    pia.page.get_by_label("Amount of health").press_sequentially("1")
    keeper.page.locator(f"#hurt-{aldith.slug}").click()
    keeper.page.get_by_label("Amount of health").fill("7")
    keeper.is_accessible()

    # Meanwhile someone joins, and someone retires.
    late = Visitor(UserFactory())
    late.accepts_invitation(campaign, "Una")
    late.brings(campaign, late.makes(name="Tam"))
    player.joins(campaign, "Oda", old := player.makes(name="Old"))
    hears(keeper)
    expect(keeper.page.locator("#party .fighter")).to_have_count(4)
    player.submits("campaigns:change_seat", campaign, old, change="retire")
    hears(keeper)
    expect(keeper.page.locator("#party .name")).to_have_text(["Aldith", "Brannoc", "Tam"])
    expect(keeper.page.get_by_label("Amount of health")).to_have_value("7")
    double_tap(keeper.button("Lose"), 60)
    expect(keeper.page.locator(f"#place-{aldith.slug} .health")).to_contain_text("9 / 16")

    pia.sees("From your GM")
    pia.page.keyboard.type("2")
    expect(pia.page.get_by_label("Amount of health")).to_have_value("12")
    pia.follows("Close the drawer")
    pia.page.locator("#from-the-gm button").click()
    pia.sees("Undone")
    assert left(aldith) == 16
    hears(keeper)
    expect(keeper.page.locator(f"#place-{aldith.slug} .health")).to_contain_text("16 / 16")

    keeper.follows("Close the drawer")
    keeper.page.get_by_label("Trial").select_option("trial:Stealth")
    keeper.page.get_by_label("Difficulty", exact=True).select_option("6")
    expect(keeper.page.locator(f"#chance-{brannoc.slug}")).to_have_text("25%")
    player.removes(brannoc, 3, "Stealth")  # From Basic's d4 to a d3, with which 6 takes two threes.
    hears(keeper)
    expect(keeper.page.locator(f"#chance-{brannoc.slug}")).to_have_text("11%")
    player.adds(brannoc, 3, "Stealth")
    hears(keeper)
    keeper.page.get_by_label("Keep the difficulty secret").check()
    keeper.taps("Ask them")
    hears(oda)
    dice_show(3, 4)
    oda.taps("Roll Stealth trial, as asked")
    oda.sees("Stealth trial: 7.")
    hears(keeper)
    keeper.sees("Brannoc: 7")
    keeper.sees("Tam: not yet")

    keeper.follows("End the session")
    keeper.page.get_by_label("A level for each").check()
    keeper.taps("End the session")
    keeper.agrees("End the session")
    keeper.sees("The session is over")
    hears(oda)
    oda.sees("Fighter 4")


def test_a_redraw_that_lands_while_a_step_waits_leaves_no_row_wrong(phone_of, gm, campaign, player):
    player.joins(campaign, "Oda", aldith := made(player))
    keeper, whole, redraws = phone_of(gm.user), left(aldith), []
    page = keeper.page
    keeper.opens("campaigns:table", campaign)
    page.locator(f"#hurt-{aldith.slug}").click()
    keeper.sees("Aldith · Health")
    page.route(page.url, lambda route: redraws.append(route), times=1)
    gm.taps("mastery:scene_step", campaign, aldith, "change-gauge", gauge="health", how="lose", amount=2)
    waits_until(page, lambda: redraws)
    hurt = redraws[0].fetch()

    keeper.button("Heal 1 health").click()
    redraws[0].fulfill(response=hurt)
    keeper.settles()
    assert left(aldith) == whole - 1
    expect(page.locator(f"#place-{aldith.slug} .health b")).to_have_text(str(whole - 1))
    expect(page.locator("#drawer")).to_contain_text(f"{whole - 1} of {whole}")
    expect(page.locator("#notices").get_by_role("button", name="Undo")).to_be_visible()
