"""The odds of a plain fight: exact figures against enumeration, and the simulation against a plain loop."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random
from statistics import fmean, pvariance

import numpy as np
import pytest

from rules.mastery.combat.combatant import Combatant
from rules.mastery.combat.defending import defenses
from rules.mastery.combat.hits import resolve
from rules.mastery.creatures.bestiary import bestiary
from rules.mastery.creatures.creature import Attack
from rules.mastery.dice import roll
from rules.mastery.equipment.kit import Details, Kit
from rules.mastery.items.bonuses import ItemBonus
from rules.mastery.odds.exact import deals
from rules.mastery.odds.fight import exchanges, fight_odds, verdict, warnings
from rules.mastery.odds.fighters import Fighter
from rules.mastery.odds.sampler import Sampler
from rules.mastery.odds.simulation import Simulation
from rules.mastery.odds.suggestions import suggest
from rules.mastery.odds.wording import most_at_risk, simulated_percent
from rules.mastery.play.catalog import CONDITIONS
from rules.mastery.play.state import Active, Play
from rules.mastery.spells.spell import SAMPLES
from rules.problem import Refused
from tests.plain_fight import fights
from tests.scenario import listed_weapon, play, through

TIERS = {"Strength": 4, "Physique": 4, "Agility": 3, "Endurance": 4, "Perception": 4, "Intelligence": 4}
SWORD = listed_weapon("Longsword", "Versatile in one hand", "Weapon and Shield")
EMBERFANG = replace(SWORD, details=Details(bonuses=(ItemBonus("attack", die="1d4", type="Fire"),)))
DAGGERS = listed_weapon("Seax", style="Two-Weapon", count=2)


def hero(*weapons, of="Fighter", trained="Swords", now=None, spells=(), **worn):
    dice = {"health": (1, 2, 3, 4), "magan": (1, 1, 1, 1)}
    known = tuple(SAMPLES[name].spell for name in spells)
    sheet = play(
        of,
        3,
        {through(1, 3): trained},
        kit=Kit(weapons, **worn),
        attributes=TIERS,
        pool_dice=dice,
        spells=known,
    )
    return Fighter.of(of, Combatant(sheet, now or Play()))


def knight(weapon=SWORD, **rest):
    return hero(weapon, armor_name="Byrnie", shield_name="Heater", **rest)


def archer(name="Selfbow", **rest):
    return hero(listed_weapon(name, style="Ranged"), trained="Projectiles", **rest)


def magus(*spells, **rest):
    return hero(of="Magus", trained="Fire", spells=spells or ("Flame Dart", "Fire Burst"), **rest)


def foe(key, now=None, **changes):
    return Fighter.of_creature(replace(bestiary()[key], **changes), now)


def has(name, tier=1):
    return Play(conditions=(Active(name, tier),))


# Enumeration


def chains(sides, explodes_on, chance=1.0):
    """One die's total, number of throws and chance."""
    for face in range(1, sides + 1):
        if face in explodes_on and chance > 1e-6:
            yield from ((face + rest, n + 1, p) for rest, n, p in chains(sides, explodes_on, chance / sides))
        else:
            yield face, 1, chance / sides


def enumerated(action):
    """The chance of each total and number of dice."""
    throw, found = roll.resolve(action.roll), {(0, 0): 1.0}
    for handful in throw.handfuls:
        after = Counter()
        for dice in product(
            list(chains(handful.entry.sides, handful.explodes_on)), repeat=handful.thrown.number
        ):
            kept, chance = sorted(dice)[handful.dropped :], np.prod([each[2] for each in dice])
            pips, throws = sum(each[0] for each in kept), sum(each[1] for each in kept)
            for (total, number), so_far in found.items():
                after[total + pips, number + throws] += so_far * chance
        found = after
    return [
        (throw.total(total), number, chance) for (total, number), chance in found.items() if chance > 1e-8
    ]


def one_attack(strike, target, kind, *, is_defended):
    """Its mean damage and its chance of any, with every pair of rolls put through the Table's function."""
    target = target.combatant
    answers = Counter({None: 1.0})
    if is_defended:
        answers = Counter()
        for total, _, chance in enumerated(defenses(target, strike.blow(0, kind))[0].action):
            answers[total] += chance
    if target.is_group:  # The figure has no cap at health.
        target = foe("militia", health=40).combatant
    mean = hurts = 0
    for (total, dice, chance), (defense, its_chance) in product(enumerated(strike.action), answers.items()):
        if total > (defense or 0):
            damage = resolve(target, strike.blow(total, kind, dice), defense).shares.damage
            mean += damage * chance * its_chance
            hurts += bool(damage) * chance * its_chance
    return mean, hurts


def mean(attacker, target, kind, *, is_defended):
    return one_attack(attacker.combatant.in_hand, target, kind, is_defended=is_defended)[0]


