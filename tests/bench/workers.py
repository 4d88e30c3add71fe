"""Clicks a second from 16 players who never pause, with one process and with two."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from tests.bench.harness import clicker, uploaded
from tests.scenario import filled
from tests.server import POINTWRIGHT, Connection
from tests.site import site

PLAYERS, SECONDS = 16, 10


def clicks_a_second(server):
    choices = filled("Fighter", 7)

    def player():
        slug = uploaded(connection := Connection(server), choices)
        points = sorted(choices.ledger)
        return clicker(connection, points, lambda level, key: (f"/mastery/{slug}/build/{level}/point/", key))

    def keep_clicking(click):
        return next(turn for turn in count() if click(turn) or time.monotonic() > until)

    clicks = [player() for _ in range(PLAYERS)]
    until = time.monotonic() + SECONDS
    with ThreadPoolExecutor(PLAYERS) as pool:
        return sum(pool.map(keep_clicking, clicks)) / SECONDS


def run(bench):
    rates = []
    for workers in ("1", "2"):
        with site(bench.database) as place, place.serving(POINTWRIGHT, "--workers", workers) as server:
            rates.append(clicks_a_second(server))
    one, two = rates
    bench.states(
        "Clicks a second: one process, and two",
        f"{one:.0f} and {two:.0f}: {two / one:.2f}× (over 1×)",
        two > one,
    )
