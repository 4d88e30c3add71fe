from playwright.sync_api import expect

from characters.models import LoggedRoll
from tests.browser.network import Network, double_tap
from tests.characters.games.mastery.test_play import ATTACK, left, loses, made
from tests.visitor import Visitor, stored

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}


def test_three_rounds_on_a_phone_without_a_page_load(phone_of, player, dice_show):
    aldith, phone = made(player), phone_of(player.user, **PHONE)
    page, drawer = phone.page, phone.page.locator("#drawer")
    phone.opens("mastery:sheet", aldith)
    page.evaluate("window.stays = true")
    for control in page.locator("#at-hand button, #gauge-health, #gauge-magan, #next-round").all():
        expect(control).to_be_in_viewport(ratio=1)

    dice_show(5, 4)
    phone.follows("Modifiers")
    phone.taps("Dominance")
    phone.follows("Close the drawer")
    phone.taps("Roll Swords attack, heavy one-handed: d8 + d8")
    expect(drawer).to_contain_text("9 damage")
    phone.taps("Roll again")
    phone.is_accessible()
    page.set_viewport_size(PHONE["viewport"])
    phone.taps("Turn off Dominance")
    phone.follows("16 / 16 health")
    page.get_by_label("Hit by an attack of").fill("6")
    page.get_by_label("Type").select_option("Fire")
    phone.taps("Don’t defend")
    phone.sees("Health takes 6.")
    phone.taps("Take it")
    phone.follows("+ Condition")
    phone.taps("Impaired")
    phone.taps("Next round")

    phone.sees("Round 2.")
    phone.taps("Cast Flame Dart: d6 + d6 − 1")
    expect(drawer).to_contain_text("8 damage")
    phone.taps("Next round")

    phone.sees("Round 3: no longer Impaired.")
    phone.taps("Close the drawer", "link")
    phone.taps("Roll Swords attack, heavy one-handed: d6 + d6")
    phone.follows("Rest")
    phone.taps("The fight is over")
    expect(drawer).to_be_empty()
    assert (page.evaluate("[window.stays, scrollY]"), LoggedRoll.objects.count()) == ([True, 0], 4)
    page.reload()
    expect(page.locator("#vitals")).to_contain_text("10 / 16 health 12 / 14 magan")


def test_a_lost_answer_a_double_tap_and_a_second_device(phone, player):
    aldith, network = made(player), Network(phone.context)
    phone.opens("mastery:sheet", aldith)
    phone.follows("16 / 16 health")
    amount = phone.page.get_by_label("Amount of health")
    amount.fill("x")
    phone.taps("Lose")
    expect(amount).to_have_value("x")
    amount.fill("3")
    loses(Visitor(player.user), aldith, 2)
    network.loses_the_answer()
    phone.taps("Lose")
    phone.taps("Try again")
    phone.sees("11 of 16")
    double_tap(phone.button("Lose 1 health"))  # A stepper counts each tap.
    phone.sees("9 of 16")
    phone.taps("Undo")
    phone.sees("10 of 16")
    double_tap(phone.button("Next round"))
    phone.settles()
    assert (left(aldith), stored(aldith).character.play["round"]) == (10, 1)


def test_open_odds_follow_a_change_from_elsewhere_and_keep_what_was_typed(phone, player, campaign):
    aldith = made(player)
    player.joins(campaign, "Oda", aldith)
    phone.opens("mastery:sheet", aldith)
    phone.page.locator("#at-hand").get_by_role("link", name="Swords").click()
    expect(phone.page.locator("#drawer-title")).to_be_focused()
    phone.page.get_by_label("Name for this roll").fill("Smite")
    phone.settles()
    player.taps("mastery:gain_condition", aldith, name="Exhausted")
    phone.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(phone.page.locator("#drawer .formula")).to_have_text("d4 + d4")
    phone.taps("Save this roll")
    assert stored(aldith).character.play["saved_rolls"] == [{"name": "Smite", "what": ATTACK}]


def test_every_drawer_is_accessible(phone, player):
    aldith = made(player)
    loses(player, aldith, 99)
    player.taps("mastery:gain_condition", aldith, name="Exhausted", tiers=2)
    player.taps("mastery:add_counter", aldith, name="Arrows", most=20)
    for query in (
        "health",
        "hit&attack=9&hit_type=Sea",
        "conditions",
        "rest",
        "cast&spell=Cauterize",
        "modifiers",
        "changes#sheet-tracked",
    ):
        phone.page.goto(f"{Visitor.url('mastery:sheet', [aldith])}?drawer={query}")
        phone.is_accessible()