def exactly(figure):
    return pytest.approx(figure, abs=0.001)


def test_a_swordsman_attacks_once_with_the_type_that_is_resisted_least():
    me, orc = knight(), foe("orc-raider")
    assert deals(me, orc) == exactly(mean(me, orc, "Cutting", is_defended=True))
    assert deals(me, orc) > mean(me, orc, "Piercing", is_defended=True)


def test_a_champion_attacks_twice_and_only_the_first_is_defended():
    me, boar = knight(), foe("war-boar")
    first, second = (mean(boar, me, "Piercing", is_defended=each) for each in (True, False))
    assert deals(boar, me) == exactly(first + second)


def test_two_weapons_each_meet_their_own_defense():
    me, boar = hero(DAGGERS), foe("boar")
    kind = min(me.combatant.in_hand.types, key=boar.combatant.resistances.get)
    assert deals(me, boar) == exactly(sum(mean(me, boar, kind, is_defended=each) for each in (True, False)))


def test_an_archer_shoots_twice_and_a_miss_costs_the_target_no_ap():
    me, guard, boar = archer(), foe("guard"), foe("boar")
    hits = 5 / 6  # A d6 against 2.
    kind = min(me.combatant.in_hand.types, key=guard.combatant.resistances.get)
    shielded, bare = (mean(me, guard, kind, is_defended=each) for each in (True, False))
    assert deals(me, guard) == exactly(hits * shielded + hits * (hits * bare + (1 - hits) * shielded))
    assert deals(boar, me) == exactly(mean(boar, me, "Piercing", is_defended=False))


def test_a_crossbow_that_takes_two_ap_to_load_shoots_twice_in_three_rounds():
    me, boar = archer("Crossbow, Belt-and-Hook"), foe("boar")
    kind = min(me.combatant.in_hand.types, key=boar.combatant.resistances.get)
    assert deals(me, boar) == exactly(2 / 3 * 5 / 6 * mean(me, boar, kind, is_defended=False))


@pytest.mark.parametrize(
    "weapon", [SWORD, listed_weapon("Longsword", "Versatile in two hands", "Two-Handed Weapon")]
)
def test_against_minions_it_is_a_head_for_each_die_kept(weapon):
    me = hero(weapon)
    few, passive = foe("militia", health=2), foe("militia", defense="")
    assert deals(me, few) == exactly(mean(me, few, "Cutting", is_defended=True))
    assert deals(me, passive) == exactly(mean(me, passive, "Cutting", is_defended=False))


def test_minions_attack_with_a_die_a_head_and_an_arrow_kills_one():
    me, militia = archer(), foe("militia", Play(health_lost=2))
    assert deals(militia, me) == exactly(4 * 1.5)
    kind = me.combatant.in_hand.types[0]
    assert deals(me, militia) == exactly(2 * 5 / 6 * mean(me, militia, kind, is_defended=False))


def test_an_epic_creature_attacks_in_each_phase_and_has_no_ap_before_its_first():
    me, dryad = hero(DAGGERS), foe("dryad")
    assert me.combatant.phase() == "Fast"
    kind = min(me.combatant.in_hand.types, key=dryad.combatant.resistances.get)
    assert deals(me, dryad) == exactly(2 * mean(me, dryad, kind, is_defended=False))
    assert deals(dryad, me) == exactly(sum(mean(dryad, me, "Crushing", is_defended=x) for x in (True, False)))


def test_a_spell_does_all_or_nothing_and_a_caster_without_magan_uses_its_hands():
    # DC 7, which d3 + d4 meets 1 time in 12. The exploding d6 and d4 have means of 4.2 and 10/3.
    assert deals(magus(), foe("boar", attributes={"Agility": 10})) == exactly(11 / 12 * (4.2 + 10 / 3))
    spent, boar = magus(now=Play(magan_spent=99)), foe("boar")
    assert deals(spent, boar) == exactly(mean(spent, boar, "Crushing", is_defended=True))
    assert deals(magus("Fire Burst"), boar) == deals(spent, boar), "An area is no single target."
    elemental = foe("fire-elemental")
    assert deals(magus(), elemental) == deals(spent, elemental), "It is immune."


def test_an_extra_die_follows_a_hit_that_does_damage():
    me, orc = knight(EMBERFANG), foe("orc-raider", resistances={"Cutting": 1, "Piercing": 7})
    cut, hurts = one_attack(me.combatant.in_hand, orc, "Cutting", is_defended=True)
    assert deals(me, orc) == exactly(cut + hurts * 10 / 3)


def test_conditions_count():
    me, orc = knight(), foe("orc-raider")
    weary, out_cold = knight(now=has("Exhausted", 3)), knight(now=has("Unconscious"))
    assert deals(weary, orc) == 0, "Its one AP is kept for defending."
    assert deals(orc, out_cold) == exactly(mean(orc, out_cold, "Cleaving", is_defended=False))
    assert deals(me, foe("orc-raider", has("Prone"))) > deals(me, orc)


