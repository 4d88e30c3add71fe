"""The bestiary is the game's own figures, so it is the check on the formulas."""

from itertools import product

import pytest

from rules.mastery.creatures.bestiary import bestiary, matches, prices
from rules.mastery.creatures.checking import problems
from rules.mastery.creatures.creature import RANKS, SIZES
from rules.mastery.creatures.formulas import Arms, Blueprint, blueprint_of, grips_of, make
from rules.mastery.creatures.rolls import attribute_tier
from rules.mastery.equipment.catalog import DAMAGE_TYPES, WEAPONS


def remade():
    return [(each, make(blueprint_of(each))) for each in bestiary().values()]


def line(key, name):
    return next(each.line for each in bestiary()[key].traits if each.name == name)


def test_the_bestiary_is_whole_and_sound():
    creatures = bestiary().values()
    assert [sum(each.rank == rank for each in creatures) for rank in RANKS] == [11, 41, 7, 28, 6, 8, 3]
    assert sum(len(each.attacks) for each in creatures) == 157
    assert [problem for each in creatures for problem in problems(each)] == []
    assert (len(prices()), prices()["pony-donkey"]) == (24, "7 ss")


def test_every_trait_has_a_line():
    traits = [trait for each in bestiary().values() for trait in each.traits]
    assert len(traits) == 285
    assert [each.name for each in traits if not each.line.endswith(".") or "None" in each.line] == []


def test_a_line_has_the_creatures_own_numbers():
    assert line("warlord", "Riposte").endswith("add 5.")
    assert "Antler" in line("elk", "Gore")
    assert "DC 10 or suffer Attrition: 8 Bleeding" in line("erymanthian-boar", "Gore")
    assert "the group’s DC" in line("militia", "Pitchforks and Hooks")
    assert "50 feet" in line("wolf-amarok", "Roar")


def test_a_search_looks_at_names_kinds_and_traits():
    def found(*filters):
        return [key for key, each in bestiary().items() if matches(each, *filters)]

    assert found("alpha wolves") == ["wolf-alpha"]
    assert found("asura") == found("", 0, "", "Asura") == ["cherub", "agathodaimon"]
    assert found("maul", 4, "Legendary") == ["otso"]


@pytest.mark.parametrize(
    "figure",
    [
        *("health", "health_dice", "durability", "shield_durability", "dc", "trial", "ap", "fly", "swim"),
        *("connected", "immune", "vulnerable"),
    ],
)
def test_the_formulas_give_every_creatures(figure):
    assert [each.name for each, made in remade() if getattr(each, figure) != getattr(made, figure)] == []


def test_the_guides_hold_for_every_creature():
    for each in bestiary().values():
        plan = blueprint_of(each)
        assert sum(each.resistances.values()) == plan.resistance_points, each.name
        assert abs(sum(map(attribute_tier, each.attributes.values())) - plan.attribute_tiers) <= 2, each.name


def test_speeds_agree_but_for_fliers_that_the_game_gives_no_walking_speed():
    differing = [each for each, made in remade() if each.speed != made.speed]
    assert len(differing) == 11
    assert all(each.fly and each.speed == 3 for each in differing)


def test_attacks_and_defenses_agree_but_for_a_constrictors_bite_and_zombies():
    pairs = [
        (each, made, *both)
        for each, made in remade()
        for both in zip(each.attacks, made.attacks, strict=True)
    ]
    # The Constrictor bites with its Physique, and keeps its Strength for its Squeeze.
    assert [each.name for each, _, listed, ours in pairs if listed.dice != ours.dice] == ["Constrictor"]
    assert [
        each.name
        for each, made, listed, ours in pairs
        if (each.defense, listed.defense) != (made.defense, ours.defense)
    ] == ["Zombie", "Zombie Brute"]


def test_a_tier_and_a_rank_are_enough_for_a_sound_creature():
    for tier, rank, size in product(range(1, 8), RANKS, (SIZES[0], SIZES[-1])):
        plan = Blueprint(tier, rank, size, is_armored=size == "Small")
        made = make(plan, "Thing")
        assert list(problems(made)) == []
        assert sum(made.resistances.values()) == 5 * tier * (RANKS.index(rank) + 1)
        assert sum(map(attribute_tier, made.attributes.values())) == plan.attribute_tiers
    assert make(Blueprint(7, "Minion")).resistances == dict.fromkeys(DAMAGE_TYPES, 7)


def test_every_listed_weapon_can_be_used_in_each_of_its_grips():
    for weapon in WEAPONS:
        arms = tuple(Arms(weapon, grip) for grip in grips_of(weapon))
        made = make(Blueprint(2, "Leader", arms=arms))
        assert list(problems(made)) == []
        assert all(bool(each.range) != bool(each.reach) for each in made.attacks), weapon
