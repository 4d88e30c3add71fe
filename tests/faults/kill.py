"""SIGKILL at a random moment, while four players click as fast as they are answered."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

from tests.faults.stored import LIVE, history
from tests.server import Connection
from tests.site import site

KILLS = 20
POINTS = [(level, name) for level in range(1, 11) for name in ("Swords", "Stealth")]


def click_until_killed(connection, slug, steps, chance):
    """Adds the ledger after each answered click to `steps`. Returns what the unanswered one would make."""
    while True:
        level, name = point = chance.choice(POINTS)
        click, after = {"remove" if point in steps[-1] else "add": name}, steps[-1] ^ {point}
        try:
            answer = connection.post(f"/mastery/{slug}/build/{level}/point/", click, LIVE)
        except (OSError, HTTPException):
            return after
        assert answer.status == 200, answer.text
        steps.append(after)


def run(database):
    chance, landed_unanswered = random.Random(1), 0
    with site(database) as place, ThreadPoolExecutor(4) as pool:
        with place.serving() as server:
            owner = Connection(server)
            expected = {owner.starts(level=10): [set()] for _ in range(4)}
        for _ in range(KILLS):
            with place.serving() as server:
                before = sum(map(len, expected.values()))
                streams = {
                    slug: pool.submit(
                        click_until_killed,
                        Connection(server, owner),
                        slug,
                        steps,
                        random.Random(chance.random()),
                    )
                    for slug, steps in expected.items()
                }
                while sum(map(len, expected.values())) < before + 8 and not any(
                    each.done() for each in streams.values()
                ):
                    time.sleep(0.01)
                time.sleep(chance.uniform(0.1, 1))
                server.kill()
            time.sleep(0.2)  # A commit that was on its way to PostgreSQL still arrives.
            for slug, stream in streams.items():
                in_flight, steps, found = stream.result(), expected[slug], history(place, slug)
                assert found in (steps, [*steps, in_flight]), "A click that was answered is missing."
                landed_unanswered += len(found) - len(steps)
                expected[slug] = found
        if not place.postgres:
            assert place.rows("PRAGMA integrity_check") == [("ok",)]
    answered = sum(len(steps) - 1 for steps in expected.values()) - landed_unanswered
    yield f"{KILLS} kills; all {answered} answered clicks kept, and {landed_unanswered} unanswered, whole"
