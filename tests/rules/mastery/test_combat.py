"""The rules of a fight. The expected figures are worked out from the game's tables."""

from dataclasses import replace

import pytest

from rules.mastery.combat import attacking, casting, defending, dying, magic, startle, timing
from rules.mastery.combat.combatant import Combatant
from rules.mastery.combat.hits import Shares, resolve
from rules.mastery.combat.strikes import Blow
from rules.mastery.equipment.attacks import attack_action
from rules.mastery.equipment.defense import resistances
from rules.mastery.equipment.kit import Kit
from rules.mastery.lines.lines import entries_of
from rules.mastery.picks.maneuvers import maneuvers, weapons_for
from rules.mastery.play import conditions, gauges, uses
from rules.mastery.play.state import Declared, Play
from rules.mastery.spells.spell import SAMPLES
from rules.problem import Refused
from tests.rules.mastery.test_combat_examples import creature, dice, rolled
from tests.rules.mastery.test_play import SWORD, TIERS, having, hero, names
from tests.scenario import listed_weapon, through
from tests.scenario import play as evaluated

CUT, ARROW = Blow(20, "Cutting"), Blow(20, "Piercing", is_missile=True)
# The Byrnie resists 13 Cutting, and Agility adds 2. The Heater adds 4, and has 18 durability.
ARMED = Kit((SWORD,), armor_name="Byrnie", shield_name="Heater")
BOW = listed_weapon("Selfbow")


def one(*held, play=None, class_name="Paladin", **more):
    return Combatant(hero(class_name, **more), having(*held, play=play))


def defense_dice(who, blow):
    return [dice(each.action) for each in defending.defenses(who, blow)]


def spell(name, caster=None):
    return magic.magic_of(caster or one(), SAMPLES[name].spell)


def test_warded_and_fortified_resist_and_elemental_resistance_takes_its_element():
    picks = {"Athletics ability": ("Elemental Resistance",), "Resisted element": ("Sea Resistance",)}
    found = one("Warded 1", "Fortified 2", picks=picks).resistances
    assert [found[each] for each in ("Cutting", "Fire", "Primal", "Sea")] == [2, 1, 3, 5]


def test_holy_rebuke_resists_from_its_use_until_the_fight_ends():
    cleric = evaluated("Cleric", 4, alignment="Lawful", picks={"Dominion": ("Holy Rebuke",)})
    (rebuke,) = (each for each in cleric.picks(4).abilities if each.name == "Holy Rebuke")
    who = Combatant(cleric, uses.used(cleric, Play(), rebuke))
    assert who.resistances["Profane"] == 2
    assert who.after(timing.fight_ends(who).play).resistances["Profane"] == 0


@pytest.mark.parametrize(
    ("blow", "defense", "shares"),
    [
        (Blow(40, "Cutting"), None, Shares(5, 18, 2, 0)),
        (Blow(12, "Cutting"), None, Shares(5, 0, 0, 0)),  # The ward is met before the resistance.
        (Blow(22, "Cutting"), 20, Shares(2, 0, 0, 0)),  # But it is met after a defense.
        (Blow(20, "Cutting"), 20, Shares()),
        (Blow(30, "Cutting", around_the_shield=True), None, Shares(5, 0, 10, 0)),
        (Blow(20, "Stone"), None, Shares(0, 18, 2, 0)),
        (Blow(9, "Fire"), None, Shares(health=9)),
        (Blow(9, "Stone", passes_armor=True), None, Shares(health=9)),
    ],
)
def test_damage_goes_to_a_ward_the_shield_the_armor_and_health(blow, defense, shares):
    hit = resolve(one(kit=ARMED, play=Play(wards={"mundane": 5})), blow, defense)
    assert hit.shares == shares
    assert hit.play.shield_wear.get("Heater", 0) == shares.shield
    assert hit.play.wards.get("mundane", 0) == 5 - shares.ward


def test_a_shield_can_be_spared_and_a_broken_one_does_nothing():
    assert resolve(one(kit=ARMED), CUT, use_shield=False).shares == Shares(armor=5)
    whole, broken = one(kit=ARMED), one(kit=ARMED, play=Play(shield_wear={"Heater": 18}))
    assert (defense_dice(whole, CUT), defense_dice(broken, CUT)) == (["d6 + 19"], ["d6 + 15"])
    assert (len(defense_dice(whole, ARROW)), defense_dice(broken, ARROW)) == (1, [])


