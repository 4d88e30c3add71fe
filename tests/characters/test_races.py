"""Real threads against a real database file."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from tests.visitor import Visitor, stored, text_of

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*actions):
    barrier = Barrier(len(actions))

    def run(action):
        barrier.wait()
        try:
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


def click_in_tabs(player, character, keys):
    tabs = [(Visitor(player.user), key) for key in keys]
    return at_once(*(lambda tab=tab, key=key: tab.adds(character, 1, key) for tab, key in tabs))


def test_five_clicks_at_once_all_land(player):
    fighter, keys = player.makes(), ["Swords", "Axes", "Ranged", "Lore", "Stealth"]
    assert {answer.status_code for answer in click_in_tabs(player, fighter, keys)} == {200}
    assert stored(fighter).choices.ledger == {(1, key) for key in keys}
    assert len(fighter.snapshots.latest("pk").choices["ledger"]) == 5


def test_two_tabs_racing_for_the_last_point(player):
    for _ in range(10):
        magus = player.makes("Magus")
        winner, loser = sorted(
            click_in_tabs(player, magus, ["Swords", "Axes"]), key=lambda each: each.status_code
        )
        assert (winner.status_code, loser.status_code) == (200, 409)
        assert ". No weapon points left at level 1." in text_of(loser)
        assert len(stored(magus).choices.ledger) == 1
