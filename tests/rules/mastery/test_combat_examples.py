"""The two worked fights of the rules, line by line and with their own dice."""

from dataclasses import replace

from rules.mastery.combat import attacking, casting, defending, dying, magic, startle, timing
from rules.mastery.combat.combatant import Combatant
from rules.mastery.combat.hits import Shares, resolve
from rules.mastery.creatures.bestiary import bestiary
from rules.mastery.dice import roll
from rules.mastery.dice.roller import throw_dice
from rules.mastery.equipment.kit import Kit
from rules.mastery.play import conditions, gauges
from rules.mastery.play.state import Declared, Play
from rules.mastery.rulebook import HouseRules
from rules.mastery.spells.spell import SAMPLES
from tests.scenario import listed_weapon, through
from tests.scenario import play as evaluated


class Faces(list):
    def randint(self, least, most):
        assert least <= self[0] <= most
        return self.pop(0)


def rolled(action, *faces):
    """The action's result with exactly these faces."""
    left = Faces(faces)
    result = throw_dice(roll.resolve(action.roll), left)
    assert not left
    return result


def dice(action):
    return str(roll.resolve(action.roll))


def creature(name, holding="", **changes):
    found = Combatant.of_creature(
        HouseRules(), replace(bestiary()[name.lower().replace(" ", "-")], **changes), Play()
    )
    return replace(found, holding=holding)


def test_example_1_melee():
    sword = listed_weapon("Longsword", "Versatile in one hand", "Weapon and Shield")
    kit = Kit((sword,), armor_name="Gambeson Padded Armor", shield_name="Heater")
    tiers = {"Strength": 4, "Agility": 3, "Endurance": 4}
    sheet = evaluated(
        "Fighter", 3, {through(1, 3): "Swords"}, kit=kit, attributes=tiers, pool_dice={"health": (1, 2, 2, 2)}
    )
    fighter, orc = Combatant(sheet, Play()), creature("Orc Raider", "attack:1")
    cut, axe = fighter.in_hand, orc.in_hand
    assert (fighter.phase(), dice(cut.action), fighter.ap) == ("Slow", "d6 + d4", 2)
    assert (orc.phase(), dice(axe.action), axe.types) == ("Moderate", "d6 + d6", ("Cleaving",))
    assert (fighter.shield.left, fighter.armor.left, fighter.health.left) == (18, 46, 10)
    assert (orc.resistances["Cutting"], orc.armor.left, orc.health.left) == (1, 25, 9)

    # Round 1: the Orc attacks, and the Fighter defends.
    blow = axe.blow(rolled(axe.action, 6, 4, 5).total)
    (parry,) = defending.defenses(fighter, blow)
    hit = resolve(fighter, blow, rolled(parry.action, 2).total)
    assert (hit.summary, hit.shares) == ("15 less 12: 3 damage", Shares(shield=3))
    fighter = fighter.after(hit.play)
    assert fighter.shield.left == 15

    # The Fighter cuts, and the Orc defends. A thrust would have done 2.
    total = rolled(cut.action, 5, 4, 3).total
    results = {}
    for kind in ("Piercing", "Cutting"):
        (block,) = defending.defenses(orc, cut.blow(total, kind))
        results[kind] = resolve(orc, cut.blow(total, kind), rolled(block.action, 2, 1).total)
    assert [each.summary for each in results.values()] == ["12 less 10: 2 damage", "12 less 4: 8 damage"]
    orc = orc.after(results["Cutting"].play)
    assert orc.armor.left == 17

    # Round 2: the Fighter's defense holds.
    hit = resolve(fighter, axe.blow(rolled(axe.action, 3, 4).total), rolled(parry.action, 3).total)
    assert (hit.summary, hit.play) == ("7 less 13: blocked", fighter.play)

    # A Riposte, which the Orc does not defend.
    riposte = fighter.action(f"maneuver:Riposte:{sword.id}")
    hit = resolve(orc, cut.blow(rolled(riposte, 6, 2, 3).total, "Cutting"))
    orc = orc.after(hit.play)
    assert (hit.summary, orc.armor.left) == ("14 less 1: 13 damage", 4)

    # The Fighter has no AP left for the Orc's second attack.
    blow = axe.blow(rolled(axe.action, 6, 6, 1, 2).total)
    assert defending.why_no_defense(fighter, blow, ap_left=0) == "No AP left to defend."
    hit = resolve(fighter, blow)
    fighter = fighter.after(hit.play)
    assert (hit.summary, fighter.shield.left) == ("15 less 6: 9 damage", 6)
    assert (fighter.health.left, fighter.armor.left, orc.health.left) == (10, 46, 9)


