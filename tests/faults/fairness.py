"""One user does the most that the limits allow, while another clicks ten times a second."""

import html
import re
import secrets
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

from characters.core import limits
from rules.mastery.creatures.creature import MOST_HEADS
from rules.mastery.odds import fight
from tests.bench.scale import copy
from tests.bench.users import LIVE, PASSWORD, new_campaign, ok, once, signed_up, uploaded
from tests.faults import large_files
from tests.scenario import complete, listed_weapon
from tests.server import Connection
from tests.site import site

SLOWEST_CLICK, SLOWEST_PAGE, WATCHERS = 1, 1, 12
PAGES = {"The party page": "", "The review page": "review/", "The print page": "print/"}
UPLOAD = "/characters/upload/"


def slowest_click(server, work):
    """Returns that, and how long the work took."""
    player, is_over, waits = Connection(server), threading.Event(), []
    url = f"/mastery/{player.starts()}/build/1/point/"

    def click():
        while not is_over.wait(0.1 * bool(waits)):
            start = time.monotonic()
            ok(player.post(url, {"remove" if len(waits) % 2 else "add": "Swords"}, LIVE))
            waits.append(time.monotonic() - start)

    with ThreadPoolExecutor() as pool:
        clicking, start = pool.submit(click), time.monotonic()
        try:
            work()
        finally:
            is_over.set()
        seconds = time.monotonic() - start
        clicking.result()
    return max(waits), seconds


def sends(user, url, values, status=302):
    """With a yes to its question."""
    values = values | {"request_id": secrets.token_hex(8)}
    answer = user.post(url, values)
    if agreed := re.search(r'name="agreed"\s+value="([^"]*)"', answer.text):
        answer = user.post(url, values | {"agreed": agreed[1]})
    ok(answer, status)
    user.get("/characters/")  # Shows the messages.


def uploads(user, content):
    return ok(user.upload_all(UPLOAD, {"a.zip": content}), 302)


def in_a_full_campaign(place, server, gm):
    [(slug,)] = place.rows("SELECT slug FROM characters_campaign")
    campaign = f"/campaigns/{slug}/"
    seated = place.rows(
        "SELECT slug, retired FROM characters_character JOIN characters_seat s ON s.id = seat_id"
    )
    who = {"who": [slug for slug, is_retired in seated if not is_retired]}
    assert (len(seated), len(who["who"])) == (limits.SEATS, limits.IN_PLAY)

    def granted(status):
        return place.rows(f"SELECT count(*) FROM characters_grant WHERE status = '{status}'")[0][0]

    for name, path in (PAGES | {"The Table": "table/"}).items():
        yield name, lambda path=path: ok(gm.get(f"{campaign}{path}"))

    watchers = [Connection(server) for _ in range(WATCHERS)]
    for watcher in watchers:
        watcher.get("/account/sign-in/")
        ok(watcher.post("/account/sign-in/", {"username": "keeper", "password": PASSWORD}), 302)

    def watch():
        with ThreadPoolExecutor(WATCHERS) as pool:
            list(pool.map(lambda watcher: ok(watcher.get(campaign)), watchers))

    yield f"The party page, for {WATCHERS} at once", watch
    yield (
        "Award points",
        lambda: sends(
            gm, f"{campaign}give/", who | {"awards": "on", "pool": "skill", "points": 1, "reason": "A"}
        ),
    )
    assert granted("standing") == limits.IN_PLAY
    [(batch,)] = place.rows("SELECT DISTINCT batch FROM characters_grant")
    yield "Undo that", lambda: sends(gm, f"{campaign}gifts/undo/", {"batch": batch})
    assert granted("undone") == limits.IN_PLAY
    yield (
        "End a session, with a level",
        lambda: sends(gm, f"{campaign}table/end/", who | {"level": 1, "xp": 9}),
    )
    assert granted("standing") == 2 * limits.IN_PLAY
    yield "Roll for all", lambda: sends(gm, f"{campaign}table/roll/", who | {"trial": "trial:Lore"})
    yield "Ask all for a roll", lambda: sends(gm, f"{campaign}table/ask/", who | {"trial": "trial:Lore"})

    def rolls_in_many_tabs():
        roll = partial(sends, url=f"{campaign}table/roll/", values=who | {"trial": "trial:Lore"})
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(roll, [Connection(server, gm) for _ in range(6)]))

    yield "Roll for all, in six tabs at once", rolls_in_many_tabs
    scene = f"/mastery{campaign}scene/"
    yield "Start a fight", lambda: sends(gm, f"{scene}round/", {"number": 1, "startled": "party"})
    yield "Next round", lambda: sends(gm, f"{scene}round/", {"number": 2})
    # A refusal redirects too, so only the rows show that the work was done.
    assert place.rows("SELECT max(round) FROM characters_fightentry") == [(2,)]
    assert place.rows("SELECT count(*) FROM characters_loggedroll") == [(7 * limits.IN_PLAY,)]
    rounds = place.rows("SELECT id FROM characters_playstep WHERE summary LIKE 'Round 2%'")
    assert len(rounds) == 1  # The round is the campaign's, and no character stores it.
    yield "Change a house rule", lambda: sends(gm, f"{campaign}rules/", {"max_level": 20})
    delete = f"{campaign}rules/classes/withdraw/?key=Calling+1"
    yield "Delete a homebrew class", lambda: sends(gm, delete, {"how": "delete"})
    other, downloaded = signed_up(Connection(server), "other"), []
    yield "Download it", lambda: downloaded.append(ok(gm.get(f"{campaign}download/")).content)
    yield "Download its roster", lambda: ok(gm.get(f"{campaign}roster.xlsx"))
    yield "Upload it again", lambda: uploads(other, downloaded[0])
    yield "Delete it", lambda: sends(gm, f"{campaign}delete/", {})
    assert place.rows("SELECT count(*) FROM rules_rulebook")[0][0] < 10, (
        "The copies of its rules are not shared."
    )
    yield (
        "Delete an account that runs one",
        lambda: sends(other, "/account/delete/", {"password": PASSWORD, "sure": 1}),
    )


