"""Companions. The expected figures are worked out from the game's tables."""

import random
from dataclasses import replace

import pytest

from rules.mastery.companions import passing
from rules.mastery.companions.active import active_companions, bond_on_offer
from rules.mastery.creatures.bestiary import bestiary
from rules.mastery.equipment.catalog import DAMAGE_TYPES
from rules.mastery.play.catalog import RESTS
from rules.mastery.play.state import Active, Companion, Play
from tests.rules.mastery.test_combat_examples import dice as dice_of
from tests.rules.mastery.test_play import armor_and_health
from tests.scenario import play as evaluated

PONY = bestiary()["pony-donkey"]


def druid(level=1, *picks):
    """Wisdom 17 is tier 4, a d6."""
    return evaluated("Druid", level, attribute_scores={"Wisdom": 17}, picks={"Puca ability": picks})


def cursed(form, **picks):
    """At level 8, hallmark tier 3. Perception 12 is tier 3, a d4."""
    picks = {"Agathion form": (form,), "Agathion spirit": ("Daeva",), **picks}
    return evaluated("Cursed", 8, attribute_scores={"Perception": 12}, picks=picks)


def magus(kind="Morphon", size="Average"):
    """At level 4, hallmark tier 2, with 1 + 2 health of its own, 2 + 3 from the familiar and 1 for levels."""
    picks = {"Familiar kind": (kind,), "Familiar size": (size,)}
    dice = {"health": (1, 2), "familiar": (2, 3)}
    return evaluated("Magus", 4, attribute_scores={"Intelligence": 20}, picks=picks, pool_dice=dice)


def active(owner, **fields):
    [found] = active_companions(owner, Play(companions=(Companion("a", **fields),)))
    return found


def speeds(creature):
    return creature.speed, creature.fly, creature.swim


@pytest.mark.parametrize(
    ("level", "health", "dice", "dc", "mundane", "fire", "speed"),
    [
        (1, 17 + 3, "d6 + d2", 5, 6, 0, 4),
        (4, 17 + 3 + 4, "d6 + d3", 6, 7, 1, 5),
        (8, 17 + 3 + 4 + 5, "d6 + d4", 7, 8, 2, 6),
        (24, 17 + 3 + 4 + 5 + 7 + 9 + 11 + 13, "d6 + d12", 11, 12, 6, 10),
    ],
)
def test_a_puca_follows_wisdom_and_the_hallmark_tier(level, health, dice, dc, mundane, fire, speed):
    puca = active(druid(level), bond="Puca").creature
    assert (puca.health, puca.dc, puca.speed, puca.ap) == (health, dc, speed, 2)
    assert {puca.attacks[0].dice, puca.defense, puca.trial} == {dice}
    assert {puca.resistances[name] for name in DAMAGE_TYPES} == {mundane}
    assert puca.resistances.get("Fire", 0) == fire


def test_rolled_health_dice_take_the_place_of_their_mean_and_later_ones_wait():
    assert active(druid(8), bond="Puca", health_rolls=(4, 0, 2, 12)).creature.health == 17 + 4 + 4 + 2


@pytest.mark.parametrize(
    ("size", "moves", "expected"),
    [
        ("Small", "Flies", (3, 7, 0)),
        ("Large", "Runs on four legs", (10, 0, 0)),
        ("Average", "Swims", (4, 0, 8)),
    ],
)
def test_size_and_the_way_of_moving_change_speed(size, moves, expected):
    assert speeds(active(druid(), bond="Puca", size=size, moves=moves).creature) == expected


def test_form_mastery_adds_to_a_large_pucas_attack():
    owner = druid(1, "Form Mastery")
    attacks = [active(owner, bond="Puca", size=size).creature.attacks[0].dice for size in ("Large", "Small")]
    assert attacks == ["d6 + d2 + 2", "d6 + d2"]


def test_a_beast_agathion_has_the_score_and_resistances_and_a_humanoid_only_its_armor():
    passive = {"Agathion passive": ("Profane Resistance",)}
    beast = active(cursed("Beast", **passive), bond="Agathion", armor="Byrnie").creature
    assert (beast.health, beast.trial, beast.dc, beast.armor) == (12 + 12, "d4 + d4", 6, "")
    assert [beast.resistances[name] for name in ("Cutting", "Void", "Profane")] == [8, 2, 5]
    assert beast.connected == "Profane"
    humanoid = active(cursed("Humanoid"), bond="Agathion", moves="Flies").creature
    assert (humanoid.health, humanoid.resistances, speeds(humanoid)) == (12, {}, (6, 0, 0))
    armored = active(cursed("Humanoid"), bond="Agathion", armor="Byrnie").creature
    assert set(armored.resistances) == set(DAMAGE_TYPES)
    assert armored.durability