def test_a_creatures_broken_shield_loses_its_defense_step():
    guard = creature("Guard", "attack:0")  # It resists 3 Cutting, and its Kite has 12 durability.
    broken = guard.after(resolve(guard, Blow(15, "Cutting")).play)
    assert (defense_dice(guard, CUT), defense_dice(broken, CUT)) == (["d6 + d8 + 3"], ["d4 + d6 + 3"])
    assert resolve(creature("Guard", "attack:1"), Blow(5, "Cutting")).shares == Shares(armor=2)


@pytest.mark.parametrize(
    ("who", "blow", "reason"),
    [
        (one(), CUT, ""),
        (one(), ARROW, "only with a shield"),
        (one("Restricted 3"), CUT, "Restricted 3"),
        (one("Tainted 3"), CUT, "Tainted 3"),
        (one("Controlled 2"), CUT, "No AP"),
        (one(kit=Kit((BOW,))), CUT, "only a bow"),
        (replace(one(kit=Kit((SWORD, BOW))), holding=f"attack:{BOW.id}"), CUT, "only a bow"),
        (one(class_name="Gray Elf"), ARROW, ""),
        (creature("Zombie"), CUT, "does not defend"),
        (creature("Woodsman"), CUT, "only a bow"),
    ],
)
def test_who_may_defend(who, blow, reason):
    said = defending.why_no_defense(who, blow)
    assert reason in said if reason else not said


def test_the_helpless_lose_agility_in_armor_and_fail_trials_of_it():
    assert one("Unconscious", kit=ARMED).resistances["Cutting"] == 13
    assert [bool(one("Helpless").trial(each).off) for each in ("Agility", "Strength")] == [True, False]


def test_empty_hands_have_inferiority_only_against_weapons_and_the_small_have_dominance():
    def modifiers(who, **blow):
        return set(defending.defenses(who, Blow(5, "Cutting", **blow))[0].action.roll.modifiers)

    assert [modifiers(one(kit=Kit()), is_weapon=each) for each in (True, False)] == [{"inferiority"}, set()]
    halfling = one(class_name="Halfling")
    assert [modifiers(halfling, is_from_a_large_foe=each) for each in (True, False)] == [{"dominance"}, set()]
    assert creature("Ogre").in_hand.blow().is_from_a_large_foe


def test_a_weakness_is_impotence_on_the_trial_and_never_more_damage():
    dwarf = one(class_name="Dwarf")
    assert [dice(dwarf.trial("Agility", 5, each)) for each in ("Sky", "Fire")] == ["d4 + d4", "d6 + d6"]
    assert resolve(dwarf, Blow(9, "Sky")).through == 9
    assert one(class_name="Cursed", picks={"Curse": ("Undead",)}).weaknesses == ("Sacred",)


def test_a_blow_kills_a_minion_for_each_die_and_a_missile_kills_one():
    militia = creature("Militia", health=12)
    assert resolve(militia, Blow(11, "Cutting", dice=3)).summary == "11 less 2: 3 heads down"
    assert resolve(militia, Blow(4, "Cutting", dice=3)).shares.health == 2
    assert resolve(militia, replace(ARROW, dice=3)).shares.health == 1
    assert defense_dice(militia, CUT) == ["12d2 + 2"]


def test_aiming():
    archer = one(attributes=TIERS | {"Perception": 4})
    hard = attacking.aim(archer, one("Cover 1", "Concealed 1"), range_number=3, allies=2)
    assert (hard.dc, [hard.hits(face) for face in (5, 6)]) == (11, [False, True])
    easy = attacking.aim(archer, creature("Militia", health=6))
    assert (easy.dc, [easy.hits(face) for face in (1, 2)]) == (0, [False, True])
    assert attacking.aim(archer, one("Helpless")).hits(1)
    assert "Cover 3" in attacking.aim(archer, one("Cover 3")).why_not


@pytest.mark.parametrize(
    ("held", "ap", "phase"),
    [
        ((), 2, "Moderate"),
        (["Exhausted 3"], 1, "Moderate"),
        (["Hastened 3"], 3, "Fast"),
        (["Impaired 1"], 2, "Slow"),
    ],
)
def test_conditions_change_ap_and_phase(held, ap, phase):
    assert (one(*held).ap, one(*held).phase("Fast", "Moderate")) == (ap, phase)


