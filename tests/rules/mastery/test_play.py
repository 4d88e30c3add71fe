"""Conditions, hits, rests and casting. The expected figures are worked out from the game's tables."""

import random
from dataclasses import replace

import pytest

from rules.counters import Counter
from rules.mastery.all_actions import action_named
from rules.mastery.combat import hits
from rules.mastery.combat.combatant import Combatant
from rules.mastery.combat.strikes import Blow
from rules.mastery.creatures.creature import HIT_TYPES
from rules.mastery.dice.odds import odds_of
from rules.mastery.dice.roll import Modifier, resolve
from rules.mastery.equipment.attacks import other_hand
from rules.mastery.equipment.kit import Kit, Weapon
from rules.mastery.play import conditions, gauges, rests, uses
from rules.mastery.play.casting import cast_for, recorded_cost
from rules.mastery.play.catalog import CONDITIONS
from rules.mastery.play.state import Play
from rules.mastery.spells.spell import SAMPLES
from rules.problem import Refused
from tests.scenario import play as evaluated
from tests.scenario import through

SWORD = Weapon("Swords", "Heavy one-handed")
TIERS = dict.fromkeys(["Strength", "Agility", "Endurance", "Charisma", "Intelligence"], 4)
ROLLS = (
    f"attack:{SWORD.id}",
    "defense",
    "spell:Fire",
    "attribute:Agility",
    "attribute:Intelligence",
    "trial:Athletics",
    "miscast:Fire",
)


def hero(class_name="Paladin", level=6, armor="", **more):
    """Every roll is d6 + d6, but the defense, which is one d6. A Paladin has 16 health and 14 magan."""
    kit = Kit((SWORD,), {"Athletics": "Strength"}, armor_name=armor)
    pools = {"health": (1, 1, 4, 4), "magan": (1, 2, 3, 4)}
    more = {"attributes": TIERS, "pool_dice": pools, "kit": kit} | more
    return evaluated(class_name, level, {through(1, 6): "Swords, Fire, Athletics"}, **more)


def having(*held, play=None):
    play = play or Play()
    for each in held:
        name, _, tier = each.partition(" ")
        play = conditions.gained(play, name, int(tier or 1))
    return play


def names(play):
    return [str(each) for each in play.conditions]


def in_short(action):
    """The die, then ! for Superiority or . for Inferiority, then the bonus."""
    throw = resolve(action.roll)
    faces = len(throw.handfuls[0].explodes_on)
    mark = "" if throw.is_trial else {0: ".", 1: "", 2: "!"}[faces]
    return f"{throw.handfuls[0].entry.sides}{mark}{f'{throw.bonus:+}' if throw.bonus else ''}"


