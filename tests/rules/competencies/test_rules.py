"""Expected values are from the game's text, worked by hand."""

from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.competencies import dice
from rules.competencies.choices import OTHER_SKILLS, Choices
from rules.competencies.difference import differences
from rules.competencies.evaluation import Evaluation
from rules.competencies.maneuvers import MANEUVERS, TRAINABLE, rank_for
from rules.competencies.names import maneuver_named, near_miss, spelled
from rules.competencies.options import room
from rules.competencies.rulebook import COLUMN_NAMED, Background, CharacterClass, bundled_rulebook
from rules.competencies.workings import WORKINGS, Situation, work_out
from tests.scenario import Loaded, faults


def play(level=1, points=None, group="Warrior", column="Experienced", house_rules=None, **rest):
    choices = Choices(CharacterClass("Own", "Own", group, column), level, **rest)
    for at, here in (points or {}).items():
        for name, number in here.items():
            choices = choices.with_points(at, name, number)
    return Evaluation(replace(bundled_rulebook(), **house_rules or {}), choices)


def columns(evaluation):
    return {each.weapon.name: (each.column.name, each.attack_bonus) for each in evaluation.weapons_now}


def figures(evaluation, maneuver, **situation):
    return {each.label: each.value for each in work_out(evaluation, maneuver, Situation(**situation))}


def test_a_difference_counts_planned_points_apart():
    before, after = play(2, {2: {"Disarm": 1}}), play(1, {1: {"Disarm": 2}, 2: {"Disarm": 1}})
    found = dict(differences(bundled_rulebook(), before.choices, after.choices))
    assert found["Disarm"] == "1 → 2 points, and 1 planned (+2 at level 1)"


def test_a_fighter_with_25_points_in_the_longsword_is_mastered_with_it_alone():
    choices = Choices("Fighter", 10, ("Longsword", "Mace", "Spear"))
    at_25, at_24 = (Evaluation(bundled_rulebook(), choices.with_points(10, "Longsword", n)) for n in (25, 24))
    assert columns(at_25) == {
        "Longsword": ("Mastered", 10),
        "Mace": ("Experienced", 8),
        "Spear": ("Experienced", 8),
    }
    assert columns(at_24)["Longsword"] == ("Experienced", 8)
    assert at_25.faults == []


@pytest.mark.parametrize(
    ("costs", "start", "reached"),
    [
        ("per_step", "Unschooled", {2: "Unschooled", 3: "Familiar", 12: "Familiar", 13: "Practiced"}),
        ("per_step", "Unschooled", {30: "Practiced", 31: "Experienced", 55: "Experienced", 56: "Mastered"}),
        ("per_step", "Familiar", {9: "Familiar", 10: "Practiced", 28: "Experienced", 53: "Mastered"}),
        ("total", "Unschooled", {3: "Familiar", 10: "Practiced", 18: "Experienced", 25: "Mastered"}),
        ("total", "Practiced", {3: "Practiced", 17: "Practiced", 18: "Experienced", 25: "Mastered"}),
    ],
)
def test_what_each_shift_costs(costs, start, reached):
    for points, column in reached.items():
        played = play(
            20,
            {20: {"Axe": points}},
            column=start,
            proficiencies=("Axe",),
            house_rules={"column_costs": costs},
        )
        assert (columns(played)["Axe"][0], played.faults) == (column, [])


@pytest.mark.parametrize(("costs", "cap"), [("per_step", 56), ("total", 25)])
def test_points_beyond_mastered_are_over_the_cap_once(costs, cap):
    played = play(
        20, {18: {"Whip": cap}, 19: {"Whip": 1}, 20: {"Whip": 1}}, house_rules={"column_costs": costs}
    )
    assert faults(played.problems) == [("over_cap", 19, "Whip")]


def test_a_background_puts_its_weapons_on_the_class_column():
    mercenary = Background("Mercenary", "Mercenary", ("Long Sword",))
    played = play(5, {1: {"longsword": 1, "Bow": 1}}, "Scholar", "Practiced", backgrounds=(mercenary,))
    assert columns(played) == {"Bow": ("Unschooled", 2), "Long Sword": ("Practiced", 3)}


@pytest.mark.parametrize(
    ("group", "earned"),
    [
        ("Warrior", [2, 6, 8, 40]),
        ("Priest", [1, 3, 4, 20]),
        ("Knave", [0, 1, 2, 10]),
        ("Scholar", [0, 0, 1, 5]),
    ],
)
def test_combat_points_by_group(group, earned):
    assert [play(level, group=group).totals()["combat"].left for level in (1, 3, 4, 20)] == earned


