"""Timing requests against the floor, and printing the rows."""

import statistics
import sys
import time

from tests.bench.users import LIVE, ok, signed_up
from tests.server import Connection

WITH_FLOOR = [sys.executable, "-m", "tests.bench.with_floor"]
LOWEST_FLOOR_MS = 4
WARM_UP = 10


def milliseconds(action, *args):
    start = time.perf_counter()
    action(*args)
    return (time.perf_counter() - start) * 1000


def p95_of(samples):
    return statistics.quantiles(samples, n=20, method="inclusive")[-1]


class Bench:
    def __init__(self, site, server, rounds, database):
        self.site, self.server, self.rounds, self.database = site, server, rounds, database
        self.connection = signed_up(Connection(server))
        self.tables = []  # The parts that play an evening share these, because they are slow to make.
        self.missed = []

    def floor(self):
        ok(self.connection.post("/floor/", {}, LIVE))

    def against_floor(self, name, action, times):
        """Each request alternates with the floor, so that both meet the same noise."""
        turns = range(self.rounds + WARM_UP)
        pairs = [(milliseconds(self.floor), milliseconds(action, turn)) for turn in turns]
        floors, samples = zip(*pairs[WARM_UP:], strict=True)
        floor = statistics.median(floors)
        counted = max(floor, LOWEST_FLOOR_MS)
        ratio = statistics.median(samples) / counted
        verdict = f"{ratio:.2f}× {counted:.1f} ms (at most {times}×); the real floor is {floor:.1f} ms"
        self.report(name, samples, verdict, ratio <= times)

    def p95_within(self, name, samples, limit):
        p95 = p95_of(samples)
        self.report(name, samples, f"p95 {p95:.0f} ms (at most {limit} ms)", p95 <= limit)

    def report(self, name, samples, verdict, met):
        self.states(name, verdict, met, f"{statistics.median(samples):>8.2f}{p95_of(samples):>8.2f}")

    def states(self, name, verdict, met=None, times=""):
        """`met` is None for a figure that has no limit."""
        word = {True: "ok", False: "MISSED", None: ""}[met]
        print(f"{name:<42}{times:<16}   {word:<7}{verdict}", flush=True)
        if met is False:
            self.missed.append(name)
