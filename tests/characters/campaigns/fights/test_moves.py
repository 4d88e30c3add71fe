"""Declared spells, creatures' attacks and maneuvers in a fight."""

import re

import pytest

from rules.mastery.equipment.kit import Kit, Weapon
from tests.characters.campaigns.fights.helpers import declares
from tests.characters.games.mastery.test_play import left
from tests.rules.mastery.test_play import TIERS
from tests.scenario import through
from tests.visitor import hidden


def test_a_maneuver_pays_its_price_and_shows_its_line_to_the_gm(
    keeper, oda, player, campaign, aldith, new_foe
):
    dummy = new_foe(ap=1)
    keeper.begins_round()
    oda.attacks(aldith, dummy, move="use:Charge", total=11)
    assert "Charge: Run at least 15 feet" in keeper.page
    keeper.applies()
    assert (keeper.health(dummy), keeper.ap(aldith)) == (14, 0)


def test_a_neighbor_stabilizes_the_dying_for_two_ap(keeper, oda, stranger, brings, fight, aldith):
    berin = brings("Berin", stranger)
    keeper.taps("step", berin, "change-gauge", gauge="health", how="lose", amount=16)
    assert "Dying: 4 left, roll due" in keeper.page
    oda.attacks(aldith, berin, move="stabilize")
    assert (keeper.combatant(berin).play.dying, keeper.ap(aldith)) == (None, 0)
    assert "Out of the fight Berin" in keeper.page


def test_a_spell_that_was_declared_on_the_sheet_is_not_paid_for_again(
    keeper, oda, player, fight, aldith, orc, dice_show
):
    stakes = hidden(player.opens("mastery:sheet", aldith, drawer="cast", spell="Flame Dart"), "confirmed")
    player.taps("mastery:cast", aldith, spell="Flame Dart", declared=stakes)
    assert (left(aldith, "magan"), keeper.lineup.entrants[0].phases) == (12, ("Fast",))
    dice_show(1)
    oda.attacks(aldith, orc, move="cast:Flame Dart", total=7)
    keeper.applies()
    assert (left(aldith, "magan"), keeper.health(orc), keeper.combatant(aldith).play.declared) == (
        12,
        15,
        None,
    )


def test_a_declared_spell_pays_for_one_casting(keeper, oda, player, fight, aldith, orc, dice_show):
    declares(player, aldith)
    dice_show(1)
    for _ in range(2):
        oda.attacks(aldith, orc, move="cast:Flame Dart", total=7)
    assert "was not cast" not in oda.ends_turn(aldith) + keeper.page
    for _ in range(2):
        keeper.applies()
    assert (left(aldith, "magan"), keeper.health(orc)) == (14 - 2 * 2, 22 - 2 * 7)


def test_a_spell_can_be_declared_for_the_next_round_and_goes_with_its_turn(keeper, player, fight, aldith):
    for _ in range(2):
        keeper.ends_turn()
    declares(player, aldith)
    keeper.begins_round()
    assert keeper.combatant(aldith).play.declared
    keeper.ends_turn(aldith)
    assert "Flame Dart was not cast" in keeper.page
    assert keeper.combatant(aldith).play.declared is None


@pytest.mark.parametrize("losses", [[6], [1, 6]])
def test_each_wound_while_casting_needs_a_trial_that_cannot_be_forced(
    keeper, oda, player, fight, aldith, orc, dice_show, losses
):
    declares(player, aldith)
    for amount in losses:
        keeper.taps("step", aldith, "change-gauge", gauge="health", how="lose", amount=amount)
    dice_show(2, 2, 2, 2, 1)
    assert "miscast" in oda.attacks(aldith, orc, move="cast:Flame Dart", force="on", total=7)
    assert keeper.combatant(aldith).play.tier_of("Exhausted") == 0


def test_a_spell_that_was_miscast_on_the_sheet_must_be_forced(
    keeper, oda, player, fight, aldith, orc, dice_show
):
    declares(player, aldith, cost=6)
    player.taps("mastery:finish_spell", aldith, name="Flame Dart", how="cast", total=3)
    dice_show(1)
    assert "Flame Dart is miscast" in oda.attacks(aldith, orc, move="cast:Flame Dart", total=7)
    oda.attacks(aldith, orc, move="cast:Flame Dart", force="on", total=7)
    keeper.applies()
    assert (keeper.health(orc), keeper.combatant(aldith).play.tier_of("Exhausted")) == (15, 1)