def test_two_weapons_are_two_attacks_in_the_slower_phase():
    pair = (listed_weapon("Seax", style="Two-Weapon"), listed_weapon("Mattock", style="Two-Weapon"))
    first = one(kit=Kit(pair)).in_hand
    assert (first.name, first.other_hand.name, first.phase) == ("Seax", "Mattock", "Moderate")


def test_a_condition_falls_when_its_inflicters_next_turn_ends():
    who = one(play=conditions.gained(Play(), "Tainted", 2, by="ogre"))
    seen = []
    for moment in ("ogre", "round", "goblin", "ogre", "round", "ogre"):
        passed = (
            timing.round_ends(who, ["ogre"])
            if moment == "round"
            else timing.inflicters_turn_ends(who, moment)
        )
        who = who.after(passed.play)
        seen.append(who.play.tier_of("Tainted"))
    assert seen == [2, 2, 2, 1, 1, 0]


def test_with_no_inflicter_unheld_tiers_fall_from_the_next_round_on():
    play = having(
        "Exhausted 2",
        "Infected 1",
        "Prone",
        "Demoralized 1",
        play=conditions.gained(Play(), "Exhausted", held=True),
    )
    who, seen = one(play=play), []
    for _ in range(4):
        who = who.after(timing.whole_round_passes(who).play)
        seen.append(who.play.tier_of("Exhausted"))
    assert seen == [3, 2, 1, 1]
    assert names(who.play) == ["Exhausted 1", "Infected 1", "Prone", "Demoralized 1"]


def test_a_short_spells_tiers_end_with_the_fight_and_those_of_lost_sleep_do_not():
    tired = one("Demoralized 2", play=conditions.gained(Play(), "Exhausted", held=True))
    who = tired.after(magic.spell_lands(spell("Wasting Touch"), tired, [False], by="hag").play)
    assert who.play.active("Exhausted").tiers_held == 2
    assert names(timing.fight_ends(who).play) == ["Exhausted 1"]


def test_attrition_and_taint_hurt_as_the_turn_ends_and_healing_cancels_attrition():
    who = one("Tainted 2", kit=ARMED)
    who = who.after(magic.spell_lands(spell("Searing Bolt"), who, [False], 3).play)
    after = timing.turn_ends(who).play
    assert (after.health_lost, names(after)) == (3 + 4 + 1, ["Tainted 2"])
    assert names(gauges.healed(who.evaluation, who.play, 1)) == ["Tainted 2"]


def test_each_condition_has_its_own_trial_and_a_charm_needs_the_connected_form():
    peal, target = spell("Stunning Peal"), one()
    assert [each.attribute for each in magic.trials(peal, target)] == ["Agility", "Perception"]
    results = [
        magic.spell_lands(peal, target, each, 4).play for each in ([True], [False, True], [False, False])
    ]
    assert [(each.health_lost, names(each)) for each in results] == [(0, []), (4, []), (4, ["Impaired 1"])]
    orc = creature("Orc Raider")
    charms = [magic.spell_lands(spell(each), orc, [False]).play for each in ("Beckon Fae", "Beckon Flame")]
    assert [names(each) for each in charms] == [["Charmed 1"], []]
    assert magic.spell_lands(spell("Fire Ward"), target).play.wards == {"Fire": 15 * 4}


@pytest.mark.parametrize(
    ("faces", "dc", "tiers"),
    [((3, 3), 6, 0), ((2, 2), 6, 1), ((1, 2), 6, 2), ((1, 2), 12, 3), ((1, 1), 2, 1)],
)
def test_startle(faces, dc, tiers):
    who = one()
    after = startle.startled(who, dc, rolled(startle.startle_trial(who, dc), *faces))
    assert after.tier_of("Impaired") == tiers
    assert timing.whole_round_passes(who.after(after)).play.tier_of("Impaired") == max(0, tiers - 1)


