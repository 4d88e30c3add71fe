"""A short fight in each of the smaller games, with a GM and a player at once."""

import pytest
from playwright.sync_api import expect

from characters.models import LoggedRoll
from tests.browser.test_bad_use import hears
from tests.scenario import example
from tests.visitor import stored

GOBLIN = {"name": "Goblin", "play": {"counters": [{"name": "Vigour", "value": 7, "most": 7}]}}


@pytest.fixture
def fight(phone_of, gm, player):
    return lambda game, file: seated(phone_of, gm, player, game, file)


def seated(phone_of, gm, player, game, file):
    """The GM is at the Table with a goblin in sight, and the player is on Play with 12 hit points."""
    campaign = gm.starts_campaign(game=game)
    hero, goblin = player.uploads(example(file) | {"name": "Oda"}), gm.uploads(example(file) | GOBLIN)
    player.joins(campaign, "Ada", hero)
    gm.joins(campaign, "Keeper", goblin, hidden=True)
    gm.submits("campaigns:change_seat", campaign, goblin, change="show_as_foe")
    keeper, phone = phone_of(gm.user), phone_of(player.user)
    keeper.opens("campaigns:table", campaign)
    phone.opens(f"{game}:sheet", hero)
    phone.page.get_by_text("Add or edit counters").click()
    phone.page.get_by_label("Name", exact=True).fill("Hit points")
    phone.page.get_by_label("Maximum, if any").fill("12")
    phone.taps("Add the counter")
    keeper.sees("Hit points 12 of 12")
    return keeper, phone, hero, campaign


def rolls(phone, dice):
    phone.page.get_by_label("Roll any dice").fill(dice)
    phone.taps("Roll these dice")


def subtracts(phone, amount, counter):
    phone.page.get_by_label(f"Amount of {counter}").fill(str(amount))
    phone.taps(f"Subtract from {counter}")


def test_a_fight_in_weapon_competencies(fight):
    keeper, phone, _, campaign = fight("competencies", "swordswoman")
    phone.page.get_by_text("Add or edit counters").click()
    phone.button("Attack with Longsword: d20 +4").dblclick()
    keeper.sees("Attack with Longsword")
    assert LoggedRoll.objects.filter(campaign=campaign).count() == 1
    rolls(phone, "d8 plus 2")
    phone.sees("“d8 plus 2” cannot be rolled")
    expect(phone.page.get_by_label("Roll any dice")).to_have_value("d8 plus 2")
    rolls(phone, "D8+2")
    keeper.sees("d8 + 2")
    phone.is_accessible()

    keeper.follows("Counters and dice of Goblin")
    subtracts(keeper, 5, "Vigour")
    keeper.sees("Vigour: 7 → 2 of 7")
    expect(keeper.page.get_by_label("Amount of Vigour")).to_have_value("")
    rolls(keeper, "d20 − 1")
    expect(keeper.page.locator("#notices")).to_contain_text("d20 − 1")
    keeper.is_accessible()
    keeper.follows("Close the drawer")
    keeper.page.get_by_label("Roll", exact=True).select_option("Block")
    keeper.page.get_by_label("Add to the d20").fill("2")
    keeper.taps("Ask them")
    phone.sees("Your GM asks for your Block, at +2")
    phone.taps("Roll Block, as asked")
    keeper.sees("From the GM: +2")
    keeper.is_accessible()
    phone.opens("campaigns:table", campaign)
    phone.sees("d20 − 1")
    expect(phone.page.locator("body")).not_to_contain_text("Vigour")


def test_a_fight_in_mastery_level_with_careless_taps(fight, phone_of, player):
    keeper, phone, hero, campaign = fight("percentile", "climber")
    stale = phone_of(player.user)
    stale.hears_of_no_changes()
    stale.opens("percentile:sheet", hero)
    phone.page.get_by_text("Gear: none yet").click()
    phone.page.get_by_label("Item", exact=True).fill("Rope")
    phone.page.get_by_label("Note, if any").fill("50 ft")
    phone.taps("Add the item")
    keeper.sees("Gear: Rope")
    phone.taps("Test Climbing: ML 52")
    hears(keeper)
    keeper.follows("Counters and dice of Oda")
    subtracts(keeper, 4, "Hit points")
    phone.sees("8 of 12")
    phone.button("One less of Hit points").click(click_count=3)
    expect(keeper.page.locator("#drawer")).to_contain_text("5 of 12")

    # The server takes this tap, but its answer is lost.
    phone.page.route("**/change-counter/", lambda route: (route.fetch(), route.abort()), times=1)
    phone.taps("One less of Hit points")
    phone.taps("Try again")
    subtracts(stale, 1, "Hit points")
    stale.sees("Hit points: 4 → 3 of 12")
    stale.taps("Undo")
    stale.sees("Undone")

    hears(phone)
    phone.page.get_by_text("Last changes").click()
    phone.sees(f"By {campaign.members.get(is_gm=True).name}")
    phone.is_accessible()
    phone.taps("Undo: Hit points: 12 → 8 of 12.")
    phone.sees("Undo the later changes too?")
    phone.agrees("Undo them all")
    keeper.sees("Hit points 12 of 12")
    assert stored(hero).character.play == {
        "counters": [{"name": "Hit points", "value": 12, "most": 12}],
        "gear": [{"name": "Rope", "note": "50 ft"}],
    }


def test_a_double_tap_on_spend_reaches_one_column(phone, player):
    hero = player.uploads(
        example("swordswoman") | {"investments": {}, "other_skills": {}, "weapons": ["Flail"]}
    )
    phone.opens("competencies:build", hero, 4)
    button = phone.button("Spend 3 on Flail")
    phone.comes_to_rest()
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    # The second tap is sent as soon as the answer to the first has put "Spend 10" under the finger.
    phone.page.clock.install()
    phone.page.clock.pause_at(4_000_000_000)
    for news in ("Spend 10", "Flail reached Familiar"):
        phone.page.mouse.click(box["x"] + box["width"] - 5, box["y"] + box["height"] / 2)
        phone.sees(news)
    phone.page.clock.resume()
    phone.settles()
    assert stored(hero).choices.points == {4: {"Flail": 3}}
