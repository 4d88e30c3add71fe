import io
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from characters.models import LoggedRoll
from rules.mastery.equipment.kit import Kit, Weapon
from tests.factories import MasteryCharacterFactory
from tests.scenario import filled, through


def test_a_player_picks_a_grip_rolls_and_tunes_the_roll(phone, player):
    page = phone.page
    phone.opens(
        "mastery:sheet", player.makes("Fighter", 6, {through(1, 6): "Swords"}, attributes={"Strength": 4})
    )
    phone.follows("Choose a weapon")
    page.get_by_text("Make one up").click()
    page.get_by_label("Grip", exact=True).select_option("Heavy one-handed")
    phone.taps("Add the weapon")
    page.get_by_label("Style for Swords attack").select_option("")
    phone.follows("Play")
    phone.taps("Roll Swords attack, heavy one-handed: d6 + d6")
    expect(page.locator("#drawer .total")).to_have_text(f"Total {LoggedRoll.objects.get().result['total']}")
    phone.is_accessible()

    phone.follows("Odds")
    page.get_by_label("Inferiority").check()
    page.get_by_label("The total to meet").press_sequentially("10")
    phone.sees("17% to meet 10")
    page.get_by_label("Source").press_sequentially("Bless", delay=120)  # Answers arrive while this is typed.
    page.get_by_label("+ or −").first.fill("3")
    phone.sees("58% to meet 10")
    page.get_by_role("group", name="Pool 2").get_by_label("Replace with").select_option("1d12")
    page.get_by_role("group", name="Pool 1").get_by_label("Extra dice").select_option("1")
    phone.sees("2d6 + d12 + 3")
    phone.is_accessible()
    phone.taps("Roll")
    expect(page.locator("#drawer")).to_contain_text("+3 Bless")
    page.goto(phone.link("Odds").get_attribute("href"))  # The same, as a page of its own.
    phone.sees("2d6 + d12 + 3")
    phone.taps("Roll")
    expect(page.locator("#notices")).to_contain_text("+3 Bless")
    phone.is_accessible()


def test_tumbling_dice_give_their_drawer_no_scroll_bar(phone, player):
    phone.opens("mastery:sheet", player.makes())
    phone.taps("Roll Defense: d3")
    overflow = """node => {
        const dice = [...node.querySelectorAll(".die svg")];
        dice.forEach((die) => Object.assign(die.style, { animation: "none", rotate: "45deg" }));
        return [dice.length > 0, node.scrollHeight - node.clientHeight];
    }"""
    assert phone.page.locator("#drawer > section").evaluate(overflow) == [True, 0]


def test_the_dice_page_takes_a_target_by_name_or_number(phone_of):
    phone = phone_of()
    phone.opens("mastery:dice")
    phone.page.get_by_label("Or a number").fill("12")
    phone.sees("3% to meet 12")
    phone.page.get_by_label("Difficulty").select_option("Tricky")
    phone.sees("72% to meet 6")
    phone.taps("Roll")
    phone.sees("Trial")
    phone.is_accessible()


def test_rolling_works_without_javascript(phone_of, player):
    phone = phone_of(player.user, java_script_enabled=False)
    phone.opens("mastery:sheet", player.makes())
    phone.taps("Roll Defense: d3")
    phone.sees("Roll log")
    phone.opens("mastery:dice")
    phone.page.get_by_label("Dominance").check()
    phone.taps("Roll")
    phone.sees("Trial, Dominance")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_full_sheet_prints_whole(phone, player, paper):
    words = [f"word{number:04}" for number in range(560)]
    choices = filled("Fili", 30, kit=Kit((Weapon("Axes", "Two-handed"),)))
    fili = MasteryCharacterFactory(
        owner=player.user, name="Фёдора", choices=choices, notes=" ".join(words), private_notes="Hush"
    )
    player.taps("mastery:change_purse", fili, how="gain", amount="2 gn")
    player.taps("mastery:gain_condition", fili, name="Injured", tiers=3)
    phone.opens("mastery:sheet", fili)
    phone.comes_to_rest()
    first, *rest = (page.extract_text() for page in PdfReader(io.BytesIO(phone.page.pdf(format=paper))).pages)
    for expected in ("Фёдора", "(3d6 keep 2)", "Song", "Primal", "Experience: 0", "2 Gold Noble"):
        assert expected in first
    whole = " ".join([first, *rest])
    assert set(words) <= set(whole.split())
    assert not any(each in whole for each in ("Hush", "Undo", "Pin…", "Injured: −3", "− 3"))
    assert "The chance to resist" in whole
    assert not re.search(r"^(Use|Cast|Change)$", whole, re.MULTILINE)
