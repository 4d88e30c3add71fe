"""The planner against brute force, which knows only the ordinary evaluation."""

import itertools
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.mastery.bundled import bundled_rulebook
from rules.mastery.choices import Goal
from rules.mastery.evaluation import evaluate
from rules.mastery.masteries.ranks import RANK_NAMED
from rules.mastery.planning import solver
from rules.mastery.planning.goals import parse
from rules.mastery.planning.paper import with_history
from rules.mastery.planning.planner import Path, plan
from rules.mastery.planning.program import Program, Undecided
from rules.mastery.planning.reach import Horizon, progress, stranded_by_plan
from tests.scenario import choices, ledger, left, play, through

BOOK = bundled_rulebook()


def goals(text):
    return [parse(BOOK, each) for each in text.split(", ")]


def planned(character, text):
    return plan(character.rulebook, character.choices, goals(text), remedies=True)


def meets(evaluation, wanted):
    last = evaluation.rulebook.house_rules.max_level
    return all(
        evaluation.standing(each.key, each.level or last).points >= RANK_NAMED[each.rank].points
        for each in wanted
    )


def brute_force(start, wanted, fill_past=False):
    """The least (points paid after level 1, sum of levels) of all legal ways to add the missing points."""
    first, ways = 1 if fill_past else start.choices.level, []
    for key in {goal.key for goal in wanted}:
        own = [goal for goal in wanted if goal.key == key]
        missing = max(RANK_NAMED[goal.rank].points - start.standing(key, goal.level).points for goal in own)
        levels = through(first, max(goal.level for goal in own))
        free = [(level, key) for level in levels if (level, key) not in start.choices.ledger]
        ways.append(itertools.combinations(free, max(0, missing)))
    results = (
        evaluate(start.rulebook, start.choices.adding(sum(way, ()))) for way in itertools.product(*ways)
    )
    return min(
        (price(start, each) for each in results if meets(each, wanted) and not each.faults), default=None
    )


def price(start, result):
    paid = sum(account.cost for level, account in result.accounts["weapon"].items() if level > 1)
    return paid, sum(level for level, _ in result.choices.ledger - start.choices.ledger)


@st.composite
def small_cases(draw):
    keys = st.sampled_from(["Swords", "Axes", "Ranged", "Two-Weapon"])
    house_rules = {"banking": draw(st.booleans()), "max_level": 6}
    adjustments = draw(
        st.lists(
            st.tuples(st.integers(1, 6), st.just("weapon"), st.sampled_from([-1, 1, 2])),
            max_size=2,
            unique_by=lambda each: each[0],
        )
    )
    start = play(
        draw(st.sampled_from(["Fighter", "Paladin", "Cleric", "Magus"])),
        draw(st.integers(1, 3)),
        house_rules=house_rules,
        adjustments=adjustments,
    )
    for point in draw(st.lists(st.tuples(st.integers(1, start.choices.level), keys), max_size=4)):
        if not (more := evaluate(start.rulebook, start.choices.adding([point]))).faults:
            start = more
    goal = st.builds(
        Goal,
        keys,
        st.sampled_from(["Untrained", "Basic", "Basic"]),
        st.sampled_from([1, 2, 3, 4, 4, 5, 5, 6]),
    )
    return start, draw(st.lists(goal, min_size=1, max_size=4))


def with_remedy(wanted, remedy):
    moved = (replace(goal, level=remedy.get(position, goal.level)) for position, goal in enumerate(wanted))
    return [goal for position, goal in enumerate(moved) if remedy.get(position, True)]


@settings(max_examples=400)
@given(small_cases(), st.booleans())
def test_the_planner_agrees_with_brute_force(case, fill_past):
    start, wanted = case

    def possible(some):
        return brute_force(start, some, fill_past) is not None

    found = plan(start.rulebook, start.choices, wanted, fill_past=fill_past, remedies=True)
    if isinstance(found, Path):
        assert price(start, evaluate(start.rulebook, found.choices)) == brute_force(start, wanted, fill_past)
        return
    assert not possible([wanted[position] for position in found.positions])
    for position in found.positions:
        assert possible([wanted[each] for each in found.positions if each != position])
    assert found.remedies
    for remedy in found.remedies:
        assert possible(with_remedy(wanted, remedy))
        if len(remedy) == 1 and (level := next(iter(remedy.values()))):
            assert not possible(with_remedy(wanted, dict.fromkeys(remedy, level - 1)))


@given(small_cases(), st.booleans())
def test_the_arithmetic_for_one_goal_agrees_with_brute_force(case, fill_past):
    start, (goal, *_) = case
    horizon = Horizon(start, start.choices.level, fill_past=fill_past)
    assert horizon.can_meet(goal) == (brute_force(start, [goal], fill_past) is not None)