def test_example_2_ambush_arrows_a_spell_and_dying():
    tiers = {"Intelligence": 4, "Agility": 2, "Perception": 2, "Endurance": 2}
    pools = {"health": (2, 2), "familiar": (1,), "magan": (1, 1, 1, 2)}
    sheet = evaluated("Magus", 3, {through(1, 3): "Fire"}, attributes=tiers, pool_dice=pools)
    magus, woodsman = Combatant(sheet, conditions.gained(Play(), "Cover", held=True)), creature("Woodsman")
    bow, dart = woodsman.in_hand, magic.magic_of(magus, SAMPLES["Flame Dart"].spell)
    assert (magus.health.left, gauges.magan(sheet, magus.play).left, dart.dc) == (6, 20, 7)
    assert (woodsman.phase(), dice(bow.action), woodsman.armor.left) == ("Moderate", "d4 + d4", 19)

    # Startle against the Woodsman's Division + 1.
    dc = startle.ambush_dc(woodsman)
    magus = magus.after(startle.startled(magus, dc, rolled(startle.startle_trial(magus, dc), 1, 2)))
    assert (dc, magus.play.tier_of("Impaired"), magus.phase(dart.phase)) == (4, 1, "Slow")

    # Round 1: Flame Dart is declared, and the first arrow hits.
    declared = Declared(dart.name, dart.form, dart.kind)
    magus = magus.after(casting.declared(sheet, magus.play, declared, 2))
    assert gauges.magan(sheet, magus.play).left == 18
    aim = attacking.aim(woodsman, magus)
    assert (aim.dc, aim.hits(rolled(aim.action, 4).total)) == (4, True)
    magus = magus.after(resolve(magus, bow.blow(rolled(bow.action, 1, 2).total)).play)
    assert magus.health.left == 3

    # The Magus keeps the spell against the 3 that it lost, and the second arrow misses.
    keeping = casting.trial_due(magus)
    result = rolled(keeping, 2, 2)
    assert (keeping.roll.target, result.total) == (3, 3)
    magus = magus.after(casting.after_trial(magus.play, result))
    assert (magus.play.declared, casting.trial_due(magus)) == (declared, None)
    assert not aim.hits(rolled(aim.action, 3).total)

    # Slow: the Woodsman fails its Agility trial, and Fire passes through its armor.
    (dodge,) = magic.trials(dart, woodsman)
    passed, damage = rolled(dodge, 2, 3).success, rolled(magus.action(dart.roll_id), 3, 4, 1)
    woodsman = woodsman.after(magic.spell_lands(dart, woodsman, [passed], damage.total).play)
    assert (damage.total, woodsman.health.left, woodsman.armor.left) == (7, 1, 19)
    magus = magus.after(casting.finished(magus.play))

    # Round 2: Impaired ends, and a second Flame Dart is Fast and is dodged.
    magus = magus.after(timing.round_ends(magus).play)
    assert magus.play.tier_of("Impaired") == 1
    magus = magus.after(timing.later_round_begins(magus).play)
    assert (magus.play.tier_of("Impaired"), magus.phase(dart.phase)) == (0, "Fast")
    magus = magus.after(casting.finished(casting.declared(sheet, magus.play, declared, 2)))
    assert magic.spell_lands(dart, woodsman, [rolled(dodge, 3, 4).success], 9).play == woodsman.play
    assert gauges.magan(sheet, magus.play).left == 16

    # Only Aegis can meet an arrow, and it is not enough.
    blow = bow.blow(rolled(bow.action, 4, 2, 2).total)
    (aegis,) = defending.defenses(magus, blow, ap_left=1)
    hit = resolve(magus, blow, rolled(aegis.action, 2, 1).total, way=aegis.name)
    magus = magus.after(hit.play)
    assert (aegis.name, hit.summary, magus.play.used) == (
        "Cantrip: Aegis",
        "8 less 3: 5 damage",
        {"Cantrips": 1},
    )
    assert (magus.health.left, magus.play.tier_of("Injured"), magus.play.dying.rounds) == (0, 1, 2)

    # The Endurance trial is against 5, and the new Injury counts.
    trial = dying.trial_due(magus)
    result = rolled(trial, 3, 2)
    magus = magus.after(dying.after_trial(magus, result))
    assert (trial.roll.target, result.total, magus.is_out) == (5, 4, True)
    magus = magus.after(timing.round_ends(magus).play)
    assert magus.play.dying.rounds == 1

    # Round 3: a neighbor stabilizes the Magus, who is otherwise dead at the round's end.
    stable = magus.after(dying.stabilized(magus))
    stable = stable.after(timing.round_ends(stable).play)
    assert (stable.health.left, stable.is_out, stable.is_dead) == (0, True, False)
    assert magus.after(timing.round_ends(magus).play).is_dead
