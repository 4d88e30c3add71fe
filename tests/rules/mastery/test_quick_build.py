"""Quick builds: legal, finished, the best for their focus, and not silly."""

import itertools
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.choices import Choices, Goal
from rules.mastery.equipment.catalog import WEAPONS
from rules.mastery.equipment.defense import defense_notes
from rules.mastery.equipment.grips import GRIPS
from rules.mastery.equipment.kit import Kit
from rules.mastery.evaluation import evaluate
from rules.mastery.masteries.todos import outlook
from rules.mastery.picks.catalog import LISTS
from rules.mastery.quick.build import build, finish
from rules.mastery.quick.concepts import CONCEPTS
from rules.mastery.rulebook import HouseRules, Kind, Pool
from rules.mastery.spells.casting import casting, spells_given
from rules.mastery.spells.spell import SAMPLES
from rules.mastery.vitals.figures import health, magan
from rules.problem import Refused
from tests.scenario import choices, complete, listed_weapon, play, rank, through

BOOK = bundled_rulebook()


def built(class_name, level, *focus, book=BOOK, **rest):
    return evaluate(book, build(book, choices(class_name, level, **rest), "seed", focus).choices)


def test_each_class_has_two_concepts_and_they_name_only_what_exists():
    assert all(sum(each.class_key == key for each in CONCEPTS.values()) >= 2 for key in BOOK.classes)
    known = {*WEAPONS, *SAMPLES, *(name for each in LISTS.values() for name in each.entries)}
    for concept in CONCEPTS.values():
        assert set(concept.likes) <= known
        assert set(concept.focus + concept.then) <= set(BOOK.masteries)


@pytest.mark.parametrize("concept", CONCEPTS.values(), ids=CONCEPTS)
def test_every_concept_is_legal_and_ready_to_play(concept):
    for level, banking in itertools.product((1, 5, 10, 20, 30), (True, False)):
        book = replace(BOOK, house_rules=HouseRules(banking=banking))
        made = build(book, Choices(concept.class_key, level), f"{level}", concept.focus, concept).choices
        result = evaluate(book, made)
        character_class = result.character_class
        assert (result.faults, outlook(result).waiting) == ((), [])
        assert (len(made.attribute_rolls), result.load(level).burden.penalty) == (8, 0)
        assert None not in (health(result, level).value, magan(result, level).value)
        assert not any(each.left for each in result.picks(level).earned.values())
        assert not [
            note for note in defense_notes(result) if "melee weapon" not in note and "bow" not in note
        ]

        types = [each for each in result.standings(level) if each.mastery.kind == Kind.WEAPON_TYPE]
        weapon = made.kit.weapons[0]
        assert result.standing(weapon.type, level).rank.number == max(each.rank.number for each in types)
        assert weapon.style in GRIPS[weapon.grip].styles
        assert GRIPS[weapon.grip].is_ranged or "Ranged" not in concept.focus
        assert len(made.spells) >= spells_given(result, level)
        assert not any(casting(result, level, each).off for each in made.spells)
        if character_class.casts:
            scores = sorted(result.attribute(name, level).score for name in ATTRIBUTES)
            assert result.attribute(character_class.casting_attribute, level).score >= scores[-3]


@pytest.mark.parametrize(
    ("name", "level", "banking"), [("Fighter", 7, True), ("Magus", 30, True), ("Cleric", 12, False)]
)
def test_no_point_could_still_be_added(name, level, banking):
    book = replace(BOOK, house_rules=HouseRules(banking=banking))
    made = built(name, level, book=book).choices
    others = (
        made.adding([point])
        for point in itertools.product(through(1, level), BOOK.masteries)
        if point not in made.ledger
    )
    assert not any(evaluate(book, each).legal for each in others)


@settings(max_examples=25)
@given(
    st.sampled_from(["Fighter", "Paladin", "Cleric", "Magus"]),
    st.integers(3, 4),
    st.booleans(),
    st.permutations(["Swords", "Axes", "Ranged", "Two-Weapon"]),
    st.sampled_from([(), ((2, "weapon", -1),), ((1, "weapon", -1), (3, "weapon", 1))]),
)
def test_the_ranks_of_the_focus_match_brute_force(name, level, banking, keys, adjustments):
    start = play(name, level, adjustments=adjustments, house_rules={"banking": banking})
    focus = keys[:3]

    def ranks(evaluation):
        return [evaluation.standing(key, level).rank.number for key in focus]

    # Only whole ranks count, so each takes none, one or three points.
    ways = [
        [(), *itertools.combinations(through(1, level), 1), *itertools.combinations(through(1, level), 3)]
    ] * 3
    ledgers = (
        [(at, key) for key, levels in zip(focus, way, strict=True) for at in levels]
        for way in itertools.product(*ways)
    )
    results = (evaluate(start.rulebook, start.choices.adding(each)) for each in ledgers)
    best = next(each for each in sorted(results, key=ranks, reverse=True) if each.legal)
    assert ranks(built(name, level, *focus, book=start.rulebook, adjustments=adjustments)) == ranks(best)


