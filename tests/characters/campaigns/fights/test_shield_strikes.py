"""A shield strike rolls the weapon's attribute die and the light weapons' pool at the style's rank."""

from dataclasses import replace

from characters.games.mastery.scene.moves import moves_of
from characters.models import Foe
from rules.mastery.combat.combatant import Combatant
from rules.mastery.equipment.kit import Kit
from rules.mastery.play.state import Play
from tests.characters.games.mastery.test_play import made
from tests.fighting import AtTheTable
from tests.rules.mastery.test_picks import trained
from tests.rules.mastery.test_play import SWORD, TIERS

ARMED = Kit((replace(SWORD, style="Weapon and Shield"),), shield_name="Heater")


def offered(kit=ARMED, wear=0):
    """Strength is a d6. Three points make the style Basic, two steps up from the pool's 1."""
    fighter = trained("Fighter", 3, "Weapon and Shield", attributes=TIERS, kit=kit)
    assert fighter.standing("Weapon and Shield", 3).rank.name == "Basic"
    moves = moves_of(Combatant(fighter, Play(shield_wear={"Heater": wear})))
    return [each.dice for each in moves if each.name == "Shield strike"]


def test_it_needs_the_style_and_a_whole_shield():
    assert offered() == ["d6 + d3"]
    assert offered(wear=18) == offered(replace(ARMED, shield_name="")) == []
    assert offered(replace(ARMED, weapons=(SWORD,))) == []


def test_it_lands_as_crushing_for_1_ap_and_the_weapon_stays_in_hand(gm, player, campaign, dice_show):
    player.joins(campaign, "Oda", aldith := made(player, kit=ARMED))
    gm.makes_foe(campaign, "Orc")
    keeper, orc = AtTheTable(gm, campaign), Foe.objects.get()
    keeper.begins_round()
    dice_show(1)
    keeper.attacks(aldith, orc, move="shield", total=6)
    assert "6 Crushing − 4 defense = 2 damage" in keeper.page
    keeper.applies()
    assert (keeper.health(orc), keeper.ap(aldith), keeper.combatant(aldith).in_hand.name) == (20, 1, "Swords")
