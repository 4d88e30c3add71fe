"""A GM and two players on phones fight a round, and one of them has real dice. Nobody reloads a page."""

import pytest
from playwright.sync_api import expect

from characters.models import Character, Foe
from tests.browser.network import Network, double_tap
from tests.browser.test_bad_use import hears
from tests.characters.games.mastery.test_play import left, made
from tests.fighting import AtTheTable

PHONE = {"viewport": {"width": 390, "height": 844}}
FELLING = {"gauge": "health", "how": "lose", "amount": 99}


@pytest.fixture
def party(gm, campaign, player, stranger):
    """Aldith and Berin act in Moderate. The Orc, with 22 health and resistance 3, acts in Slow."""
    player.joins(campaign, "Oda", aldith := made(player, armor=""))
    stranger.joins(campaign, "Pia", berin := made(stranger, armor=""))
    Character.objects.filter(pk=berin.pk).update(name="Berin")
    gm.makes_foe(campaign, "Orc")
    gm.submits("campaigns:change_foe", campaign, Foe.objects.get(), change="show_as_foe")
    gm.makes_foe(campaign, "Lurker")
    return aldith, berin


def test_a_round(phone_of, gm, campaign, player, stranger, party, dice_show):
    aldith, berin = party
    keeper = phone_of(gm.user, viewport={"width": 1280, "height": 900})
    oda, pia = phone_of(player.user, **PHONE), phone_of(stranger.user, **PHONE)
    keeper.opens("campaigns:table", campaign)
    oda.opens("mastery:sheet", aldith)
    pia.opens("story", berin)
    dice_show(2)
    keeper.taps("Start the fight")

    # A player's attack is one tap on the dice, and one from the GM.
    hears(oda)
    oda.sees("Your turn")
    dice_show(5, 3, 4)
    oda.taps("Swords at the target: d6 + d6")
    oda.sees("Waiting for the GM")
    oda.is_accessible()
    hears(keeper)
    keeper.sees("8 Cutting − 7 defense = 1 damage")
    keeper.is_accessible()
    keeper.taps("Apply: Aldith → Orc")
    keeper.sees("Swords, 8 less 7: 1 damage")
    hears(oda)
    expect(oda.page.locator("#came-of-it")).to_contain_text("8: a hit")
    oda.taps("End it: your turn")

    hears(pia)
    pia.follows("Act")
    pia.page.get_by_text("I rolled real dice", exact=True).last.click()
    pia.page.locator("#fight-panel").get_by_label("Total").fill("10")
    pia.taps("Swords at the target: d6 + d6")
    expect(pia.page.locator("#fight-panel").get_by_label("Total")).to_have_value("")
    hears(keeper)
    keeper.taps("Apply: Berin → Orc")
    keeper.sees("Swords, 10 less 3: 7 damage. Real dice.")
    keeper.taps("Next: Orc")

    # A foe's attack is two taps from the GM, and one from the player.
    dice_show(5, 4)
    keeper.follows("Attack for Orc: d6 + d6")
    keeper.is_accessible()
    keeper.taps("Berin")
    expect(keeper.link("Attack for Orc: d6 + d6")).to_be_focused()
    hears(pia)
    pia.sees("Orc attacks you")
    pia.is_accessible()
    pia.page.get_by_label("The total of real dice").fill("0")
    pia.taps("Defend: d6, for 1 AP")
    pia.page.locator("#notices .error").click(trial=True)  # This fails if the question covers the refusal.
    pia.page.get_by_label("The total of real dice").fill("5")
    pia.taps("Defend: d6, for 1 AP")
    pia.sees("Orc → Berin: 9 less 5: 4 damage. Real dice.")
    assert left(berin) == 12

    hears(keeper)
    keeper.taps("Next: Lurker")
    keeper.taps("Next: end of the round")
    dice_show(5)
    keeper.taps("Begin round 2")
    oda.opens("campaigns:table", campaign)
    oda.sees("The foes go first")
    expect(oda.page.locator("#fight .name")).to_have_text(["Aldith", "Berin", "Orc"])
    oda.is_accessible()


def test_double_taps_and_lost_answers_land_an_attack_once(phone_of, gm, campaign, player, party, dice_show):
    aldith, table = party[0], AtTheTable(gm, campaign)
    table.begins_round()
    keeper, oda = phone_of(gm.user), phone_of(player.user)
    keepers_line, odas_line = Network(keeper.context), Network(oda.context)
    keeper.opens("campaigns:table", campaign)
    oda.opens("mastery:sheet", aldith)
    dice_show(5, 3, 4)
    odas_line.loses_the_answer()
    double_tap(oda.button("Swords at the target: d6 + d6"), 60)
    oda.taps("Try again")
    oda.sees("Waiting for the GM")
    assert table.waiting.count() == 1

    hears(keeper)
    keepers_line.loses_the_answer()
    keeper.taps("Apply: Aldith → Orc")
    keeper.taps("Try again")
    keeper.sees("settled already")
    double_tap(keeper.button("Next: Berin"), 60)
    keeper.sees("Next: Orc")
    assert (table.health(Foe.objects.get(name="Orc")), table.ap(aldith), table.whose_turn) == (21, 1, "Berin")