# Attack, defense, spell damage, Agility, Intelligence, Athletics on Strength, miscast; then speed.
EFFECTS = {
    "Exhausted 1": "4 4 4 4 4 4 4 7",
    "Exhausted 2": "4. 4. 4 4 4 4 4 7",
    "Exhausted 3": "4. 4. 4 4 4 4 4 3",
    "Impaired 1": "6-1 6-1 6-1 6-1 6-1 6-1 6-1 7",
    "Impaired 2": "6.-2 6.-2 6.-2 6-2 6-2 6-2 6-2 7",
    "Impaired 3": "6 6 6 6 6 6 6 0",
    "Restricted 1": "6-1 6-1 6 6-1 6 6-1 6 0",
    "Restricted 2": "6.-2 6.-2 6 6-2 6 6-2 6 0",
    "Restricted 3": "6.-2 6.-2 6 6-2 6 6-2 6 0",
    "Demoralized 1": "6. 6 6. 6 6 6 6 7",
    "Demoralized 2": "6. 6. 6. 6 6 6 6 7",
    "Demoralized 3": "6. 6. 6. 6 6 6 6 7",
    "Tainted 1": "6-1 6-1 6-1 6-1 6-1 6-1 6-1 7",
    "Tainted 2": "4-2 4-2 4-2 4-2 4-2 4-2 4-2 3",
    "Tainted 3": "4-3 4-3 4-3 4-3 4-3 4-3 4-3 3",
    "Invigorated 1": "8 8 6 8 6 8 6 7",
    "Invigorated 2": "8+1 8+1 6 8+1 6 8+1 6 7",
    "Invigorated 3": "8+2 8+2 8+2 8+2 8+2 8+2 8+2 7",
    "Inspired 1": "6 6 8 6 8 6 8 7",
    "Inspired 2": "6 6 8 6+1 8+1 6+1 8+1 7",
    "Inspired 3": "6! 6! 8! 6+2 8+2 6+2 8+2 7",
    **{f"Clarity {tier}": "6 6 6 6 6 6+1 6+1 7" for tier in (1, 2, 3)},
    **{f"Hastened {n}": f"6+{n} 6+{n} 6 8+{n} 6 6+{n} 6 8" for n in (1, 2, 3)},
    **{f"Warded {tier}": "6 6 6 8 8 6 6 7" for tier in (1, 2, 3)},
    **{f"Fortified {n}": f"6 6+{n} 6 6 6 6 6 7" for n in (1, 2, 3)},
    "Unbound 1": "6 6 6 6 6 6 6 9",
    "Addicted 1": "6 6 6 6-1 6-1 6-1 6-1 7",
    "Addicted 3": "6 6 6 6-3 6-3 6-3 6-3 7",
    "Injured 1": "6-1 6-1 6-1 6-1 6-1 6-1 6-1 7",
    "Injured 2": "6-2 6-2 6-2 6-2 6-2 6-2 6-2 7",
    "Addicted 2": "6 6 6 6-2 6-2 6-2 6-2 7",
    "Injured 3": "6-3 6-3 6-3 6-3 6-3 6-3 6-3 7",
    "Blinded 1": "4. 4. 6 6 6 6 6 7",
    "Prone 1": "6. 6. 6 6 6 6 6 1",
}
EVERY_TIER = [
    f"{name} {tier}" for name, each in CONDITIONS.items() for tier in range(1, min(each.most, 3) + 1)
]


@pytest.mark.parametrize("held", EVERY_TIER)
def test_a_condition_changes_the_rolls_that_the_table_says_and_says_why(held):
    play = having(held)
    now = conditions.in_play(hero(), play)
    actions = [action_named(now, 6, each) for each in ROLLS]
    found = [*map(in_short, actions), str(conditions.speed(hero(), play))]
    assert " ".join(found) == EFFECTS.get(held, "6 6 6 6 6 6 6 7")
    if not held.startswith("Fortified"):  # It changes the resistance, which is a part of the defense.
        assert [bool(each.why) for each in actions] == [each != "6" for each in found[:-1]]


def test_18_conditions_have_tiers_and_9_are_simple():
    assert sum(len(each.tiers) for each in CONDITIONS.values()) == 18 * 3 + 9


def test_the_odds_follow_a_condition():
    attack = action_named(conditions.in_play(hero(), having("Exhausted 2")), 6, ROLLS[0])
    assert odds_of(resolve(attack.roll)).mean == pytest.approx(5)  # Two d4 that never explode.


def test_clarity_raises_mastery_dcs_and_cover_helps_only_against_spell_damage():
    now = conditions.in_play(hero(), having("Clarity 3", "Cover 2"))
    assert [action_named(now, 6, each).dc for each in (ROLLS[0], "trial:Athletics", "miscast:Fire")] == [
        10
    ] * 3
    assert [in_short(action_named(now, 6, f"{kind}:Agility")) for kind in ("attribute", "sheltered")] == [
        "6",
        "6+4",
    ]


def test_a_standing_modifier_is_one_instance_and_cancels_its_opposite():
    for modifier, expected in ((Modifier.DOMINANCE, "8"), (Modifier.IMPOTENCE, "6")):
        now = conditions.in_play(hero(), having("Invigorated", play=Play(modifiers=(modifier,))))
        assert in_short(action_named(now, 6, "defense")) == expected


