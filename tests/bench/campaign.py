import html
import re
from itertools import count

from tests.bench.harness import LIVE, clicker, ok, uploaded
from tests.scenario import FOE, filled

PASSWORD = "a long winter"


def signed_up(connection, name):
    connection.get("/account/sign-up/")
    account = {"username": name, "password1": PASSWORD, "password2": PASSWORD, "guest": "move"}
    ok(connection.post("/account/sign-up/", account), 302)
    return connection


def party_of_six(gm):
    """Signs up, and returns the address of a new campaign and a click on one of its characters."""
    signed_up(gm, "bench")
    page = ok(gm.post("/campaigns/", {"name": "Bench", "game": "mastery"}), 302).headers["Location"]

    for name in ("Fili", "Fighter", "Magus", "Thief", "Paladin", "Sylvan Elf"):
        choices = filled(name, 30)
        slug, points = uploaded(gm, choices), sorted(choices.ledger, reverse=True)
        ok(gm.post(f"{page}bring/", {"character": slug}), 302)
        review = gm.get(f"{page}characters/{slug}/").text
        seen = dict(re.findall(r'name="(seen|rules)"\s+value="([^"]*)"', review))
        ok(gm.post(f"{page}characters/{slug}/approve/", seen), 302)
        # Changed since approval is the costly state: each has to be compared.
        ok(gm.post(f"/mastery/{slug}/build/30/point/", {"remove": points.pop(0)[1]}, LIVE))
        ok(gm.post(f"/mastery/{slug}/quick-roll/", {"what": "defense", "request_id": "a"}, LIVE))

    return page, clicker(gm, points, lambda level, key: (f"/mastery/{slug}/build/{level}/point/", key))


def poll_in(answer):
    return html.unescape(re.search(r'data-poll="([^"]*)"', answer.text)[1])


def run(bench):
    gm = bench.connection
    page, click = party_of_six(gm)
    bench.against_floor("The GM's page, six at level 30", lambda turn: ok(gm.get(page)), times=8)
    poll = poll_in(gm.get(page))
    bench.against_floor("An idle poll", lambda turn: ok(gm.get(poll), 204), times=1)
    bench.against_floor("A click at level 30, in a campaign", click, times=3)
    scene(bench, page)


def scene(bench, page):
    gm, table = bench.connection, f"{page}table/"
    ok(gm.post(f"{page}foes/new/", {"name": "Orc", "number": 10, "request_id": "a", **FOE}), 302)
    hero, *_, foe = re.findall(r'id="place-(\w+)"', gm.get(table).text)
    sent = count()

    def acts(path, values):
        ok(gm.post(f"/mastery{page}scene/{path}/", values | {"request_id": f"s{next(sent)}"}, LIVE))

    for _ in range(10):
        acts("roll", {"attack": foe})
    bench.against_floor("The Table, six and ten foes", lambda turn: ok(gm.get(table)), times=8)

    def hurts(turn):
        acts(f"{hero}/change-gauge", {"gauge": "health", "how": ("lose", "regain")[turn % 2], "amount": 1})

    polls = [poll_in(gm.get(table))]

    def polls_for_news(turn):
        polls[0] = poll_in(ok(gm.get(polls[0])))

    for name, change in (
        ("a roll", lambda turn: acts("roll", {"attack": foe})),
        ("a change of health", hurts),
    ):
        bench.against_floor(f"A poll that brings {name}", polls_for_news, times=1.5, before=change)
