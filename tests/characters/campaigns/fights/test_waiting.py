"""Late answers, and attacks that wait while the fight moves on."""

import pytest

from characters.models import Character
from rules.mastery.equipment.kit import Kit
from tests.characters.campaigns.fights.helpers import declares, sheet, spells
from tests.characters.games.mastery.test_play import left
from tests.rules.mastery.test_play import TIERS
from tests.scenario import through
from tests.visitor import text_of


def test_one_who_acts_in_its_sides_part_of_the_phase_is_on_its_turn(keeper, new_foe, fight, aldith):
    troll = new_foe("Troll")
    keeper.ends_turn(aldith)
    keeper.attacks(troll, aldith, move="other", condition="Restricted")
    keeper.ends_turn(troll)
    assert (keeper.whose_turn, keeper.combatant(aldith).play.tier_of("Restricted")) == ("Orc", 1)


def test_a_gms_stale_defense_does_not_override_a_players_answer(keeper, oda, aldith, new_foe):
    keeper.attacks(new_foe(**{"attack-1-grip": "two weapons"}), aldith, total=5, second=4)
    oda.answers()
    late = {"entry": keeper.waiting.get().pk, "part": "0", "defend": ""}
    assert "answered already" in keeper.taps("answer", **late)
    oda.answers()
    assert left(aldith) == 16 - 5 - 4


def test_an_attack_is_not_undone_once_its_target_has_left(keeper, oda, fight, aldith, orc):
    keeper.attacks(orc, aldith, total=9)
    oda.answers()
    Character.objects.filter(pk=aldith.pk).update(seat=None)
    assert "someone has left the Table since “Orc → Aldith.”" in keeper.undoes("9 damage")
    assert keeper.ap(orc) == 1


@pytest.mark.parametrize("was_declared", [False, True])
def test_an_old_spell_leaves_one_that_was_declared_since(
    keeper, oda, player, fight, aldith, orc, dice_show, was_declared
):
    if was_declared:
        declares(player, aldith)
    dice_show(1)
    oda.attacks(aldith, orc, move="cast:Flame Dart", total=7)
    oda.ends_turn(aldith)
    declares(player, aldith)
    keeper.applies()
    assert (left(aldith, "magan"), bool(keeper.combatant(aldith).play.declared)) == (14 - 2 * 2, True)


def test_an_attack_that_waits_takes_none_of_a_later_phases_ap(keeper, oda, aldith, new_foe):
    bear = new_foe(creature="cave-bear")
    keeper.begins_round(die=6)
    first = keeper.lineup.present
    keeper.attacks(bear, aldith, total=13)
    assert keeper.ap(bear) == 1
    while keeper.lineup.present == first or keeper.whose_turn != "Cave Bear":
        keeper.ends_turn()
    assert keeper.ap(bear) == 2
    oda.answers()
    assert (keeper.ap(bear), left(aldith)) == (2, 3)


def test_an_attack_that_waits_takes_none_of_a_later_fights_ap(keeper, oda, fight, aldith, orc):
    keeper.attacks(orc, aldith, total=5)
    keeper.taps("end")
    keeper.begins_round()
    assert keeper.ap(orc) == 2
    oda.answers()
    assert (keeper.ap(orc), left(aldith)) == (2, 11)


def test_a_first_trial_that_the_gm_fails_brings_the_second(keeper, oda, player, campaign, orc, dice_show):
    caster = player.makes(
        "Magus", 6, {through(1, 6): "Sky"}, attributes=TIERS, spells=spells("Stunning Peal")
    )
    player.joins(campaign, "Oda", caster)
    dice_show(1, 1)
    oda.attacks(caster, orc, move="cast:Stunning Peal", total=5, miscast=9)
    for trial, rolled in ((30, 1), (1, 2)):
        keeper.taps("rule", **keeper.ruling_form(rework=1, **{"0-trial": trial}))
        assert len(keeper.lineup.attacks[0][1].parts[0].trials) == rolled


def test_a_creatures_third_attack_asks_first(keeper, gm, campaign, oda, aldith, new_foe):
    champion = new_foe(ap=3, **{"attack-1-grip": "two weapons"})
    keeper.begins_round()
    assert "twice" in keeper.page
    keeper.attacks(champion, aldith, total=2, second=2)
    for _ in range(2):
        assert "twice" not in keeper.page
        oda.answers()
    keeper.attacks(champion, aldith, total=2)
    question = gm.is_asked("mastery:scene_attack", campaign, champion, **keeper.attack_form(champion, aldith))
    assert "has made the 2 attacks that it may" in text_of(question)


@pytest.mark.parametrize(("spare", "lost"), [({}, (5, 0)), ({"spare_shield": "on"}, (0, 5))])
def test_the_shield_can_be_spared_against_a_spell(keeper, oda, player, brings, orc, spare, lost):
    knight = brings(kit=Kit(armor_name="Byrnie", shield_name="Heater"))
    keeper.attacks(orc, knight, move="other", total=5, type="Stone", trial="Agility", dc=30)
    assert "Spare my shield" in sheet(player, knight)
    oda.answers(total=3, **spare)
    assert (keeper.combatant(knight).shield.lost, keeper.combatant(knight).armor.lost) == lost


def test_the_full_sheet_says_where_to_attack_from_in_a_fight(keeper, player, aldith, orc):
    assert "reach no target" not in sheet(player, aldith)
    keeper.begins_round()
    assert "reach no target" in sheet(player, aldith)