@pytest.mark.parametrize(
    ("gained", "left"),
    [
        (["Exhausted 2", "Exhausted 2"], ["Exhausted 3"]),
        (["Exhausted 1", "Invigorated 3"], ["Invigorated 2"]),
        (["Invigorated 3", "Exhausted 1"], ["Invigorated 2"]),
        (["Impaired 1", "Restricted 1", "Hastened 3"], []),
        (["Impaired 3", "Restricted 2", "Hastened 2"], ["Impaired 1"]),
        (["Hastened 1", "Restricted 2"], ["Restricted 1"]),
        (["Injured 3", "Injured 2", "Prone", "Prone"], ["Injured 5", "Prone"]),
    ],
)
def test_tiers_add_up_and_opposites_cancel(gained, left):
    assert names(having(*gained)) == left


def armor_and_health(evaluation, play, attack, damage_type, defense=None):
    return hits.resolve(Combatant(evaluation, play), Blow(attack, damage_type), defense).shares[2:]


# A Byrnie is Medium, with 58 durability and 13 against Cutting. Agility at tier 4 adds 2.
@pytest.mark.parametrize(
    ("wear", "attack", "damage_type", "defense", "expected"),
    [
        (0, 20, "Cutting", None, (5, 0)),
        (0, 14, "Cutting", None, (0, 0)),
        (0, 20, "Cutting", 18, (2, 0)),
        (55, 20, "Cutting", None, (3, 2)),
        (58, 20, "Cutting", None, (0, 20)),
        (50, 20, "Stone", None, (8, 12)),
        (50, 20, "Stone", 18, (2, 0)),  # A creature's plain attack of a magic type can be defended.
        (0, 20, "Fire", None, (0, 20)),
    ],
)
def test_a_hit_wears_the_armor_first(wear, attack, damage_type, defense, expected):
    play = Play(armor_wear={"Byrnie": wear})
    assert armor_and_health(hero(armor="Byrnie"), play, attack, damage_type, defense) == expected


@pytest.mark.parametrize(
    ("class_name", "picks", "immune"),
    [
        *((each, {}, ["Primal"]) for each in ("Gray Elf", "Sylvan Elf", "Gnome", "Orc")),
        ("Dwarf", {}, ["Stone"]),
        ("Halfling", {}, []),
        ("Cursed", {"Curse": ("Insane",)}, ["Void"]),
        ("Cursed", {"Curse": ("Undead",)}, ["Profane"]),
    ],
)
def test_immunities(class_name, picks, immune):
    character = hero(class_name, picks=picks)
    assert [each for each in HIT_TYPES if not armor_and_health(character, Play(), 9, each)[1]] == immune


def test_a_new_maximum_moves_what_is_left_once_and_moving_back_restores_it():
    play = gauges.hurt(hero(), Play(), 14)
    lower = hero(attributes=TIERS | {"Endurance": 3})
    left = [gauges.health(each, play).left for each in (hero(), hero(level=9), lower, hero())]
    assert left == [2, 5, 0, 2]
    assert gauges.health(lower, gauges.healed(lower, play, 1)).left == 1


class Showing(random.Random):
    def randint(self, least, most):
        return most - 1


@pytest.mark.parametrize(
    ("rest", "health", "exhausted"),
    [
        ("No Rest", 0, [1, 2, 3]),
        ("Dungeon Rest", 1, [0, 1, 3]),
        ("Wilderness Rest", 2, [0, 1, 2]),
        ("Good Night’s Rest", 5, [0, 0, 2]),
        ("Civilized Rest", 10, [0, 0, 1]),
        ("Bed Rest", 14, [0, 0, 0]),  # 10 and the level, of the 14 that were lost.
    ],
)
def test_what_a_rest_gives_back(rest, health, exhausted):
    had = rests.rest_had(hero(), rest, is_safe=True)
    worn = [conditions.gained(Play(14, 14), "Exhausted", tier, held=True) for tier in (0, 1, 3)]
    after = [rests.rested(hero(), each, had, Showing()).play for each in worn]
    assert (14 - after[0].health_lost, 14 - after[0].magan_spent) == (health, health)
    assert [each.tier_of("Exhausted") for each in after] == exhausted


