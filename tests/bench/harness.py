"""Timing requests against the floor."""

import json
import re
import statistics
import sys
import time
from dataclasses import dataclass, field

from characters.games.mastery import files
from rules.mastery.bundled import bundled_rulebook

WITH_FLOOR = [sys.executable, "-m", "tests.bench.with_floor"]
LOWEST_FLOOR_MS = 4
WARM_UP = 10
LIVE = {"HX-Request": "true"}


def milliseconds(action, *args):
    start = time.perf_counter()
    action(*args)
    return (time.perf_counter() - start) * 1000


def ok(response, status=200):
    if response.status != status:
        raise SystemExit(f"Expected {status}, got {response.status}: {response.text[:300]}")
    return response


def uploaded(connection, choices, **rest):
    return uploaded_file(connection, {"game": "mastery", **files.write(bundled_rulebook(), choices), **rest})


def uploaded_file(connection, content):
    """The slug of a new character."""
    file = {"format": 1, "name": "Bench", **content}
    connection.get("/characters/upload/")
    address = ok(connection.upload("/characters/upload/", json.dumps(file)), 302).headers["Location"]
    connection.get("/characters/")  # Shows the upload's notices, so that they ride on no timed request.
    return address.split("/")[-2]


@dataclass
class Bench:
    connection: object
    rounds: int
    server: object
    database: str
    missed: list = field(default_factory=list)

    def floor(self):
        ok(self.connection.post("/floor/", {}, LIVE))

    def against_floor(self, name, action, times, rounds=None, before=lambda turn: None):
        """Each request alternates with the floor, so that both meet the same noise. `before` is not timed."""
        pairs = []
        for turn in range((rounds or self.rounds) + WARM_UP):
            before(turn)
            pairs.append((milliseconds(self.floor), milliseconds(action, turn)))
        floors, samples = zip(*pairs[WARM_UP:], strict=True)
        floor = statistics.median(floors)
        ratio = statistics.median(samples) / max(floor, LOWEST_FLOOR_MS)
        self.report(
            name, samples, f"{ratio:.2f}× a floor of {floor:.1f} ms (at most {times}×)", ratio <= times
        )

    def under(self, name, action, limit, rounds=None, judged_by=statistics.median):
        samples = [milliseconds(action, turn) for turn in range(rounds or self.rounds)]
        verdict = f"{judged_by.__name__} {judged_by(samples):.2f} ms (under {limit} ms)"
        self.report(name, samples, verdict, judged_by(samples) < limit)

    def report(self, name, samples, verdict, met):
        median, p95 = statistics.median(samples), statistics.quantiles(samples, n=20, method="inclusive")[-1]
        self.states(name, verdict, met, f"{median:>8.2f}{p95:>8.2f}")

    def states(self, name, verdict, met, times=""):
        print(f"{name:<42}{times:<16}   {'ok' if met else 'MISSED':<7}{verdict}", flush=True)
        if not met:
            self.missed.append(name)


def version_in(answer):
    return re.search(r'name="version"\s+value="([^"]*)"', answer.text)[1]


def clicker(connection, points, request_for):
    """Takes a point back and puts it in again, each time another, sending the version as a page does."""
    page = {"version": "", "part": "weapon"}

    def click(turn):
        url, value = request_for(*points[turn // 2 % len(points)])
        answer = ok(connection.post(url, page | {"add" if turn % 2 else "remove": value}, LIVE))
        page["version"] = version_in(answer)

    return click
