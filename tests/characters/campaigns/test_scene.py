"""A scene at the Table: foes, a GM's steps and rolls, and what open pages learn of them."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Campaign, Character, Foe, PlayStep
from rules.mastery.equipment.kit import Kit
from tests.characters.games.mastery.test_play import left, made
from tests.factories import UserFactory
from tests.fighting import AtTheTable
from tests.visitor import Visitor, stored, text_of


@pytest.fixture
def aldith(player, campaign):
    """She has 16 health, and a Byrnie."""
    player.joins(campaign, "Oda", character := made(player))
    return character


@pytest.fixture
def orc(gm, campaign):
    gm.makes_foe(campaign, "Orc")
    return Foe.objects.get()


def table(visitor, campaign):
    return text_of(visitor.opens("campaigns:table", campaign))


def hurts(gm, campaign, who, amount, **more):
    values = {"gauge": "health", "how": "lose", "amount": amount} | more
    return gm.taps("mastery:scene_step", campaign, who, "change-gauge", **values)


def test_the_player_sees_that_the_gm_hurt_them_and_can_undo_it(gm, campaign, player, aldith):
    for _ in range(2):
        hurts(gm, campaign, aldith, 5, request_id="same")
    assert left(aldith) == 11
    assert "From your GM: Lost 5" in text_of(player.opens("mastery:sheet", aldith))
    player.taps("mastery:undo_play", aldith, change=PlayStep.objects.get().pk)
    assert left(aldith) == 16
    assert "From your GM" not in text_of(player.opens("mastery:sheet", aldith))


def test_a_rest_reaches_the_party_and_no_foe(gm, campaign, aldith, orc, dice_show):
    gm.joins(campaign, "keeper", witch := made(gm), hidden=True)
    for who in (aldith, witch, orc):
        hurts(gm, campaign, who, 2)
    gm.taps("mastery:scene_rest", campaign, name="Bed Rest")
    assert (left(aldith), left(witch)) == (16, 14)
    assert "20 / 22" in table(gm, campaign)


def test_foes_of_either_kind_are_copied_once_rested_and_hidden(gm, campaign, player, aldith, orc):
    gm.joins(campaign, "keeper", witch := made(gm), hidden=True)
    Character.objects.filter(pk=witch.pk).update(name="Witch")
    for foe in (orc, witch):
        hurts(gm, campaign, foe, 1)
        for _ in range(2):
            gm.submits("campaigns:copy_foe", campaign, foe, copies=3, request_id=foe.slug)
    rows = re.findall(
        r"((?:Witch|Orc)(?: \d)?) (?:Paladin 6 · 14 magan|No tier or rank) · hidden .*?: (\d+) /",
        table(gm, campaign),
    )
    assert rows == [
        *[("Witch", "15"), *((f"Witch {number}", "16") for number in (2, 3, 4))],
        *[("Orc", "21"), *((f"Orc {number}", "22") for number in (2, 3, 4))],
    ]
    assert not re.search("Witch|Orc", table(player, campaign))
    assert "not for you" in text_of(gm.submits("campaigns:copy_foe", campaign, aldith, copies=1))


def test_a_foe_with_a_sheet_that_is_retired_is_found_on_the_party_page(gm, campaign, player, aldith):
    gm.joins(campaign, "keeper", witch := gm.makes(name="Witch"), hidden=True)
    gm.submits("campaigns:change_seat", campaign, witch, change="retire")
    assert "Witch" not in table(gm, campaign)
    assert re.search("Retired .*Witch", text_of(gm.opens("campaigns:party", campaign)))
    assert "Witch" not in text_of(player.opens("campaigns:party", campaign))


def test_a_step_on_a_foe_that_another_gm_removed_says_so(gm, campaign, orc):
    gm.submits("campaigns:change_foe", campaign, orc, change="take_out")
    assert hurts(gm, campaign, orc, 1).status_code == 404


def test_a_foes_dice_are_checked(gm, campaign):
    for dice, message in (("d7", "not on the die chart"), ("d6 - d4", "Only a number can be taken away")):
        assert message in text_of(gm.makes_foe(campaign, **{"attack-1-dice": dice}))
    assert not Foe.objects.exists()


@pytest.mark.parametrize("change", ["hide", "show_as_foe"])
def test_a_gms_character_is_outside_review_the_matrix_and_level_ups(gm, campaign, brannoc, change):
    gm.joins(campaign, "keeper", witch := gm.makes("Fili", 9, name="Witch"))
    gm.submits("campaigns:change_seat", campaign, witch, change=change)
    assert "Witch" not in text_of(gm.opens("campaigns:review", campaign))
    assert "Witch" not in text_of(gm.opens("campaigns:party", campaign)).partition("Who is best")[2]
    gm.submits("campaigns:give", campaign, level="on", who=[witch.slug, brannoc.slug])
    assert stored(witch).choices.level == 9


def test_foes_travel_in_a_gms_zip_and_in_no_players(gm, campaign, player, stranger, aldith, orc):
    hurts(gm, campaign, orc, 4)
    stranger.sends(a_zip=gm.opens("download_campaign", campaign).content)
    assert "hidden Hurt or heal Orc: 18 / 22" in table(stranger, Campaign.objects.latest("pk"))
    Visitor(UserFactory()).sends(a_zip=player.opens("download_campaign", campaign).content)
    assert (Campaign.objects.count(), Foe.objects.count()) == (3, 2)


def test_a_players_open_sheet_hears_of_the_gms_step_and_open_roll(gm, campaign, player, aldith):
    for action, is_news in (
        (lambda: None, False),
        (lambda: hurts(gm, campaign, aldith, 1), True),
        (lambda: gm.taps("campaigns:roll", campaign, trial="trial:Lore", who=aldith.slug), True),
        (lambda: gm.taps("campaigns:roll", campaign, trial="trial:Lore", who=aldith.slug, secret=1), False),
    ):
        is_stale = player.staleness_of("mastery:sheet", aldith)
        action()
        assert is_stale() == is_news


def test_the_table_makes_as_many_queries_for_one_of_each_as_for_many(gm, campaign, player, aldith, orc):
    player.joins(campaign, "Oda", made(player))  # Namesakes cost one query, however many.
    player.opens("mastery:sheet", aldith)  # The first page also fills the caches.
    keeper, counts = AtTheTable(gm, campaign), []
    for _ in range(2):
        keeper.begins_round()
        keeper.attacks(orc, aldith, total=9)
        with CaptureQueriesContext(connection) as queries:
            for visitor in (gm, player):
                visitor.opens("campaigns:table", campaign)
            player.opens("mastery:sheet", aldith)
        counts.append(len(queries))
        player.joins(campaign, "Oda", *(made(player) for _ in range(5)))
        gm.submits("campaigns:copy_foe", campaign, orc, copies=9)
    assert counts[0] == counts[1]


def test_a_gms_attack_for_a_caster_pays_for_the_spell(gm, campaign, player, orc, dice_show):
    player.joins(campaign, "Oda", caster := made(player, kit=Kit()))
    keeper = AtTheTable(gm, campaign)
    dice_show(2, 3, 1)
    keeper.attacks(caster, orc)
    assert ("Flame Dart, fails Agility" in keeper.applies(), left(caster, "magan")) == (True, 12)
    gm.taps("mastery:scene_step", campaign, caster, "gain-condition", name="Catatonic")
    question = gm.is_asked("mastery:scene_attack", campaign, caster, **keeper.attack_form(caster, orc))
    assert ("cannot cast" in text_of(question), left(caster, "magan")) == (True, 12)
