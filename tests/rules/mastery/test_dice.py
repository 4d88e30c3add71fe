"""The chapter's dice, with odds checked against plain enumeration and against the roller."""

import itertools
import math
from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.mastery.dice.chart import CHART, chart_entry
from rules.mastery.dice.odds import odds_of
from rules.mastery.dice.roll import Bonus, DicePool, Modifier, Roll, RollKind, resolve
from rules.mastery.dice.roller import throw_dice
from rules.problem import Refused
from tests.scenario import Loaded


def pool(text, **options):
    if "replacement" in options:
        options["replacement"] = chart_entry(options["replacement"])
    return DicePool(chart_entry(text), **options)


def throw(kind, *pools, modifiers="", bonuses=(), **rest):
    pools = tuple(pool(each) if isinstance(each, str) else each for each in pools)
    chosen = frozenset(map(Modifier, modifiers.split()))
    return resolve(Roll(RollKind(kind), pools, chosen, tuple(Bonus(*each) for each in bonuses), **rest))


def test_the_chart():
    assert " ".join(map(str, CHART)) == "1 1d2 1d3 1d4 1d6 1d8 1d10 1d12 2d6 2d8 2d10 2d12 4d6 4d8 4d10 4d12"


@pytest.mark.parametrize(
    ("pools", "modifiers", "expected"),
    [
        (["d12", "2d10"], "dominance", "2d6 + 2d12"),
        (["2d6", "d2"], "impotence", "d12 + 1"),
        (["4d12"], "dominance", "4d12"),
        (["1"], "impotence", "1"),
        (["d6"], "dominance dominance", "d8"),
        (["d6"], "dominance dominance impotence", "d6"),
        ([pool("2d6", two_handed=True)], "", "(3d6 keep 2)"),
        ([pool("d12", two_handed=True)], "dominance", "(3d6 keep 2)"),
        ([pool("d6", two_handed=True, replacement="2d8")], "", "(3d8 keep 2)"),
        ([pool("2d6", replacement="d12")], "", "2d6"),
        ([pool("d4", replacement="d12", extra_dice=1)], "dominance", "3d6"),
        ([pool("d8", extra_dice=1, two_handed=True)], "", "(3d8 keep 2)"),
    ],
)
def test_pools_are_replaced_then_stepped_then_added_to(pools, modifiers, expected):
    assert str(throw("attack", *pools, modifiers=modifiers)) == expected


@pytest.mark.parametrize(
    ("kind", "die", "modifiers", "faces"),
    [
        ("attack", "d4", "", (4,)),
        ("damage", "d4", "superiority", (3, 4)),
        ("defense", "d4", "inferiority", ()),
        ("attack", "d4", "superiority inferiority", (4,)),
        ("trial", "d4", "superiority", ()),
        ("attack", "d2", "superiority", (2,)),
        ("attack", "1", "superiority", ()),
    ],
)
def test_what_explodes(kind, die, modifiers, faces):
    assert throw(kind, die, modifiers=modifiers).handfuls[0].explodes_on == faces


def test_a_house_rule_stops_the_d2_exploding():
    assert odds_of(throw("attack", "d2", modifiers="superiority", d2_explodes=False)).mean == 1.5


@pytest.mark.parametrize(
    ("bonuses", "total"),
    [
        ([(2, "Bless"), (1, "Song"), (-1, "Mud")], 2),
        ([(2, "Bless"), (3, " bless"), (3, "Bless")], 3),
        ([(-1, "Curse"), (-4, "Curse")], -4),
        ([(2, "Rage"), (-1, "Rage")], 1),
        ([(1, "Wound", True), (1, "Wound", True)], 2),
        ([(1, ""), (1, "")], 2),
    ],
)
def test_one_ability_does_not_add_to_itself_unless_it_stacks(bonuses, total):
    assert throw("trial", "d6", bonuses=bonuses).bonus == total


def test_a_two_handed_pool_drops_its_lowest_total_after_explosions():
    result = throw_dice(throw("attack", "d4", pool("2d6", two_handed=True)), Loaded(1, 6, 6, 1, 2, 5))
    assert [(die.faces, die.dropped) for die in result.pools[1]] == [
        ((6, 6, 1), False),
        ((2,), True),
        ((5,), False),
    ]
    assert result.total == 1 + 13 + 5


def test_a_natural_minimum_fails_a_trial_and_nothing_else():
    for kind, success in (("trial", False), ("attack", True), ("defense", True)):
        result = throw_dice(throw(kind, "d6", "d6", bonuses=[(20,)], target=0), Loaded(1, 1))
        assert (result.success, result.natural_minimum) == (success, not success)
    assert odds_of(throw("trial", "d6", "d6", target=0)).chance == pytest.approx(35 / 36)