def test_the_empty_levels_of_a_new_character_are_filled():
    fighter = play("Fighter", 10, goals=tuple(goals("Swords Expert by 10")))
    found = plan(BOOK, fighter.choices, fighter.choices.goals, fill_past=True)
    assert found.choices.ledger == choices("Fighter", 10, {through(1, 10): "Swords"}).ledger
    assert progress(fighter)[0].state == "slipping"


def test_no_style_is_paid_for_that_could_be_free():
    found = planned(
        play("Fighter"), "Swords Expert by 10, Single Weapon Skilled by 12, Weapon and Shield Basic by 12"
    )
    later = list(evaluate(BOOK, found.choices).accounts["weapon"].values())[1:]
    assert sum(account.styles - account.free for account in later) == 0
    paper = with_history(
        BOOK, choices("Fighter", 10), {"Swords": 10, "Single Weapon": 6, "Weapon and Shield": 5}
    )
    assert left(evaluate(BOOK, paper), "weapon") == 5


@pytest.mark.parametrize(
    "text",
    [
        "Swords Master by 10, Axes Master by 12, Sacred Skilled by 6",
        "Swords Skilled by 6, Axes Skilled by 6, Sacred Skilled by 6, Fire Skilled by 7, Stealth Basic",
        "Fire Grand Master, Sea Grand Master, Sky Grand Master, Stone Basic by 3",
    ],
)
def test_a_remedy_makes_all_the_goals_possible_at_once(text):
    remedies = planned(play("Paladin"), text).remedies
    assert remedies
    assert all(
        isinstance(plan(BOOK, choices("Paladin"), with_remedy(goals(text), each)), Path) for each in remedies
    )


def test_a_rank_that_was_reached_late_is_met():
    fighter = play("Fighter", 4, {through(2, 4): "Swords"}, goals=(Goal("Swords", "Basic", 3),))
    assert progress(fighter)[0][1:] == ("met", 4)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "Fighter",
            "Single Weapon Untrained by 1, Axes Untrained by 3, Daggers Basic by 3, "
            "Two-Weapon Basic by 4, Swords Basic by 5",
        ),
        (
            "Paladin",
            "Single Weapon Skilled by 6, Swords Untrained by 4, Axes Untrained by 4, Ranged Untrained by 5",
        ),
        (
            "Fighter",
            "Daggers Untrained by 1, Two-Weapon Basic by 4, Ranged Basic by 6, "
            "Axes Skilled by 8, Single Weapon Skilled by 9",
        ),
    ],
)
def test_goals_that_defeat_greedy_methods(name, text):
    result = evaluate(BOOK, planned(play(name), text).choices)
    assert not result.faults
    assert meets(result, goals(text))


def test_the_planner_keeps_the_past_and_replaces_the_plan():
    found = planned(play("Fighter", 2, {1: "Swords, Lore", 5: "Axes"}), "Swords Basic by 9")
    assert found.choices.ledger == choices("Fighter", 2, {1: "Swords, Lore", through(2, 3): "Swords"}).ledger


def test_a_goal_without_a_level_goes_first():
    found = planned(play("Orc", 2), "Lore Skilled by 20, Stealth Basic")
    assert [
        each.level for each in progress(evaluate(BOOK, replace(found.choices, goals=goals("Stealth Basic"))))
    ] == [4]


@pytest.mark.parametrize(
    ("character", "text", "positions", "reason", "remedies"),
    [
        (
            play("Magus"),
            "Fire Basic, Swords Expert",
            (1,),
            "A Magus stops at Skilled (6 points)",
            ({1: None},),
        ),
        (play("Knight"), "Stealth Basic", (0,), "A Knight cannot learn Stealth", ({0: None},)),
        (play("Fighter"), "Tactics Skilled by 5", (0,), "advances by itself", ({0: 6},)),
        (play("Fighter", 3), "Swords Master by 15", (0,), "it can take only 13 by level 15", ({0: 17},)),
        (play("Fighter", 9), "Swords Basic by 4", (0,), "Level 4 is past", ({0: 11},)),
        (play("Knight", 1, {1: "Stealth"}), "Swords Basic", (), "not legal as it stands", ()),
        (
            play("Orc"),
            "Swords Basic, Lore Skilled by 7, Stealth Skilled by 8, Tactics Untrained",
            (1, 2),
            "By level 7, Lore and Stealth need 11 skill points between them, and only 8 can go to them.",
            ({2: 11}, {1: 11}),
        ),
    ],
)
def test_what_is_impossible_says_why_and_what_would_work(character, text, positions, reason, remedies):
    found = planned(character, text)
    assert (found.positions, reason in found.reason) == (positions, True), found.reason
    assert found.remedies == remedies


def test_running_out_of_time_is_not_impossible(monkeypatch):
    monkeypatch.setattr(solver, "SECONDS", 0)
    with pytest.raises(Undecided):
        planned(
            play("Fighter"), "Swords Master by 20, Axes Master by 22, Ranged Expert by 14, Daggers Skilled"
        )