def test_an_epic_creature_has_a_row_and_its_ap_in_each_of_its_phases(keeper, aldith, new_foe):
    bear = new_foe(creature="cave-bear")
    keeper.begins_round(die=6)
    assert keeper.page.count("Hurt or heal Cave Bear") == 2
    for _ in range(2):
        while keeper.whose_turn != "Cave Bear":
            keeper.ends_turn()
        assert keeper.ap(bear) == 2
        keeper.taps("declare", bear, ap=1)
        keeper.ends_turn()


@pytest.fixture
def master_of(player, campaign):
    def make(kind, grip):
        kit = Kit((Weapon(kind, grip),))
        master = player.makes(
            "Orc", 20, {through(1, 20): kind}, kit=kit, attributes=TIERS | {"Perception": 4}
        )
        player.joins(campaign, "Oda", master)
        return master

    return make


@pytest.mark.parametrize(
    ("kind", "grip", "maneuver", "typed", "lost"),
    [
        ("Axes", "Heavy one-handed", "Horn Thrust", {"total": 5}, (5, 0)),
        ("Daggers", "Light one-handed", "Finding the Gap", {"aim": 4, "total": 9}, (9, 0)),
        ("Daggers", "Light one-handed", "Finding the Gap", {"aim": 3}, (0, 0)),
        ("Projectiles", "Heavy projectile", "Threading the Needle", {"aim": 4, "total": 9}, (9, 0)),
        ("Projectiles", "Heavy projectile", "Threading the Needle", {"aim": 3}, (0, 0)),
        ("Bludgeons", "Heavy one-handed", "Rupture", {"total": 9, "type": "Cutting"}, (4, 9 - 3)),
        ("Axes", "Heavy one-handed", "Coup de Grace", {"total": 9, "type": "Cutting"}, (0, 9)),
    ],
)
def test_a_maneuver_can_go_past_armor(
    keeper, oda, master_of, new_foe, dice_show, kind, grip, maneuver, typed, lost
):
    """Aiming at a gap is against 2 + 2. Rupture adds the tier of a d6, which is 4."""
    knight, master = new_foe(ap=1, durability=20), master_of(kind, grip)
    keeper.begins_round()
    dice_show(1)
    assert re.search(
        "Waiting for the GM|a miss", oda.attacks(master, knight, move=f"use:{maneuver}", **typed)
    )
    if keeper.waiting:
        keeper.applies()
    assert (keeper.combatant(knight).health.lost, keeper.combatant(knight).armor.lost) == lost


def test_disarm_does_no_damage_and_hew_meets_no_defense(keeper, oda, master_of, new_foe, dice_show):
    axeman, orc = master_of("Axes", "Heavy one-handed"), new_foe()
    dice_show(1, 1, 1, 1)
    assert "a hit" in oda.attacks(axeman, orc, move="use:Disarm", total=9, type="Cutting")
    assert (len(keeper.waiting), keeper.combatant(orc).health.lost) == (0, 0)
    oda.attacks(axeman, orc, move="use:Hew", total=8, type="Cutting")
    keeper.applies()
    assert keeper.combatant(orc).health.lost == 8 - 3


def test_a_restricted_foe_meets_finding_the_gap_with_a_trial(keeper, oda, master_of, orc, dice_show):
    keeper.attacks("nobody", orc, condition="Restricted")
    dice_show(1)
    oda.attacks(master_of("Daggers", "Light one-handed"), orc, move="use:Finding the Gap", total=9)
    assert "fails Strength" in keeper.applies()
    assert keeper.health(orc) == 22 - 9


def test_a_creatures_half_sword_does_not_roll_its_weapon(keeper, aldith, new_foe):
    keeper.attacks(new_foe(creature="knight-servile"), aldith, move="use:Half-Sword")
    assert (keeper.waiting.count(), left(aldith)) == (0, 16)