def test_damage_is_never_below_0():
    assert throw_dice(throw("damage", "d4", bonuses=[(-3,)]), Loaded(1)).total == 0
    assert odds_of(throw("damage", "d4", modifiers="inferiority", bonuses=[(-3,)])).mean == 0.25


def test_2d12_meets_14_with_chance_11_in_24():
    assert odds_of(throw("trial", "d12", "d12", target=14)).chance == pytest.approx(11 / 24, abs=1e-12)


@pytest.mark.parametrize("entry", CHART[1:], ids=str)
@pytest.mark.parametrize("modifiers", ["", "superiority"])
def test_exploding_means_match_the_geometric_series(entry, modifiers):
    exploding = 2 if modifiers and entry.sides > 2 else 1
    expected = entry.number * (entry.sides + 1) / 2 / (1 - exploding / entry.sides)
    assert odds_of(throw("attack", str(entry), modifiers=modifiers)).mean == pytest.approx(expected, abs=1e-4)


def chain(sides, explodes_on, ceiling):
    """One die's exact chances, with every total from `ceiling` up counted as `ceiling`."""
    ended, going = Counter(), Counter({0: Fraction(1)})
    while going:
        chance = going.pop(so_far := min(going)) / sides
        for face in range(1, sides + 1):
            total = min(ceiling, so_far + face)
            (going if face in explodes_on and total < ceiling else ended)[total] += chance
    return {total: float(chance) for total, chance in ended.items()}


def enumerated(thrown):
    """The chance of success, by listing what every die can come to."""
    ceiling, totals = max(2, thrown.target - thrown.bonus), Counter({(0, True): 1.0})
    for handful in thrown.handfuls:
        die, sums = chain(handful.entry.sides, handful.explodes_on, ceiling), Counter()
        for faces in itertools.product(die, repeat=handful.kept + handful.dropped):
            kept = min(ceiling, sum(sorted(faces)[handful.dropped :]))
            sums[kept, set(faces) == {1}] += math.prod(map(die.get, faces))
        before, totals = totals, Counter()
        for ((left, ones), chance), ((right, more_ones), other) in itertools.product(
            before.items(), sums.items()
        ):
            totals[left + right, ones and more_ones] += chance * other
    floor = 0 if thrown.is_damage else -1000
    return sum(
        chance
        for (total, all_ones), chance in totals.items()
        if max(floor, total + thrown.bonus) >= thrown.target and not (thrown.is_trial and all_ones)
    )


pools = st.builds(
    lambda dice, two_handed, extra: DicePool(
        dice, two_handed=two_handed, extra_dice=extra * (dice.number == 1)
    ),
    st.sampled_from(CHART[:11]),
    st.booleans(),
    st.integers(0, 1),
)
throws = st.builds(
    Roll,
    st.sampled_from(RollKind),
    st.lists(pools, min_size=1, max_size=2).map(tuple),
    st.frozensets(st.sampled_from(Modifier)),
    st.tuples(st.builds(Bonus, st.integers(-4, 4))),
    st.integers(0, 22),
).map(resolve)


@given(throws)
def test_odds_match_plain_enumeration(thrown):
    assert odds_of(thrown).chance == pytest.approx(enumerated(thrown), abs=1e-6)


@pytest.mark.parametrize("target", [5, 20, 40, 60, 90])
def test_a_d3_with_superiority_is_right_far_into_its_tail(target):
    thrown = throw("attack", "d3", "d3", modifiers="superiority", target=target)
    assert odds_of(thrown).chance == pytest.approx(enumerated(thrown), abs=1e-7)


@given(throws)
def test_the_roller_agrees_with_the_odds(thrown):
    random, odds, rolls = Random(7), odds_of(thrown), 1500
    results = [throw_dice(thrown, random) for _ in range(rolls)]
    spread = sum(chance * (thrown.total(dice) - odds.mean) ** 2 for dice, chance in odds.by_dice_total) ** 0.5
    assert sum(each.total for each in results) / rolls == pytest.approx(
        odds.mean, abs=4.5 * spread / rolls**0.5 + 0.01
    )
    assert sum(each.success for each in results) / rolls == pytest.approx(
        odds.chance, abs=4.5 * 0.5 / rolls**0.5
    )


@pytest.mark.parametrize(
    ("pools", "rest", "cause"),
    [
        (["d6"] * 7, {}, "from 1 to 6 pools"),
        (["4d6"] * 5, {}, "20 dice"),
        (["d6"], {"target": 10**9}, "at most 1,000"),
        (["d6"], {"bonuses": [(-1001,)]}, "at most 1,000"),
    ],
)
def test_too_much_is_refused(pools, rest, cause):
    with pytest.raises(Refused, match=cause):
        throw("attack", *pools, **rest)
