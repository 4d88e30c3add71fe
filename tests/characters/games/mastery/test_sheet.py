from dataclasses import replace

import pytest

from characters.games.mastery.sheet.text import sheet_lines
from characters.models import LoggedRoll
from rules.mastery.equipment.kit import Kit, Weapon
from rules.mastery.spells.spell import SAMPLES
from tests.factories import PASSWORD
from tests.scenario import through
from tests.visitor import stored, text_of

GREATSWORD = "attack:Two-handed:Swords"


@pytest.fixture
def fighter(player):
    kit = Kit((Weapon("Swords", "Two-handed"),))
    return player.makes("Fighter", 6, {through(1, 10): "Swords"}, attributes={"Strength": 4}, kit=kit)


def test_the_sheet_can_be_seen_and_rolled_from_as_at_any_level(player, fighter):
    assert "DC 8 d6 + (2d12 keep 1)" in text_of(player.opens("mastery:sheet", fighter))
    assert "DC 9 d6 + (3d6 keep 2)" in text_of(player.opens("mastery:sheet", fighter, level=10))
    assert "(as at level 10)" in text_of(
        player.taps("mastery:quick_roll", fighter, what=GREATSWORD, level=10)
    )
    assert "from 1 to 30" in text_of(player.opens("mastery:sheet", fighter, level=31))


def test_grips_styles_pairings_and_armor_change_in_place_and_can_be_undone(player):
    fili = player.makes("Fili", 4, attributes={"Agility": 7})
    weapon = {"weapon": "Light one-handed:Daggers"}
    player.taps("mastery:add_weapon", fili, weapon_type="Daggers", grip="Light one-handed")
    player.taps("mastery:pair_weapon", fili, **weapon, attribute="Agility")
    player.taps("mastery:set_style", fili, **weapon, style="Two-Weapon")
    player.taps("mastery:pair_mastery", fili, key="Thievery", attribute="Agility")
    player.taps("mastery:pair_hallmark", fili, attribute="Agility")
    player.taps("mastery:pair_defense", fili, attribute="Physique")
    player.taps("mastery:set_worn", fili, what="armor", value=3)
    page = text_of(player.opens("mastery:sheet", fili))
    for expected in (
        "Agility · DC 8 · Attack with both weapons: roll for each d12 + 1",
        "Thievery Unskilled · Agility · DC 8 d12 + d2",
        "Tier 2 · d3 · Agility DC 9",
        "Physique · Armor 3 d3 + 3",
    ):
        assert expected in page
    first = fili.snapshots.earliest("pk").pk
    restoring = text_of(player.opens("restore", fili, first))
    assert ("Thievery" in restoring, "Daggers" in restoring) == (True, False)
    player.taps("mastery:remove_weapon", fili, **weapon)
    assert stored(fili).choices.kit.weapons == ()
    player.taps("mastery:undo_pack", fili, change=fili.play_steps.latest("pk").pk)
    assert stored(fili).choices.kit.weapons == (
        Weapon("Daggers", "Light one-handed", "Two-Weapon", "Agility"),
    )


def test_a_grip_that_the_class_cannot_wield_is_refused(player):
    answer = player.taps("mastery:add_weapon", player.makes("Dwarf"), weapon_type="Axes", grip="Two-handed")
    assert "A Dwarf cannot wield two-handed weapons." in text_of(answer)


def test_a_result_shows_every_die_explosion_drop_and_bonus(player, fighter, dice_show):
    dice_show(6, 2, 3, 12, 4)
    tuning = {"source0": "Bless", "bonus0": 2, "source1": "Bless", "bonus1": 1, "target": 26}
    player.taps("mastery:roll", fighter, what=GREATSWORD, roll=1, **tuning)
    assert (
        "Total 26 Swords attack, two-handed d6 6 ✸ explodes into 2 d12 3 dropped d12 12 ✸ explodes into 4 "
        "+2 Bless +1 Bless does not stack 26 damage, which succeeds against 26"
    ) in text_of(player.opens("roll_log", fighter))