def test_the_first_focus_goes_first():
    assert [
        rank(built("Magus", 10, *order), "Lore") for order in (("Lore", "Stealth"), ("Stealth", "Lore"))
    ] == ["Expert", "Untrained"]


def test_a_focus_chooses_its_form_and_a_clerics_alignment_follows():
    cleric = built("Cleric", 4, "Profane").choices
    assert (cleric.entropic_forms, cleric.alignment) == (("Profane",), "Chaotic")


def test_a_granted_skill_is_a_fine_focus_and_a_closed_one_is_a_no():
    assert rank(built("Thief", 6, "Stealth"), "Stealth") == "Skilled"
    for name, focus, reason in (
        ("Knight", ["Stealth"], "cannot learn"),
        ("Cleric", ["Sacred", "Profane"], "A Cleric has one entropic form"),
    ):
        with pytest.raises(Refused, match=reason):
            built(name, 3, *focus)


def test_a_bow_brings_its_style_and_something_to_defend_with():
    bow, other = built("Fighter", 10, "Projectiles").choices.kit.weapons
    assert (bow.name, bow.style, GRIPS[other.grip].is_melee) == ("Warbow", "Ranged", True)


def test_the_seed_decides_the_dice():
    first, again, other = (build(BOOK, Choices("Orc", 5), seed).choices for seed in "aab")
    assert (first == again, first.attribute_rolls == other.attribute_rolls) == (True, False)


def test_finishing_keeps_every_choice_and_follows_the_goals_first():
    kit = Kit((listed_weapon("Mattock"),), armor=3)
    start = choices(
        "Fighter",
        6,
        {through(1, 3): "Axes", 9: "Lore"},
        attributes={"Strength": 5},
        kit=kit,
        goals=(Goal("Stealth", "Skilled", 6),),
    )
    result = evaluate(BOOK, finish(BOOK, start, "").choices)
    made = result.choices
    assert (start.ledger <= made.ledger, made.attributes, made.kit.weapons, made.kit.armor_name) == (
        True,
        {"Strength": 5},
        kit.weapons,
        "",
    )
    assert (rank(result, "Stealth"), rank(result, "Axes"), result.faults) == ("Skilled", "Skilled", ())


def test_a_finished_character_is_left_as_it_is():
    made = built("Paladin", 9).choices
    assert finish(BOOK, made, "other").choices == made


@pytest.mark.parametrize("name", BOOK.classes)
def test_any_change_of_class_is_put_right_in_one_step(name):
    changed = replace(complete("Gray Elf", 12), class_key=name)
    result = evaluate(BOOK, finish(BOOK, changed, "", only_points=True).choices)
    assert result.faults == ()
    assert {todo.code for todo in outlook(result).waiting} <= {"picks", "pool_die"}
    assert result.standing("Axes", 12).points >= min(10, result.character_class.cap.points)
    assert all(result.accounts[pool][1].left == 0 for pool in Pool)


@pytest.mark.parametrize("steps", [range(2, 11), (10,), (5, 10)], ids=["each level", "at once", "halfway"])
@pytest.mark.parametrize("name", ["Greatsword veteran", "Fire mage", "Sneaky archer", "Holy blade"])
def test_spending_the_rest_as_it_grows_keeps_the_focus(name, steps):
    concept = CONCEPTS[name]
    made = build(BOOK, Choices(concept.class_key), "", concept=concept).choices
    for level in steps:
        made = finish(BOOK, replace(made, level=level), "").choices
    assert rank(evaluate(BOOK, made), concept.focus[0]) == "Expert"


def test_finishing_follows_the_forms_that_were_chosen_and_the_weapon_that_is_carried():
    assert rank(built("Cleric", 10, entropic_forms=("Profane",)), "Profane") == "Expert"
    fighter = built("Fighter", 6, kit=Kit((listed_weapon("Labrys"),)))
    assert (rank(fighter, "Axes"), len(fighter.choices.kit.weapons)) == ("Skilled", 1)


def test_finishing_takes_off_barred_armor_and_settles_the_points_that_wait():
    start = choices("Magus", 2, kit=Kit(armor_name="Full Plate", shield_name="Heater"))
    made = finish(BOOK, replace(start, unconfirmed=frozenset([(2, "Sky")])), "").choices
    assert (made.kit.armor_name, made.kit.shield_name, made.unconfirmed) == ("", "", frozenset())
    assert (2, "Sky") in made.ledger
