"""SIGKILL at a random moment, while four players click and two lose health as fast as they can."""

import os
import random
import secrets
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

from tests.faults.stored import LIVE, health_lost, history
from tests.server import Connection, workers_of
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


def hurt_until_killed(connection, slug):
    """Returns how many steps were answered, and the request that was not."""
    answered = 0
    while True:
        step = {"gauge": "health", "how": "lose", "amount": 1, "request_id": secrets.token_hex(8)}
        try:
            answer = connection.post(f"/mastery/{slug}/play/change-gauge/", step, LIVE)
        except (OSError, HTTPException):
            return answered, step
        assert answer.status == 200, answer.text
        answered += 1


def send_again(connection, unanswered):
    """As a page does. Whether or not the first landed, the step then counts once."""
    for slug, step in unanswered.items():
        assert connection.post(f"/mastery/{slug}/play/change-gauge/", step, LIVE).status == 200


def run(database):
    chance, landed_unanswered, unanswered = random.Random(1), 0, {}
    with site(database) as place, ThreadPoolExecutor(6) as pool:
        with place.serving() as server:
            owner = Connection(server)
            expected = {owner.starts(level=10): [set()] for _ in range(4)}
            lost = {owner.starts(level=10): 0 for _ in range(2)}
        for _ in range(KILLS):
            with place.serving() as server:
                send_again(Connection(server, owner), unanswered)
                assert {slug: health_lost(place, slug) for slug in lost} == lost
                hurts = {
                    slug: pool.submit(hurt_until_killed, Connection(server, owner), slug) for slug in lost
                }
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
                for pid in (*workers_of(server), server.pid):
                    os.kill(pid, signal.SIGKILL)
            time.sleep(0.2)  # A commit that was on its way to PostgreSQL still arrives.
            for slug, stream in streams.items():
                in_flight, steps, found = stream.result(), expected[slug], history(place, slug)
                assert found in (steps, [*steps, in_flight]), "A click that was answered is missing."
                landed_unanswered += len(found) - len(steps)
                expected[slug] = found
            for slug, hurt in hurts.items():
                answered, unanswered[slug] = hurt.result()
                assert health_lost(place, slug) - lost[slug] in (answered, answered + 1), (
                    "A step of play is missing."
                )
                lost[slug] += answered + 1
        if not place.postgres:
            assert place.rows("PRAGMA integrity_check") == [("ok",)]
    answered = sum(len(steps) - 1 for steps in expected.values()) - landed_unanswered
    yield f"{KILLS} kills; all {answered} answered clicks kept, and {landed_unanswered} unanswered, whole"
    yield f"each of {sum(lost.values()) - len(lost)} changes of health counted once"
