"""The party at a glance, the tabs, the starting level and the fallen."""

import re

import pytest

from characters.core import access
from characters.models import Campaign, Character
from tests.characters.games.mastery.test_play import made
from tests.factories import CHARACTER_FACTORIES
from tests.scenario import example
from tests.visitor import Visitor, markup_of, stored, text_of


def part(page, element_id, end="</section>"):
    markup = markup_of(page).partition(f'id="{element_id}"')[2].partition(end)[0]
    return " ".join(re.sub(r"<[^>]*>", " ", f"<{markup}").split())


def card(page, character):
    return part(page, f"seat-{character.slug}", "</ul>")


def test_each_role_gets_its_own_tabs(gm, campaign, player, brannoc):
    def links(who, label):
        nav = markup_of(who.opens("campaigns:rules", campaign)).partition(f'aria-label="{label}"')[2]
        return re.sub(r"<[^>]*>", " ", "<" + nav.partition("</nav>")[0]).split()

    assert links(gm, "Pages") == ["Party", "Table", "Encounters", "Journal", "Review", "Settings"]
    assert links(player, "Pages") == ["Party", "Table", "Journal", "Settings"]
    assert links(gm, "Settings") == ["People", "Rules", "Sharing"]
    assert links(player, "Settings") == ["People", "Rules"]


def test_a_card_has_the_characters_highest_and_where_they_lead(gm, campaign, player):
    scholar = player.makes(
        "Fighter", 3, {1: "Lore, Swords, Stealth, Presence", 2: "Lore, Swords"}, name="Ada"
    )
    spy = player.makes("Fighter", 3, {1: "Stealth", 2: "Stealth", 3: "Stealth"}, name="Bo")
    player.joins(campaign, "Oda", scholar, spy)
    page = gm.opens("campaigns:party", campaign)
    # A Fighter's Tactics advances by itself, so it is the highest of both, and neither leads in it.
    assert re.findall(r"(\w+) ★", card(page, scholar)) == ["Lore", "Presence", "Swords"]
    assert "Oda Tactics Basic" in card(page, scholar)
    assert "Stealth" not in card(page, scholar)
    assert "Stealth ★" in card(page, spy)
    lacking = part(page, "gaps").partition("Nobody has learned")[2]
    assert "Thievery" in lacking
    assert "Lore" not in lacking
    assert "Even your best usually fails" not in part(
        gm.opens("campaigns:party", campaign, difficulty=0), "gaps"
    )
    assert "Lore Ada" in part(gm.opens("campaigns:party", campaign, difficulty=21), "gaps")


@pytest.mark.parametrize("game", CHARACTER_FACTORIES)
def test_no_game_shows_a_wall_of_untrained_or_of_zeroes(gm, player, game):
    table = gm.starts_campaign(game=game)
    file = {"mastery": "fighter", "percentile": "climber", "competencies": "swordswoman"}[game]
    other = made(player) if game == "mastery" else player.uploads(example(file))
    player.joins(table, "Oda", CHARACTER_FACTORIES[game](owner=player.user), other)
    text = text_of(gm.opens("campaigns:party", table, difficulty=21))
    assert "What nobody covers" in text
    assert not re.search(r"Unskilled|\b0%|<1%|ML 0", text)


def test_the_gms_settings_decide_who_sees_health_and_gaps(gm, campaign, player, stranger):
    player.joins(campaign, "Oda", hero := made(player))
    stranger.joins(campaign, "Pia")
    player.taps("mastery:change_gauge", hero, gauge="health", how="set", amount=3)
    player.taps("mastery:gain_condition", hero, name="Prone")
    gm.submits("campaigns:share_roster", campaign, link="make")

    def seen(page):
        return [each in text_of(page) for each in ("Health 3 of", "Prone", "Who is best at what")]

    assert seen(gm.opens("campaigns:party", campaign)) == [True, True, True]
    assert seen(player.opens("campaigns:party", campaign)) == [True, True, False]
    assert seen(stranger.opens("campaigns:party", campaign)) == [True, True, False]
    assert (
        seen(Visitor().opens("campaigns:shared_roster", Campaign.objects.get().roster_token)) == [False] * 3
    )
    gm.submits("campaigns:save_settings", campaign)
    assert seen(stranger.opens("campaigns:party", campaign)) == [False, False, False]
    gm.submits("campaigns:save_settings", campaign, open_sheets="on")
    assert seen(stranger.opens("campaigns:party", campaign)) == [True, True, True]
    assert (
        seen(Visitor().opens("campaigns:shared_roster", Campaign.objects.get().roster_token)) == [False] * 3
    )


def test_with_closed_sheets_players_see_what_nobody_has_learned_and_no_ones_chances(
    gm, campaign, player, stranger
):
    player.joins(campaign, "Oda", player.makes("Fighter", 1, {1: "Lore"}, name="Ada"))
    stranger.joins(campaign, "Pia")
    assert "Lore Ada" in part(gm.opens("campaigns:party", campaign, difficulty=21), "gaps")
    gaps = part(stranger.opens("campaigns:party", campaign, difficulty=21), "gaps")
    assert "Thievery" in gaps
    assert not any(each in gaps for each in ("Lore", "Ada", "Chance at"))