@pytest.mark.parametrize(
    ("name", "tier"), [("Restricted", 3), ("Disoriented", 1), ("Disoriented", 3), ("Demoralized", 3)]
)
def test_a_condition_that_forbids_attacking_leaves_no_attack(name, tier):
    now, boar = has(name, tier), foe("boar")
    assert (deals(knight(now=now), boar), deals(magus(now=now), boar)) == (0, 0)
    assert deals(foe("boar", now), knight()) == 0


def test_someone_who_can_only_defend_has_both_ap_for_it():
    me, boar = knight(now=has("Disoriented")), foe("war-boar")
    assert deals(boar, me) == exactly(2 * mean(boar, me, "Piercing", is_defended=True))


@pytest.mark.parametrize(("name", "tier"), [("Cover", 3), ("Concealed", 2), ("Concealed", 3)])
def test_a_target_that_cannot_be_aimed_at_is_hurt_only_in_melee(name, tier):
    covered, bare = foe("boar", has(name, tier)), foe("boar")
    assert deals(archer(), covered) == 0
    assert deals(magus(), covered) == deals(magus(now=Play(magan_spent=99)), bare), "It uses its hands."
    assert deals(knight(), covered) == deals(knight(), bare)


def test_nobody_is_startled():
    def impaired(tier, startled):
        return knight(now=Play(conditions=(Active("Impaired", tier, startled=startled),)))

    boar = foe("boar")
    assert fight_odds([impaired(3, 3)], [boar], 500) == fight_odds([knight()], [boar], 500)
    assert deals(impaired(3, 2), boar) == deals(impaired(1, 0), boar) < deals(knight(), boar)


# The simulation

FIGHTS = {
    "a caster who runs out of magan, and a foe that is immune": lambda: (
        [magus(now=Play(magan_spent=4)), knight()],
        [foe("fire-elemental", health=7), foe("boar", health=12)],
    ),
    "archers against a shield": lambda: (
        [archer(), archer("Crossbow, Belt-and-Hook")],
        [foe("guard", durability=6, shield_durability=3), foe("bandit-leader", durability=0)],
    ),
    "two weapons on both sides": lambda: (
        [hero(DAGGERS)],
        [foe("bandit-cutthroat", durability=5)],
    ),
    "minions": lambda: ([hero(EMBERFANG), archer(), magus()], [foe("militia", health=5), foe("rat-swarm")]),
    "an Epic creature": lambda: (
        [knight(now=Play(armor_wear={"Byrnie": 55}, shield_wear={"Heater": 12})), hero(DAGGERS)],
        [foe("dryad", health=18)],
    ),
    "armor and a shield that break, and a die that passes them": lambda: (
        [knight(EMBERFANG, now=Play(armor_wear={"Byrnie": 56}, shield_wear={"Heater": 15}, health_lost=4))],
        [foe("guard", health=6, durability=4, shield_durability=2)],
    ),
}


def check_against_the_loop(party, foes, runs):
    """Each mean must be within four standard errors of the loop's."""
    won, rounds, fallen = zip(*fights(party, foes, runs, Random(1)), strict=True)
    is_won, lengths, has_fallen = Simulation(party, foes).run(20_000, 1)
    assert 0.03 < has_fallen.mean() < 0.97, "A foregone fight proves little."
    for simulated, looped in zip(
        [is_won, lengths, *has_fallen], [won, rounds, *zip(*fallen, strict=True)], strict=True
    ):
        variance = max(simulated.var(), pvariance(map(float, looped)))
        assert simulated.mean() == pytest.approx(
            fmean(looped), abs=4 * (variance * (1 / runs + 1 / 20_000)) ** 0.5
        )


@pytest.mark.parametrize("name", FIGHTS)
def test_the_simulation_agrees_with_a_plain_loop_over_the_tables_function(name):
    check_against_the_loop(*FIGHTS[name](), runs=400)


def test_the_sampler_draws_even_rare_outcomes_at_their_rate():
    rows = [np.array([0.5, 0, 0.4996, 0.0004]), np.array([0, 1.0]), np.full(900, 1 / 900)]
    sampler, random, draws = Sampler(rows), np.random.default_rng(0), 400_000
    for number, row in enumerate(rows):
        drawn = np.bincount(sampler.draw(np.full(draws, number), random), minlength=len(row))
        assert (abs(drawn - draws * row) <= 5 * np.sqrt(draws * row * (1 - row))).all()