def test_a_natural_minimum_is_called_out(player, fighter, dice_show):
    dice_show(1, 1)
    assert "Fails, because every die shows a 1" in text_of(
        player.taps("mastery:quick_roll", fighter, what="trial:Lore")
    )


def test_a_repeated_roll_is_one_roll_and_undo_leaves_it(player, fighter):
    answers = [
        text_of(player.taps("mastery:quick_roll", fighter, what="defense", request_id="same"))
        for _ in range(2)
    ]
    player.taps("undo", fighter)
    assert answers[0] == answers[1]
    assert LoggedRoll.objects.count() == 1


def test_toggles_change_the_odds_and_roll_nothing(player, fighter):
    answer = player.taps(
        "mastery:roll", fighter, what="attribute:Strength", dominance="on", difficulty="difficult"
    )
    assert "d8 + d8 67% to meet 8 · average 9.0" in text_of(answer)  # 43 of 64
    assert answer["HX-Push-Url"].endswith("?what=attribute%3AStrength&dominance=on&difficulty=difficult")
    assert not LoggedRoll.objects.exists()


def test_a_miscast_trial_takes_its_target_from_the_cost(player):
    magus = player.makes("Magus", 1, {1: "Fire"})
    assert "d3 + d3 33% to meet 5" in text_of(
        player.opens("mastery:roll", magus, what="miscast:Fire", cost=5)
    )
    assert "Cannot be cast" in text_of(player.taps("mastery:roll", magus, what="miscast:Sea", roll=1))
    assert "Cannot be cast" in text_of(player.taps("mastery:quick_roll", magus, what="spell:Sea"))
    assert not LoggedRoll.objects.exists()


def test_spell_damage_takes_the_pools_that_the_player_picks(player):
    page = player.opens("mastery:roll", player.makes("Magus", 1, {1: "Fire"}), what="spell:Fire", pool0="2d6")
    assert "2d6 average 8.4" in text_of(page)


def test_a_dc_shows_who_resists_it(player, fighter):
    page = text_of(player.opens("mastery:roll", fighter, what=GREATSWORD, dc_change=6))
    assert "Mastery DC 14" in page
    assert "14 0% 0% 0% 0% 9% 28% 46%" in page


@pytest.mark.parametrize(
    ("tuning", "cause"),
    [
        ({"bonus0": "9" * 30}, "from −1,000 to 1,000"),
        ({"target": "1.5"}, "whole number"),
        ({"pool0": "9d9"}, "not on the die chart"),
        ({"difficulty": "Hard"}, "no difficulty called “Hard”"),
        ({"extra0": 50}, "at most 2 extra dice"),
        ({f"pool{row}": "4d12" for row in range(4)} | {"extra0": 1}, "17 dice"),
    ],
)
def test_an_absurd_roll_is_refused_by_name(newcomer, tuning, cause):
    assert cause in text_of(newcomer.taps("mastery:dice", roll=1, **tuning))
    assert not LoggedRoll.objects.exists()


def test_the_dice_page_needs_no_character_and_keeps_its_log_through_sign_in(newcomer, player, stranger):
    assert "Total" in text_of(newcomer.submits("mastery:dice", roll=1, bonus0=1, source0="Marker"))
    newcomer.submits("sign_in", username=player.user.username, password=PASSWORD, guest="move")
    assert "+1 Marker" in text_of(player.opens("mastery:dice"))
    assert "Marker" not in text_of(stranger.opens("mastery:dice"))


def test_the_reference_is_drawn_from_the_rulebook(newcomer):
    page = text_of(newcomer.opens("mastery:reference"))
    for expected in (
        "Grand Master 4 1 from 2 2 from 6 3 from 16 4 from 26 78",
        "Basic comes at level 3",
    ):
        assert expected in page
    assert "Sylvan Elf" in text_of(newcomer.opens("mastery:reference", chapter="classes"))


def test_the_text_sheet_says_that_an_older_wound_costs_more_to_mend(player):
    cleric = player.makes("Cleric", 1, {1: "Sea"})
    state = stored(cleric)
    healer = replace(state.evaluation, choices=replace(state.choices, spells=(SAMPLES["Mend"].spell,)))
    assert "Mend (1 magan or more;" in "\n".join(sheet_lines(healer))
