"""What a level shows, and how it ends. The figures are worked out from the rank and die charts."""

import re

import pytest

from characters.models import Character
from rules.mastery.choices import Goal
from rules.mastery.equipment.kit import Kit, Weapon
from tests.scenario import through
from tests.visitor import markup_of, stored, text_of

SWORD = Kit((Weapon("Swords", "Heavy one-handed"),))


def ids(page, prefix):
    return re.findall(f'id="{prefix}-(.*?)"', markup_of(page))


def test_rows_are_for_what_the_character_had_and_a_tap_turns_no_chip_into_one(player):
    fighter = player.makes("Fighter", 2, {1: "Swords, Lore"})
    for page in (player.opens("mastery:build", fighter, 2), player.adds(fighter, 2, "Axes")):
        assert ids(page, "mastery") == ["Swords", "Lore", "Tactics"]
        assert "Axes" in ids(page, "point")


@pytest.mark.parametrize(
    ("class_name", "pools"),
    [("Magus", "spell weapon skill"), ("Paladin", "weapon spell skill"), ("Orc", "weapon skill")],
)
def test_forms_come_first_where_they_are_the_larger_pool(player, class_name, pools):
    assert ids(player.opens("mastery:build", player.makes(class_name), 1), "pool") == pools.split()


def test_levelling_up_is_never_the_primary_button(gm, campaign, player, brannoc):
    def primary():
        page = markup_of(player.opens("mastery:build", brannoc, 3, part="summary"))
        return re.findall(r'class="(?:button )?primary[^>]*>([^<]*)', page)

    gm.submits("campaigns:rules", campaign, only_masteries="True")
    assert primary() == ["See what improved"]
    player.removes(brannoc, 3, "Stealth")
    assert primary() == ["Next: skills"]


def test_each_attribute_says_what_it_drives_and_what_is_missing_is_a_step(player):
    page = text_of(player.opens("mastery:attributes", player.makes("Druid"), part="scores"))
    assert "For you: magan, spells, Puca" in page
    assert "Set your attributes 3 picks to make 2 spells to learn Choose a weapon" in page
    page = text_of(
        player.opens("mastery:attributes", player.makes(kit=SWORD, attributes={"Strength": 3}), part="scores")
    )
    assert "Swords, defense" in page
    assert "Choose a weapon" not in page


def test_the_live_sheet_and_the_last_card_show_what_the_level_changed(player):
    levels, goals = (
        {through(1, 6): "Swords", through(4, 6): "Lore", 6: "Stealth", 1: "Stealth"},
        (Goal("Swords", "Skilled"),),
    )
    fighter = player.makes("Fighter", 6, levels, kit=SWORD, attributes={"Strength": 4}, goals=goals)
    # An exploding d4 averages 10/3 and a d6 21/5. With d3 + d3, 3 of 9 meet 5; with d3 + d4, 3 of 12 meet 6.
    live = text_of(player.opens("mastery:build", fighter, 6))
    assert "Swords DC 8 · Heavy one-handed ▲ 0.9 d6 + d6" in live
    assert "Lore 25% on a Tricky trial ▲ 14% d3 + d4" in live
    assert "▲ 0.9" not in text_of(player.opens("mastery:build", fighter, 5))
    card = text_of(player.opens("mastery:improved", fighter, 6))
    for line in (
        "Swords Skilled Goal met",
        "Swords Basic → Skilled Rank die d4 → d6",
        "Lore Untrained → Basic d3 + d3 → d3 + d4, DC 4 → 5",
        "Average 7.5 → 8.4 d6 + d4 → d6 + d6, DC 7 → 8",
        "On the way Stealth 1 of 2 to Basic",
        "Go to the sheet",
    ):
        assert line in card


def test_a_styles_new_rank_names_its_maneuver_and_no_die(player):
    fighter = player.makes("Fighter", 3, {through(1, 3): "Swords, Weapon and Shield"})
    card = text_of(player.opens("mastery:improved", fighter, 3))
    assert "Weapon and Shield Untrained → Basic Gives Intercept" in card


def test_the_plan_has_trained_masteries_first_and_a_tap_moves_no_row(player):
    fighter = player.makes("Fighter", 1, {1: "Swords"})
    before = player.opens("mastery:plan", fighter)
    assert ids(before, "row")[:2] == ["Swords", "Axes"]
    assert ids(player.taps("mastery:cell", fighter, add="1 Ranged", first="Swords"), "row") == ids(
        before, "row"
    )
    assert ids(player.opens("mastery:plan", fighter), "row")[:2] == ["Swords", "Ranged"]


def test_the_classes_are_compared_at_any_level(newcomer):
    page = text_of(newcomer.opens("mastery:compare", level=10))
    # The Fighter has 4 weapon points, then 1 a level to 5 and 2 a level to 10. Health grows at 3, 6 and 9.
    assert "18 – 12 +9 Any armor, and a shield – Expert Yes Tactics" in page
    assert "10 18 11 +3 No armor, and no shield Intelligence dice, plus its score Skilled" in page
    assert len(ids(newcomer.opens("mastery:compare"), "class")) == 18
    assert len(ids(newcomer.opens("mastery:compare", show="non-casters"), "class")) == 7


def test_a_campaigns_comparison_leads_to_a_character_in_it(gm, campaign):
    assert gm.url("mastery:compare_in", [campaign]) in markup_of(gm.opens("campaigns:bring", campaign))
    page = markup_of(gm.opens("mastery:compare_in", campaign))
    assert f'href="{gm.url("mastery:start_in", [campaign, "orc"])}"' in page


def test_a_planned_level_says_that_it_is_a_plan(player):
    fighter = player.makes("Fighter", 1, {1: "Swords"})
    assert "In the plan, Swords is" in text_of(player.adds(fighter, 2, "Swords"))
    assert "<h2>Plan " in markup_of(player.opens("mastery:build", fighter, 2))
    assert "In the plan" not in text_of(player.adds(fighter, 1, "Axes"))


def test_unset_attributes_are_never_ticked_as_done(player):
    page = text_of(player.opens("mastery:build", player.makes("Orc", 3), 2))
    assert "Attributes Body and mind 1 Abilities" in page


TOO_MANY_SKILLS = "Skills Not legal By level 6, Lore and Stealth need 8 skill points between them, and only 7"


def test_build_by_ranks_keeps_its_count_when_it_refuses(player):
    page = text_of(player.submits("mastery:paper", class_key="Fighter", level=6, lore=6, stealth=2))
    assert TOO_MANY_SKILLS in page
    assert "Not counted" not in page


def test_build_by_ranks_counts_while_it_is_typed_and_ends_on_the_sheet(player):
    typed = {
        "class_key": "Fighter",
        "level": 6,
        "swords": "Skilled",
        "ranged": "3",
        "lore": "six",
        "Strength": 4,
    }
    tally = text_of(player.taps("mastery:paper", **typed))
    # Level 1 grants 4 weapon points and pays for two. The later levels grant 6, and Swords takes five.
    assert tally == (
        "Weapons 1 of 10 left and 2 for level 1 only "
        "Skills 5 of 8 left and 3 for level 1 only Not counted: Lore"
    )
    assert TOO_MANY_SKILLS in text_of(player.taps("mastery:paper", **typed | {"lore": 6, "stealth": 2}))
    assert not Character.objects.exists()
    page = player.submits("mastery:paper", **typed | {"lore": ""})
    assert page.request["PATH_INFO"].endswith("/sheet/")
    assert stored(Character.objects.get()).choices.attributes == {"Strength": 4}