def test_only_an_ordinary_failed_miscast_can_be_forced():
    who = one(play=Play(declared=Declared("Flame Dart", "Fire", "damage", miscast_dc=9)))
    failed, all_ones = (
        casting.after_trial(who.play, rolled(casting.trial_due(who), 1, face)) for face in (2, 1)
    )
    assert casting.forced(failed).active("Exhausted").held
    hurt = who.after(gauges.hurt(who.evaluation, who.play, 5))
    lost = casting.after_trial(hurt.play, rolled(casting.trial_due(hurt), 1, 2))
    for play in (all_ones, lost, resolve(who, CUT, 30).play):
        with pytest.raises(Refused):
            casting.forced(play)
        assert play.declared is None


def test_fighting_on_at_0_brings_a_trauma_and_the_trial_again_but_no_new_injury():
    who = one(play=Play(health_lost=10))
    who = who.after(resolve(who, Blow(9, "Fire")).play)
    assert (dying.trial_due(who).roll.target, who.play.dying.rounds) == (9, 4)
    who = who.after(dying.after_trial(who, rolled(dying.trial_due(who), 5, 5)))
    assert (dying.trial_due(who), who.is_out) == (None, False)
    who = who.after(dying.after_trauma_roll(resolve(who, Blow(3, "Fire")).play, 37))
    assert (who.play.traumas, names(who.play), dying.trial_due(who).roll.target) == (
        ("Limp",),
        ["Injured 1"],
        3,
    )
    who = who.after(dying.after_trial(who, rolled(dying.trial_due(who), 1, 2)))
    assert resolve(who, Blow(3, "Fire")).play == who.play
    healed = gauges.healed(who.evaluation, who.play, 2)
    assert (healed.health_lost, healed.dying, names(healed)) == (14, None, ["Injured 1"])


def test_a_cursed_goes_below_0_and_dies_only_of_magic():
    who = one(class_name="Cursed")
    who = who.after(resolve(who, Blow(who.health.left + 11, "Cutting")).play)
    assert (who.play.dying.below, dying.limbs_lost(who.play), dying.trial_due(who)) == (11, 2, None)
    assert not who.after(timing.whole_round_passes(who).play).is_out
    healed = [who.after(gauges.healed(who.evaluation, who.play, each)).health.left for each in (11, 13)]
    assert healed == [0, 2]
    who = who.after(resolve(who, Blow(1, "Fire")).play)
    ends = [who.after(dying.after_trial(who, rolled(dying.trial_due(who), face))) for face in (1, 2)]
    assert [each.is_dead for each in ends] == [True, False]


def test_watchful_eye_can_replace_agility():
    watchful = evaluated(
        "Fighter",
        6,
        {through(1, 6): "Alertness"},
        attributes={"Agility": 1, "Perception": 6},
        kit=Kit(armor_name="Jack of Plate"),
        picks={"Awareness ability": ("Watchful Eye",)},
    )
    assert resistances(watchful, 6)["Cutting"] == 7 + 6


@pytest.mark.parametrize(
    ("style", "shield", "note"),
    [
        ("Single Weapon", "", "Single Weapon adds 1"),
        ("Single Weapon", "Heater", "Single Weapon needs an empty off hand, so it gives nothing"),
        ("Weapon and Shield", "", "Weapon and Shield needs a shield, so it gives nothing"),
        ("Weapon and Shield", "Heater", ""),
    ],
)
def test_a_style_needs_its_off_hand(style, shield, note):
    sword = replace(SWORD, style=style)
    attack = attack_action(hero(kit=Kit((sword,), shield_name=shield)), 6, sword)
    assert (attack.note, bool(attack.roll.bonuses)) == (note, "adds" in note)


def test_a_named_weapon_lends_a_maneuver_and_improves_one():
    club, mace, rapier = (listed_weapon(each) for each in ("Club", "Maul", "Rapier"))
    fighter = evaluated("Fighter", 3, {through(1, 3): "Bludgeons"}, kit=Kit((club, mace, rapier)))
    assert "Riposte" not in [each.name for each in maneuvers(fighter, 2)]
    (riposte,) = (each for each in maneuvers(fighter, 3) if each.name == "Riposte")
    assert weapons_for(fighter, 3, riposte) == [club]
    assert [each.name for each in entries_of(fighter, 3)].count("Riposte") == 1
    fencer = Combatant(evaluated("Fighter", 3, {through(1, 3): "Swords"}, kit=Kit((rapier,))), Play())
    assert dice(fencer.action(f"maneuver:Riposte:{rapier.id}")).endswith("+ 4")  # The rank's 3, and its 1.