def a_spreadsheet(user):
    cells = "Name,Class,Level\n" + "".join(f"Row {number},Orc,1\n" for number in range(limits.ROWS - 1))
    page = ok(user.upload(UPLOAD, cells, "party.csv")).text
    values = {
        name: html.unescape(value) for name, value in re.findall(r'name="(\w+)"\s+value="([^"]*)"', page)
    }
    kept = ("content", "source", "shown_campaign", "shown_encoding")
    values = {name: values[name] for name in kept} | {"confirm": 1, "row": range(2, limits.ROWS + 1)}
    sends(user, f"{UPLOAD}party/", values)


def the_largest_fight(server):
    """A GM, and the address of an encounter that has the most characters, foes and minions."""
    gm = signed_up(Connection(server), "tactician")
    campaign = new_campaign(gm)
    wall = replace(
        complete().kit, armor_name="Full Plate", weapons=(listed_weapon("Seax", style="Two-Weapon", count=2),)
    )
    for number in range(fight.MOST_CHARACTERS):
        slug = uploaded(gm, replace(complete(level=3), kit=wall), f"Wall {number}")
        ok(gm.post(f"{campaign}bring/", {"character": slug}), 302)
    encounter = ok(gm.post(f"/mastery{campaign}encounters/new/", once({})), 302).headers["Location"]
    groups = {"rat-swarm": 1, "spider-swarm": 1, "jackdaw": 1, "hunting-eagle": 20, "magpie": 7}
    for key in groups:
        ok(gm.post(f"{encounter}add/", {"creature": key}), 302)
    slugs = re.findall(r'id="group-(\w+)"', gm.get(encounter).text)
    for slug, count in zip(slugs, groups.values(), strict=True):
        numbers = {"count": count} if count > 1 else {"heads": MOST_HEADS}
        ok(gm.post(f"/mastery{campaign}groups/{slug}/change/", numbers), 302)
    return gm, encounter


def simulations(server):
    gm, encounter = the_largest_fight(server)

    def in_six_tabs(path, expected):
        with ThreadPoolExecutor(6) as pool:
            for answer in pool.map(lambda tab: tab.get(path), [Connection(server, gm) for _ in range(6)]):
                assert expected in ok(answer).text

    yield (
        "The odds of the largest fight, in six tabs",
        lambda: in_six_tabs(f"{encounter}odds/", "Likely length"),
    )
    yield "Suggestions for 12, in six tabs", lambda: in_six_tabs(f"{encounter}suggested/odds/", "Use: ")


def on_a_stalled_line(server):
    with ExitStack() as stack:
        for _ in range(20):
            line = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            line.sendall(
                f"POST {UPLOAD} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999\r\n\r\na".encode()
            )
        time.sleep(2)


def trials(place, server):
    gm, content = signed_up(Connection(server), "keeper"), large_files.full_account()
    yield "Upload 1,000 characters and a full campaign", lambda: uploads(gm, content)
    yield from in_a_full_campaign(place, server, gm)
    yield (
        "Delete an account of 1,000",
        lambda: sends(gm, "/account/delete/", {"password": PASSWORD, "sure": 1}),
    )

    writer, content = signed_up(Connection(server), "writer"), large_files.long_notes(490)
    yield "Upload 98 MB of notes", lambda: uploads(writer, content)
    old = writer.starts()
    last = f"id = (SELECT cursor_id FROM characters_character WHERE slug = '{old}')"
    copy(place, "characters_snapshot", last, 50_000, parent_id="model.id")
    sends(writer, f"/characters/{old}/delete/", {})
    yield "Erase a history of 50,000 steps", lambda: sends(writer, f"/characters/{old}/erase/", {})
    yield "Delete that account", lambda: sends(writer, "/account/delete/", {"password": PASSWORD, "sure": 1})
    yield (
        "Preview and save a spreadsheet of 999",
        lambda: a_spreadsheet(signed_up(Connection(server), "clerk")),
    )
    yield from simulations(server)
    yield "Begin 20 uploads on a stalled line", lambda: on_a_stalled_line(server)


def run(database):
    with (
        site(database) as place,
        (place.folder.parent / "log").open("w") as log,
        place.serving(log=log) as server,
    ):
        missed = []
        for name, work in trials(place, server):
            wait, seconds = slowest_click(server, work)
            is_slow_page = name in PAGES and seconds > SLOWEST_PAGE
            missed += [name] * (wait >= SLOWEST_CLICK or is_slow_page)
            yield f"{name}: {seconds:.1f} s; another's slowest click {wait:.2f} s"
        assert place.rows("SELECT count(*) FROM accounts_user WHERE expires IS NOT NULL") == [(0,)]
    assert not missed, missed