def test_a_familiar_has_its_owners_health_and_the_shape_that_was_picked():
    play = Play(health_lost=2, companions=(Companion("a", bond="Familiar", size="Large"),))
    [familiar] = active_companions(magus("Primordial (Sky)", "Small"), play)
    creature = familiar.creature
    assert str(familiar.health) == "7 of 9"
    assert (creature.trial, creature.defense, creature.dc) == ("d8 + d3", "d8 + d3 + 1", 7)
    assert (speeds(creature), creature.attacks[0].damage) == ((4, 8, 0), "Cutting")
    assert (creature.immune, creature.vulnerable, creature.resistances["Piercing"]) == ("Sky", "Stone", 7)


def test_a_familiars_health_is_unknown_until_its_owners_is_rolled():
    assert active(evaluated("Magus"), bond="Familiar").health.most is None


def test_only_a_class_with_a_companion_is_offered_one_and_only_once():
    offered = [bond_on_offer(evaluated(name), Play()) for name in ("Magus", "Druid", "Cursed", "Ranger")]
    assert [each and each.name for each in offered] == ["Familiar", "Puca", "Agathion", None]
    with_puca = Play(companions=(Companion("a", bond="Puca"),))
    assert bond_on_offer(druid(), with_puca) is None
    assert active_companions(evaluated("Magus"), with_puca) == []


def test_barding_adds_to_resistances_until_it_breaks():
    def damage(**more):
        pony = active(druid(), creature=replace(PONY, resistances={"Cutting": 2}), **more)
        return armor_and_health(pony.evaluation, pony.play, 20, "Cutting")

    assert damage() == (0, 18)
    assert damage(armor="Chain Barding") == (6, 0)
    assert damage(armor="Chain Barding", armor_wear=53) == (1, 5)
    assert damage(armor="Chain Barding", armor_wear=54) == (0, 18)


def test_a_companions_conditions_fall_with_its_owners_rounds():
    play = Play(companions=(Companion("a", bond="Puca", conditions=(Active("Impaired", 2),)),))
    after, news = passing.next_round(druid(), play, 2)
    assert news == ["Puca: Impaired 1"]
    assert passing.end_of_fight(druid(), after).play.companions[0].conditions == ()


class Highest(random.Random):
    def randint(self, least, most):
        return most


@pytest.mark.parametrize(
    ("owner", "companion", "rest", "regained"),
    [
        (druid(), {"bond": "Puca"}, "Good Night’s Rest", 3),  # Its owner's Endurance die is a d3.
        (druid(4), {"bond": "Puca"}, "Bed Rest", 3 + 3 + 4),
        (druid(), {"bond": "Puca"}, "No Rest", 0),
        (druid(1, "Fae Spirit"), {"bond": "Puca"}, "No Rest", 15),
        (
            druid(),
            {"creature": replace(PONY, health=40, attributes=dict(PONY.attributes, Endurance=20))},
            "Good Night’s Rest",
            8,
        ),
    ],
)
def test_a_companion_rests_with_its_owner(owner, companion, rest, regained):
    play = Play(companions=(Companion("a", health_lost=15, **companion),))
    assert passing.rested(owner, play, RESTS[rest], Highest()).play.companions[0].health_lost == 15 - regained


def test_a_rest_heals_shared_health_once():
    play = Play(health_lost=8, companions=(Companion("a", bond="Familiar"),))
    after = passing.rested(magus(), play, RESTS["Good Night’s Rest"], Highest())
    assert (after.play, len(after.rolled)) == (replace(play, health_lost=5), 1)


def test_a_companions_broken_shield_leaves_its_defense():
    """A guard's d6 + d8 has its Kite's step in it, and it resists 3 Cutting."""
    whole, broken = (active(druid(), creature=bestiary()["guard"], shield_wear=wear) for wear in (11, 12))
    assert [dice_of(each.action("defense:Cutting")) for each in (whole, broken)] == [
        "d6 + d8 + 3",
        "d4 + d6 + 3",
    ]
    assert (dice_of(broken.action("defense")), broken.action("defense").needs_damage_type) == (
        "d4 + d6",
        True,
    )
