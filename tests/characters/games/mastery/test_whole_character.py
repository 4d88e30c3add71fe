"""Picks, equipment and spells through their pages, and the whole character wherever it is shown."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from characters.campaigns import review
from characters.models import Seat
from rules.mastery.equipment.kit import Item
from tests.scenario import example, through
from tests.visitor import markup_of, stored, text_of


@pytest.fixture
def aldith(player):
    return player.uploads(example("aldith"))


def picks(player, character, level, list_name, position, name, **more):
    return text_of(
        player.taps(
            "mastery:set_pick",
            character,
            level=level,
            list_name=list_name,
            position=position,
            name=name,
            **more,
        )
    )


def status(character):
    return review.review_of(stored(character)).status.key


def test_picks_appear_at_the_level_that_earns_them(player):
    fighter = player.makes("Fighter", 6, {through(1, 6): "Swords"})
    sixth = text_of(player.opens("mastery:abilities", fighter, part="all"))
    player.taps("mastery:set_level", fighter, level=5)
    fifth = text_of(player.opens("mastery:abilities", fighter, part="all"))
    assert ("Formation, Skilled" in fifth, "Formation, Skilled" in sixth) == (False, True)
    assert "Choose: Swords (Skilled)" in text_of(
        player.opens("mastery:abilities", fighter, 6, part="Swords (Skilled):0")
    )
    fighter = player.makes("Fighter", 6, {through(1, 6): "Swords"})
    assert "Level 5 has no such place" in picks(player, fighter, 5, "Formation", 0, "Fylking")
    picks(player, fighter, 6, "Formation", 0, "Fylking")
    sheet = player.opens("mastery:sheet", fighter)
    assert "Disengage 2 AP" in text_of(sheet)
    assert "docs/mastery/skills/tactics.md" in markup_of(sheet)


def test_a_pick_is_replaced_in_its_place_and_a_wrong_or_stale_one_is_refused(player):
    elf = player.makes("Sylvan Elf", 3, picks={"Athletics ability": ("Deft", "Swift", "Tumble")})
    stale = stored(elf).character.version
    assert "picked already" in picks(player, elf, 3, "Athletics ability", 0, "Swift")
    picks(player, elf, 3, "Athletics ability", 0, "Tumble")
    assert "has changed since" in picks(player, elf, 3, "Athletics ability", 1, "", version=stale)
    assert stored(elf).choices.picks == {"Athletics ability": ("Tumble", "Swift", "Deft")}
    assert "Waiting" in text_of(player.opens("mastery:abilities", elf, part="all"))


def test_a_clerics_alignment_opens_its_dominion_and_suggests_its_form(player):
    cleric = player.makes("Cleric")
    assert "Pestilence needs the Chaotic alignment" in text_of(
        player.opens("mastery:abilities", cleric, part="Dominion:0", show="all")
    )
    assert "suggests Profane" in text_of(player.taps("mastery:set_alignment", cleric, alignment="Chaotic"))
    page = text_of(player.opens("mastery:abilities", cleric, part="Dominion:0"))
    assert ("Pestilence" in page, "Hallowed " in page) == (True, False)


def test_a_player_adds_an_ability_of_their_own(player, aldith):
    player.taps("mastery:add_own_ability", aldith, name="<i>Juggler", note="Three knives")
    assert "<i>Juggler Three knives" in text_of(player.opens("mastery:sheet", aldith))
    player.taps("mastery:remove_own_ability", aldith, name="<i>Juggler")
    assert stored(aldith).choices.own_abilities == ()


def test_a_weapon_is_found_with_its_dice_and_mean_and_two_may_share_a_type_and_grip(player):
    ranger = player.makes("Ranger", 3, {through(1, 3): "Projectiles"}, attributes={"Physique": 4})
    # Exploding, a d6 averages 4.2 and a d8 5.14.
    assert "attack d6 + d8 + 2, average 11.3" in text_of(
        player.opens("mastery:equipment", ranger, find="bow")
    )
    assert "Did you mean Warbow" in text_of(player.opens("mastery:equipment", ranger, find="warbwo"))
    for name in ("Warbow", "Selfbow", "Warbow"):
        player.taps(
            "mastery:add_weapon", ranger, weapon_type="Projectiles", grip="Heavy projectile", name=name
        )
    assert [(each.name, each.style) for each in stored(ranger).choices.kit.weapons] == [
        ("Warbow", "Ranged"),
        ("Selfbow", "Ranged"),
    ]
    assert "Aim 2+ to 250 ft, 3+ to 500 ft, 3+ to 750 ft" in text_of(player.opens("mastery:sheet", ranger))


def test_another_grip_brings_a_style_that_fits(player, aldith):
    player.taps(
        "mastery:set_grip",
        aldith,
        weapon="Versatile in one hand:Swords:Longsword",
        grip="Versatile in two hands",
    )
    assert stored(aldith).choices.kit.weapons[0].style == "Two-Handed Weapon"
    answer = player.taps(
        "mastery:set_style", aldith, weapon="Versatile in one hand:Swords:Longsword", style=""
    )
    assert "put away or changed meanwhile" in text_of(answer)


def test_gear_is_added_once_for_each_request_and_stacks(player, aldith):
    for _ in range(2):
        player.taps("mastery:buy", aldith, ware="Torch", how="take", count=4, request_id="same")
    player.taps("mastery:pack_item", aldith, thing="packed:Torch")
    assert "Load 9 of 11" in text_of(player.opens("mastery:equipment", aldith, part="gear"))
    player.taps("mastery:drop", aldith, thing="carried:Odd idol")
    assert stored(aldith).choices.kit.gear == (Item("Torch", 7),)
    assert "How many: Enter a whole number" in text_of(
        player.taps("mastery:buy", aldith, ware="Torch", how="buy", count="a few")
    )


def test_a_spell_is_costed_before_it_is_saved(player, aldith):
    spell = {
        "form": "Sacred",
        "command": "Evoke",
        "reach": "Distant",
        "scale": "Large",
        "duration": "Instantaneous",
    }
    spell |= {"condition_tier": 1, "effects": 1}
    assert "5 magan Moderate · DC 5" in text_of(player.taps("mastery:make_spell", aldith, **spell))
    assert player.submits("mastery:make_spell", aldith, save=1, **spell).status_code == 422
    assert "another spell called Dawn" in text_of(
        player.submits("mastery:make_spell", aldith, save=1, name="dawn", **spell)
    )
    player.submits("mastery:make_spell", aldith, save=1, name="Noon", replaces="Dawn", **spell)
    player.taps("mastery:learn_sample", aldith, name="Mend")
    player.taps("mastery:forget_spell", aldith, name="Sacred Bolt")
    assert [(each.name, each.cost) for each in stored(aldith).choices.spells] == [("Noon", 5), ("Mend", 1)]


def test_the_shared_sheet_its_text_the_review_and_the_roster_show_it_all(
    gm, campaign, player, newcomer, aldith
):
    player.joins(campaign, "Oda", aldith)
    player.submits("share", aldith, link="make")
    token = stored(aldith).character.share_token
    for page in (
        newcomer.opens("shared_sheet", token),
        newcomer.opens("shared_sheet_text", token),
        gm.opens("campaigns:character", campaign, aldith),
    ):
        for expected in (
            "Health 7",
            "Magan 9",
            "Longsword",
            "Byrnie",
            "Cutting 14",
            "Climbing",
            "Swift",
            "Dawn",
            "Odd idol",
            "Charge",
        ):
            assert expected in text_of(page), page.request
    assert "Health 5 of 7 Magan 9 of 9" in text_of(gm.opens("campaigns:party", campaign))
    roster = gm.opens("download_roster", campaign, "csv").content
    assert all(
        each in roster.decode() for each in ('"Strength score"', '"Sheet: Health"', "Sacred Bolt; Dawn")
    )
    preview = text_of(gm.sends(party_csv=roster))
    assert ("only a character file can bring them in" in preview, "is unknown" in preview) == (True, False)


def test_equipment_spells_and_waiting_picks_leave_an_approval_alone_and_a_pick_does_not(
    gm, campaign, player, aldith
):
    player.joins(campaign, "Oda", aldith)
    picks(player, aldith, 2, "Theurgic Lore", 0, "Daeva Slayer")
    gm.approves(campaign, aldith)
    player.taps("mastery:wear", aldith, name="Full Plate")
    player.taps("mastery:learn_sample", aldith, name="Mend")
    picks(player, aldith, 3, "Theurgic Lore", 1, "Daeva Warder")
    assert (status(aldith), len(stored(aldith).choices.picks["Theurgic Lore"])) == ("approved", 2)
    assert "Armor worn: Byrnie → Full Plate" in text_of(gm.opens("campaigns:character", campaign, aldith))
    picks(player, aldith, 2, "Athletics ability", 0, "Deft")
    assert status(aldith) == "changed"


def test_an_upgrade_keeps_an_approval_whose_figures_were_corrected(gm, campaign, player):
    elf = player.makes("Sylvan Elf")
    player.joins(campaign, "Oda", elf)
    gm.approves(campaign, elf)
    today = Seat.objects.get().approved_figures
    Seat.objects.update(approved_figures=today | {"trial:Athletics": "d3 + d3, DC 4"})
    assert status(elf) == "rules_changed"
    import_module("characters.migrations.0006_corrected_figures").drop_corrected_figures(
        apps, SimpleNamespace(connection=connection)
    )
    assert status(elf) == "approved"


def test_a_gm_edits_a_homebrew_classs_vitals(gm, campaign, player):
    monk = {
        "name": "Monk",
        "weapon_progression": "Master",
        "skill_progression": "Master",
        "weapon_cap": "Master",
        "entropic_count": 0,
    }
    key = gm.adds_homebrew(campaign, "classes", **monk)
    player.joins(campaign, "Oda")
    player.submits("mastery:start_in", campaign, "Monk", level=3)
    character = campaign.seats.get().character
    for tier in (1, 2):
        player.taps("mastery:type_die", character, pool="health", tier=tier, value=2)
    assert "Health 6 Speed 5" in text_of(player.opens("mastery:sheet", character))
    gm.approves(campaign, character)
    gm.changes_homebrew(campaign, "classes", key, **monk, health_per_3_levels=5, small="on")
    assert "Health 9 Speed 4" in text_of(player.opens("mastery:sheet", character))
    assert status(character) == "rules_changed"


def test_the_later_printing_reaches_rolls_the_matrix_the_dice_page_and_the_rules(
    gm, campaign, player, newcomer, brannoc
):
    gm.submits("campaigns:rules", campaign, printing="later")
    assert "to meet 7" in text_of(
        player.opens("mastery:roll", brannoc, what="trial:Lore", difficulty="Difficult")
    )
    assert '<option value="7" selected>Difficult (7)' in markup_of(
        gm.opens("campaigns:party", campaign, difficulty=7)
    )
    gm.submits("campaigns:roll", campaign, trial="trial:Lore", who=brannoc.slug, difficulty=23)
    assert "Impossible" in text_of(gm.opens("campaigns:table", campaign)).partition("Lore trial")[2]
    for query, expected in (
        ({}, ("Difficult 7", "a d2 never explodes")),
        ({"class": "Cleric"}, ("Sacred, Profane or Void",)),
    ):
        for page in (
            player.opens("mastery:campaign_reference", campaign, **query),
            newcomer.opens("mastery:reference", printing="later", **query),
        ):
            assert all(each in text_of(page) for each in expected)
    tuning = {"printing": "later", "pool0": "1d2"}
    assert "average 1.5" in text_of(newcomer.opens("mastery:dice", kind="attack", **tuning))
    assert "to meet 3" in text_of(newcomer.opens("mastery:dice", difficulty="Easy", **tuning))


def test_a_shield_taken_after_the_sword_puts_it_in_one_hand(player):
    fighter = player.makes()
    player.taps(
        "mastery:add_weapon", fighter, weapon_type="Swords", grip="Versatile in two hands", name="Longsword"
    )
    player.taps("mastery:hold_shield", fighter, name="Heater")
    [sword] = stored(fighter).choices.kit.weapons
    assert (sword.grip, sword.style) == ("Versatile in one hand", "Weapon and Shield")
