"""Fifty players, without a pause. Each has two tabs that race for a Magus's one weapon point."""

import random
import re
import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.faults.stored import LIVE, history
from tests.server import Connection
from tests.site import site

PLAYERS, TABLES, SECONDS = 50, 5, 60
PASSWORD = "a long winter"


def seated_players(server):
    gm = Connection(server)
    gm.get("/account/sign-up/")
    gm.post("/account/sign-up/", {"username": "gm", "password1": PASSWORD, "password2": PASSWORD})
    tables = [
        gm.post("/campaigns/", {"name": "Load", "game": "mastery"}).headers["Location"] for _ in range(TABLES)
    ]
    invitations = [re.search(r"/join/\w+/", gm.get(table).text)[0] for table in tables]
    for number in range(PLAYERS):
        player, table = Connection(server), tables[number % TABLES]
        slug = player.starts("magus")
        player.post(invitations[number % TABLES], {"name": number})
        player.post(f"{table}bring/", {"character": slug})
        player.get(table)
        yield player, slug, table


def play(tab, slug, table, weapon, until):
    """Returns whether this tab's weapon has the point, the statuses, and the times of its clicks."""
    chance, has_point, statuses, times = random.Random(f"{slug}{weapon}"), False, Counter(), []
    while time.monotonic() < until:
        start, what = time.monotonic(), chance.random()
        if what < 0.7:
            answer = tab.post(
                f"/mastery/{slug}/build/1/point/", {"remove" if has_point else "add": weapon}, LIVE
            )
            has_point ^= answer.status == 200
            statuses["saved" if answer.status == 200 else answer.status] += 1
            times.append(time.monotonic() - start)
        elif what < 0.8:
            roll = {"what": "defense", "request_id": chance.getrandbits(64)}
            statuses[
                "rolled"
                if (status := tab.post(f"/mastery/{slug}/quick-roll/", roll, LIVE).status) == 200
                else status
            ] += 1
        else:
            url = chance.choice([table, f"{table}changes/?once", f"/mastery/{slug}/sheet/"])
            statuses[tab.get(url).status] += 1
    return has_point, statuses, times


def run(database):
    with site(database) as place, ExitStack() as stack, ThreadPoolExecutor(2 * PLAYERS) as pool:
        log = stack.enter_context((place.folder.parent / "log").open("w"))
        servers = [stack.enter_context(place.serving(log=log)) for _ in range(2)]
        players, tabs = list(seated_players(servers[0])), {}
        until = time.monotonic() + SECONDS
        for player, slug, table in players:
            for server, weapon in ((servers[0], "Swords"), (servers[-1], "Axes")):
                tabs[slug, weapon] = pool.submit(play, Connection(server, player), slug, table, weapon, until)
        results = {key: tab.result() for key, tab in tabs.items()}
        statuses = sum((each[1] for each in results.values()), Counter())
        assert set(statuses) <= {"saved", "rolled", 200, 409}, statuses
        assert statuses[409], "No two tabs ever raced."
        for _, slug, _ in players:
            steps, own = (
                history(place, slug),
                {weapon: results[slug, weapon] for weapon in ("Swords", "Axes")},
            )
            assert steps[-1] == {(1, weapon) for weapon, each in own.items() if each[0]}, "A click was lost."
            assert len(steps) - 1 == sum(each[1]["saved"] for each in own.values()), "A click was lost."
            assert max(map(len, steps)) == 1, "A pool was overspent."
        assert place.rows("SELECT count(*) FROM characters_loggedroll") == [(statuses["rolled"],)]
    times = sorted(each for result in results.values() for each in result[2])
    yield (
        f"{statuses.total()} requests on {len(servers)} process(es), no error; "
        f"{statuses['saved']} clicks saved, {statuses[409]} rightly refused; "
        f"a click's median {statistics.median(times):.2f} s, slowest {times[-1]:.2f} s"
    )