def test_those_who_rest_better_and_those_who_cannot():
    def healed(character, rest, play=None, is_safe=False):
        play = play or conditions.gained(Play(12), "Exhausted", held=True)
        after = rests.rested(character, play, rests.rest_had(character, rest, is_safe), Showing()).play
        return play.health_lost - after.health_lost, after.tier_of("Exhausted")

    vigorous = hero(picks={"Athletics ability": ("Vigorous",)})
    assert healed(hero(), "Dungeon Rest", Play(16)) == (0, 0)
    assert healed(hero("Ranger"), "Wilderness Rest") == (2, 1)
    assert healed(hero("Ranger"), "Wilderness Rest", is_safe=True) == (5, 0)
    assert healed(hero("Halfling"), "Good Night’s Rest") == (6, 0)
    assert [healed(vigorous, each) for each in ("Dungeon Rest", "Wilderness Rest", "No Rest")] == [
        (5, 0),
        (6, 0),
        (0, 2),
    ]


def test_uses_and_counters_come_back_when_they_should():
    paladin = hero(picks={"Athletics ability": ("Unstoppable",)})
    abilities = {each.name: each for each in paladin.picks(6).abilities}
    counters = tuple(Counter(each or "never", 0, 2, each) for each in uses.REFILLS)
    play = uses.used(paladin, Play(counters=counters), abilities["Destroy Daeva"])
    with pytest.raises(Refused, match="No use of Turn is left"):
        uses.used(paladin, play, abilities["Turn"])
    play = uses.used(paladin, play, abilities["Unstoppable"])
    assert [
        uses.refilled(paladin, play, each)[1]
        for each in (uses.EACH_ROUND, uses.AFTER_A_FIGHT, uses.AT_DAWN, uses.AT_A_REST)
    ] == [
        [],
        ["Turn", "encounter"],
        ["Turn", "encounter", "dawn"],
        ["Turn", "Unstoppable", "encounter", "rest", "dawn"],
    ]


@pytest.mark.parametrize(
    ("held", "cost", "recorded", "material", "expected"),
    [
        ("Exhausted 1", 5, 5, "", (5, None)),
        ("Exhausted 2", 5, 5, "Peasant", (3, 5)),
        ("Prone", 2, 2, "Royal", (1, None)),
        ("Prone", 9, 5, "", (9, 4)),
        ("Prone", 4, 5, "", (4, 2)),
        ("Prone", 6, None, "", (6, 6)),
    ],
)
def test_what_a_casting_pays_and_when_it_needs_a_trial(held, cost, recorded, material, expected):
    assert cast_for(having(held), SAMPLES["Flame Dart"].spell, cost, recorded, material)[1:3] == expected


def test_healing_costs_more_for_older_and_graver_damage():
    assert recorded_cost(SAMPLES["Mend"].spell, "This half day") == 5
    assert recorded_cost(SAMPLES["Make Whole"].spell, "This fight", "Grievous") == 18


def test_too_little_magan_empties_the_pool_and_exhausts():
    assert [
        (each.magan_spent, names(each))
        for each in (gauges.paid(hero(), Play(0, 12), cost) for cost in (2, 3))
    ] == [
        (14, []),
        (14, ["Exhausted 1"]),
    ]


def test_the_other_hand():
    sword, dagger = replace(SWORD, style="Two-Weapon"), Weapon("Daggers", "Light one-handed", "Two-Weapon")
    twins, bow = replace(dagger, count=2), Weapon("Projectiles", "Light projectile")
    kits = ((sword, bow, dagger), (twins,), (sword, bow), (SWORD, dagger))
    assert [other_hand(hero(kit=Kit(each)), each[0]) for each in kits] == [dagger, twins, None, None]


def test_resistance_to_a_form_lowers_its_damage():
    possessed = evaluated("Cursed", 6, picks={"Curse": ("Possessed",)})
    assert armor_and_health(possessed, Play(), 10, "Fire") == (0, 7)  # It resists half of its level.
    assert armor_and_health(possessed, Play(), 10, "Sky") == (0, 10)