def test_general_points():
    assert [play(level).totals()["general"].earned for level in (1, 2, 10, 11, 20)] == [13, 16, 40, 42, 60]


def test_combat_points_go_first_and_buy_no_other_skill():
    assert play(1, {1: {"Axe": 3}}).totals() == {"combat": (2, 2, 0), "general": (13, 1, 12)}
    assert play(1, {1: {"Axe": 2, OTHER_SKILLS: 13}}).faults == []
    assert faults(play(1, {1: {OTHER_SKILLS: 14}}).problems) == [("over_budget", 1, None)]


def test_points_carry_forward_and_never_back():
    assert play(3, {3: {"Axe": 25}}).faults == []
    assert faults(play(3, {1: {"Axe": 16}, 2: {"Axe": 5}}).problems) == [("over_budget", 1, None)]


def test_a_maneuver_holds_at_most_2_5_6_and_7_at_levels_1_to_4():
    def most(level):
        spreads = product(range(9), repeat=level)
        legal = (
            each
            for each in spreads
            if not play(level, {at: {"Trip": n} for at, n in enumerate(each, 1)}).faults
        )
        return max(map(sum, legal))

    assert [most(level) for level in (1, 2, 3, 4)] == [2, 5, 6, 7]


def test_each_maneuver_limit_has_its_code():
    assert faults(play(1, {1: {"Trip": 3}}).problems) == [("over_level_limit", 1, "Trip")]
    assert faults(play(3, {1: {"Trip": 2}, 2: {"Trip": 3}, 3: {"Trip": 2}}).problems) == [
        ("over_cap", 3, "Trip")
    ]


def test_cover_and_parry_take_no_points():
    played = play(1, {1: {"Cover": 1, "Parry": 2}})
    assert faults(played.problems) == [("no_access", 1, "Cover"), ("no_access", 1, "Parry")]
    assert played.totals()["combat"].spent == 0
    assert (len(MANEUVERS), len(TRAINABLE)) == (18, 16)


def test_the_maneuvers_that_replace_an_attack():
    replacing = {name for name, each in MANEUVERS.items() if each.replaces_attack}
    assert replacing == {"Trip", "Push", "Pull", "Disarm", "Block", "Press", "Defend Other", "Cover"}


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("points", {0: (-3, "Unschooled"), 1: (1, "Practiced"), 3: (3, "Experienced"), 5: (5, "Mastered")}),
        ("from_unschooled", {0: (-3, "Unschooled"), 2: (-1, "Unschooled"), 3: (0, "Familiar")}),
        ("from_unschooled", {5: (2, "Practiced"), 7: (4, "Experienced"), 8: (5, "Mastered")}),
    ],
)
def test_a_maneuvers_bonus_and_rank(rule, expected):
    for points, (bonus, rank) in expected.items():
        stun = play(9, {9: {"Stun": points}}, house_rules={"maneuver_bonus": rule}).maneuvers_now["Stun"]
        assert (stun.bonus, stun.rank.name) == (bonus, rank)


def test_a_plan_changes_nothing_today():
    played = play(1, {2: {"Trip": 9}})
    assert (played.problems, played.maneuvers_now["Trip"].points) == ([], 0)
    assert {each.code for each in played.plan_problems} == {"over_level_limit", "over_cap"}


def test_the_block_example_gives_plus_2():
    hunter = play(3, {1: {"Block": 1}})
    assert figures(hunter, "Block", hit_dice=4, initiative=8, their_initiative=6)["Your Test"] == "+2"
    assert figures(hunter, "Block", hit_dice=4)["Your Test"] == ""


MASTERED = COLUMN_NAMED["Mastered"]


@pytest.mark.parametrize(
    ("maneuver", "situation", "expected"),
    [
        ("Parry", {"column": MASTERED, "parried": 2}, ["+7", "+2", "+4"]),
        ("Push", {"hit_dice": 3}, ["+0", "7 ft", "5 ft"]),
        ("Push", {"hit_dice": 4}, ["+0", "7 ft", "5 ft"]),
        ("Injure", {"armor": 4, "their_con": 1, "hit_dice": 9}, ["−3", "−1", "1d4"]),
        ("Injure", {"armor": 0, "their_con": 1, "hit_dice": 9}, ["−7", "−1", "1d4"]),
        ("Stun", {"armor": 3}, ["−1", "1d4+1 rounds"]),
        ("Defend Other", {}, ["+2", "+0", "+3", "+1", "+4"]),
        ("Cleave", {"column": MASTERED}, ["+2", "+4"]),
        ("Lunge", {}, ["+2", "+0"]),
        ("Feint", {"column": MASTERED, "margin": 3}, ["+2", "+4", "−3"]),
        ("Overbear", {"armor": 4, "their_shield": 1}, ["+2", "3", "6"]),
        ("Disarm", {"their_column": COLUMN_NAMED["Experienced"]}, ["+2", "+3", "−3"]),
        ("Press", {"column": MASTERED}, ["+2", "−6"]),
        ("Trip", {}, ["+2"]),
    ],
)
def test_workings_at_level_6(maneuver, situation, expected):
    points = {6: {maneuver: 2}} if maneuver != "Parry" else {}
    played = play(6, points, abilities={"STR": 2, "DEX": 1}, shield=3)
    assert list(figures(played, maneuver, **situation).values()) == expected
    assert set(situation) <= set(WORKINGS[maneuver].asks if maneuver in WORKINGS else ())


