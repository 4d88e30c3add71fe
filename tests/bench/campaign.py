import re

from tests.bench.harness import LIVE, clicker, ok, uploaded
from tests.scenario import filled

PASSWORD = "a long winter"


def party_of_six(gm):
    """Signs up, and returns the address of a new campaign and a click on one of its characters."""
    gm.get("/account/sign-up/")
    ok(
        gm.post(
            "/account/sign-up/",
            {"username": "bench", "password1": PASSWORD, "password2": PASSWORD, "guest": "move"},
        ),
        302,
    )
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


def run(bench):
    gm = bench.connection
    page, click = party_of_six(gm)
    bench.against_floor("The GM's page, six at level 30", lambda turn: ok(gm.get(page)), times=8)
    poll = re.search(r'data-poll="([^"]*)"', gm.get(page).text)[1]
    bench.against_floor("An idle poll", lambda turn: ok(gm.get(poll), 204), times=1)
    bench.against_floor("A click at level 30, in a campaign", click, times=3)
