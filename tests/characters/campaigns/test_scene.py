"""A scene at the Table: foes, a GM's steps and rolls, and the news that open pages get."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Campaign, Character, Foe, LoggedRoll, PlayStep
from tests.characters.games.mastery.test_play import left, made
from tests.factories import UserFactory
from tests.scenario import FOE
from tests.visitor import LIVE, Visitor, stored, text_of


@pytest.fixture
def aldith(player, campaign):
    """She has 16 health, and a Byrnie."""
    player.joins(campaign, "Oda", character := made(player))
    return character


@pytest.fixture
def orc(gm, campaign):
    gm.submits("campaigns:new_foe", campaign, name="Orc", **FOE)
    return Foe.objects.get()


def table(visitor, campaign):
    return text_of(visitor.opens("campaigns:table", campaign))


def hurts(gm, campaign, who, amount, **more):
    values = {"gauge": "health", "how": "lose", "amount": amount} | more
    return gm.taps("mastery:scene_step", campaign, who, "change-gauge", **values)


def test_the_player_sees_that_the_gm_hurt_them_and_can_take_it_back(gm, campaign, player, aldith):
    for _ in range(2):
        hurts(gm, campaign, aldith, 5, request_id="same")
    assert left(aldith) == 11
    assert "From your GM: Lost 5" in text_of(player.opens("mastery:sheet", aldith))
    player.taps("mastery:take_back", aldith, change=PlayStep.objects.get().pk)
    assert left(aldith) == 16
    assert "From your GM" not in text_of(player.opens("mastery:sheet", aldith))


def test_a_foes_attack_is_applied_with_its_working(gm, campaign, aldith, orc, dice_show):
    dice_show(5, 4)
    assert "Apply it to Aldith" in text_of(gm.taps("mastery:scene_roll", campaign, attack=orc.slug))
    assert LoggedRoll.objects.get().result["total"] == 9
    dice_show(2)
    sent = {"attack": 12, "hit_type": "Cutting", "defend": 1}
    answer = gm.taps("mastery:scene_apply", campaign, target=orc.slug, **sent)
    assert re.search(r'name="to_health"[^>]*value="7"', answer.text)  # 12, less a die of 2 and resistance 3
    assert "Orc Quick foe · hidden 22 / 22" in table(gm, campaign)
    gm.taps("mastery:scene_step", campaign, orc, "take-hit", hit_type="Cutting", to_health=7)
    assert "Orc Quick foe · hidden 15 / 22" in table(gm, campaign)


def test_a_round_passes_for_everyone_in_one_step_that_can_be_taken_back(gm, campaign, aldith, orc):
    for who in (aldith, orc):
        gm.taps("mastery:scene_step", campaign, who, "gain-condition", name="Impaired", tiers=2)
    for _ in range(2):
        gm.taps("mastery:scene_all", campaign, "next-round", request_id="same")
    assert table(gm, campaign).count("Impaired 1") == 2
    hurts(gm, campaign, orc, 4)
    for expected in ("Taken back for Aldith and Orc.", "Nothing was left"):
        assert expected in text_of(gm.taps("mastery:scene_take_back", campaign, sent="same"))
    page = table(gm, campaign)
    assert (page.count("Impaired 2"), "18 / 22" in page) == (2, True)


def test_a_rest_reaches_the_party_and_no_foe(gm, campaign, aldith, orc, dice_show):
    gm.joins(campaign, "keeper", witch := made(gm), hidden=True)
    for who in (aldith, witch, orc):
        hurts(gm, campaign, who, 2)
    gm.taps("mastery:scene_all", campaign, "rest", name="Bed Rest")
    assert (left(aldith), left(witch)) == (16, 14)
    assert "20 / 22" in table(gm, campaign)


def test_a_foes_rolls_are_secret_until_it_is_shown_and_its_health_stays_so(gm, campaign, player, aldith, orc):
    gm.taps("mastery:scene_roll", campaign, attack=orc.slug)
    assert "Orc" not in table(player, campaign)
    gm.submits("campaigns:change_foe", campaign, orc, change="show_apart")
    gm.taps("mastery:scene_roll", campaign, resist=orc.slug, resist_with="Wisdom", against=3)
    page = table(player, campaign)
    assert "Foes Orc Rolls Orc" in page
    assert "Wisdom trial" in page
    assert not re.search("Attack|/ 22", page)


def test_foes_of_either_kind_are_copied_once_rested_and_hidden(gm, campaign, player, aldith, orc):
    gm.joins(campaign, "keeper", witch := made(gm), hidden=True)
    Character.objects.filter(pk=witch.pk).update(name="Witch")
    for foe in (orc, witch):
        hurts(gm, campaign, foe, 1)
        for _ in range(2):
            gm.submits("campaigns:copy_foe", campaign, foe, copies=3, request_id=foe.slug)
    rows = re.findall(r"((?:Witch|Orc)(?: \d)?) (?:Paladin 6|Quick foe) · hidden (\d+)", table(gm, campaign))
    assert rows == [
        *[("Witch", "15"), *((f"Witch {number}", "16") for number in (2, 3, 4))],
        *[("Orc", "21"), *((f"Orc {number}", "22") for number in (2, 3, 4))],
    ]
    assert not re.search("Witch|Orc", table(player, campaign))
    assert "not for you" in text_of(gm.submits("campaigns:copy_foe", campaign, aldith, copies=1))


def test_a_foe_that_is_kept_for_later_misses_the_rounds_and_comes_back_as_it_was(gm, campaign, aldith, orc):
    gm.taps("mastery:scene_step", campaign, orc, "gain-condition", name="Impaired", tiers=2)
    gm.submits("campaigns:change_foe", campaign, orc, change="retire")
    gm.taps("mastery:scene_all", campaign, "next-round")
    assert "Kept for later: 1 Orc" in table(gm, campaign)
    gm.submits("campaigns:change_foe", campaign, orc, change="return")
    assert "Impaired 2" in table(gm, campaign)


def test_a_step_on_a_foe_that_another_gm_removed_says_so(gm, campaign, orc):
    gm.submits("campaigns:change_foe", campaign, orc, change="take_out")
    assert hurts(gm, campaign, orc, 1).status_code == 404


def test_a_quick_foes_dice_are_checked(gm, campaign):
    for dice, message in (("d7", "not on the die chart"), ("d6 - d4", "Only a number can be taken away")):
        assert message in text_of(
            gm.submits("campaigns:new_foe", campaign, name="Orc", **FOE | {"attack": dice})
        )
    assert not Foe.objects.exists()


@pytest.mark.parametrize("change", ["hide", "show_apart"])
def test_a_gms_character_is_outside_review_the_matrix_and_level_ups(gm, campaign, brannoc, change):
    gm.joins(campaign, "keeper", witch := gm.makes("Fili", 9, name="Witch"))
    gm.submits("campaigns:change_seat", campaign, witch, change=change)
    assert "Witch" not in text_of(gm.opens("campaigns:review", campaign))
    assert "Witch" not in text_of(gm.opens("campaigns:party", campaign)).partition("Who is best")[2]
    gm.submits("campaigns:level_up", campaign, who=[witch.slug, brannoc.slug])
    assert stored(witch).choices.level == 9


def test_foes_travel_in_a_gms_zip_and_in_no_players(gm, campaign, player, stranger, aldith, orc):
    hurts(gm, campaign, orc, 4)
    stranger.sends(a_zip=gm.opens("download_campaign", campaign).content)
    assert "Orc Quick foe · hidden 18 / 22" in table(stranger, Campaign.objects.latest("pk"))
    Visitor(UserFactory()).sends(a_zip=player.opens("download_campaign", campaign).content)
    assert (Campaign.objects.count(), Foe.objects.count()) == (3, 2)


def test_a_poll_brings_only_the_row_or_the_roll_that_is_new(gm, campaign, player, stranger, aldith, orc):
    stranger.joins(campaign, "Pia")

    def news_of(action):
        polls = [(each, each.poll_of("campaigns:table", campaign)) for each in (gm, player, stranger)]
        action()
        answers = [each.client.get(url) for each, url in polls]
        assert all(each.status_code in (200, 204) for each in answers)
        return [re.findall(r'id="(cells|roll)-\w+"(?! data-unchanged)', each.text) for each in answers]

    assert news_of(lambda: hurts(gm, campaign, aldith, 1)) == [["cells"], ["cells"], []]
    assert news_of(lambda: hurts(gm, campaign, orc, 1)) == [["cells"], [], []]
    assert news_of(lambda: player.taps("mastery:quick_roll", aldith, what="defense")) == [["roll"]] * 3
    assert news_of(lambda: gm.taps("mastery:scene_roll", campaign, attack=orc.slug)) == [["roll"], [], []]


def test_a_players_open_sheet_hears_of_the_gms_step(gm, campaign, player, aldith):
    poll = player.poll_of("mastery:sheet", aldith)
    assert player.client.get(poll).status_code == 204
    hurts(gm, campaign, aldith, 1)
    assert player.client.get(poll).status_code == 205


def test_the_table_makes_as_many_queries_for_one_of_each_as_for_many(gm, campaign, player, aldith, orc):
    gm.joins(campaign, "keeper", made(gm), hidden=True)  # Namesakes cost one query, however many.
    gm.opens("campaigns:table", campaign)
    counts = []
    for _ in range(2):
        gm.taps("mastery:scene_roll", campaign, attack=orc.slug)
        with CaptureQueriesContext(connection) as queries:
            gm.opens("campaigns:table", campaign)
        counts.append(len(queries))
        player.joins(campaign, "Oda", *(made(player) for _ in range(5)))
        gm.submits("campaigns:copy_foe", campaign, orc, copies=9)
    assert counts[0] == counts[1]


def test_a_rows_basis_changes_with_what_a_chance_depends_on(gm, campaign, player, aldith):
    def basis():
        return re.search(r'data-basis="(\w+)"', gm.opens("campaigns:table", campaign).text)[1]

    seen = [basis()]
    hurts(gm, campaign, aldith, 1)
    assert basis() == seen[0]
    for change in (
        lambda: player.taps("mastery:set_level", aldith, level=1),
        lambda: player.taps("undo", aldith, step=stored(aldith).character.cursor_id),
        lambda: player.taps("mastery:set_modifier", aldith, on="dominance"),
    ):
        change()
        seen.append(basis())
    assert len(set(seen)) == 4


def test_a_gms_step_is_answered_with_the_news_for_that_table_only(gm, campaign, player, aldith, orc):
    def answer_to(poll):
        url = gm.url("mastery:scene_step", [campaign, orc, "change-gauge"])
        answer = gm.posts(url, {"gauge": "health", "how": "lose", "amount": 1}, LIVE | {"Page-Poll": poll})
        return re.findall(r'id="cells-(\w+)"', answer.text), answer["HX-Trigger"]

    poll = gm.poll_of("campaigns:table", campaign)
    assert answer_to(poll) == ([orc.slug], "")
    assert answer_to(poll.replace(campaign.slug, "another")) == ([], "page:changed")
    assert answer_to(poll.replace("seen=gm", "seen=gm9")) == ([], "page:changed")
