"""Every roll of a fight can be a typed total. `dice_show()` with no faces fails any roll by the app."""

import re

from rules.mastery.equipment.kit import Details, Kit, Weapon
from rules.mastery.items.bonuses import ItemBonus
from tests.characters.campaigns.fights.helpers import spells
from tests.rules.mastery.test_play import TIERS
from tests.scenario import through


def test_a_gm_with_real_dice_is_asked_for_a_foes_defense(keeper, oda, fight, aldith, orc, dice_show):
    keeper.taps("arrange", foes_dice="real")
    dice_show()
    oda.attacks(aldith, orc, total=8)
    assert "Waiting for your dice" in keeper.page
    assert "answered already" in oda.answers(defend="", total=4)
    assert "answer for each target first" in keeper.applies()
    keeper.answers(defend="", total=8)
    assert (keeper.health(orc), keeper.ap(orc)) == (22, 1)
    assert "blocked. Real dice." in oda.page


def test_the_choice_lasts_from_fight_to_fight_until_it_is_changed(keeper, oda, fight, aldith, orc, dice_show):
    keeper.taps("arrange", foes_dice="real")
    keeper.taps("end")
    assert "Let the app roll for foes" in keeper.page
    keeper.taps("arrange", foes_dice="app")
    dice_show(1)
    oda.attacks(aldith, orc, total=8)
    assert "8 Cutting − 4 defense = 4 damage." in keeper.page


def test_a_gm_types_each_foes_startle(keeper, aldith, orc, new_foe, dice_show):
    troll = new_foe("Troll")
    keeper.taps("arrange", foes_dice="real")
    dice_show()
    keeper.begins_round(startled="foes", dc=4)
    assert "The most is 4" in keeper.answers(total=5)
    keeper.answers(total=4)
    keeper.answers(total=3)
    assert [keeper.combatant(each).play.tier_of("Impaired") for each in (orc, troll)] == [0, 1]


def test_a_gm_types_both_trials_of_a_foe_or_changes_the_second(keeper, oda, player, campaign, orc, dice_show):
    caster = player.makes(
        "Magus", 6, {through(1, 6): "Sky"}, attributes=TIERS, spells=spells("Stunning Peal")
    )
    player.joins(campaign, "Oda", caster)
    keeper.taps("arrange", foes_dice="real")
    dice_show()
    oda.attacks(caster, orc, move="cast:Stunning Peal", total=9, miscast=9)

    def trials():
        return [each.total for each in keeper.lineup.attacks[0][1].parts[0].trials]

    keeper.answers(total=1, second=2)
    assert trials() == [1, 2]
    keeper.taps("rule", **keeper.ruling_form(rework=1, **{"0-second": 30}))
    assert trials() == [1, 30]


def test_each_extra_die_has_its_own_total(keeper, oda, brings, orc, dice_show):
    extras = (ItemBonus("attack", die="1d4", type="Fire"), ItemBonus("attack", die="1d6", type="Sky"))
    knight = brings(
        kit=Kit((Weapon("Swords", "Heavy one-handed", details=Details("Storm", bonuses=extras)),))
    )
    assert (
        "Extra dice 2" in oda.visitor.opens("mastery:scene_drawer", oda.campaign, knight, drawer="move").text
    )
    dice_show(1, 3)  # These are the first extra die, whose box is empty, and the Orc's defense.
    oda.attacks(knight, orc, total=9, extra=["", 5])
    assert [each.blow.total for each in keeper.lineup.attacks[0][1].parts] == [9, 1, 5]
    assert "The extra dice: Enter a whole number" in oda.attacks(knight, orc, extra=[1, "x"])


def test_each_hand_has_its_own_count_of_dice_against_minions(keeper, new_foe):
    rogue, militia = new_foe(**{"attack-1-grip": "two weapons"}), new_foe(creature="militia")
    keeper.taps("arrange", foes_dice="real")  # The attack then waits for the defense.
    assert "how many dice" in keeper.attacks(rogue, militia, total=11, second=11, dice=3)
    keeper.attacks(rogue, militia, total=11, second=11, dice=[3, 2])
    assert [each.blow.dice for each in keeper.lineup.attacks[0][1].parts] == [3, 2]


def test_the_players_result_names_the_item_that_changed_the_roll(oda, brings, orc):
    magic = Details("Emberfang", bonuses=(ItemBonus("attack", add=2),))
    knight = brings(kit=Kit((Weapon("Swords", "Heavy one-handed", details=magic),)))
    assert re.search(r"real dice [^.]*\+2[^.]*\. Waiting", oda.attacks(knight, orc, total=9))