def test_a_wrong_schedule_from_the_solver_is_never_shown(monkeypatch):
    monkeypatch.setattr(Program, "solve", lambda *_: [1] * 1000)
    with pytest.raises(Undecided):
        planned(play("Magus"), "Swords Basic by 9, Axes Basic by 9")


def test_the_last_chance_for_a_goal():
    def warnings(level, levels):
        character = play("Fighter", level, levels, goals=(Goal("Swords", "Master", 15),))
        return [each.message for each in Horizon(character, level).last_chances()]

    assert warnings(9, {through(1, 8): "Swords"}) == ["Skip Swords now and Master by 15 is lost."]
    assert warnings(9, {through(1, 7): "Swords"}) != []  # Level 8 can still be filled.
    assert warnings(9, {through(1, 9): "Swords"}) == []


@pytest.mark.parametrize(
    ("name", "level", "best"),
    [("Fighter", 10, "Grand Master"), ("Fighter", 11, "Master"), ("Magus", 1, "Skilled")],
)
def test_the_highest_rank_within_reach(name, level, best):
    character = play(name, level)
    assert Horizon(character, level).best_rank(character.standing("Swords", level)).name == best


def test_goals_are_met_on_track_slipping_or_out_of_reach():
    wanted = goals(
        "Swords Untrained, Swords Basic by 3, Axes Basic by 9, Lore Skilled by 5, Tactics Basic by 3"
    )
    character = play("Fighter", 2, {through(1, 3): "Swords"}, goals=tuple(wanted))
    assert [each[1:] for each in progress(character)] == [
        ("met", 1),
        ("on track", 3),
        ("slipping", 4),  # The two starting points, at levels 1 and 2.
        ("out of reach", 6),
        ("on track", 3),
    ]


def test_a_plan_that_passes_points_over_to_the_end_strands_them():
    [warning] = stranded_by_plan(play("Orc", 1, {30: "Lore"}))
    assert "strands 58 skill points" in warning.message  # 62, less 3 starting points and the one placed.
    assert list(stranded_by_plan(play("Orc", 1, {5: "Lore"}))) == []


def test_a_path_chooses_an_open_entropic_form():
    cleric = play("Cleric", goals=tuple(goals("Sacred Skilled by 6")))
    assert progress(cleric)[0][1:] == ("slipping", 6)
    found = planned(cleric, "Sacred Skilled by 6").choices
    assert (found.entropic_forms, found.ledger) == (("Sacred",), ledger({through(1, 6): "Sacred"}))


def test_a_form_that_was_chosen_is_never_swapped_for_a_goal():
    found = planned(play("Cleric", entropic_forms=("Profane",)), "Sacred Basic")
    assert found.reason == "Sacred is not one of your chosen entropic forms."


def test_goals_in_more_forms_than_the_class_has_clash():
    found = planned(play("Magus"), "Fire Basic, Primal Basic, Sacred Basic, Void Basic")
    assert (found.positions, found.remedies) == ((1, 2, 3), ({3: None},))
    assert found.reason.startswith("A Magus has two entropic forms")


def rolled(level=1, **rest):
    """Strength has 15 points, which is score 10, and Agility 5, which is score 5."""
    dice = {
        "attribute_dice": {"Strength": 8, "Agility": 4},
        "attribute_rolls": {"Strength": 15, "Agility": 5},
    }
    return play("Fighter", level, **dice, **rest)


def test_a_path_to_a_score_spends_the_earliest_points():
    # Score 15 needs 30 points. Levels 1 to 5 grant 3, 2, 3, 4 and 5.
    found = planned(rolled(), "Strength 15 by 6, Swords Untrained").choices
    assert found.attribute_points == {(at, "Strength", n) for at, n in enumerate([3, 2, 3, 4, 3], 1)}
    assert found.ledger == {(1, "Swords")}


def test_scores_that_clash_say_why_and_what_would_work():
    # Level 6 has granted 23 points, and level 7 has granted 30.
    found = planned(rolled(), "Swords Basic, Strength 15 by 6, Agility 10 by 6")
    assert (found.positions, found.remedies) == ((1, 2), ({2: 7},))
    assert (
        found.reason
        == "By level 6, Agility and Strength need 25 more attribute points, and only 23 can be spent."
    )


def test_how_attribute_goals_stand():
    wanted = goals("Strength 10, Strength 11 by 3, Strength 15 by 6, Agility 15 by 6, Wisdom 15")
    character = rolled(attribute_goals=tuple(wanted), attribute_points=frozenset([(3, "Strength", 3)]))
    assert [each[1:] for each in progress(character)] == [
        ("met", 1),
        ("on track", 3),
        ("slipping", 5),
        ("out of reach", 7),
        ("not rolled", None),
    ]
