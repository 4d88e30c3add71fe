"""Tables of a GM and five players. Each has a page open, which follows its stream as `changes.js` does."""

import html
import re
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from random import Random
from typing import NamedTuple

from rules.mastery.bundled import bundled_rulebook
from rules.mastery.choices import Choices
from rules.mastery.quick.build import build
from tests.bench import users
from tests.bench.users import DRAWER, LIVE, ok
from tests.server import Connection

ACT_SECONDS = 10
REOPEN_SECONDS = 2
PATIENCE_SECONDS = 5  # A change that has not shown by this long after the last action counts as a minute.
NEVER_MS = 60_000


class Player(NamedTuple):
    visitor: Connection
    slug: str
    choices: Choices


class Table(NamedTuple):
    gm: Connection
    campaign: str
    foe: str
    players: list[Player]


def _new_table(server, number):
    gm, rulebook, players = users.signed_up(Connection(server)), bundled_rulebook(), []
    campaign = users.new_campaign(gm)
    invitation = re.search(r"/join/\w+/", gm.get(campaign).text)[0]
    for name in Random(number).sample(sorted(rulebook.classes), 5):
        choices = build(rulebook, Choices(name, 7), str(number)).choices
        slug = users.uploaded(visitor := Connection(server), choices, name)
        ok(visitor.post(invitation, {"name": slug}), 302)
        ok(visitor.post(f"{campaign}bring/", {"character": slug}), 302)
        players.append(Player(visitor, slug, choices))
    return Table(gm, campaign, users.add_foes(gm, campaign, 4), players)


class Page:
    """It sends one request at a time, as the page's queue does. `latest` is the SQL for its true version."""

    def __init__(self, connection, url, latest):
        self.connection, self.url, self.latest = connection, url, latest
        self.shown = []  # When each version was received.
        self.heard, self.drawer, self.is_stale = 0, None, False
        self.woken, self.is_following, self.is_closed = (threading.Event() for _ in range(3))
        self.show(connection.get(url))
        self.stream = re.search(r'data-stream="([^"]*)"', self.text)[1]

    def show(self, answer):
        if "data-version=" in ok(answer).text:
            self.text, self.version = answer.text, int(users.version_in(answer))
            self.shown.append((time.monotonic(), self.version))
        return answer

    def redraw(self):
        self.show(self.connection.get(self.url, LIVE))
        if self.drawer:
            self.show(self.connection.get(self.drawer, DRAWER))

    def send(self, url, values, headers):
        """Returns when the answer came."""
        answer = self.show(self.connection.post(url, values, headers))
        answered = time.monotonic()
        drawer = re.search(r'hx-get="([^"]+)" hx-trigger="page:stale[^>]*"#drawer"', answer.text)
        self.drawer = drawer and html.unescape(drawer[1])
        self.is_stale = "page:stale" in answer.headers.get("HX-Trigger", "")
        return answered

    def follow(self):
        """A server with no room for another stream ends it after one event, and the page asks again."""
        cookies = "; ".join(f"{name}={each.coded_value}" for name, each in self.connection.cookies.items())
        while not self.is_closed.is_set():
            line = HTTPConnection("127.0.0.1", self.connection.http.port)
            with suppress(OSError, HTTPException):
                line.request("GET", self.stream, headers={"Cookie": cookies})
                self.socket = line.sock
                for event in line.getresponse():
                    if event.startswith(b"data: "):
                        self.heard = int(event.removeprefix(b"data: "))
                        self.is_following.set()
                        self.woken.set()
            line.close()
            self.is_closed.wait(REOPEN_SECONDS)

    def keep_up(self, until):
        """Redraws whenever the stream names a later version."""
        while (left := until - time.monotonic()) > 0 and not self.is_closed.is_set():
            self.woken.clear()
            if self.heard > self.version:
                self.redraw()
            else:
                self.woken.wait(min(left, 1))

    def close(self):
        self.is_closed.set()
        self.woken.set()
        with suppress(OSError, AttributeError):
            self.socket.shutdown(socket.SHUT_RDWR)