def test_the_weak_still_push_3_feet_and_overbear_for_1():
    weakling = play(abilities={"STR": -3})
    assert [
        figures(weakling, "Push")[hands] for hands in ("Pushed with both hands", "Pushed with one hand")
    ] == ["3 ft", "3 ft"]
    assert figures(weakling, "Overbear")["Damage to them"] == "1"
    assert figures(weakling, "Parry")["Total Parry: your AC"] == "+1"


def test_stun_lasts_by_rank():
    ranks = [rank_for(bonus) for bonus in (-3, 0, 1, 3, 5)]
    assert [dice.stun_dice(rank) for rank in ranks] == ["1", "1d3", "1d4+1", "1d6+1", "1d8+3"]
    assert [dice.stun_rounds(rank, Loaded(3)) for rank in ranks] == [1, 3, 4, 4, 6]


def test_the_injure_table():
    rolled = [dice.injury(Loaded(face, 2))[1:] for face in range(1, 9)]
    assert rolled == [*((name, 2) for name in ("PER", "INT", "DEX", "CHA", "STR", "WIS", "CON")), ("", 3)]


def test_spellings_and_near_misses():
    typed = ("Knockdown", " grab", "SWIPE", "defend-other", "Spear")
    assert [maneuver_named(each) for each in typed] == [
        "Knock Down",
        "Swipe/Grab",
        "Swipe/Grab",
        "Defend Other",
        None,
    ]
    assert [near_miss(each, ["Longsword"]) for each in ("Blok", "Longswrod")] == ["Block", "Longsword"]
    armory = [
        "Spear",
        "Lance",
        "Club",
        "Sling",
        "Whip",
        "Pike",
        "Longbow",
        "Longsword",
        "Shortsword",
        "Flail",
    ]
    assert [near_miss(each, armory) for each in armory] == [None] * len(armory)


NAMES = st.sampled_from(["Axe", "Bow", "Trip", "Stun", OTHER_SKILLS])
CLICKS = st.lists(st.tuples(st.integers(1, 6), NAMES, st.integers(1, 9)), max_size=25)


@given(CLICKS, st.sampled_from(["Warrior", "Priest", "Knave", "Scholar"]))
def test_legality_agrees_with_running_totals(clicks, group):
    """The same rules again, as inequalities on totals and with no accounts."""
    points = {}
    for level, name, number in clicks:
        points.setdefault(level, {})[name] = number

    def by(level, *names):
        return sum(
            n for at, here in points.items() if at <= level for name, n in here.items() if name in names
        )

    def combat(level):
        return {"Warrior": 2 * level, "Priest": level, "Knave": level // 2, "Scholar": level // 4}[group]

    def general_needed(level):
        overflow = max(by(at, "Axe", "Bow", "Trip", "Stun") - combat(at) for at in range(level + 1))
        return overflow + by(level, OTHER_SKILLS)

    legal = by(6, "Axe") <= 25 and all(
        general_needed(level) <= 10 + 3 * level
        and all(
            by(level, n) <= level + 3 and by(level, n) - by(level - 1, n) <= level + 1
            for n in ("Trip", "Stun")
        )
        for level in range(1, 7)
    )
    assert (not play(6, points, group, proficiencies=("Axe",)).problems) == legal


@given(CLICKS)
def test_the_room_shown_is_exactly_what_is_legal(clicks):
    played = play(6, proficiencies=("Axe",), weapons=("Bow",))
    for level, name, _ in sorted(clicks):
        space, choices = (
            room(played, level, name, played.points_by(level)[spelled(name)]).points,
            played.choices,
        )
        full, half, over = (
            replace(played, choices=choices.with_points(level, name, choices.points_at(level, name) + more))
            for more in (space, space // 2, space + 1)
        )
        assert (full.faults, bool(over.faults)) == ([], True)
        played = half
