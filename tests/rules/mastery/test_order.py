"""The order of turns in a fight."""

from dataclasses import replace

from rules.mastery.fight import order
from rules.mastery.fight.order import Entrant, Round

THIEF = Entrant("thief", False, ("Fast",))
FIGHTER = Entrant("fighter", False, ("Slow",))
KNIGHT = Entrant("knight", False, ("Slow",))
WOLF = Entrant("wolf", True, ("Fast",))
ORC = Entrant("orc", True, ("Moderate",))
HYDRA = Entrant("hydra", True, ("Moderate", "Slow"))
ALL = [FIGHTER, KNIGHT, THIEF, ORC, WOLF]


def after_one(now, entrants):
    return order.ended(now, entrants, order.current(now, entrants))


def rest_of(now, entrants):
    names = []
    while turn := order.current(now, entrants):
        names.append(turn.who)
        now = after_one(now, entrants)
    return names


def test_the_d6_puts_one_side_first_in_each_phase_and_a_phase_comes_before_a_side():
    for die in (1, 2, 3):
        assert rest_of(order.begun(Round(), ALL, die), ALL) == ["thief", "wolf", "orc", "fighter", "knight"]
    for die in (4, 5, 6):
        assert rest_of(order.begun(Round(), ALL, die), ALL) == ["wolf", "thief", "orc", "fighter", "knight"]


def test_one_who_joins_in_an_earlier_phase_waits_for_the_present_turn_to_end():
    now = order.begun(Round(), [FIGHTER, ORC], 2)
    assert rest_of(now, [FIGHTER, ORC, WOLF]) == ["orc", "wolf", "fighter"]


def test_when_the_one_whose_turn_it_is_leaves_nobody_is_skipped_or_goes_twice():
    now = after_one(order.begun(Round(), ALL, 2), ALL)
    assert rest_of(now, [FIGHTER, KNIGHT, THIEF, ORC]) == ["orc", "fighter", "knight"]
    assert rest_of(now, [FIGHTER, KNIGHT, ORC, WOLF]) == ["wolf", "orc", "fighter", "knight"]


def test_being_slowed_moves_a_turn_that_is_still_to_come_and_nobody_gets_two():
    now = after_one(order.begun(Round(), ALL, 2), ALL)
    slowed = [each._replace(phases=("Slow",)) for each in ALL]
    assert rest_of(now, slowed) == ["wolf", "fighter", "knight", "orc"]
    assert [(each.who, each.phase) for each in order.in_order(now, slowed)][:2] == [
        ("thief", "Fast"),
        ("wolf", "Fast"),
    ]


def test_a_side_orders_its_members_as_it_likes():
    now = order.given_to(order.begun(Round(), [FIGHTER, KNIGHT], 2), [FIGHTER, KNIGHT], "knight")
    assert rest_of(now, [FIGHTER, KNIGHT]) == ["knight", "fighter"]


def test_declaring_a_faster_action_takes_the_first_turn_only_until_someone_has_acted():
    now = order.begun(Round(), [FIGHTER, ORC], 2)
    quick = [FIGHTER._replace(phases=("Fast",)), ORC]
    assert rest_of(order.redeclared(now, quick, "fighter"), quick) == ["fighter", "orc"]
    now = replace(now, spent={"orc": 1})
    assert rest_of(order.redeclared(now, quick, "fighter"), quick) == ["orc", "fighter"]


def test_an_epic_creature_has_a_turn_and_new_ap_in_each_of_its_phases():
    entrants = [THIEF, FIGHTER, HYDRA]
    now, seen = order.begun(Round(), entrants, 2), []
    while turn := order.current(now, entrants):
        seen.append((turn.who, order.purse_of(HYDRA, turn.phase)))
        now = after_one(now, entrants)
    assert seen == [
        ("thief", None),
        ("hydra", "hydra@Moderate"),
        ("fighter", "hydra@Slow"),
        ("hydra", "hydra@Slow"),
    ]


def test_no_ap_carry_over_to_the_next_round():
    now = replace(order.begun(Round(), ALL, 2), spent={"orc": 2})
    assert (order.begun(now, ALL, 5).number, order.begun(now, ALL, 5).spent) == (2, {})