def test_a_gm_rolls_real_dice_for_the_foes(phone_of, gm, campaign, party, dice_show):
    keeper = phone_of(gm.user, **PHONE)
    keeper.opens("campaigns:table", campaign)
    keeper.taps("Roll real dice for foes")
    keeper.page.get_by_text("Is anyone caught unawares?").click()
    keeper.page.get_by_role("checkbox", name="The foes").check()
    dice_show(2)
    keeper.taps("Start the fight")
    keeper.sees("Waiting for your dice")
    keeper.is_accessible()
    expect(keeper.button("Roll for them all")).to_be_visible()
    keeper.page.get_by_label("real dice for Orc").fill("4")
    keeper.page.get_by_label("real dice for Lurker").fill("2")
    expect(keeper.button("Roll for them all")).to_be_hidden()
    keeper.taps("Roll for them: Orc")
    expect(keeper.button("Roll for them: Orc")).to_have_count(0)
    keeper.taps("Roll for them: Lurker")
    keeper.sees("Startle, 4 against 6: Impaired 1. Real dice.")
    keeper.sees("Startle, 2 against 6: Impaired 2. Real dice.")


def test_a_menu_closes_when_it_opens_a_drawer_and_gets_the_focus_back(phone_of, gm, campaign, party):
    keeper = phone_of(gm.user, **PHONE)
    keeper.opens("campaigns:table", campaign)
    keeper.follows("Undo a change")
    expect(keeper.page.locator("#drawer-title")).to_be_focused()
    expect(keeper.link("Undo a change")).to_be_hidden()
    keeper.page.keyboard.press("Escape")
    expect(keeper.page.locator("#menu-table summary")).to_be_focused()


def test_a_target_stays_picked_through_others_steps_and_a_refusal(phone_of, gm, campaign, player, party):
    aldith, table = party[0], AtTheTable(gm, campaign)
    orc, lurker = Foe.objects.order_by("pk")
    gm.submits("campaigns:change_foe", campaign, lurker, change="show_as_foe")
    table.begins_round()
    AtTheTable(player, campaign).attacks(aldith, lurker, total=12)
    oda = phone_of(player.user, **PHONE)
    oda.opens("mastery:sheet", aldith)
    expect(oda.page.get_by_role("radio", name="Lurker")).to_be_checked()
    oda.comes_to_rest()
    oda.page.locator(".chip.target", has_text="Orc").click()

    table.ends_turn()
    hears(oda)
    oda.sees("Berin’s turn")
    expect(oda.page.get_by_role("radio", name="Orc")).to_be_checked()

    oda.page.get_by_text("I rolled real dice", exact=True).last.click()
    oda.page.locator("#fight-panel").get_by_label("Total").fill("1")
    oda.taps("Swords at the target: d6 + d6")
    expect(oda.page.locator("#notices .error")).to_be_visible()
    oda.page.locator("#fight-panel").get_by_label("Total").fill("12")
    oda.taps("Swords at the target: d6 + d6")
    assert [each.parts[0].target for _, each in table.lineup.attacks] == [lurker.slug, orc.slug]


def test_no_other_foe_takes_the_place_of_a_picked_one_that_has_gone(phone_of, gm, campaign, player, party):
    aldith, table = party[0], AtTheTable(gm, campaign)
    gm.makes_foe(campaign, "Troll")
    orc, lurker, troll = Foe.objects.order_by("pk")
    for each in (lurker, troll):
        gm.submits("campaigns:change_foe", campaign, each, change="show_as_foe")
    table.begins_round()
    AtTheTable(player, campaign).attacks(aldith, orc, total=12)
    oda = phone_of(player.user, **PHONE)
    oda.opens("mastery:sheet", aldith)
    oda.comes_to_rest()
    oda.page.locator(".chip.target", has_text="Troll").click()
    for step in (lambda: table.taps("step", troll, "change-gauge", **FELLING), table.ends_turn):
        step()
        hears(oda)
        expect(oda.page.locator(".chip.target")).to_have_count(2)
        expect(oda.page.locator(".chip.target :checked")).to_have_count(0)
    oda.taps("Swords at the target: d6 + d6")
    oda.sees("Pick a target first")
