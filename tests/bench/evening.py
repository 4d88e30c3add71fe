"""Tables of a GM and five players. Each has a page open that polls as `poll.js` does, and acts every 10 s."""

import math
import re
import secrets
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

from rules.mastery.bundled import bundled_rulebook
from rules.mastery.choices import Choices
from rules.mastery.quick.build import build
from tests.bench.campaign import poll_in, signed_up
from tests.bench.harness import LIVE, WITH_FLOOR, milliseconds, ok, uploaded, version_in
from tests.scenario import FOE
from tests.server import Connection
from tests.site import site

POLL_SECONDS, ACT_SECONDS, SECONDS = 4, 10, 30
P95_MS, TABLES, AT_A_FLOOR_MS = 250, 50, 4
TRIAL = {"trial": "trial:Alertness", "difficulty": 8}
MOST_TABLES = 140  # A process takes 900 connections.


class Page:
    def __init__(self, connection, url):
        self.connection, self.url = connection, url

    def show(self, answer):
        if "data-poll=" in ok(answer).text:
            self.poll_url = poll_in(answer)
            self.version = re.search(r'data-version="([^"]*)"', answer.text)[1]
        return answer

    def draw(self):
        return self.show(self.connection.get(self.url, LIVE))

    def poll(self):
        answer = self.connection.get(self.poll_url)
        if answer.status == 205:
            self.draw()
        elif answer.status != 204:
            self.show(answer)

    def send(self, url, values):
        sent = values | {"request_id": secrets.token_hex(8)}
        headers = LIVE | {"Page-Version": self.version, "Page-Poll": self.poll_url}
        answer = self.show(self.connection.post(url, sent, headers))
        if answer.headers["HX-Trigger"] == "page:changed":
            self.poll()


def _health(turn):
    return {"gauge": "health", "how": ("lose", "regain")[turn // 2 % 2], "amount": 1}


class Table(Page):
    def __init__(self, connection, campaign):
        super().__init__(connection, f"{campaign}table/")
        self.scene = f"/mastery{campaign}scene/"
        self.bases = set()
        self.hero, *_, self.foe = re.findall(r'id="place-(\w+)"', self.draw().text)

    def show(self, answer):
        """As the page does, it asks for the party's chances again when one may have changed."""
        super().show(answer)
        if new := set(re.findall(r'data-basis="(\w+)"', answer.text)) - self.bases:
            self.bases |= new
            assert "%" in ok(self.connection.post(f"{self.url}chances/", TRIAL, LIVE)).text
        return answer

    def act(self, turn):
        if turn % 2:
            self.send(f"{self.scene}roll/", {"attack": self.foe})
        else:
            self.send(f"{self.scene}{self.hero}/change-gauge/", _health(turn))


class Sheet(Page):
    def __init__(self, connection, slug, choices):
        super().__init__(connection, f"/mastery/{slug}/sheet/")
        self.base, self.attack = f"/mastery/{slug}/", {"what": f"attack:{choices.kit.weapons[0].id}"}

    def act(self, turn):
        if turn % 2:
            self.send(f"{self.base}quick-roll/", self.attack)
        else:
            self.send(f"{self.base}play/change-gauge/", _health(turn))


class Builder(Page):
    def __init__(self, connection, slug, choices):
        at = max(choices.by_level)
        super().__init__(connection, f"/mastery/{slug}/build/{at}/")
        self.key, self.has_it = min(key for level, key in choices.ledger if level == at), True

    def show(self, answer):
        self.step = version_in(answer)
        return super().show(answer)

    def act(self, turn):
        self.send(f"{self.url}point/", {"remove" if self.has_it else "add": self.key, "version": self.step})
        self.has_it = not self.has_it


def a_table(server, number):
    """Three play from their sheets, and two spend points."""
    gm = signed_up(Connection(server), secrets.token_hex(8))
    campaign = ok(gm.post("/campaigns/", {"name": "Evening", "game": "mastery"}), 302).headers["Location"]
    invitation = re.search(r"/join/\w+/", gm.get(campaign).text)[0]
    pages = []
    rulebook = bundled_rulebook()
    classes = Random(number).sample(sorted(rulebook.classes), 5)
    for kind, name in zip((Sheet, Sheet, Sheet, Builder, Builder), classes, strict=True):
        choices = build(
            rulebook, Choices(name, 7), str(number)
        ).choices  # Each its own, as caches would find.
        slug = uploaded(player := Connection(server), choices, name=name)
        ok(player.post(invitation, {"name": slug}), 302)
        ok(player.post(f"{campaign}bring/", {"character": slug}), 302)
        pages.append(kind(player, slug, choices))
        pages[-1].draw()
    ok(gm.post(f"{campaign}foes/new/", {"name": "Orc", "number": 4, "request_id": "a", **FOE}), 302)
    return [Table(gm, campaign), *pages]


def _attend(page, start, chance):
    """Each wait counts from when the request was due, so a slow answer cannot hide the next one's delay."""
    due = []
    for what, every in (("poll", POLL_SECONDS), ("act", ACT_SECONDS)):
        first = chance.uniform(0, every)
        due += [(at, what) for turn in range(SECONDS) if (at := first + turn * every) < SECONDS]
    waits, turn = [], chance.randrange(4)
    for at, what in sorted(due):
        time.sleep(max(0, start + at - time.monotonic()))
        page.act(turn := turn + 1) if what == "act" else page.poll()
        waits.append((what, (time.monotonic() - start - at) * 1000))
    return waits


def p95_with(tables):
    """Of the actions or of the polls with their redraws, whichever is worse."""
    pages, start = [page for table in tables for page in table], time.monotonic() + 1
    with ThreadPoolExecutor(len(pages)) as pool:
        attended = [pool.submit(_attend, page, start, Random(seed)) for seed, page in enumerate(pages)]
    waits = [each for page in attended for each in page.result()]
    kinds = ([wait for what, wait in waits if what == kind] for kind in ("poll", "act"))
    return max(statistics.quantiles(each, n=20)[-1] for each in kinds)


def floor_of(table):
    page = table[0]

    def floor():
        page.draw()  # As elsewhere, it alternates with real work.
        return milliseconds(lambda: ok(page.connection.post("/floor/", {}, LIVE)))

    return statistics.median(floor() for _ in range(200))


def run(bench):
    with site(bench.database) as place, place.serving(WITH_FLOOR) as server:
        tables = [a_table(server, 0)]
        floor = floor_of(tables[0])
        wanted, carried = math.ceil(TABLES * AT_A_FLOOR_MS / floor), 0

        def carries(number):
            tables.extend(a_table(server, each) for each in range(len(tables), number))
            p95 = p95_with(tables[:number])
            print(f"  {number} tables: p95 {p95:.0f} ms", flush=True)
            return p95 < P95_MS

        number = min(wanted, MOST_TABLES)
        while number <= MOST_TABLES and carries(number):
            carried, number = number, number + wanted // 8
        while not carried and (number := number - wanted // 8) > 0:
            carried = number * carries(number)
    verdict = f"{carried} tables (at least {wanted}, at a floor of {floor:.1f} ms)"
    bench.states("An evening, on one process", verdict, carried >= wanted)
