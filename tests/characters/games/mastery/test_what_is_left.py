"""The builder says that nothing is left only when that is so, and leads to what is."""

import html
import re
from dataclasses import replace

import pytest

from rules.mastery.bundled import bundled_rulebook
from rules.mastery.equipment.kit import Kit, Weapon
from rules.mastery.quick.build import build
from tests.factories import MasteryCharacterFactory
from tests.scenario import choices, through
from tests.visitor import markup_of, stored, text_of

NOTHING = "Nothing is left to spend or choose"


def built(player, class_name, level, **without):
    finished = build(bundled_rulebook(), choices(class_name, level), "seed").choices
    return MasteryCharacterFactory(owner=player.user, choices=replace(finished, **without))


def next_step(page):
    return re.search(
        r'class="button primary[^"]*"[^>]*>\s*([^<]*?)\s*<', markup_of(page).split('id="next-step"')[1]
    )[1]


def follow_next(player, character, level=1):
    """What Next says at each stop, as a phone shows it, until it leads to a stop for the second time."""
    page, said, seen = player.opens("mastery:build", character, level), [], set()
    while True:
        foot = markup_of(page).split('id="next-step"')[1]
        url = html.unescape(re.search(r'class="button primary[^"]*" href="([^"]*)"', foot)[1])
        if url in seen:
            return said
        seen.add(url)
        said.append(next_step(page).removeprefix("Next: "))
        if "improved" in url:
            return said
        page = player.client.get(url)


def test_next_leads_through_every_step_and_back_to_what_was_passed(player):
    # A Paladin is granted a point in Lore, whose first rank earns a pick.
    paladin = player.makes("Paladin", 1, {1: "Fire, Sacred"})
    assert follow_next(player, paladin) == [
        "skills",
        "attributes",
        "Theurgic Lore",
        "spells",
        "a weapon",
        "armor",
        "a shield",
        "gear",
        "weapons",
    ]
    assert not any("spell" in each or "pick" in each for each in stored(paladin).summary.todos)


def test_next_leads_through_the_levels_first_and_returns_to_one_with_points_left(player):
    fighter = built(player, "Fighter", 3)
    assert follow_next(player, fighter) == ["On to 2", "On to 3", "See what improved"]
    player.removes(fighter, 1, stored(fighter).choices.by_level[1][0])
    assert follow_next(player, fighter, 3)[0] == "level 1"


def test_the_pages_under_the_menu_are_steps_of_build(player):
    page = markup_of(player.opens("mastery:sheet", player.makes("Paladin")))
    menu = page.split('class="menu-items"')[1].split("</details>")[0]
    assert "/build/" not in menu
    steps = markup_of(player.opens("mastery:build", player.makes("Orc"), 1))
    assert re.findall(r'id="step-(\w+)"', steps) == ["masteries", "attributes", "abilities", "equipment"]


@pytest.mark.parametrize(
    ("without", "todo"),
    [
        ({}, NOTHING),
        ({"picks": {}}, "picks to make"),
        ({"spells": ()}, "spells to learn"),
        ({"pool_dice": {}}, "Roll the health"),
        ({"kit": Kit()}, "Choose a weapon"),
        ({"alignment": "", "picks": {}}, "Choose an alignment"),
    ],
)
def test_at_every_level_in_view_a_part_that_is_left_is_named(player, without, todo):
    cleric = built(player, "Cleric", 3, **without)
    for level in through(1, 4):
        todos = text_of(player.opens("mastery:build", cleric, level)).split("Summary")[-1]
        if level <= 3:
            assert todo in todos
        if without:
            assert NOTHING not in todos


def test_a_caster_that_has_begun_its_spells_has_the_rest_to_do(player):
    finished = stored(built(player, "Paladin", 1)).choices
    paladin = built(player, "Paladin", 1, spells=finished.spells[:1])
    assert stored(paladin).summary.todos == ["1 spell to learn."]


def test_a_player_can_skip_all_but_masteries_and_change_their_mind(player):
    points = build(bundled_rulebook(), choices("Paladin"), "seed", only_points=True).choices
    paladin = MasteryCharacterFactory(owner=player.user, choices=points)
    assert "Skip all but masteries" in text_of(player.opens("mastery:build", paladin, 1))
    here = player.url("mastery:build", [paladin, 1])
    page = player.submits("set_house_rule", paladin, "only_masteries", value="True", next=here)
    assert "Every mastery point is spent." in text_of(page)
    assert follow_next(player, paladin) == ["See what improved"]
    for route, *args in (("mastery:build", 1), ("mastery:improved", 1), ("mastery:sheet",)):
        text = text_of(player.opens(route, paladin, *args))
        assert not any(each in text for each in ("Still to do", "Set your attributes", "Choose a weapon"))
    assert "Build the whole character" in text_of(page)
    player.submits("set_house_rule", paladin, "only_masteries", value="False")
    assert follow_next(player, paladin)[0] == "attributes"


def test_a_gm_sets_only_masteries_for_the_whole_group(gm, campaign, player):
    paladin = built(player, "Paladin", 1, spells=(), pool_dice={"health": (1,)})
    player.joins(campaign, "Oda", paladin)
    assert stored(paladin).summary.todos
    gm.submits("campaigns:rules", campaign, only_masteries="True")
    assert (stored(paladin).summary.todos, follow_next(player, paladin)) == ([], ["See what improved"])


def test_the_best_rank_in_reach_counts_the_points_left_at_earlier_levels(player):
    page = player.opens("mastery:build", player.makes("Fighter", 30, {1: "Swords"}), 30, about="Swords")
    assert "0 of 2 to Basic. Its rank die is a d3. Grand Master in reach." in text_of(page)


def test_the_side_sheet_shows_no_gain_of_nothing(player):
    # An exploding d2 and an exploding d3 both average 3.
    kit = Kit((Weapon("Swords", "Heavy one-handed"),))
    page = text_of(player.opens("mastery:build", player.makes("Fighter", 1, {1: "Swords"}, kit=kit), 1))
    assert ("d3 + d3" in page, "▲ 0" in page) == (True, False)