def test_a_counter_with_a_maximum_is_a_smaller_games_health(gm, player, stranger):
    table = gm.starts_campaign(game="percentile")
    player.joins(table, "Oda", wren := CHARACTER_FACTORIES["percentile"](owner=player.user))
    player.taps("percentile:tracker_step", wren, "add-counter", name="Vigour", most=12)
    assert "Vigour 12 of 12" in card(gm.opens("campaigns:party", table), wren)
    stranger.joins(table, "Pia")
    assert "Vigour" not in stranger.opens("campaigns:party", table).text


def level_on(page):
    markup = markup_of(page)
    return int(
        re.search(r'name="level" value="(\d+)"|<option value="(\d+)" selected', markup)[0].split('"')[-2]
    )


def test_every_way_to_make_a_character_starts_at_the_campaigns_level(gm, campaign, player):
    small = gm.starts_campaign(game="competencies")
    for table in (campaign, small):
        player.joins(table, "Oda")
        gm.submits("campaigns:set_starting_level", table, level=5)
    assert level_on(player.opens("mastery:start_in", campaign, "fighter")) == 5
    assert level_on(player.opens("mastery:quick_build_in", campaign, concept="Berserker")) == 5
    assert level_on(player.opens("competencies:start_in", small, **{"class": "Fighter"})) == 5
    assert level_on(player.opens("mastery:start", "fighter")) == 1
    player.submits("campaigns:start_ready", small, starter="Duelist")
    ready = stored(Character.objects.latest("pk"))
    assert (ready.choices.level, list(ready.evaluation.problems)) == (5, [])

    preview = gm.rechecks(
        gm.sends(a_csv=b"Name,Class,Level\nAda,Fighter,\nBo,Fighter,2\n"), campaign=campaign.slug
    )
    gm.confirms(preview, row=["2", "3"])
    assert [stored(each).choices.level for each in gm.user.characters.order_by("name")] == [5, 2]


def test_the_starting_level_stays_within_the_rules(gm, campaign):
    for wrong in (0, 31, "x"):
        assert "was not changed" in text_of(gm.submits("campaigns:set_starting_level", campaign, level=wrong))
    gm.submits("campaigns:set_starting_level", campaign, level=12)
    gm.submits("campaigns:rules", campaign, max_level=10)
    assert level_on(gm.opens("mastery:start_in", campaign, "fighter")) == 10
    assert "Starting level" not in text_of(gm.opens("campaigns:rules", gm.starts_campaign(game="percentile")))


def test_a_fallen_character_is_remembered_and_offered_nothing_until_that_is_undone(gm, campaign, player):
    player.joins(campaign, "Oda", hero := made(player))
    player.taps("mastery:change_xp", hero, how="set", amount=900_000)

    gm.submits("campaigns:ask_for_a_roll", campaign, trial="trial:Lore", difficulty=8, who=hero.slug)

    def offers():
        pages = (
            player.opens("mastery:sheet", hero),
            player.opens("mastery:build", hero, stored(hero).choices.level),
        )
        in_play = access.in_the_party(campaign.members.get(is_gm=True)).exists()
        is_asked = "Your GM asks" in text_of(pages[0])
        return [
            in_play,
            is_asked,
            *(bool(re.search('id="(level-offer|onward)"', each.text)) for each in pages),
        ]

    assert offers() == [True] * 4
    player.submits("campaigns:change_seat", campaign, hero, change="fall")
    player.writes("campaigns:save_epitaph", campaign, hero, text="Held the bridge.")
    assert offers() == [False] * 4
    assert re.search(
        f"The fallen {hero.name} .* Held the bridge", text_of(gm.opens("campaigns:party", campaign))
    )
    assert hero.name not in text_of(gm.opens("campaigns:review", campaign))
    gm.submits("campaigns:change_seat", campaign, hero, change="return")
    assert offers() == [True] * 4
    assert "The fallen" not in text_of(gm.opens("campaigns:party", campaign))


def test_the_starting_level_and_the_fallen_come_back_from_a_zip_and_a_roster(gm, campaign, brannoc, stranger):
    gm.submits("campaigns:set_starting_level", campaign, level=4)
    gm.submits("campaigns:change_seat", campaign, brannoc, change="fall")
    gm.writes("campaigns:save_epitaph", campaign, brannoc, text="Held the bridge.")
    stranger.sends(a_zip=gm.opens("download_campaign", campaign).content)
    copy = Campaign.objects.latest("pk")
    assert copy.starting_level == 4
    assert list(copy.seats.values_list("fallen", "retired", "epitaph")) == [(True, True, "Held the bridge.")]

    other = stranger.starts_campaign("Another")
    preview = stranger.sends(a_csv=gm.opens("download_roster", campaign, "csv").content)
    stranger.confirms(stranger.rechecks(preview, campaign=other.slug), row=["2"])
    assert list(other.seats.values_list("fallen", "retired")) == [(True, True)]


def test_the_latest_entry_for_everyone_is_on_party_and_not_on_the_shared_roster(gm, campaign, brannoc):
    for title, audience in (("Older", "everyone"), ("The ford", "everyone"), ("The plot", "gms")):
        campaign.journal.create(title=title, audience=audience)
    assert part(gm.opens("campaigns:party", campaign), "latest-entry").startswith("Journal The ford")
    gm.submits("campaigns:share_roster", campaign, link="make")
    assert (
        "The ford" not in Visitor().opens("campaigns:shared_roster", Campaign.objects.get().roster_token).text
    )
