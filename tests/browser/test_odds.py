from playwright.sync_api import expect

from tests.browser.network import waits_until
from tests.characters.games.mastery.test_odds_pages import ALDITH, BERIN

PLACES = "nodes => nodes.map((each) => JSON.stringify(each.getBoundingClientRect()))"


def test_a_tap_never_waits_for_the_chance_to_win_and_its_arrival_moves_nothing(phone, player):
    held, page = [], phone.page
    phone.context.route("**/odds/**", lambda route: held.append(route))
    berin = player.uploads(BERIN)

    def until_held(number):
        waits_until(page, lambda: len(held) >= number)
        assert len(held) == number, "The card and the dock share one request."

    phone.opens("mastery:build", berin, 6)
    until_held(1)
    phone.shows(page.locator("#against-foe"))
    page.locator("#against-foe").select_option("ogre")
    expect(page.locator("#against-line")).to_contain_text("vs Ogre:")
    phone.settles()
    until_held(2)
    page.evaluate("document.body.offsetHeight, document.fonts.ready.then(() => {})")
    controls = page.locator("#page :is(a, button, select):visible")
    before = controls.evaluate_all(PLACES)
    held[-1].continue_()
    expect(page.locator("#win-alone:not([aria-busy])")).to_contain_text("under 1% to win alone")
    expect(page.locator("#win-alone")).to_contain_text("Level 6:")
    assert controls.evaluate_all(PLACES) == before
    with page.expect_request_finished():
        held[0].continue_()  # The answer about the first creature comes last, and must not be shown.
    phone.is_accessible()
    expect(page.locator("#win-in-line b")).to_have_text("under 1%")


def test_a_shield_or_a_second_weapon_is_answered_on_one_screen(phone_of, player):
    phone = phone_of(player.user, viewport={"width": 390, "height": 844})
    phone.opens("mastery:side_by_side", player.uploads(BERIN))
    phone.page.get_by_label("Against", exact=True).select_option("ogre")
    phone.sees("Against an Ogre")
    phone.follows("A shield or a second weapon?")
    expect(phone.page.locator("#compared-equipment")).to_contain_text("Heater")
    expect(phone.page.locator("#compared-odds:not([aria-busy])")).to_contain_text("under 1%")
    phone.comes_to_rest()
    phone.page.evaluate("scrollTo(0, 0)")
    answer, dock = (phone.page.locator(each).bounding_box() for each in ("#compared-equipment", "#dock"))
    assert answer["y"] + answer["height"] <= dock["y"]
    phone.is_accessible()


def test_a_gm_takes_a_suggestion_and_sees_the_odds_follow_each_change(phone_of, gm, campaign, player):
    player.joins(campaign, "Oda", player.uploads(ALDITH), player.uploads(BERIN))
    keeper = phone_of(gm.user)
    keeper.opens("mastery:encounters", campaign)
    keeper.taps("Suggest an encounter")
    keeper.follows("Easy")
    offer = keeper.page.locator("#suggestions:not([aria-busy]) li", has_text="Easy").first
    expect(offer).to_be_visible()
    keeper.is_accessible()
    keeper.taps(offer.get_by_role("button").get_attribute("aria-label"))
    odds = keeper.page.locator("#encounter-odds")
    expect(odds).to_contain_text("Easy")
    keeper.page.get_by_label("Find a creature").fill("ogre")
    expect(keeper.page.locator(".offers > li")).to_have_count(1)
    keeper.taps("Add: Ogre")
    expect(odds).to_contain_text("Deadly")
    expect(odds).to_contain_text("can hardly hurt Ogre")
    keeper.is_accessible()
    keeper.follows("How this is worked out")
    keeper.sees("What the odds leave out")
    keeper.is_accessible()