def test_a_fight_that_nobody_can_end_is_not_won_after_50_rounds():
    party, foes = [knight()], [foe("boar", attacks=(), resistances={"Cutting": 999, "Piercing": 999})]
    odds = fight_odds(party, foes, 200)
    assert (odds.win, odds.someone_falls, odds.rounds, odds.verdict) == (0, 0, 50, "Deadly")
    assert list(warnings(odds, exchanges(party, foes))) == [
        "Boar can hardly hurt Fighter.",
        "Fighter can hardly hurt Boar.",
        "The fight may drag on. One that lasts past 50 rounds counts as not won.",
    ]


def test_someone_at_0_health_is_out_from_the_start():
    down, foes = knight(now=Play(health_lost=99)), [foe("boar")]
    with_them, alone = fight_odds([down, hero(SWORD)], foes), fight_odds([hero(SWORD)], foes)
    assert (with_them.falls[0], with_them.win) == (1, pytest.approx(alone.win, abs=0.03))
    assert (fight_odds([down], foes).win, fight_odds([down], foes).rounds) == (0, 0)


@pytest.mark.parametrize(
    ("characters", "foes", "heads", "refusal"),
    [
        (13, 1, 1, "13 characters.* at most 12"),
        (1, 31, 1, "31 foes.* at most 30"),
        (1, 11, 11, "121 minions"),
    ],
)
def test_a_fight_past_the_stated_size_is_refused(characters, foes, heads, refusal):
    with pytest.raises(Refused, match=refusal):
        fight_odds([knight()] * characters, [foe("militia", health=heads)] * foes)


def test_our_word():
    words = [verdict(1, falls) for falls in (0.099, 0.1, 0.399, 0.4, 0.749, 0.75, 1)]
    assert words == ["Easy", "Fair", "Fair", "Hard", "Hard", "Deadly", "Deadly"]
    assert (verdict(0.5, 0), verdict(0.499, 0)) == ("Easy", "Deadly")


def test_a_simulated_chance_is_never_shown_as_certain():
    shown = list(map(simulated_percent, (0, 0.009, 0.01, 0.835, 0.99, 0.991, 1)))
    assert shown == ["under 1%", "under 1%", "1%", "84%", "99%", "over 99%", "over 99%"]


def test_who_is_most_at_risk():
    shown = [most_at_risk(["Ann", "Bo"], each) for each in ([0.2, 0.5], [0.009, 0], [0.9, 1], [1, 0.995])]
    assert shown == ["Bo, 50%", "Nobody", "Bo, over 99%", "Everyone, over 99%"]
    assert most_at_risk(["Ann"], [1]) == "Ann, over 99%"


@pytest.mark.parametrize("word", ["Easy", "Fair", "Hard", "Deadly"])
def test_suggestions_have_the_chosen_word_when_they_are_fought(word):
    party = [knight(), hero(DAGGERS, armor_name="Aketon"), magus()]
    found = suggest(party, word)
    assert len({each.bands[0].key for each in found}) == len(found) >= 2
    for bands, odds in found:
        foes = [Fighter.of_creature(band.creature) for band in bands for _ in range(band.copies)]
        assert fight_odds(party, foes) == odds
        assert odds.verdict == word
        assert all(band.creature.tier <= 2 for band in bands), "Tier 3 is for level 4 and up."


def test_a_party_that_nothing_can_hurt_gets_the_nearest_with_its_true_word():
    [nearest] = suggest([hero(SWORD, armor=400)], "Hard")
    assert nearest.odds.verdict != "Hard"


def is_sound(party, foes):
    odds = fight_odds(party, foes, 20)
    figures = [x for by_foe in exchanges(party, foes).values() for each in by_foe.values() for x in each]
    return 0 <= odds.win <= 1 and all(0 <= each < 10_000 for each in figures)


def test_every_creature_of_the_bestiary_can_be_fought():
    party = [knight(EMBERFANG), magus()]
    assert [key for key in bestiary() if not is_sound(party, [foe(key)])] == []


def test_every_condition_can_be_had_on_either_side():
    for name, condition in CONDITIONS.items():
        now = has(name, min(3, condition.most))
        party = [knight(now=now), magus(now=now), archer("Crossbow, Windlass", now=now)]
        assert is_sound(party, [foe("dryad", now), foe("militia", now, health=2)]), name


@pytest.mark.parametrize(
    "changes",
    [
        {"attacks": (), "defense": ""},
        {"ap": 0},
        {"ap": 1000},
        {"tier": 0, "rank": "", "attributes": {}},
        {"phases": ("Fast",), "attacks": (Attack("Ray", "4d12 + 4d12 + 999", "Void", range="10/20/30"),)},
        {"rank": "Minion", "health": 3, "durability": 9, "shield_durability": 9, "defense": "d12 - 999"},
    ],
)
def test_a_gms_own_creature_can_be_odd(changes):
    assert is_sound(
        [knight(), magus(), archer()], [foe("boar", **changes), foe("militia", Play(health_lost=6))]
    )