class TablePage(Page):
    def __init__(self, server, table):
        latest = f"SELECT gm_version FROM characters_campaign WHERE slug = '{table.campaign.split('/')[2]}'"
        super().__init__(Connection(server, table.gm), f"{table.campaign}table/", latest)
        self.scene, self.foe = f"/mastery{table.campaign}scene/", table.foe

    def act(self, turn):
        """Returns the other page on which it shows, if any is open, and when it was answered."""
        if turn % 2:
            return None, self.send(
                f"{self.scene}nobody/attack/", users.once(users.harmless_hit(self.foe)), DRAWER
            )
        url = f"{self.scene}{self.hero.player.slug}/change-gauge/"
        return self.hero, self.send(url, users.health_change(turn // 2), DRAWER)


class PlayersPage(Page):
    def __init__(self, server, player, gm, path):
        self.player, self.gm, self.base = player, gm, f"/mastery/{player.slug}/"
        latest = f"SELECT version FROM characters_character WHERE slug = '{player.slug}'"
        super().__init__(Connection(server, player.visitor), self.base + path, latest)


class Sheet(PlayersPage):
    def act(self, turn):
        if turn % 2:
            return self.gm, self.send(f"{self.base}quick-roll/", users.attack(self.player.choices), LIVE)
        return self.gm, self.send(f"{self.base}play/change-gauge/", users.health_change(turn // 2), LIVE)


class Builder(PlayersPage):
    def act(self, turn):
        key = min(key for level, key in self.player.choices.ledger if self.url.endswith(f"/{level}/"))
        has_it = re.search(rf'name="remove"\s+value="{re.escape(html.escape(key))}"', self.text)
        values = {"remove" if has_it else "add": key, "version": self.version}
        return self.gm, self.send(f"{self.url}point/", values, LIVE)


def _pages(server, table):
    """Three players play from their sheets, and two spend points."""
    gm = TablePage(server, table)
    sheets = [Sheet(server, each, gm, "sheet/") for each in table.players[:3]]
    builders = [
        Builder(server, each, gm, f"build/{max(each.choices.by_level)}/") for each in table.players[3:]
    ]
    gm.hero = sheets[0]
    return [gm, *sheets, *builders]


class Change(NamedTuple):
    due: float
    answered: float
    page: Page | None
    version: int

    def shown_after(self):
        """In milliseconds, or None while the other page has yet to show it."""
        times = (at for at, version in self.page.shown if version >= self.version and at > self.due)
        return next(((at - self.due) * 1000 for at in times), None)


def _play(page, dues, first_turn, read):
    changes = []
    for turn, due in enumerate(dues, first_turn):
        page.keep_up(due)
        other, answered = page.act(turn)
        # The version is read from the database, so that finding it adds no request.
        changes.append(Change(due, answered, other, other and read(other.latest)))
        if page.is_stale:
            page.redraw()
    return changes


def evening(bench, server, number, seconds, pace=1):
    """Plays `number` tables. Returns the milliseconds until each answer, and until each change showed.

    Both count from when the request was due, so that a slow answer cannot hide the next one's delay.
    A `pace` under 1 shortens the pauses, for a warm-up.
    """
    bench.tables += [_new_table(bench.server, each) for each in range(len(bench.tables), number)]
    pages = [page for table in bench.tables[:number] for page in _pages(server, table)]
    chance, lock, changes, acted = Random(1), threading.Lock(), [], threading.Semaphore(0)

    def read(query):
        with lock:
            return database.execute(query).fetchall()[0][0]

    def attend(page, first, first_turn):
        try:
            dues = [first + later * pace for later in range(0, seconds, ACT_SECONDS)]
            changes.extend(_play(page, dues, first_turn, read))
        finally:
            acted.release()
        page.keep_up(float("inf"))

    with bench.site.connect() as database, ThreadPoolExecutor(2 * len(pages)) as pool:
        try:
            work = [pool.submit(page.follow) for page in pages]
            if not all(page.is_following.wait(30) for page in pages):
                raise SystemExit("A page's stream did not open.")
            start = time.monotonic() + 1
            for page in pages:
                first = start + chance.uniform(0, ACT_SECONDS * pace)
                # Half begin with a roll. All lose health before they regain any, which needs a wound.
                work.append(pool.submit(attend, page, first, chance.choice((-1, 0))))
            for _ in pages:
                acted.acquire()
            seen, until = [each for each in changes if each.page], time.monotonic() + PATIENCE_SECONDS
            while time.monotonic() < until and not all(each.shown_after() for each in seen):
                time.sleep(0.1)
        finally:
            for page in pages:
                page.close()
    for page in pages:
        page.connection.http.close()
    for each in work:
        each.result()
    answers = [(each.answered - each.due) * 1000 for each in changes]
    return answers, [each.shown_after() or NEVER_MS for each in seen]
